// Without this script the page is the whole document, top to bottom. With it, each run of steps can be taken
// one at a time, answers wait under their exercises, and the address keeps the reader's place.

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const every = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {HTMLElement} nav */
function stepper(nav) {
  const run = /** @type {HTMLElement} */ (nav.parentElement);
  const steps = every(run, ".step");
  const [previous, next, all] = every(nav, "button");
  const slider = /** @type {HTMLInputElement} */ (nav.querySelector("input"));
  const following = run.closest("section")?.nextElementSibling;
  const ending = following instanceof HTMLElement && following.matches(".ending") ? following : null;
  const stepping = () => run.classList.contains("stepping");
  let current = 0;

  /** @param {number} index */
  function show(index) {
    steps[current].classList.remove("current");
    current = Math.max(0, Math.min(steps.length - 1, index));
    steps[current].classList.add("current");
    const last = current === steps.length - 1;
    slider.valueAsNumber = current + 1;
    slider.setAttribute("aria-valuetext", `Step ${current + 1} of ${steps.length}`);
    every(nav, "output")[0].textContent = `${current + 1} / ${steps.length}`;
    previous.setAttribute("aria-disabled", String(current === 0));
    next.setAttribute("aria-disabled", String(last));
    run.classList.toggle("finished", last);
    ending?.classList.toggle("withheld", stepping() && !last);
  }

  // With all the steps showing, the reader's place is where they have scrolled to.
  function place() {
    if (stepping()) return current;
    const top = nav.getBoundingClientRect().bottom;
    const seen = steps.filter((step) => {
      const box = step.getBoundingClientRect();
      return box.bottom > top + 40 && box.top < innerHeight - 40;
    });
    return !seen.length || seen.includes(steps[current]) ? current : steps.indexOf(seen[0]);
  }

  const scroll = () => (stepping() ? run : steps[current]).scrollIntoView();

  /**
   * @param {number} index
   * @param {"pushState" | "replaceState"} keep Whether Back returns to the step before.
   */
  function go(index, keep = "pushState") {
    show(index);
    scroll();
    const address = `#${steps[current].id}`;
    history[location.hash === address ? "replaceState" : keep]({ all: !stepping() }, "", address);
    const words = every(steps[current], ".words > :is(h3, p)").map((part) => part.textContent);
    every(nav, ".spoken")[0].textContent = `Step ${words.join(". ")}`;
  }

  /** @param {boolean} whole */
  function showAll(whole) {
    run.classList.toggle("stepping", !whole);
    all.textContent = whole ? "One by one" : "Show all";
  }

  previous.addEventListener("click", () => go(place() - 1));
  next.addEventListener("click", () => go(place() + 1));
  slider.addEventListener("input", () => go(slider.valueAsNumber - 1, "replaceState"));
  all.addEventListener("click", () => {
    const here = place();
    showAll(stepping());
    go(here, "replaceState");
  });
  nav.hidden = false;
  showAll(false);
  show(0);

  return {
    /** @param {number} by */
    move: (by) => go(place() + by),
    inSight() {
      const { top, bottom } = run.getBoundingClientRect();
      return top < innerHeight * 0.7 && bottom > innerHeight * 0.3;
    },
    /** @param {HTMLElement | null} target What the address names; with none, the page is as it opened. */
    visit(target) {
      if (!target) return show(0);
      if (ending?.contains(target)) return show(steps.length - 1);
      if (!steps.includes(target)) return;
      showAll(history.state?.all ?? !stepping());
      show(steps.indexOf(target));
      scroll();
    },
  };
}

// On a screen each answer folds away under its exercise. In print they stand apart, where the page has them.
const answers = every(document, "section.answer");
every(document, "section.exercise").forEach((exercise, index) => {
  if (!answers[index]) return;
  const fold = Object.assign(document.createElement("details"), { className: "solution" });
  const copy = /** @type {HTMLElement} */ (answers[index].cloneNode(true));
  for (const part of every(answers[index], "[id]")) part.removeAttribute("id");
  fold.append(
    Object.assign(document.createElement("summary"), { textContent: "Show answer" }),
    ...copy.children,
  );
  exercise.append(fold);
  document.body.classList.add("folded");
});

const steppers = every(document, ":is(section:not(.answer) > .steps) > nav").map(stepper);

function visit() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  target?.closest("details")?.setAttribute("open", "");
  for (const each of steppers) each.visit(target);
  if (target && !target.matches(".step")) target.scrollIntoView();
}

addEventListener("popstate", visit);
addEventListener("load", () => location.hash && visit());

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const inSight = steppers.find((each) => each.inSight());
  if (!by || !inSight || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  inSight.move(by);
});

/** @type {HTMLElement[]} */
let closed = [];
addEventListener("beforeprint", () => {
  closed = every(document, ".words details:not([open])");
  for (const details of closed) details.setAttribute("open", "");
});
addEventListener("afterprint", () => closed.forEach((details) => details.removeAttribute("open")));
