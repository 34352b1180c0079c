// The engine under Pyodide. The first message says where the runtime is; each later one is a request.

/** @import {Site} from "./protocol.js" */
/** @typedef {(request: string, send: (line: string) => void) => void} Answer */

const here = (/** @type {string} */ path) => new URL(path, import.meta.url).href;

/** @param {string} path */
async function bytes(path) {
  const response = await fetch(here(path));
  if (!response.ok) throw new Error(`${path} is missing`);
  return response.arrayBuffer();
}

/** @type {(site: Site) => Promise<Answer>} */
async function start({ runtime = "", packages = [] }) {
  const { loadPyodide } = await import(here(`${runtime}pyodide.mjs`));
  const [python, engine] = await Promise.all([loadPyodide({ indexURL: here(runtime) }), bytes("engine.zip")]);
  const wanted = packages.map((name) => (name.endsWith(".whl") ? here(name) : name));
  await python.loadPackage(wanted, { messageCallback: () => {} });
  python.unpackArchive(engine, "zip");
  const answer = python.pyimport("whydoku.play.inside").start();
  postMessage("ready");
  return answer;
}

/** @type {Promise<Answer>} */
let started;

onmessage = async ({ data }) => {
  if (typeof data !== "string") return void (started = start(data)).catch(() => {});
  try {
    (await started)(data, (line) => postMessage(line));
  } catch (error) {
    postMessage(JSON.stringify({ error: `The engine could not run: ${error}` }));
  }
};
