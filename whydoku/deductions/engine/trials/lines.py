"""The lines of a path, in a few words each or as steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.deductions.engine.premises import argument
from whydoku.deductions.engine.registry import Technique
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.trials import family
from whydoku.deductions.engine.trials.lookahead import DeadEnd, Line, count, is_nested
from whydoku.deductions.engine.trials.sources import Argued, Pair, Places, Quota
from whydoku.deductions.engine.trials.splits import filling, grounds
from whydoku.deductions.engine.trials.trial import allowed, failure, quick_techniques
from whydoku.deductions.support.digit_boards import digits_in
from whydoku.deductions.support.tables import Loose, Table
from whydoku.deductions.support.words import capital, counted, either, is_run, listed, say
from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Sum
from whydoku.grid.geometry import bits, lowest
from whydoku.grid.state import State

SHORT_SPLIT = "short-split"
MOST_NAMED = 200
"""In a longer argument, each line is told by its own source: finding a technique for each takes too long."""
_FEW_WAYS = 3
_MOST_CELLS_TOLD = 7


def _nothing_new(state: State) -> Iterator[Step]:
    """What one clue, house or cell makes of the lines before it."""
    return iter(())


_FOLLOWS = Technique("follows", _nothing_new, 2.5, "trials")
"""Unregistered: it is only ever a line of a longer argument."""


def _seeing(state: State, places: int, struck: int) -> list[Clue]:
    """The groups by which some candidates see others."""
    view = state.view
    pairs = [
        (view.cell_of(a), view.cell_of(b)) for a in bits(places) for b in bits(view.conflicts[a] & struck)
    ]
    return [group.clue for a, b in pairs if a != b and (group := view.shared(a, b))]


def _of_places(state: State, facts: Facts, places: Places) -> Reason:
    view, first, left = state.view, lowest(places.scope), places.scope & state.possible
    digit, house = view.option_of[first], places.house
    if facts == CONTRADICTION:
        text = (
            f"{house.noun} has no place for its {digit}"
            if house
            else f"{view.cell_of(first)} has no digit left"
        )
        return Reason(text, places.scope, [house] if house else [])
    if not house:
        text = f"{view.cell_of(first)} is left with {view.option_of[lowest(left)]}"
    elif facts >> view.size:
        text = f"the {digit} of {house.noun} goes in {view.cell_of(lowest(left))}"
    else:
        text = f"the {digit} of {house.noun} is in {either(view.cells_in(left))}, so {say(view, facts)}"
    clues = [*([house] if house else []), *_seeing(state, left, facts & view.all)]
    return Reason(text, state.gone(places.scope), clues, view.cells_in(left))


def _of_pair(state: State, facts: Facts, pair: Pair) -> Reason:
    view, both = state.view, sum(pair.digits)
    cells = view.cells_in(both)
    text = f"{listed(cells)} are {listed(digits_in(view, both))}, so {say(view, facts)}"
    return Reason(text, pair.scope & ~both, _seeing(state, both, facts | both), cells)


def _of_quota(state: State, facts: Facts, quota: Quota) -> Reason:
    view, noun = state.view, quota.house.noun
    sure, able = map(view.cells_in, quota.cells(state.known))
    crowded = len(sure) >= quota.size
    held = f"{listed(sure)} are {quota.name}" if crowded else f"only {listed(able)} can be {quota.name}"
    if facts == CONTRADICTION:
        text = f"in {noun}, {held}, but it has {counted(quota.size, 'such digit')}"
    else:
        rest = view.cells_in(facts)
        text = f"in {noun}, {held}, so {listed(rest)} {'are' if rest[1:] else 'is'}{' not' * crowded}"
    return Reason(text, state.gone(quota.scope), [quota.house], sure if crowded else able)


def _ways_left(state: State, table: Table) -> str:
    """A clue's fillings or else its sets of digits, if they are few and say more than the outcome does."""
    view, left = state.view, table.left(state.known)
    if table.scope & ~view.digit_mask or len(view.cells_in(table.scope & state.marks)) < 2 or not left:
        return ""
    if left.bit_count() <= _FEW_WAYS:
        return either(filling(state, table, 1 << way) for way in bits(left))
    parts = table.by_digits(left, _FEW_WAYS) if len(table.cells) < len(view.digits) else []
    return either(table.digits_of(part) for part in parts)


