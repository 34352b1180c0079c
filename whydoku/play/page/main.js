// Putting the page together.

/** @import {Examples, Opening, Site, Source, View} from "./protocol.js" */
import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { byId, dialog, html, store } from "./dom.js";
import { Engine } from "./engine.js";
import { Game } from "./game.js";
import { Hands } from "./hands.js";
import { legend } from "./prose.js";
import { addressed, offer } from "./shelf.js";

/** @type {(engine: Engine, source: Source, puzzle: Opening) => void} */
function play(engine, source, puzzle) {
  document.title = byId("title").textContent = puzzle.title || "whydoku";
  byId("author").textContent = puzzle.author && `by ${puzzle.author}`;
  document.body.classList.add("playing");
  const game = new Game(puzzle);
  const board = new Board(byId("board"), game);
  const coach = new Coach(engine, source, board, new Hands(board, game));
  let [latest, asking] = [game.sheet, false];

  /** @param {View} view */
  function see(view) {
    const lifted = game.view.dark.filter((cell) => !view.dark.includes(cell));
    game.view = view;
    board.draw();
    board.lift(lifted);
    const said = puzzle.rulesText ? [html("blockquote", {}, puzzle.rulesText)] : [];
    byId("rules").replaceChildren(
      ...said,
      ...view.rules.map((rule) => html("p", {}, rule)),
      legend(view.key),
    );
    byId("board").classList.toggle("solved", view.solved);
    if (view.solved && !coach.work && !coach.advice) coach.say("Solved. Well done!", "solved");
  }

  /** Lift the fog, and see if the grid is finished. Moves made meanwhile are sent together. */
  async function look() {
    if (asking) return;
    [latest, asking, byId("board").ariaBusy] = [game.sheet, true, "true"];
    try {
      const view = await engine.ask({ ask: "view", puzzle: source, know: game.facts() });
      if (latest === game.sheet) see(view);
    } catch (error) {
      coach.say(/** @type {Error} */ (error).message, "error");
    }
    [asking, byId("board").ariaBusy] = [false, "false"];
    if (latest !== game.sheet) look();
  }

  game.addEventListener("change", () => {
    board.draw();
    if (!game.kept)
      coach.say("This browser is not keeping your progress, so a reload would lose it.", "error");
    if (!game.justNotes) look();
  });
  byId("restart").onclick = () => (game.restart(), coach.say("The grid is cleared. Undo brings it back."));
  see(puzzle.view);
  if (puzzle.notes.length) coach.say(puzzle.notes.join(" "));
  if (Object.keys(game.sheet.cells).length) look();
}

function chooseTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const apply = () => (dataset.theme = store.get("theme") ?? (system.matches ? "dark" : "light"));
  byId("theme").onclick = () =>
    store.set("theme", (dataset.theme = dataset.theme === "dark" ? "light" : "dark"));
  system.onchange = apply;
  apply();
}

async function start() {
  chooseTheme();
  byId("keys").onclick = () => dialog("manual").showModal();
  for (const each of document.querySelectorAll("dialog")) {
    each.addEventListener("click", ({ target }) => {
      if (target === each || /** @type {Element} */ (target).matches(".close")) each.close();
    });
  }
  // A button that was clicked keeps no focus, so that Space still changes the mode.
  document.querySelector("main")?.addEventListener("click", ({ detail, target }) => {
    if (detail) /** @type {Element} */ (target).closest("button")?.blur();
  });

  /** @type {Site} */
  const site = await (await fetch("site.json")).json();
  const [engine, source] = [new Engine(site), addressed()];
  /** @type {() => Promise<Examples>} */
  const examples = async () => site.examples ?? engine.ask({ ask: "examples" });
  byId("open").onclick = async () => offer(engine, await examples());
  if (!source) return offer(engine, await examples(), "That puzzle is not stored in this browser.");
  const served = !Object.keys(source).length;
  try {
    if (served && site.examples && !site.opening) return offer(engine, site.examples);
    play(engine, source, (served && site.opening) || (await engine.ask({ ask: "open", puzzle: source })));
  } catch (error) {
    const shelf = await examples();
    offer(engine, shelf, served && !shelf.served ? "" : /** @type {Error} */ (error).message);
  }
}

start().then(
  () => byId("loading").remove(),
  (error) => (byId("loading").textContent = `The board could not start: ${error.message}`),
);
