// Asking the engine, whether it is a server or a web worker.

/** @import {Progress, Reply, Request, Site} from "./protocol.js" */
/** @typedef {(request: string, hear: (line: string) => void, signal?: AbortSignal) => Promise<void>} Line */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch */

/** How long a worker may go on with unwanted work, in ms, since starting another takes seconds. */
const GRACE = 1000;

export class Engine {
  /** @param {Site} site */
  constructor(site) {
    this.line = site.runtime ? toWorker(site) : toServer;
  }

  /**
   * @param {Request} request
   * @param {Watch} [watch]
   * @returns {Promise<any>} The result that docs/protocol.md gives for the request.
   */
  async ask(request, { signal, onProgress } = {}) {
    /** @type {Reply} */
    let last = {};
    const hear = (/** @type {string} */ line) => {
      last = JSON.parse(line);
      if (last.progress && !signal?.aborted) onProgress?.(last.progress);
    };
    await this.line(JSON.stringify(request), hear, signal);
    signal?.throwIfAborted();
    if (!last.result) throw new Error(last.error ?? "The engine stopped before it had answered.");
    return last.result;
  }
}

/** @type {Line} */
async function toServer(body, hear, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("api", { method: "POST", headers, body, signal }).catch((error) => {
    throw signal?.aborted
      ? error
      : new Error("No answer. Is `whydoku play` still running? Your grid is kept.");
  });
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    lines.forEach(hear);
  }
}

/**
 * A worker does one thing at a time and cannot hear Stop, so to stop it is to replace it.
 * @param {Site} site
 * @returns {Line}
 */
function toWorker({ runtime, packages, highs }) {
  /** @type {Worker} */
  let worker;
  let ready = false;
  let broken = false;
  let queue = Promise.resolve();

  function start() {
    worker?.terminate();
    ready = broken = false;
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => (ready ||= data === "ready"));
    worker.addEventListener("error", () => (broken = true));
    worker.postMessage({ runtime, packages, highs });
  }

  /** @type {Line} */
  const turn = (request, hear, signal) =>
    new Promise((resolve, reject) => {
      if (signal?.aborted) return resolve();
      if (broken) start();
      const late = setInterval(() => {
        if (!ready)
          return hear(JSON.stringify({ progress: { seconds: 0, done: null, stage: "Starting up" } }));
        if (!signal?.aborted) return;
        start();
        end();
      }, GRACE);
      const end = () => (clearInterval(late), resolve());
      worker.onerror = () => (reject(new Error("The engine could not be started.")), end());
      worker.onmessage = ({ data }) => {
        if (data === "ready") return;
        hear(data);
        broken = !ready;
        if (!data.startsWith('{"progress"')) end();
      };
      worker.postMessage(request);
    });

  start();
  return (request, hear, signal) => {
    const done = queue.then(() => turn(request, hear, signal));
    queue = done.catch(() => {});
    return Promise.race([done, new Promise((resolve) => signal?.addEventListener("abort", resolve))]);
  };
}
