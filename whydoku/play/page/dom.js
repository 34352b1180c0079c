// Making and finding elements. Text is always set as text; only the engine's own SVG is set as markup.

/** @import {Scene} from "./protocol.js" */

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

/** @type {(markup: string, attributes?: Attributes) => SVGElement} */
export const inked = (markup, attributes = {}) => Object.assign(svg("g", attributes), { innerHTML: markup });

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @type {(attributes: Attributes, action: (event: MouseEvent) => void, ...children: (Node | string)[]) => HTMLElement} */
export function button(attributes, action, ...children) {
  return Object.assign(html("button", { type: "button", ...attributes }, ...children), { onclick: action });
}

/** A scene on its own, as in a lesson. @param {Scene} scene */
export function figure(scene) {
  const viewBox = scene.box.join(" ");
  const drawing = svg(
    "svg",
    { viewBox, class: "ink", role: "img", "aria-label": scene.label },
    inked(scene.ink),
  );
  const dots = svg("svg", { viewBox, class: "dots", "aria-hidden": true }, inked(scene.dots));
  return html("span", { class: "scene" }, drawing, dots);
}

/** What the browser keeps between visits. Where it keeps nothing, the game goes on without. */
export const store = {
  /** @type {(key: string) => any} */
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`whydoku:${key}`) ?? "null");
    } catch {
      return null;
    }
  },
  /** @type {(key: string, value: unknown) => boolean} Whether it was kept. */
  set(key, value) {
    try {
      localStorage.setItem(`whydoku:${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
