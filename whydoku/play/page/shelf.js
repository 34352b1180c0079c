// Choosing a puzzle: an example, a link, a typed grid or a file. The address says which is open.

/** @import {Engine} from "./engine.js" */
/** @import {Examples, Opening, Source} from "./protocol.js" */
import { byId, dialog, html, store } from "./dom.js";

const LARGEST_FILE = 1_000_000;

/** The puzzle that the address names: the served one if it names none, and null if that is not known here.
 * @returns {Source | null} */
export function addressed() {
  const query = new URLSearchParams(location.search);
  const [example, own] = [query.get("example"), query.get("puzzle")];
  return example ? { example } : own ? store.get(`source:${own}`) : {};
}

/** @type {(engine: Engine, examples: Examples, trouble?: string) => void} */
export function offer(engine, { served, examples }, trouble = "") {
  const cards = examples.map(({ name, title, size, rules }) => {
    const about = html(
      "small",
      {},
      [size.join("×"), ...rules.map((rule) => rule.replaceAll("-", " "))].join(" · "),
    );
    return html(
      "a",
      { href: `?example=${encodeURIComponent(name)}` },
      html("b", {}, title || name),
      html("span", {}, name),
      about,
    );
  });
  const first = served
    ? [html("a", { href: "./" }, html("b", {}, "The puzzle that this board was opened with"))]
    : [];
  byId("examples").replaceChildren(...first, ...cards);
  const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
  const report = (/** @type {string} */ text) => (byId("trouble").textContent = text);

  /** @param {Source} given */
  async function open(given) {
    const source = { ...given, rules: field("extra-rules").value, ignoreUnknown: field("ignore").checked };
    report("Reading…");
    try {
      /** @type {Opening} */
      const { id } = await engine.ask({ ask: "open", puzzle: source });
      if (store.set(`source:${id}`, source)) location.search = `?puzzle=${id}`;
      else report("This browser will not store the puzzle. Give it to `whydoku play` instead.");
    } catch (error) {
      report(/** @type {Error} */ (error).message);
    }
  }

  /** @param {File | undefined} file */
  function openFile(file) {
    if (!file) return;
    if (file.size > LARGEST_FILE) return report(`${file.name} is too large: the limit is 1,000,000 bytes.`);
    const reader = new FileReader();
    reader.onload = () => open({ file: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => report(`${file.name} cannot be read.`);
    reader.readAsDataURL(file);
  }

  byId("open-text").onclick = () => open({ text: field("text").value });
  byId("file").onchange = () => (openFile(field("file").files?.[0]), (field("file").value = ""));
  byId("shelf").ondragover = (event) => event.preventDefault();
  byId("shelf").ondrop = (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  };
  report(trouble);
  if (!dialog("shelf").open) dialog("shelf").showModal();
}
