// What the player has written, with undo, and what that tells the engine.

/** @import {Marks, Opening, Option, Sheet} from "./protocol.js" */
import { store } from "./dom.js";

/** @typedef {"digit" | "corner" | "centre" | "colours"} Mode */

/** How many moves can still be undone after a reload. */
const KEPT = 30;

/** It fires `change` when the marks change. */
export class Game extends EventTarget {
  /** @param {Opening} puzzle */
  constructor(puzzle) {
    super();
    this.puzzle = puzzle;
    this.view = puzzle.view;
    const kept = store.get(`game:${puzzle.id}`);
    /** @type {Sheet} */
    this.sheet = kept?.sheet ?? { cells: structuredClone(puzzle.saved), notes: [] };
    /** @type {Sheet[]} */
    this.past = kept?.past ?? [];
    /** @type {Sheet[]} */
    this.future = kept?.future ?? [];
    this.kept = true;
    /** Whether the last change left the player's claims as they were. */
    this.justNotes = false;
  }

  /** @type {(cell: string) => Marks} */
  at = (cell) => this.sheet.cells[cell] ?? {};
  /** @type {(cell: string) => Marks} */
  given = (cell) => this.view.givens[cell] ?? {};
  /** @type {(cell: string) => number | undefined} */
  digit = (cell) => this.given(cell).digit ?? this.at(cell).digit;

  /**
   * One move, however many cells it touches.
   * @param {Iterable<string>} cells
   * @param {(marks: Marks, cell: string) => void} alter
   * @param {{notes?: string[], amend?: boolean}} [more] With `amend`, it is part of the last move.
   */
  edit(cells, alter, { notes = this.sheet.notes, amend = false } = {}) {
    const next = { cells: structuredClone(this.sheet.cells), notes };
    for (const cell of cells) {
      const marks = next.cells[cell] ?? {};
      alter(marks, cell);
      const entries = Object.entries(marks).filter(
        ([, v]) => typeof v === "number" || Object.keys(v ?? {}).length,
      );
      if (entries.length) next.cells[cell] = Object.fromEntries(entries);
      else delete next.cells[cell];
    }
    if (JSON.stringify(next) === JSON.stringify(this.sheet)) return;
    if (!amend) this.past.push(this.sheet);
    this.future = [];
    this.show(next);
  }

  /** @param {Sheet} sheet */
  show(sheet) {
    const before = String(this.facts());
    this.sheet = sheet;
    this.justNotes = before === String(this.facts());
    const [past, future] = [this.past.slice(-KEPT), this.future.slice(-KEPT)];
    const key = `game:${this.puzzle.id}`;
    this.kept = store.set(key, { sheet, past, future }) || store.set(key, { sheet });
    this.dispatchEvent(new Event("change"));
  }

  /** @type {(from: Sheet[], to: Sheet[]) => void} */
  travel(from, to) {
    const sheet = from.pop();
    if (!sheet) return;
    to.push(this.sheet);
    this.show(sheet);
  }

  undo = () => this.travel(this.past, this.future);
  redo = () => this.travel(this.future, this.past);

  restart() {
    const blank = { digit: undefined, centre: [], corner: [], colours: [], options: {} };
    this.edit(Object.keys(this.sheet.cells), (marks) => Object.assign(marks, blank), { notes: [] });
  }

  /** Write a number in these cells or, if all of them have it, take it out.
   * @type {(cells: string[], mode: Mode, number: number) => void} */
  enter(cells, mode, number) {
    if (mode === "digit") {
      const open = cells.filter((cell) => this.given(cell).digit === undefined);
      const digit = open.every((cell) => this.at(cell).digit === number) ? undefined : number;
      return this.edit(open, (marks) => (marks.digit = digit));
    }
    const open = cells.filter((cell) => mode === "colours" || this.digit(cell) === undefined);
    const added = open.every((cell) => this.at(cell)[mode]?.includes(number)) ? [] : [number];
    this.edit(open, (marks) => {
      marks[mode] = [...(marks[mode] ?? []).filter((other) => other !== number), ...added].sort(
        (a, b) => a - b,
      );
    });
  }