def _unfillable(state: State, source: Table | Loose) -> str:
    """Why a clue has no way left: a total that is out of reach, or else what its cells have come to."""
    form, noun = source.form, source.noun
    left = [state.options(term) for term in form.terms]
    if source.scope & ~state.view.digit_mask or not all(left) or len(left) > _MOST_CELLS_TOLD:
        return f"{noun} has no way left to be filled"
    if isinstance(form, Sum) and set(form.weights) == {1}:
        least, most = sum(map(min, left)), sum(map(max, left))
        if least >= form.totals.stop or most < form.totals.start:
            return f"{noun} makes {f'at most {most}' if most < form.totals.start else f'at least {least}'}"
    marks = (f"{some[0]}..{some[-1]}" if is_run(some) else "/".join(map(str, some)) for some in left)
    return f"{noun} cannot be made from {listed(marks)}"


def _of_clue(state: State, facts: Facts, source: Table | Loose) -> Reason:
    view, noun = state.view, source.noun
    premises, clues = grounds(state, source, max(facts, 0))
    if facts == CONTRADICTION:
        text = _unfillable(state, source)
    elif isinstance(source, Table) and facts & view.all and (ways := _ways_left(state, source)):
        text = f"{noun} takes {ways}, so {say(view, facts, state.known)}"
    else:
        text = f"by {noun}, {say(view, facts, state.known)}"
    return Reason(text, premises, clues, source.cells)


def _of_point(state: State, facts: Facts, argued: Argued) -> Reason:
    view, reasoner, point = state.view, argued.reasoner, argued.point
    clue, words = reasoner.form.clue, point.words.rstrip(".").split(". ")
    said = [f"by {clue.noun}"] * bool(clue.cells or not point.words) + [
        each[:1].lower() + each[1:] for each in words if each
    ]
    if facts != CONTRADICTION:
        said.append("so " * bool(point.words) + say(view, facts, state.known))
    elif why := reasoner.clash(point, argued.gone):
        said.append(f"so {why}")
    cells = clue.cells or view.cells_in(max(facts, 0))
    return Reason(", ".join(said), argued.gone, [clue, *reasoner.relied_on(point, facts)], cells)


def clause(state: State, facts: Facts, line: Line) -> Reason:
    """Why a line gives these facts, with a clause for its text."""
    if isinstance(line.source, Places):
        return _of_places(state, facts, line.source)
    if isinstance(line.source, Pair):
        return _of_pair(state, facts, line.source)
    if isinstance(line.source, Quota):
        return _of_quota(state, facts, line.source)
    if isinstance(line.source, Argued):
        return _of_point(state, facts, line.source)
    assert not isinstance(line.source, DeadEnd)
    return _of_clue(state, facts, line.source)


def _sentence(state: State, facts: Facts, line: Line) -> Reason:
    reason, source = clause(state, facts, line), line.source
    rule = f"{capital(source.noun)} {source.form.says}. " if isinstance(source, Table | Loose) else ""
    if isinstance(source, Argued) and (form := source.reasoner.form).says:
        rule = f"{capital(form.clue.noun)} {form.says}. "
    return reason._replace(text=f"{rule}{capital(reason.text)}.")


def _gathered(state: State, facts: Facts) -> Reason:
    return Reason(f"So in this case {say(state.view, facts)}.", facts)


def _own_step(state: State, facts: Facts, line: Line | None) -> Step:
    step = Step(facts, _sentence, line) if line else Step(facts, _gathered)
    step.state, step.technique, step.rating = state, _FOLLOWS, _FOLLOWS.rating
    return step


def in_brief(state: State, case: Facts, lines: Sequence[Line], ending: Facts) -> Reason:
    """One short case, with its lines as a run of clauses and no substeps."""
    reason = argument(state, case, steps_of(state.after(case), lines, ending))
    kept = [step for step in reason.substeps if step.pattern]
    text = "; ".join(clause(step.state, step.conclusions, *step.pattern).text for step in kept)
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
