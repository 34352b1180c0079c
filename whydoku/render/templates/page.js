"use strict";
// Without this script the page is the whole walkthrough, top to bottom. With it, each run of steps can be
// taken one at a time.

function stepper(nav) {
  const section = nav.parentElement;
  const steps = [...section.querySelectorAll(".step")];
  const [previous, next, all] = nav.querySelectorAll("button");
  const slider = nav.querySelector("input");
  let current = 0;

  function show(index) {
    steps[current].classList.remove("current");
    current = Math.max(0, Math.min(steps.length - 1, index));
    steps[current].classList.add("current");
    slider.value = current + 1;
    nav.querySelector("output").textContent = `${current + 1} / ${steps.length}`;
    previous.setAttribute("aria-disabled", current === 0);
    next.setAttribute("aria-disabled", current === steps.length - 1);
  }

  function go(index) {
    show(index);
    (section.classList.contains("stepping") ? section : steps[current]).scrollIntoView();
  }

  previous.addEventListener("click", () => go(current - 1));
  next.addEventListener("click", () => go(current + 1));
  slider.addEventListener("input", () => go(slider.value - 1));
  all.addEventListener("click", () => {
    all.textContent = section.classList.toggle("stepping") ? "Show all" : "One by one";
    go(current);
  });
  section.classList.add("stepping");
  nav.hidden = false;
  show(0);

  return {
    move: (by) => go(current + by),
    // How far the section is from the middle of the window; 0 if it lies across it.
    distance() {
      const { top, bottom } = section.getBoundingClientRect();
      return Math.max(top - innerHeight / 2, innerHeight / 2 - bottom, 0);
    },
  };
}

const steppers = [...document.querySelectorAll(".steps > nav")].map(stepper);

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || !steppers.length || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  steppers.reduce((a, b) => (b.distance() < a.distance() ? b : a)).move(by);
});

let closed = [];
addEventListener("beforeprint", () => {
  closed = [...document.querySelectorAll("details:not([open])")];
  closed.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)));
