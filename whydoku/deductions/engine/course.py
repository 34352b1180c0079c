"""The engine: take the easiest step, again and again, and keep those that led somewhere."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Iterator
from heapq import nsmallest
from itertools import chain

from whydoku.deductions.engine.premises import leading_to, reason_for
from whydoku.deductions.engine.registry import Choice, Technique, named
from whydoku.deductions.engine.step import Step
from whydoku.deductions.engine.trials.trial import allowed
from whydoku.deductions.engine.visits import edited
from whydoku.grid import clock, fog
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import union
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.solution import broken_in
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

Progress = Callable[[State], None]

_HARD = 4.4
"""Below this rating the easier step is always the better."""
_FURTHEST = 2.0
"""How far above a meagre step's rating to look for a better."""
_A_WHAT_IF = 30
"""What each what-if adds to its lines, when a whole route of them is set against a split."""
_MOST_SEARCHED = 1800
"""The pencil marks, added up over its what-ifs, at which a route without cases is too dear to follow."""


@per_view
def moves(view: View) -> Facts:
    """The facts that a player writes in: digits, and options other than the usual ones."""
    facts = view.digit_mask << view.size
    for layer in view.layers:
        for option in layer.options:
            facts |= 0 if option == layer.usual else view.are(view.grid.whole, view.name(layer, option))
    return facts


@per_state
def _keeps_rules(state: State) -> bool:
    """Whether a full grid is a solution."""
    view = state.view
    if state.placed & ~state.possible:
        return False
    return len(view.groups) == len(view.forms) or not broken_in(view, state.answer())


def _easiest_by(entry: Technique, state: State) -> list[Step]:
    steps = entry.steps(state)
    if entry.take == "best":
        return nsmallest(1, steps, key=lambda step: (step.rating, step.cost))
    if entry.take == "run":
        return list(steps)
    run: list[Step] = []
    for step in steps:
        if not run or step.rating < run[0].rating:
            run = [step]
        elif step.rating == run[0].rating:
            run.append(step)
        elif run[0].rating == entry.rating:
            break
        if entry.take == "first":
            break
    return run


def _uncollected(entry: Technique, state: State) -> list[Step]:
    """As `_easiest_by`, with the garbage collector paused. It would take a fifth of a hard look's time.

    What-ifs go without: they may run for minutes, and leave garbage all the while.
    """
    running = gc.isenabled()
    gc.disable()
    try:
        return _easiest_by(entry, state)
    finally:
        if running:
            gc.enable()


def _is_meagre(step: Step) -> bool:
    if step.rating < _HARD:
        return False
    from whydoku.deductions.engine.weighing import is_meagre

    return is_meagre(step)


def _is_better(step: Step, other: Step) -> bool:
    if min(step.rating, other.rating) < _HARD:
        return step.rating < other.rating
    from whydoku.deductions.engine.weighing import is_better

    return is_better(step, other)


def easiest(state: State, choice: Choice) -> list[Step]:
    """The easiest step, if there is one, with any others that can be taken in a run with it."""
    best: list[Step] = []
    token = allowed.set(choice)
    try:
        for entry in choice.climb(state.view):
            if best:
                harder = entry.rating >= best[0].rating
                if (harder and not _is_meagre(best[0])) or entry.tier != "named" or entry.waits(state.view):
                    break
                if harder and (entry.family == "classic" or entry.rating >= best[0].rating + _FURTHEST):
                    continue
            if entry.rating:  # seeing a broken rule takes no time
                clock.check()
            look = _uncollected if entry.rating >= _HARD and entry.tier == "named" else _easiest_by
            if (found := look(entry, state)) and (not best or _is_better(found[0], best[0])):
                best = found
    finally:
        allowed.reset(token)
    return best


