"""The lines of a path, as a run of clauses or as steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.deductions.engine.premises import argument, reason_for
from whydoku.deductions.engine.registry import Technique
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.trials import family
from whydoku.deductions.engine.trials.clauses import clause, sentence
from whydoku.deductions.engine.trials.lookahead import DeadEnd, Line, count, is_nested
from whydoku.deductions.engine.trials.trial import allowed, failure, quick_techniques
from whydoku.deductions.support.words import say
from whydoku.grid import clock
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import union
from whydoku.grid.state import State

SHORT_SPLIT = "short-split"
MOST_NAMED = 200
"""In a longer argument, each line is told by its own source: finding a technique for each takes too long."""


def _nothing_new(state: State) -> Iterator[Step]:
    """What one clue, house or cell makes of the lines before it."""
    return iter(())


_FOLLOWS = Technique("follows", _nothing_new, 2.5, "trials")
"""Unregistered: it is only ever a line of a longer argument."""


def _gathered(state: State, facts: Facts) -> Reason:
    return Reason(f"So in this case {say(state.view, facts)}.", facts)


def _own_step(state: State, facts: Facts, line: Line | None) -> Step:
    step = Step(facts, sentence, line) if line else Step(facts, _gathered)
    step.state, step.technique, step.rating = state, _FOLLOWS, _FOLLOWS.rating
    return step


def in_brief(state: State, case: Facts, lines: Sequence[Line], ending: Facts, unsaid: Facts = 0) -> Reason:
    """One short case, with its lines as a run of clauses and no substeps.

    `unsaid` is what the case supposes but its name does not say. Whatever is used of that comes first.
    """
    reason = argument(state, case, steps_of(state.after(case), lines, ending))
    kept = [step for step in reason.substeps if step.pattern]
    used = unsaid and unsaid & (ending | union(reason_for(step).premises for step in reason.substeps))
    used &= ~(State(state.view).after(used & ~state.view.all).known & state.view.all)
    said = [say(state.view, used)] * bool(used and kept)
    text = "; ".join([*said, *(clause(step.state, step.conclusions, *step.pattern).text for step in kept)])
    cells = [cell for step in kept for cell in state.view.cells_in(step.conclusions)]
    return Reason(text, reason.premises, reason.clues, cells)


def in_full(state: State, case: Facts, lines: Sequence[Line], ending: Facts, *, plainly: bool) -> Reason:
    """One case, with its lines as substeps. Its text is left to the caller."""
    named = [] if plainly or clock.is_up() else [*quick_techniques(state, 1), *quick_techniques(state, 2)]
    return argument(state, case, steps_of(state.after(case), lines, ending, named))


def supposing(
    state: State, conclusions: Facts, case: Facts, lines: Sequence[Line], plainly: bool = False
) -> Reason:
    """The reason for a what-if that fails."""
    view = state.view
    reason = in_full(state, case, lines, CONTRADICTION, plainly=plainly or count(lines) > MOST_NAMED)
    text = f"Suppose {say(view, case)}. That fails {failure(reason)}, so {say(view, conclusions)}."
    return reason._replace(text=text, cells=view.cells_in(case))


def _glanced(state: State, conclusions: Facts, case: Facts, lines: Sequence[Line]) -> Reason:
    view, reason = state.view, in_brief(state, case, lines, CONTRADICTION)
    text = f"If {say(view, case)}, then {reason.text}. So {say(view, conclusions)}."
    return reason._replace(text=text, cells=[*view.cells_in(case), *reason.cells])


def _dead_end(state: State, end: DeadEnd, plainly: bool) -> Step:
    """A dead end as a step: a short split if it is short enough, else a what-if or cases."""
    lines, struck = end.trace.lines, 1 << end.candidate
    case = state.view.true(struck)
    step = family.substep(
        "cases" if is_nested(lines) else "what-if", state, struck, supposing, case, lines, plainly
    )
    short = [entry for entry in allowed.get().ladder(state.view) if entry.name == SHORT_SPLIT]
    if short and end.is_glance:
        step.explain, step.pattern = _glanced, (case, lines)
        step.technique, step.rating = short[0], short[0].rating
    return step


def steps_of(
    state: State, lines: Sequence[Line], ending: Facts, named: Sequence[Technique] = ()
) -> list[Step]:
    """Some lines as steps from a state, the last of which concludes `ending`.

    Where one of the `named` techniques sees as much as a line, the step is that technique's.
    """
    steps: list[Step] = []
    for line in lines:
        facts = line.facts if line.facts == CONTRADICTION else line.facts & ~state.known
        if not facts:
            continue
        # A line may have been overtaken by one before it, which can even break the grid sooner.
        if facts != CONTRADICTION and line.source.shows(state.known) == CONTRADICTION:
            facts = CONTRADICTION
        if isinstance(line.source, DeadEnd):
            steps.append(_dead_end(state, line.source, not named))
            state = state.after(facts)
            continue
        found = (step for entry in named for step in entry.steps(state))
        alike = (s for s in found if not facts & ~s.conclusions and (s.conclusions < 0) == (facts < 0))
        step = next(alike, None)
        steps.append(step.narrowed(facts) if step else _own_step(state, facts, line))
        if facts == CONTRADICTION:
            return steps
        state = state.after(facts)
    if steps and not ending & ~steps[-1].conclusions:
        return [*steps[:-1], steps[-1].narrowed(ending)]
    return [*steps, _own_step(state, ending, None)]
