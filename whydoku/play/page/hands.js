// The player's input: pointer, keyboard and keypad.

/** @import {Board} from "./board.js" */
/** @import {Game, Mode} from "./game.js" */
import { CELL, COLOURS, cellAt, placeOf } from "./board.js";
import { button, byId, html, inked, svg } from "./dom.js";

/** @type {[Mode, string, string][]} Each mode, its name and its key. */
const MODES = [["digit", "Digit", "z"], ["corner", "Corner", "x"], ["centre", "Centre", "c"], ["colours", "Colour", "v"]]; // prettier-ignore
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** The ms within which a 1 and a 2 make a 12. */
const TWO_DIGITS = 700;

export class Hands {
  /**
   * @param {Board} board
   * @param {Game} game
   */
  constructor(board, game) {
    this.board = board;
    this.game = game;
    /** @type {Set<string>} */
    this.selection = new Set();
    this.cursor = board.cells[0];
    /** @type {Mode} */
    this.mode = "digit";
    /** @type {Mode | null} The mode that Shift or Ctrl gives while it is down. */
    this.held = null;
    /** Whether a tap adds to the selection, for those with no Shift key. */
    this.several = false;
    /** @type {((cell: string) => void) | null} What the drag under way does to each cell. */
    this.stroke = null;
    /** @type {((cell: string) => void) | null} Takes the next cell that is tapped, in place of selecting it. */
    this.picking = null;
    this.lastOne = { time: -Infinity, sheet: game.sheet };
    /** Without digits the first mode shades: a tap goes through the options, and a drag carries one on. */
    this.shading = !game.puzzle.digits.length;
    this.modes = MODES.filter(([mode]) => !this.shading || mode === "digit" || mode === "colours");
    const taken = new Set("zxcvhm");
    this.optionKeys = game.puzzle.options.map(({ option }) => {
      const key =
        [...option.toLowerCase()].find((letter) => /[a-z]/.test(letter) && !taken.has(letter)) ?? "";
      taken.add(key);
      return key;
    });
    this.listen();
    this.drawPad();
    game.addEventListener("change", () => this.refresh());
  }

