"""Two or three clues taken together, as a small table of the ways that they can all be filled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.engine.step import Highlight, Reason, Step
from whydoku.deductions.engine.trials.lookahead import is_plain_variant, lookahead_of
from whydoku.deductions.engine.trials.splits import grounds
from whydoku.deductions.support.digit_boards import as_eliminations, as_placements
from whydoku.deductions.support.forks import Fork, forks_among
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.tables import Table, tables
from whydoku.deductions.support.words import capital, digit_set, either, listed, say
from whydoku.deductions.techniques.clues import technique
from whydoku.deductions.techniques.clues.overlaps import disagreements, overlaps
from whydoku.grid import clock
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cell, bits, mask_of, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

_RATING = 4.6
_MOST_WAYS = 150
_MOST_JOINT_WAYS = 300
_MOST_TO_EXTEND = 24
_MOST_ROWS = 6
_MOST_ENTRIES = 36
"""Digits in the whole table."""


class Way(NamedTuple):
    """One filling of a part."""

    true: int
    gone: Facts
    digits: int


@dataclass(frozen=True, eq=False)
class Part:
    """A clue with few ways, or a cell or a digit's places that a clue must leave room for."""

    source: Table | Fork
    ways: list[Way]
    marks: int
    """Its open candidates."""
    touches: int
    """Those that any of its ways rules out."""


class _Joint(NamedTuple):
    parts: tuple[Part, ...]
    rows: list[tuple[Facts, tuple[Way, ...]]]
    """The ways that fit together, with all that they rule out."""


_Key = Callable[[Way], int]


def _part(source: Table | Fork, ways: list[Way]) -> Part:
    return Part(source, ways, union(w.true for w in ways), union(w.gone for w in ways))


def _clue(state: State, table: Table, left: int) -> Part:
    marks, ways = state.marks, []
    for uses in (table.way(1 << way) for way in bits(left)):
        true = union([use.needs for use in uses]) & marks
        digits = mask_of([use.reads for use in uses if use.needs & marks])
        ways.append(Way(true, union([use.rules_out for use in uses]), digits))
    return _part(table, ways)


def _fork(state: State, fork: Fork) -> Part:
    view, left = state.view, bits(fork.whole & state.possible)
    return _part(fork, [Way(1 << c, view.conflicts[c], 1 << view.option_of[c]) for c in left])


@per_view
def _parts(view: View) -> Memory[tuple[Table, int, int], Part]:
    return Memory(400)


@per_state
def _clues(state: State) -> list[Part]:
    """The clues with few enough ways, fewest first. Two cells that can be nearly anything say too little."""
    found, parts = [], _parts(state.view)
    for table in tables(state):
        if isinstance(table, Table) and (cells := len(state.view.cells_in(table.scope & state.marks))) > 1:
            left = table.left(state.known)
            if 1 < left.bit_count() <= (_MOST_WAYS if cells > 2 else _MOST_TO_EXTEND):
                key = (table, left, state.marks & table.scope)
                found.append(parts.get(key) or parts.keep(key, _clue(state, table, left)))
    return sorted(found, key=lambda part: len(part.ways))


def _joined(joint: _Joint, part: Part) -> _Joint | None:
    """A table with one more part, if that rules out some pairing and leaves few enough."""
    rows = []
    fitting: dict[int, list[Way]] = {}
    for gone, ways in joint.rows:
        if (lost := gone & part.marks) not in fitting:
            fitting[lost] = [way for way in part.ways if not way.true & lost]
        rows += [(gone | way.gone, (*ways, way)) for way in fitting[lost]]
        if len(rows) > _MOST_JOINT_WAYS:
            return None
    return _Joint((*joint.parts, part), rows) if 0 < len(rows) < len(joint.rows) * len(part.ways) else None


def _shows(state: State, joint: _Joint) -> bool:
    found = state.marks
    for gone, _ in joint.rows:
        found &= gone
    return bool(found)


@per_view
def _joints(view: View) -> Memory[tuple[Part, Part], _Joint | None]:
    """Kept from step to step, as most clues do not change."""

    def join(pair: tuple[Part, Part]) -> _Joint | None:
        clock.check()
        one, other = pair
        return _joined(_Joint((one,), [(way.gone, (way,)) for way in one.ways]), other)

    return Memory(1500, join)


@per_state
def _pairs(state: State) -> list[_Joint]:
    joints = _joints(state.view)
    near = (
        pair for pair in combinations(_clues(state), 2) if (pair[0].touches & pair[1].marks).bit_count() > 1
    )
    return [joint for pair in near if (joint := joints[pair])]


def _threes(state: State) -> Iterator[_Joint]:
    """Small tables with a third part, which is worth its place only if it fails some row outright."""
    forks = [_fork(state, fork) for fork in forks_among(state.view, state.possible, [2, 3])]
    thirds = [part for part in (*_clues(state), *forks) if len(part.ways) <= _MOST_TO_EXTEND]
    trues = [[way.true for way in part.ways] for part in thirds]
    for pair in (pair for pair in _pairs(state) if len(pair.rows) <= _MOST_TO_EXTEND):
        clock.check()
        one, other = pair.parts
        touched = (one.touches | other.touches).__and__
        for third, ways in zip(thirds, trues, strict=True):
            new = third is not one and third is not other and all(map(touched, ways))
            fails = new and any(all(map(gone.__and__, ways)) for gone, _ in pair.rows)
            if fails and (three := _joined(pair, third)):
                yield three


class _Layout(NamedTuple):
    """A table's columns and rows."""

    cells: int
    """The candidates of the cells that it lists; none if it lists each clue's set of digits."""
    rows: list[tuple[int, ...]]
    struck: Facts


