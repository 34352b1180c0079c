// The engine under Pyodide. The first message says where the runtime is; each later one is a request.

/** @import {Site} from "./protocol.js" */
import { program } from "./linear.js";

/** @typedef {(request: string, send: (line: string) => void) => Promise<void>} Answer */

const here = (/** @type {string} */ path) => new URL(path, import.meta.url).href;

/** @param {string} path */
async function bytes(path) {
  const response = await fetch(here(path));
  if (!response.ok) throw new Error(`${path} is missing`);
  return response.arrayBuffer();
}

/** @type {(site: Site) => Promise<Answer>} */
async function start({ runtime = "", highs = "", packages = {} }) {
  const { loadPyodide } = await import(here(runtime + "pyodide.mjs"));
  const [python, engine] = await Promise.all([loadPyodide({ indexURL: here(runtime) }), bytes("engine.zip")]);
  /** @param {string[]} names */
  const load = (...names) =>
    python.loadPackage(
      names.map((name) => (packages[name] ? here(packages[name]) : name)),
      { messageCallback: () => {} },
    );
  await load("python-sat", "six");
  python.unpackArchive(engine, "zip");
  const inside = python.pyimport("whydoku.play.inside").Inside();
  postMessage("ready");

  return async (request, send) => {
    if (inside.answer(request, send)) return;
    const [solver] = await Promise.all([
      import(here(highs)).then((module) => module.default()),
      load("numpy"),
    ]);
    inside.supply((/** @type {number} */ width) => program(solver, width));
    inside.answer(request, send);
  };
}

/** @type {Promise<Answer>} */
let started;

onmessage = async ({ data }) => {
  if (typeof data !== "string") return void (started = start(data)).catch(() => {});
  try {
    const answer = await started;
    await answer(data, (line) => postMessage(line));
  } catch (error) {
    postMessage(JSON.stringify({ error: `The engine could not run: ${error}` }));
  }
};