  listen() {
    const { element } = this.board;
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => {
      if (!event.buttons) this.stroke = null;
      for (const move of [...(event.getCoalescedEvents?.() ?? []), event]) {
        const cell = this.stroke && this.board.under(move, CELL / 4);
        if (cell && cell !== this.cursor) this.stroke?.((this.cursor = cell));
      }
    });
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("dblclick", (event) => this.selectAlike(this.board.under(event)));
    addEventListener("keydown", (event) => this.key(event));
    addEventListener("keyup", (event) => this.hold(event));
    addEventListener("blur", () => this.hold(new KeyboardEvent("keyup")));
    byId("undo").onclick = this.game.undo;
    byId("redo").onclick = this.game.redo;
    byId("erase").onclick = () => this.game.erase([...this.selection], this.mode);
    byId("several").onclick = () => ((this.several = !this.several), this.refresh());
  }

  /** @param {Iterable<string>} cells */
  select(cells) {
    this.selection = new Set(cells);
    this.board.light("selected", this.selection);
    this.refresh();
  }

  /** @param {PointerEvent} event */
  press(event) {
    const [cell, picking] = [this.board.under(event), this.picking];
    this.stroke = this.picking = null;
    if (!cell) return this.select([]);
    this.cursor = cell;
    if (picking) return (this.select([cell]), picking(cell));
    this.board.element.setPointerCapture(event.pointerId);
    const adding = this.several || event.shiftKey || event.ctrlKey || event.metaKey;
    if (this.shading && this.mode === "digit" && !adding) {
      this.stroke = this.brush(cell, event.button === 2);
    } else if (adding && this.selection.has(cell)) {
      this.stroke = (next) => this.select([...this.selection].filter((other) => other !== next));
    } else {
      if (!adding) this.selection.clear();
      this.stroke = (next) => this.select([...this.selection, next]);
    }
    this.stroke(cell);
  }

  /** A stroke of the option after this cell's own, or of the one before. All of it is one move.
   * @type {(cell: string, back: boolean) => (cell: string) => void} */
  brush(cell, back) {
    const { game } = this;
    const [{ layer }, start] = [game.puzzle.options[0], game.sheet];
    const round = [
      ...game.puzzle.options.filter((each) => each.layer === layer).map((each) => each.option),
      undefined,
    ];
    const next = round.at((round.indexOf(game.at(cell).options?.[layer]) + (back ? -1 : 1)) % round.length);
    return (other) => (this.select([other]), game.paint([other], layer, next, game.sheet !== start));
  }

  /** @param {string | undefined} cell */
  selectAlike(cell) {
    if (!cell || (this.shading && this.mode === "digit")) return;
    const { game } = this;
    /** @type {((other: string) => unknown)[]} */
    const traits = [game.digit, (other) => game.at(other).colours, (other) => game.at(other).centre];
    const trait = traits.find((each) => each(cell) !== undefined);
    if (trait) this.select(this.board.cells.filter((other) => String(trait(other)) === String(trait(cell))));
  }

  /** @param {KeyboardEvent} event */
  hold({ shiftKey, ctrlKey, metaKey }) {
    const control = ctrlKey || metaKey;
    const held = this.shading
      ? null
      : control
        ? shiftKey
          ? "colours"
          : "centre"
        : shiftKey
          ? "corner"
          : null;
    if (held === this.held) return;
    this.held = held;
    this.drawPad();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (document.querySelector("dialog[open]") || event.altKey) return;
    this.hold(event);
    const action = this.actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @type {(event: KeyboardEvent) => (() => void) | undefined} */
  actionFor({ key, code, shiftKey, ctrlKey, metaKey, target }) {
    const [{ game }, cells, letter] = [this, [...this.selection], key.toLowerCase()];
    const number = code.match(/^(?:Digit|Numpad)(\d)$/)?.[1] ?? key.match(/^\d$/)?.[0];
    if (number) return () => this.type(Number(number));
    if (key in ARROWS) return () => this.move(ARROWS[key], shiftKey || ctrlKey || metaKey);
    if (key === "Delete" || key === "Backspace") return () => game.erase(cells, this.held ?? this.mode);
    if (key === "Escape") return () => ((this.picking = null), this.select([]));
    if (ctrlKey || metaKey) {
      return { z: shiftKey ? game.redo : game.undo, y: game.redo, a: () => this.select(this.board.cells) }[
        letter
      ];
    }
    const at = this.modes.findIndex(([mode]) => mode === this.mode);
    const pressing = target instanceof Element && target.matches("button, summary");
    const mode =
      key === " " && !pressing
        ? this.modes[(at + 1) % this.modes.length]
        : this.modes.find((m) => m[2] === letter);
    if (mode) return () => this.setMode(mode[0]);
    const option = game.puzzle.options[this.optionKeys.indexOf(letter)];
    if (option) return () => game.toggle(cells, option);
    const id = { h: "hint", m: "check" }[letter];
    return id ? () => byId(id).click() : undefined;
  }

  /** @type {(by: number[], adding: boolean) => void} */
  move([down, right], adding) {
    const [[row, column], [rows, columns]] = [placeOf(this.cursor), this.game.puzzle.size];
    const next = cellAt(((row - 1 + down + rows) % rows) + 1, ((column - 1 + right + columns) % columns) + 1);
    if (this.selection.size) this.cursor = next;
    this.select([...(adding ? this.selection : []), this.cursor]);
  }

  /** A key's digit, which in a large grid may be the second of two. @param {number} number */
  type(number) {
    const { time, sheet } = this.lastOne;
    const second = performance.now() - time < TWO_DIGITS && this.numbers().includes(10 + number);
    if (second && this.game.sheet !== sheet) this.game.undo();
    this.lastOne = { time: number === 1 && !second ? performance.now() : -Infinity, sheet: this.game.sheet };
    this.enter(second ? 10 + number : number);
  }

  numbers() {
    return (this.held ?? this.mode) === "colours" ? COLOURS.map((_, at) => at + 1) : this.game.puzzle.digits;
  }

  /** @param {number} number */
  enter(number) {
    if (this.numbers().includes(number)) this.game.enter([...this.selection], this.held ?? this.mode, number);
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.mode = mode;
    this.drawPad();
  }

  drawPad() {
    const [{ game }, mode, numbers] = [this, this.held ?? this.mode, this.numbers()];
    const keys = numbers.map((number) => {
      const key = button(
        { "data-number": number },
        () => this.enter(number),
        html("span", {}, String(number)),
      );
      if (mode === "colours") key.style.setProperty("--swatch", COLOURS[number - 1][1]);
      if (mode === "colours") key.ariaLabel = COLOURS[number - 1][0];
      return key;
    });
    byId("numbers").replaceChildren(...keys);
    byId("numbers").className = mode;
    byId("numbers").style.setProperty("--across", String(numbers.length > 10 ? 8 : numbers.length));
    if (!byId("modes").children.length) {
      const modes = this.modes.map(([each, name, key]) => {
        const label = this.shading && each === "digit" ? "Shade" : name;
        return button(
          { "data-mode": each, title: `${label} (${key.toUpperCase()})` },
          () => this.setMode(each),
          label,
        );
      });
      byId("modes").append(...modes);
      const options = game.puzzle.options.map((option, at) => {
        const sample = svg("svg", { viewBox: "0 0 60 60", class: "ink" }, inked(option.ground + option.sign));
        const title = `${option.name} (${this.optionKeys[at].toUpperCase()})`;
        const toggle = () => game.toggle([...this.selection], option);
        return button({ "data-option": option.name, title }, toggle, sample, option.name);
      });
      byId("options").append(...options);
    }
    for (const each of byId("modes").children)
      each.ariaPressed = String(each.getAttribute("data-mode") === mode);
    this.refresh();
  }

  refresh() {
    const { game, cursor } = this;
    byId("undo").ariaDisabled = String(!game.past.length);
    byId("redo").ariaDisabled = String(!game.future.length);
    byId("several").ariaPressed = String(this.several);
    const { centre, corner, options } = game.at(cursor);
    const said = [
      game.digit(cursor) ?? [centre && `centre ${centre}`, corner && `corner ${corner}`],
      Object.values(options ?? {}),
    ];
    byId("spoken").textContent = this.selection.size
      ? [cursor, ...said.flat()].filter((x) => x !== undefined).join(" ")
      : "";
  }
}
