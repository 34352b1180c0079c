// The engine's words as elements. A cell, row or column that they name can light up.

/** @import {Block, Item, Scene, Step} from "./protocol.js" */
import { figure, html } from "./dom.js";

/** @param {string} text */
export function words(text) {
  const parts = text.split(/\b(r\d+c\d+|(?:[Rr]ow|[Cc]olumn) \d+)\b/);
  return parts.map((part, at) => (at % 2 ? html("span", { class: "place" }, part) : part));
}

/** Which of these cells a place in the text stands for. @type {(place: string, cells: string[]) => string[]} */
export function cellsOf(place, cells) {
  const [kind, number] = place.toLowerCase().split(" ");
  const pattern = new RegExp({ row: `^r${number}c`, column: `c${number}$` }[kind] ?? `^${kind}$`);
  return cells.filter((cell) => pattern.test(cell));
}

/** @param {string} text */
export const paragraph = (text) => html("p", {}, ...words(text));

/** @type {(items: Item[]) => HTMLElement[]} */
function lines(items) {
  const entries = items.map((item) => html("li", {}, ...words(item.text), ...lines(item.items)));
  return entries.length ? [html("ol", {}, ...entries)] : [];
}

/** @param {Step} step */
export function stepWords({ number, title, badges, text, items, after }) {
  const tags = badges.map((badge) => html("span", { class: "badge" }, badge));
  const heading = html("h3", {}, html("span", { class: "number" }, String(number)), title, ...tags);
  return [heading, paragraph(text), ...lines(items), ...after.map(paragraph)];
}

/** @param {Scene[]} key */
export function legend(key) {
  return html("ul", { class: "key" }, ...key.map((sample) => html("li", {}, figure(sample), sample.label)));
}

/** @param {Block} block */
export function blockOf(block) {
  /** @type {(tag: string, texts: string[]) => HTMLElement} */
  const row = (tag, texts) => html("tr", {}, ...texts.map((text) => html(tag, {}, text)));
  switch (block.type) {
    case "heading":
      return html(`h${block.level + 2}`, {}, block.text);
    case "bullets":
      return html("ul", {}, ...block.items.map((text) => html("li", {}, text)));
    case "figure":
      return html("figure", {}, figure(block.picture), html("figcaption", {}, block.caption));
    case "table":
      return html("table", {}, row("th", block.header), ...block.rows.map((texts) => row("td", texts)));
    case "numbered":
      return html("article", {}, ...stepWords(block), ...(block.picture ? [figure(block.picture)] : []));
    default:
      return html("p", {}, block.text);
  }
}
