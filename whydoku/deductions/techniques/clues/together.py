"""Two clues taken together: the few ways to fill them both, or what each way of one leaves to the other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate, combinations
from operator import and_

from whydoku.deductions.engine.step import Highlight, Reason, Step
from whydoku.deductions.engine.trials.lookahead import is_plain_variant, lookahead_of
from whydoku.deductions.engine.trials.splits import grounds
from whydoku.deductions.support.digit_boards import as_eliminations, as_placements, digits_in
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.tables import Table, tables
from whydoku.deductions.support.words import a, capital, listed, no_repeat, say
from whydoku.deductions.techniques.clues import technique
from whydoku.deductions.techniques.clues.combinations import is_named_sum
from whydoku.deductions.techniques.clues.overlaps import disagreements, overlaps
from whydoku.deductions.techniques.clues.pairings import MOST_OPEN, AsOne, Pairing, Part, pairings, part_of
from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

_RATING = 4.6
_MOST_WAYS = 150
_MOST_OF_TWO_CELLS = 24
"""Two cells that can be nearly anything say too little."""

_Pair = tuple[Part, Part]


@per_view
def _parts(view: View) -> Memory[tuple[Table, int, int], Part]:
    return Memory(400)


@per_state
def _clues(state: State) -> list[Part]:
    """The clues with few enough open cells and ways, fewest ways first."""
    found, parts = [], _parts(state.view)
    for table in tables(state):
        cells = len(state.view.cells_in(table.scope & state.marks))
        if isinstance(table, Table) and 1 < cells <= MOST_OPEN:
            left = table.left(state.known)
            if 1 < left.bit_count() <= (_MOST_WAYS if cells > 2 else _MOST_OF_TWO_CELLS):
                key = (table, left, state.marks & table.scope)
                found.append(parts.get(key) or parts.keep(key, part_of(state, table, left)))
    return sorted(found, key=lambda part: len(part.ways))


@per_view
def _pairings(view: View) -> Memory[_Pair, list[Pairing]]:
    """Kept from step to step, as most clues do not change."""

    def work_out(pair: _Pair) -> list[Pairing]:
        clock.check()
        return list(pairings(view, *pair))

    return Memory(1500, work_out)


def _pairs(state: State, *, overlapping: bool) -> Iterator[_Pair]:
    for one, other in combinations(_clues(state), 2):
        near = (one.touches & other.marks).bit_count() > 1
        if near and (len(state.view.cells_in(one.marks & other.marks)) > 1) == overlapping:
            yield one, other


@technique("shared-cells", _RATING, when=lambda view: is_plain_variant(view) or bool(overlaps(view)))
def shared_cells(state: State) -> Iterator[Step]:
    """Two clues must agree on the cells that they share, which leaves few ways to fill them both. What all of
    those ways have in common is true."""
    if not is_plain_variant(state.view):
        return disagreements(state)
    return _steps(state, _pairs(state, overlapping=True))


@technique("clues-together", 4.7, when=is_plain_variant)
def clues_together(state: State) -> Iterator[Step]:
    """Each way of filling one clue leaves few to another that shares a house or a cell with it. What all of
    those cases have in common is true."""
    return _steps(state, _pairs(state, overlapping=False))


def _may_strike(state: State, one: Part, other: Part) -> bool:
    """Whether all the ways to fill two clues rule out a mark. Most pairs fail this after a way or two."""
    struck = (way.gone | other.table.shows(state.known | way.gone) for way in one.ways)
    return all(accumulate(struck, and_, initial=state.marks))


def _steps(state: State, pairs: Iterable[_Pair]) -> Iterator[Step]:
    marks = state.marks
    for pair in (pair for pair in pairs if _may_strike(state, *pair)):
        useful = [each for each in _pairings(state.view)[pair] if each.struck & marks]
        if useful:
            best = max(useful, key=lambda each: ((each.struck & marks).bit_count(), -each.entries))
            facts = as_placements(state, best.struck & marks)
            yield Step(facts, _explain, best, cost=best.entries / 16 - lookahead_of(state).gain(facts))


def _introduced(parts: _Pair) -> tuple[str, list[str]]:
    """The clues' rules, each with a space after it, and what to call them then. A cage's name is its rule."""
    rules: dict[str, dict[str, None]] = {}
    for part in parts:
        form = part.table.form
        if not is_named_sum(form):
            rules.setdefault(form.says, {})[part.table.noun] = None
    text = "".join(
        f"{capital(first)} {says}" + f", and likewise {listed(rest)}" * bool(rest) + ". "
        for says, (first, *rest) in rules.items()
    )
    first, second = (part.table for part in parts)
    if first.form.clue is second.form.clue:
        return text, ["it", "it"]
    if is_named_sum(first.form):
        return text, [first.noun, second.noun]
    return text, ["it", second.noun] if is_named_sum(second.form) else ["the first", "the second"]


def _ties(view: View, parts: _Pair) -> list[str]:
    """What binds two clues: "sharing r1c1", "with no repeat in row 1". Either may be empty."""
    first, second = (view.cells_in(part.marks) for part in parts)
    common, own = sorted({*first} & {*second}), [part.table.form.clue for part in parts]
    apart = [(x, y) for x in first for y in second if x not in common and y not in common]
    # A house that holds many of the pairs makes it needless to name another for any of those.
    groups = sorted(view.groups, key=lambda g: -sum(g.board >> x & g.board >> y & 1 for x, y in apart))
    between = (next((g.clue for g in groups if g.board >> x & g.board >> y & 1), None) for x, y in apart)
    houses = no_repeat(clue for clue in between if clue and clue not in own)
    return [f"sharing {listed(common)}" * bool(common), houses]


def _upshot(state: State, conclusions: Facts, own: int) -> str:
    """What follows in the clues' cells; then the digits that they always hold, and what those clear."""
    view = state.view
    outside = conclusions & view.all & ~view.in_cells(view.cells_in(own))
    if not outside or conclusions >> view.size & ~own:
        return f"So {say(view, conclusions)}."
    held = f"has {listed(map(a, digits_in(view, outside)))}, so {say(view, outside)}."
    inside = conclusions ^ outside
    return f"So {say(view, inside)}. Every case also {held}" if inside else f"Every case {held}"


def _explain(state: State, conclusions: Facts, pairing: Pairing) -> Reason:
    view, parts = state.view, pairing.parts
    everywhere = parts[0].marks | parts[1].marks
    premises, cited = state.gone(as_eliminations(view, conclusions)), list[Clue]()
    for part in parts:
        gone, needed = grounds(state, part.table, everywhere | pairing.struck & state.marks)
        premises, cited = premises | gone, cited + needed
    rules, names = _introduced(parts)
    if isinstance(pairing, AsOne):
        unsaid = [part.table.noun for part in parts if is_named_sum(part.table.form)]
        rules += f"Take {'it with ' * bool(rules)}{listed(unsaid)}. " * bool(unsaid)
    text = f"{rules}{pairing.told(view, names, _ties(view, parts))} {_upshot(state, conclusions, everywhere)}"
    roles = zip(("first clue", "second clue"), parts, strict=True)
    highlights = [Highlight(role, view.cells_in(part.marks)) for role, part in roles]
    return Reason(text, premises, cited, view.cells_in(everywhere), highlights=highlights)