  /** Give these cells an option of a layer, or none.
   * @type {(cells: string[], layer: string, option: string | undefined, amend?: boolean) => void} */
  paint(cells, layer, option, amend = false) {
    const alter = (/** @type {Marks} */ marks) => {
      marks.options = { ...marks.options, [layer]: option ?? "" };
      if (!option) delete marks.options[layer];
    };
    this.edit(
      cells.filter((cell) => !this.given(cell).options?.[layer]),
      alter,
      { amend },
    );
  }

  /** @type {(cells: string[], option: Option) => void} */
  toggle(cells, { layer, option }) {
    const all = cells.every(
      (cell) => this.given(cell).options?.[layer] || this.at(cell).options?.[layer] === option,
    );
    this.paint(cells, layer, all ? undefined : option);
  }

  /** Rub out what this mode writes or, if there is none of that, the next thing that there is.
   * @type {(cells: string[], mode: Mode) => void} */
  erase(cells, mode) {
    /** @type {(keyof Marks)[]} */
    const order = [mode, "digit", "centre", "corner", "options", "colours"];
    /** @type {(cell: string, part: keyof Marks) => boolean} Pencil marks under a digit do not show. */
    const shows = (cell, part) =>
      part in this.at(cell) && !(part.match(/centre|corner/) && this.digit(cell) !== undefined);
    const part = order.find((each) => cells.some((cell) => shows(cell, each)));
    if (part) this.edit(cells, (marks) => delete marks[part]);
  }

  /** Write in what a hint concludes. @param {Sheet} writes */
  follow(writes) {
    const alter = (/** @type {Marks} */ marks, /** @type {string} */ cell) => {
      const more = writes.cells[cell];
      Object.assign(marks, more, { options: { ...marks.options, ...more.options } });
    };
    this.edit(Object.keys(writes.cells), alter, {
      notes: [...new Set([...this.sheet.notes, ...writes.notes])],
    });
  }

  /** What one cell's marks claim, each fact with the way to take it back. Corner marks and colours claim nothing.
   * @type {(cell: string) => [string, (marks: Marks) => void][]} */
  claims(cell) {
    const [{ digits, options }, { digit, centre, options: chosen }] = [this.puzzle, this.at(cell)];
    /** @type {[string, (marks: Marks) => void][]} */
    const claims = [];
    // A digit typed in the dark may since have turned out to lie on a given.
    if (digit !== undefined && digit === this.digit(cell))
      claims.push([`${cell}=${digit}`, (marks) => delete marks.digit]);
    if (centre && this.digit(cell) === undefined) {
      const [joint, others] = [
        Math.max(...digits) > 9 ? "|" : "",
        digits.filter((other) => other !== centre[0]),
      ];
      const fact = centre.length > 1 ? `${cell}=${centre.join(joint)}` : `${cell}!=${others.join(joint)}`;
      claims.push([fact, (marks) => delete marks.centre]);
    }
    for (const { layer, option, fact } of options) {
      if (chosen?.[layer] !== option || this.given(cell).options?.[layer]) continue;
      claims.push([fact.replace("{}", cell).toLowerCase(), (marks) => delete marks.options?.[layer]]);
    }
    return claims;
  }

  /** All that the player claims. @param {string} [without] A cell to leave out, with the notes that may give it. */
  facts(without) {
    const cells = Object.keys(this.sheet.cells).filter((cell) => cell !== without);
    return [
      ...cells.flatMap((cell) => this.claims(cell).map(([fact]) => fact)),
      ...(without ? [] : this.sheet.notes),
    ];
  }

  /** Rub out the marks that claim these facts. @param {string[]} facts */
  retract(facts) {
    const alter = (/** @type {Marks} */ marks, /** @type {string} */ cell) => {
      for (const [fact, undo] of this.claims(cell)) if (facts.includes(fact)) undo(marks);
    };
    this.edit(Object.keys(this.sheet.cells), alter, {
      notes: this.sheet.notes.filter((note) => !facts.includes(note)),
    });
  }

  /** For each cell, the digits that stand elsewhere in a group with it. */
  seen() {
    /** @type {Map<string, Set<number>>} */
    const seen = new Map();
    for (const group of this.view.groups) {
      for (const cell of group) {
        const digit = this.digit(cell);
        if (digit === undefined) continue;
        for (const other of group)
          if (other !== cell) seen.set(other, (seen.get(other) ?? new Set()).add(digit));
      }
    }
    return seen;
  }
}
