// The grid: the engine's picture, the player's marks over it, and the selection.

/** @import {Game} from "./game.js" */
/** @import {Scene} from "./protocol.js" */
import { inked, svg } from "./dom.js";

/** The side of a cell in the engine's pictures. */
export const CELL = 60;
export const COLOURS = [
  ["grey", "#c9ccd2"], ["slate", "#8f97a6"], ["brown", "#d2b08c"],
  ["green", "#a9e294"], ["purple", "#dcaaf2"], ["orange", "#ffbf7a"],
  ["red", "#ff9d9d"], ["yellow", "#fbec7a"], ["blue", "#93cffb"],
]; // prettier-ignore
const CORNERS = [[13, 14], [47, 14], [13, 48], [47, 48], [30, 14], [30, 48], [13, 31], [47, 31], [30, 31]]; // prettier-ignore

/** @type {(row: number, column: number) => string} Both from 1. */
export const cellAt = (row, column) => `r${row}c${column}`;
/** @type {(cell: string) => number[]} */
export const placeOf = (cell) => cell.slice(1).split("c").map(Number);

/** @param {string} cell */
function origin(cell) {
  const [row, column] = placeOf(cell);
  return [(column - 1) * CELL, (row - 1) * CELL];
}

/** A wash over some cells, with a line round them. @type {(cells: Iterable<string>, name: string) => SVGElement} */
function region(cells, name) {
  const inside = new Set(cells);
  let [area, edge] = ["", ""];
  for (const cell of inside) {
    const [[row, column], [x, y]] = [placeOf(cell), origin(cell)];
    area += `M${x} ${y}h${CELL}v${CELL}h-${CELL}z`;
    if (!inside.has(cellAt(row - 1, column))) edge += `M${x} ${y}h${CELL}`;
    if (!inside.has(cellAt(row + 1, column))) edge += `M${x} ${y + CELL}h${CELL}`;
    if (!inside.has(cellAt(row, column - 1))) edge += `M${x} ${y}v${CELL}`;
    if (!inside.has(cellAt(row, column + 1))) edge += `M${x + CELL} ${y}v${CELL}`;
  }
  const paths = [svg("path", { d: area, class: "area" }), svg("path", { d: edge, class: "edge" })];
  return svg("g", { class: name, "data-cells": [...inside].join(" ") }, ...paths);
}

/** Several colours share a cell as slices. @param {number[]} colours */
function slices(colours) {
  const point = (/** @type {number} */ turn) => {
    const angle = 2 * Math.PI * turn - 1.1;
    return `${30 + 99 * Math.cos(angle)} ${30 + 99 * Math.sin(angle)}`;
  };
  const paths = colours.map((colour, at) => {
    const arc = [0, 1, 2, 3, 4].map((part) => point((at + part / 4) / colours.length));
    return svg("path", { d: `M30 30L${arc.join("L")}z`, fill: COLOURS[colour - 1][1] });
  });
  return svg("svg", { width: CELL, height: CELL }, ...paths);
}

export class Board {
  /**
   * @param {HTMLElement} element
   * @param {Game} game
   */
  constructor(element, game) {
    this.element = element;
    this.game = game;
    const [rows, columns] = game.puzzle.size;
    this.cells = Array.from({ length: rows * columns }, (_, at) =>
      cellAt(Math.floor(at / columns) + 1, (at % columns) + 1),
    );
    /** @type {Scene | null} A step's picture, which stands in for the player's grid. */
    this.scene = null;
    /** @type {Scene | null} */
    this.shown = null;
    this.layers = {
      picture: svg("g"),
      grounds: svg("g", { class: "grounds" }),
      fog: svg("g"),
      writing: svg("g"),
    };
    this.lights = { look: svg("g"), wrong: svg("g"), selected: svg("g"), named: svg("g") };
    this.dots = svg("g", { class: "dots" });
    // A dark page turns the paper's colours about, and leaves the glass over it as it is.
    this.paper = svg("svg", { class: "ink", role: "img" }, ...Object.values(this.layers));
    this.glass = svg(
      "svg",
      { class: "glass", "aria-hidden": true },
      this.dots,
      ...Object.values(this.lights),
    );
    element.replaceChildren(this.paper, this.glass);
    this.draw();
  }

  /** @param {Scene | null} scene A picture to show, or null for the player's grid. */
  show(scene) {
    this.scene = scene;
    this.draw();
  }

