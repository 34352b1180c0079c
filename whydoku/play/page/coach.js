// The help: the hint's ladder, mistakes, why a cell is so, the guide and lessons.

/** @import {Board} from "./board.js" */
/** @import {Engine} from "./engine.js" */
/** @import {Hands} from "./hands.js" */
/** @import {Advice, Lesson, Progress, Request, Scene, Source} from "./protocol.js" */
import { button, byId, dialog, html } from "./dom.js";
import { blockOf, cellsOf, legend, paragraph, stepWords } from "./prose.js";

const RUNGS = ["Where", "Idea", "Reasoning", "Move"];
const NEXT = ["Hint", "Name the idea", "Show the reasoning", "Show the move", "Write it in"];

/** @typedef {{words: HTMLElement[], picture: Scene | null}} Page */

export class Coach {
  /**
   * @param {Engine} engine
   * @param {Source} source
   * @param {Board} board
   * @param {Hands} hands
   */
  constructor(engine, source, board, hands) {
    this.engine = engine;
    this.source = source;
    this.board = board;
    this.hands = hands;
    this.game = board.game;
    /** @type {Advice | null} */
    this.advice = null;
    /** The rung of the hint on show, from 1; 0 if there is none. */
    this.level = 0;
    /** @type {AbortController | null} */
    this.work = null;

    byId("hint").onclick = () => this.climb();
    byId("check").onclick = () => this.consult({ ask: "check" }, "Checking");
    byId("guide").onclick = () => this.guide();
    byId("why").onclick = () => this.pick();
    byId("stop").onclick = () => this.say("Stopped.");
    byId("dismiss").onclick = () => this.clear();
    // A hint that leaves the player's grid in sight outlasts their notes and colours.
    this.game.addEventListener("change", () => (board.scene || !this.game.justNotes) && this.clear());
    addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && this.clear(),
    );
    const point = (/** @type {Element | null} */ place) =>
      board.light("named", place ? cellsOf(place.textContent ?? "", board.cells) : []);
    byId("advice").onpointerover = ({ target }) => point(/** @type {Element} */ (target).closest(".place"));
    byId("advice").onpointerleave = ({ pointerType }) => pointerType === "mouse" && point(null);
  }

  clear() {
    this.work?.abort();
    this.advice = this.work = this.hands.picking = null;
    this.level = 0;
    this.fill("", [], []);
    this.board.light("wrong", []);
    this.board.light("look", []);
    this.board.show(null);
  }

  /** @type {(status: string, words: HTMLElement[], actions: HTMLElement[]) => void} */
  fill(status, words, actions) {
    this.board.light("named", []);
    byId("help").dataset.status = status;
    byId("advice").replaceChildren(...words);
    byId("actions").replaceChildren(...actions);
    byId("working").hidden = true;
    byId("hint").textContent = NEXT[this.level];
    const rungs = RUNGS.map((name, at) =>
      button(
        { "aria-current": at + 1 === this.level, class: at < this.level ? "climbed" : "" },
        () => this.rung(at + 1),
        name,
      ),
    );
    byId("ladder").replaceChildren(...(this.level ? rungs : []));
  }

  /** @type {(text: string, status?: string) => void} */
  say(text, status = "note") {
    this.clear();
    this.fill(status, [paragraph(text)], []);
  }

  /** Ask, with progress and Stop. It gives nothing if it fails or is stopped.
   * @type {(request: Request, doing: string) => Promise<any>} */
  async ask(request, doing) {
    this.work?.abort();
    const work = (this.work = new AbortController());
    const bar = /** @type {HTMLProgressElement} */ (byId("progress"));
    const onProgress = (/** @type {Progress} */ { seconds, done, stage }) => {
      byId("doing").textContent = `${stage ?? doing}…${seconds >= 2 ? ` ${Math.floor(seconds)} s` : ""}`;
      if (done === null) bar.removeAttribute("value");
      else bar.value = done;
    };
    onProgress({ seconds: 0, done: null });
    byId("working").hidden = false;
    try {
      const asked = { puzzle: this.source, know: this.game.facts(), ...request };
      return await this.engine.ask(asked, { signal: work.signal, onProgress });
    } catch (error) {
      if (!work.signal.aborted) this.say(/** @type {Error} */ (error).message, "error");
    } finally {
      if (this.work === work) [this.work, byId("working").hidden] = [null, true];
    }
  }

  /** @type {(request: Request, doing: string, level?: number) => Promise<void>} */
  async consult(request, doing, level = 1) {
    this.clear();
    /** @type {Advice | undefined} */
    const advice = await this.ask(request, doing);
    if (!advice) return;
    this.advice = advice;
    if (advice.status === "hint") this.rung(level);
    else if (advice.status === "guide") this.showGuide(advice);
    else this.showVerdict(advice);
  }

  climb() {
    if (this.level === RUNGS.length && this.advice?.writes) this.game.follow(this.advice.writes);
    else if (this.level) this.rung(this.level + 1);
    else if (!this.work) this.consult({ ask: "hint" }, "Looking for a move");
  }

  guide = () => this.consult({ ask: "guide" }, "Writing the guide");

  pick() {
    const why = (/** @type {string} */ cell) =>
      this.consult(
        { ask: "hint", why: cell, know: this.game.facts(cell) },
        `Working out ${cell}`,
        RUNGS.length,
      );
    const [cell, ...others] = this.hands.selection;
    if (cell && !others.length && !this.hands.shading) return why(cell);
    this.say("Choose a cell.");
    this.hands.picking = why;
  }

  /** @param {number} level */
  rung(level) {
    const advice = /** @type {Advice} */ (this.advice);
    const [text, pages] = [paragraph(advice.levels[level - 1]), pagesOf(advice)];
    const lesson = button({ id: "lesson" }, () => this.lesson(advice.technique), `Lesson: ${advice.idea}`);
    this.level = level;
    this.board.light("look", level < 3 ? (advice.look ?? []) : []);
    if (level < 3) {
      this.board.show(null);
      this.fill("hint", [text], level > 1 ? [lesson] : []);
    } else if (level === 3) {
      this.leaf("hint", [], [...pages.slice(0, -1), { words: [text], picture: advice.prompt ?? null }], 0, [
        lesson,
      ]);
    } else {
      text.className = "move";
      this.leaf("hint", [text], pages, pages.length - 1, [lesson]);
    }
  }

  /** @param {Advice} advice */
  showGuide(advice) {
    const go = () => {
      if (advice.writes) this.game.follow(advice.writes);
      if (advice.lifts) this.guide();
    };
    const write = button({ id: "write" }, go, advice.lifts ? "Write in and go on" : "Write it all in");
    const note = html("p", { class: "aside" }, advice.levels[0]);
    this.leaf("guide", [note], pagesOf(advice), 0, [write]);
  }

  /** @param {Advice} advice */
  showVerdict(advice) {
    const { status, levels, look = [], wrong = [] } = advice;
    const text = paragraph(levels[0]);
    const explain = () => (
      this.board.light("look", []),
      this.leaf(status, [text], pagesOf(advice), 0, [rub])
    );
    const rub = button({ id: "rub" }, () => this.game.retract(advice.mistakes ?? []), "Rub out");
    const why = advice.steps.length ? [button({ id: "refute" }, explain, "Show why")] : [];
    this.board.light("wrong", wrong.length ? wrong : look);
    this.board.light("look", wrong.length ? look.filter((cell) => !wrong.includes(cell)) : []);
    this.fill(status, [text], wrong.length ? [...why, rub] : []);
  }

  /** Show one of some pages, with its picture on the board.
   * @type {(status: string, before: HTMLElement[], pages: Page[], at: number, actions: HTMLElement[]) => void} */
  leaf(status, before, pages, at, actions) {
    /** @type {(id: string, name: string, sign: string, to: number) => HTMLElement} */
    const turner = (id, name, sign, to) => {
      const turn = () =>
        pages[to] && (this.leaf(status, before, pages, to, actions), byId(id).focus({ preventScroll: true }));
      return button({ id, "aria-label": name, "aria-disabled": !pages[to] }, turn, sign);
    };
    const [back, on] = [turner("back", "Previous step", "‹", at - 1), turner("on", "Next step", "›", at + 1)];
    const turning = pages.length > 1 ? [html("nav", {}, back, `${at + 1} / ${pages.length}`, on)] : [];
    const key = html(
      "details",
      {},
      html("summary", {}, "Key to the picture"),
      legend(this.advice?.key ?? []),
    );
    this.fill(status, [...before, ...turning, ...pages[at].words, key], actions);
    this.board.show(pages[at].picture);
  }

  /** @param {string | undefined} technique */
  async lesson(technique) {
    /** @type {Lesson | undefined} */
    const lesson = await this.ask({ ask: "lesson", technique }, "Preparing the lesson");
    if (!lesson) return;
    byId("reading-title").textContent = lesson.title;
    byId("reading-body").replaceChildren(...lesson.blocks.map(blockOf), legend(lesson.key));
    dialog("reading").showModal();
  }
}

/** @type {(advice: Advice) => Page[]} */
const pagesOf = ({ steps }) => steps.map((step) => ({ words: stepWords(step), picture: step.picture }));