def _layout(state: State, joint: _Joint, cells: int) -> _Layout | None:
    """The table with these columns, if it is small, and what a reader gets from it and the clues singly."""
    clues = [at for at, part in enumerate(joint.parts) if isinstance(part.source, Table)]
    key: _Key = (lambda way: way.true & cells) if cells else (lambda way: way.digits)
    rows = list(dict.fromkeys([tuple([key(ways[at]) for at in clues]) for _, ways in joint.rows]))
    entries = sum(union(row).bit_count() if cells else sum(map(int.bit_count, row)) for row in rows)
    if entries > _MOST_ENTRIES or (len(rows) > _MOST_ROWS and entries > _MOST_ENTRIES * 2 // 3):
        return None
    shared: dict[tuple[int, int], Facts] = {}
    for at in clues:
        for way in joint.parts[at].ways:
            shared[at, key(way)] = shared.get((at, key(way)), -1) & way.gone
    # A table of one cell shows little of the work, so it serves only to pin that cell down.
    thin = cells.bit_count() == len(state.view.digits)
    struck = state.marks & (cells * (len(rows) < 3) if thin else -1)
    for row in rows:
        struck &= union(shared[entry] for entry in zip(clues, row, strict=True))
    return _Layout(cells, rows, struck) if struck else None


def _best_layout(state: State, joint: _Joint) -> _Layout | None:
    view = state.view
    clues = [part for part in joint.parts if isinstance(part.source, Table)]
    common = union(one.marks & other.marks for one, other in combinations(clues, 2))
    columns = [view.in_cells(view.cells_in(some)) for some in (common, union(p.marks for p in clues)) if some]
    found = filter(None, (_layout(state, joint, cells) for cells in (*columns, 0)))
    return max(found, key=lambda layout: (layout.struck.bit_count(), -len(layout.rows)), default=None)


def _overlap(view: View, joint: _Joint) -> bool:
    one, other = joint.parts
    return len(view.cells_in(one.marks & other.marks)) > 1


@technique("shared-cells", _RATING, when=lambda view: is_plain_variant(view) or bool(overlaps(view)))
def shared_cells(state: State) -> Iterator[Step]:
    """Two clues must agree on the cells that they share, which leaves few ways to fill them both. What all of
    those ways have in common is true."""
    if not is_plain_variant(state.view):
        return disagreements(state)
    return _steps(state, (pair for pair in _pairs(state) if _overlap(state.view, pair)))


@technique("clues-together", _RATING + 0.1, when=is_plain_variant)
def clues_together(state: State) -> Iterable[Step]:
    """Two or three clues that share a house or a cell can be filled together in only a few ways. What all of
    those ways have in common is true."""
    apart = (pair for pair in _pairs(state) if not _overlap(state.view, pair))
    return list(_steps(state, apart)) or _steps(state, _threes(state))


def _steps(state: State, joints: Iterable[_Joint]) -> Iterator[Step]:
    for joint in joints:
        if _shows(state, joint) and (layout := _best_layout(state, joint)):
            rating, facts = _RATING + (len(joint.parts) - 2) * 0.8, as_placements(state, layout.struck)
            cost = len(layout.rows) / 4 - lookahead_of(state).gain(facts)
            yield Step(facts, _explain, joint.parts, layout, rating=round(rating, 1), cost=cost)


def _table(view: View, layout: _Layout) -> str:
    if not layout.cells:
        rows = [" with ".join(digit_set(bits(digits)) for digits in row) for row in layout.rows]
        return f"their open cells can only hold {either(rows)}"
    rows = ["-".join(str(view.option_of[c]) for c in bits(union(row))) for row in layout.rows]
    return f"{listed(view.cells_in(layout.cells))} can only be {either(rows)}"


def _explain(state: State, conclusions: Facts, parts: Sequence[Part], layout: _Layout) -> Reason:
    view = state.view
    clues = [part.source for part in parts if isinstance(part.source, Table)]
    forks = [part.source for part in parts if isinstance(part.source, Fork)]
    cells = [view.cells_in(part.marks) for part in parts]
    everywhere = union(part.marks for part in parts)
    premises, cited = union(state.gone(fork.whole) for fork in forks), [h for f in forks for h in f.houses]
    premises |= state.gone(as_eliminations(view, conclusions))
    for table in clues:
        gone, needed = grounds(state, table, everywhere | layout.struck)
        premises, cited = premises | gone, cited + needed
    pairs: list[tuple[Cell, Cell]] = [(a, b) for x, y in combinations(cells, 2) for a in x for b in y]
    common = sorted({a for a, b in pairs if a == b})
    between = (group.clue for a, b in pairs if a != b and (group := view.shared(a, b)))
    own = [table.form.clue for table in clues]
    houses = list(dict.fromkeys(clue.noun for clue in between if clue not in own))
    rules: dict[str, list[str]] = {}
    for table in clues:
        rules.setdefault(table.form.says, []).append(table.noun)
    said = [
        f"{capital(first)} {says}" + f", and likewise {listed(rest)}" * bool(rest) + "."
        for says, (first, *rest) in rules.items()
    ]
    said += [fork.stated(state) for fork in forks]
    ties = [f"sharing {listed(common)}"] * bool(common)
    ties += [f"with no repeat in {either(houses) if len(houses) < 4 else 'any house'}"] * bool(houses)
    text = f"{' '.join(said)} Taken together, {listed(ties)}, {_table(view, layout)}."
    text += f" So {say(view, conclusions)}."
    roles = ("first clue", "second clue", "third clue" if len(clues) > 2 else "must leave room")
    highlights = [Highlight(role, some) for role, some in zip(roles, cells, strict=False)]
    return Reason(text, premises, cited, view.cells_in(everywhere), highlights=highlights)