def steps_from(state: State, choice: Choice) -> Iterator[tuple[Step, State]]:
    """Each next step with the state after it, until there is none or the grid breaks. No fog lifts."""
    split_before = False
    while found := easiest(state, choice):
        if found[0].rating >= _HARD:
            splits = found[0].technique.tier == "cases"
            route = _by_what_ifs(found[0], choice) if splits and not split_before else []
            split_before |= splits
            # A step keeps its state, and with it every path that was tried there, for the collector to walk.
            state.memo.clear()
            if route:
                yield from route
                return
        for step in found:
            if step.conclusions == CONTRADICTION:
                yield step, state
                return
            if step is not found[0]:
                step.conclusions ^= step.conclusions & state.known
                if not step.conclusions or step.conclusions >> state.view.size & state.known:
                    continue
                step.state = state
            state = state.after(step.conclusions)
            yield step, state
        if state.filled and _keeps_rules(state):
            return


def _by_what_ifs(split: Step, choice: Choice) -> list[tuple[Step, State]]:
    """The rest of a solve with no cases, if its what-ifs are less to read than this split alone.

    A step that the lookahead finds has its lines for its `cost`. Any other split has no what-if to spare.
    """
    state, plain = split.state, choice._replace(without=choice.without | {"cases"})
    if not split.cost or "what-if" in choice.without:
        return []
    token = allowed.set(plain)
    try:
        first = _easiest_by(named("what-if"), state)
    finally:
        allowed.reset(token)
    if not first:
        return []
    # What techniques note on a route that is given up must not reach the one that is taken.
    apart = State(state.view, state.known, state.lamp).after(first[0].conclusions)
    route, lines, marks = [], split.cost + _A_WHAT_IF, _MOST_SEARCHED
    for step, after in chain([(first[0], apart)], steps_from(apart, plain)):
        route.append((step, after))
        if step.technique.tier != "named":
            lines, marks = lines - step.cost - _A_WHAT_IF, marks - step.state.marks.bit_count()
            if min(lines, marks) < 0:
                return []
    return route if after.filled and step.conclusions != CONTRADICTION else []


def after_all(state: State, steps: Iterable[Step]) -> State:
    """The state once these steps, and no others, are taken."""
    return state.after(union(step.conclusions for step in steps))


class Course:
    """One run at a puzzle. Its fields hold what has been found, even if the run is interrupted."""

    def __init__(self, puzzle: Puzzle, choice: Choice, state: State | None = None) -> None:
        self.puzzle, self.choice = puzzle, choice
        self.start = self.state = state or fog.start(puzzle)
        self.steps: list[Step] = []
        self.status = "stuck"

    def run(self, progress: Progress | None = None, *, explaining: bool = False) -> Course:
        """Go as far as the techniques and the clock allow.

        If `explaining`, each move's reason is worked out as it is found, so that a stop is prompt.
        """
        try:
            while self._stretch(progress, explaining):
                pass
        except clock.OutOfTime:
            self.status = "timeout"
            for step in self.steps if explaining else ():
                reason_for(step)  # now, while the clock says to be quick
        return self

    def _stretch(self, progress: Progress | None, explaining: bool) -> bool:
        """Go on until the fog lifts, and say whether it did.

        Steps are dropped a stretch at a time, as which of them the dark will need is not to be known.
        """
        start, view, first = self.state, self.state.view, len(self.steps)
        foggy = view.lit != view.grid.whole
        for step, state in steps_from(start, self.choice):
            self.state = state
            self.steps.append(step)
            if explaining and step.conclusions & moves(view):
                reason_for(step)
            if progress:
                progress(self.state)
            if step.conclusions == CONTRADICTION:
                self.steps[first:], self.status = leading_to(self.steps[first:]), "none"
                return False
            if foggy and (lights := fog.lights_of(state, step.conclusions)):
                self.steps[first:] = edited(start, self.steps[first:], moves(view))
                self.state = fog.lift(self.puzzle, after_all(start, self.steps[first:]), lights)
                return True
        if self.state.filled and _keeps_rules(self.state):
            self.steps[first:], self.status = edited(start, self.steps[first:], moves(view)), "solved"
        return False