  /** @type {(light: "look" | "wrong" | "selected" | "named", cells: Iterable<string>) => void} */
  light(light, cells) {
    this.lights[light].replaceChildren(region(cells, light));
  }

  /** Let the fog fade from these cells. @param {string[]} cells */
  lift(cells) {
    if (cells.length) this.layers.fog.replaceChildren(region(cells, "lifting"));
  }

  /** The cell under a pointer. A drag must come `margin` inside a cell, so that it can run along a diagonal.
   * @type {(event: MouseEvent, margin?: number) => string | undefined} */
  under(event, margin = 0) {
    const matrix = /** @type {SVGSVGElement} */ (this.glass).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    const cell = cellAt(Math.floor(y / CELL) + 1, Math.floor(x / CELL) + 1);
    const central = Math.hypot((x % CELL) - CELL / 2, (y % CELL) - CELL / 2) < CELL * 0.71 - margin;
    return central && this.cells.includes(cell) ? cell : undefined;
  }

  draw() {
    const scene = this.scene ?? this.game.view.picture;
    if (scene !== this.shown) {
      this.shown = scene;
      for (const sheet of [this.paper, this.glass]) sheet.setAttribute("viewBox", scene.box.join(" "));
      this.paper.setAttribute("aria-label", scene.label);
      this.layers.picture.innerHTML = scene.ink;
      this.dots.innerHTML = scene.dots;
      if (!this.scene) this.element.style.setProperty("--shape", String(scene.box[2] / scene.box[3]));
    }
    this.element.classList.toggle("explaining", !!this.scene);
    const [seen, cells] = [this.game.seen(), this.scene ? [] : this.cells];
    const placed = (/** @type {string} */ cell, /** @type {SVGElement[]} */ parts) =>
      parts.length
        ? [svg("g", { transform: `translate(${origin(cell)})`, "data-cell": cell }, ...parts)]
        : [];
    this.layers.grounds.replaceChildren(
      ...cells.flatMap((cell) => placed(cell, this.grounds(cell, seen.get(cell)))),
    );
    this.layers.writing.replaceChildren(
      ...cells.flatMap((cell) => placed(cell, this.writing(cell, seen.get(cell)))),
    );
  }

  /** The options that the player has given a cell. @param {string} cell */
  options(cell) {
    const [own, given] = [this.game.at(cell).options, this.game.given(cell).options];
    return this.game.puzzle.options.filter(({ layer, option }) => own?.[layer] === option && !given?.[layer]);
  }

  /** @type {(cell: string, seen?: Set<number>) => SVGElement[]} */
  grounds(cell, seen) {
    const parts = this.options(cell).map(({ ground }) => inked(ground));
    const [{ colours }, digit] = [this.game.at(cell), this.game.digit(cell)];
    if (colours) parts.push(slices(colours));
    if (digit !== undefined && seen?.has(digit))
      parts.push(svg("rect", { width: CELL, height: CELL, class: "repeat" }));
    return parts;
  }

  /** @type {(cell: string, seen?: Set<number>) => SVGElement[]} */
  writing(cell, seen) {
    const { digit, centre = [], corner = [] } = this.game.at(cell);
    const options = this.options(cell);
    const parts = options.map(({ sign }, at) => inked(sign, { transform: `translate(${-13 * at})` }));
    const kind = (/** @type {number} */ number) => (seen?.has(number) ? "clash" : "own");
    if (this.game.given(cell).digit !== undefined) return parts;
    if (digit !== undefined) {
      return [
        ...parts,
        svg("text", { x: 30, y: 44, "font-size": 36, class: `digit ${kind(digit)}` }, String(digit)),
      ];
    }
    if (centre.length) {
      const gap = Math.max(...centre) > 9 ? " " : "";
      const size = Math.min(17, 88 / centre.join(gap).length);
      const spans = centre.map((number) => svg("tspan", { class: kind(number) }, number + gap));
      parts.push(svg("text", { x: 30, y: 31 + 0.36 * size, "font-size": size, class: "centre" }, ...spans));
    }
    // The first corner may hold a cage's total, and the second a layer's sign.
    const taken = [this.game.view.labelled.includes(cell), options.length > 0];
    const free = [...CORNERS.filter((_, at) => !taken[at]), ...CORNERS.filter((_, at) => taken[at])];
    corner.forEach((number, at) => {
      const [x, y] = free[at % free.length];
      parts.push(
        svg("text", { x, y: y + 4, "font-size": 14, class: `corner ${kind(number)}` }, String(number)),
      );
    });
    return parts;
  }
}
