"""A clue's ways, numbered, so that a set of them is one integer and any question about them is a few ANDs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from math import isqrt
from typing import Any, NamedTuple

from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import digit_set
from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Neighbours, Scan
from whydoku.grid.geometry import bits, union
from whydoku.grid.reasoned import Reasoned
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

_MOST_WAYS = 100_000
_MOST_PARTIAL_WAYS = 4000
_MOST_FILLINGS = 3_000_000
"""A form whose cells can be filled in more ways than this, whatever it says, is not even tried."""
_MOST_LOOSE = 36
"""With more candidates than this, a form that has no table is slow to go through and seldom shows much."""
_WORTH_REMAKING = 2000
"""A table longer than this is made again once most of its ways are gone."""
_STRIDE, _SAMPLED = 13, 400
_LONGEST_PART = 9
_STRETCH = 4
"""A longer line of neighbours is also taken so many cells at a time."""

_Branches = list[list[tuple[int, int]]]
"""For each partial way of one length, the options that extend it and the partial ways that they give."""


def noun_of(view: View, clue: Clue) -> str:
    """A clue's noun, with its last cell if another goes by the same, as arrows from one circle do."""
    return f"{clue.noun} to {clue.cells[-1]}" if clue.cells and _nouns(view)[clue.noun] > 1 else clue.noun


@per_view
def _nouns(view: View) -> Counter[str]:
    return Counter(clue.noun for clue in view.setup.clues if clue.cells)


def _thinned(ways: int) -> int:
    """Every so many of some ways, renumbered."""
    return int.from_bytes(ways.to_bytes(ways.bit_length() // 8 + 1, "little")[::_STRIDE], "little")


class Use(NamedTuple):
    """One thing that a term can read, and the ways in which it does."""

    reads: Any
    needs: int
    rules_out: int
    ways: int


class Table:
    """The ways that a form had when some facts were known. It serves wherever those still are."""

    def __init__(self, ways: Ways, known: Facts, uses: list[list[Use]]) -> None:
        self.view, self.form, self.cells, self.scope = ways.view, ways.forms[0], ways.cells, ways.scope
        self.noun = noun_of(self.view, self.form.clue)
        self.known, self.uses = known & ways.scope, uses
        self._flat = [use for some in uses for use in some]
        self.every = union(use.ways for use in uses[0])
        self._needs = [(use.needs, use.ways) for use in self._flat]
        self._sparing = self._by_sparing()
        long = self.every.bit_length() > _SAMPLED * _STRIDE
        self._sample = [(needs, _thinned(ways)) for needs, ways in self._needs] if long else []
        self._sampled = [_thinned(sparing) for sparing, _ in self._sparing] if long else []
        self._shown = Memory[int, Facts](20_000, self._by_sample if long else self._by_ways)
        self.work = 1 + isqrt(self.every.bit_length()) // 2
        """Roughly what it costs to ask what it `shows`."""

    def _by_ways(self, gone: Facts) -> Facts:
        return self.shared(self.left(gone))

    def _by_sample(self, gone: Facts) -> Facts:
        """As `_by_ways`. A few of the ways are enough to spare most candidates, and far quicker to ask."""
        few = union([ways for _, ways in self._sample]) ^ union(
            [w for needs, w in self._sample if needs & gone]
        )
        doubtful = [entry for entry, some in zip(self._sparing, self._sampled, strict=True) if not some & few]
        if few and not any(sparing and candidates & ~gone for sparing, candidates in doubtful):
            return union(candidates for _, candidates in doubtful)
        ways = self.left(gone)
        return union(c for sparing, c in doubtful if not sparing & ways) if ways else CONTRADICTION

    def _by_sparing(self) -> list[tuple[int, int]]:
        """Sets of ways, each with the candidates that all the other ways rule out."""
        view = self.view
        if view.all == view.digit_mask and any(house.mask == self.scope for house in view.houses):
            # Such a table is long, and what it shows of other cells is left to singles and locked candidates.
            unused = self.scope & ~union(use.needs for use in self._flat)
            return [(0, unused), *((use.ways, use.needs) for use in self._flat)]
        once = twice = 0
        found: dict[int, int] = {}
        for use in self._flat:
            twice |= once & use.rules_out
            once |= use.rules_out
            found[self.every ^ use.ways] = found.get(self.every ^ use.ways, 0) | use.rules_out
        against: dict[int, int] = {}
        for use in self._flat:
            for candidate in bits(use.rules_out & twice & ~self.known):
                against[candidate] = against.get(candidate, 0) | use.ways
        for candidate, ways in against.items():
            found[self.every ^ ways] = found.get(self.every ^ ways, 0) | 1 << candidate
        return list(found.items())

    def left(self, gone: Facts) -> int:
        """The ways that need none of these candidates."""
        lost = 0
        for needs, ways in self._needs:
            if needs & gone:
                lost |= ways
        return self.every ^ lost

    def shared(self, ways: int) -> Facts:
        """The candidates that all these ways rule out; CONTRADICTION if there are none."""
        if not ways:
            return CONTRADICTION
        found = 0
        for sparing, candidates in self._sparing:
            if not sparing & ways:
                found |= candidates
        return found

    def shows(self, gone: Facts) -> Facts:
        """What the ways that are left rule out."""
        return self._shown[gone & self.scope]

    def way(self, ways: int) -> list[Use]:
        """The first of these ways, term by term."""
        first = ways & -ways
        return [use for use in self._flat if use.ways & first]

    def digits_of(self, ways: int) -> str:
        """The digits of the first of these ways, in no order."""
        return digit_set(use.reads for use in self.way(ways))

    def holding(self, reading: Any) -> int:
        """The ways in which some term reads this."""
        return union(use.ways for use in self._flat if use.reads == reading)

    def by_digits(self, ways: int, most: int) -> list[int]:
        """These ways, parted by the set of things that they read; nothing if that makes too many parts."""
        parts = [ways]
        for reading in sorted({use.reads for use in self._flat}):
            holding = self.holding(reading)
            parts = [some for part in parts for some in (part & holding, part & ~holding) if some]
            if len(parts) > most:
                return []
        return parts


class Loose:
    """In place of the table of a form with too many ways: the same form, but blind to repeats."""

    work = 100

    def __init__(self, view: View, form: Scan) -> None:
        ways = Ways(view, [form], [])
        self.view, self.form, self.cells, self.scope = view, form, ways.cells, ways.scope
        self.noun = noun_of(view, form.clue)
        self._ways, self._quick = ways, isinstance(form, Neighbours)

    def shows(self, gone: Facts) -> Facts:
        """What the ways that are left rule out, or nothing while they are very many."""
        spare = (self.scope & ~gone).bit_count() - len(self.cells)
        return self._ways.shared(gone) if self._quick or spare <= _MOST_LOOSE else 0


def _grown(ways: Ways, known: Facts) -> Iterator[tuple[Sequence[Any], _Branches, int]]:
    """For each term its options, the branches, and how many partial ways they give. It stops if too many."""
    partial: dict[tuple[Any, int], int] = {(None, 0): 0}
    for form, advance, index, options, later in ways.plan(known):
        clock.check()
        longer: dict[tuple[Any, int], int] = {}
        branches: _Branches = []
        last = index + 1 == len(form.terms)
        for so_far, blocked in partial:
            branches.append(own := [])
            for at, (reads, needs, rules_out) in enumerate(options):
                summary = None if needs & blocked else advance(so_far if index else form.start, index, reads)
                if summary is not None and (not last or form.accepts(summary)):
                    own.append((at, longer.setdefault((summary, (blocked | rules_out) & later), len(longer))))
            if len(longer) > _MOST_PARTIAL_WAYS:
                return
        partial = longer
        yield options, branches, len(partial)


def _fillings(ways: Ways, known: Facts) -> int:
    """Roughly how many ways the cells can be filled, going by how many earlier ones each sees."""
    view, count = ways.view, 1
    for at, cell in enumerate(ways.cells):
        seen = sum(view.shared(cell, other) is not None for other in ways.cells[:at])
        count *= max(1, min((view.in_cells([cell]) & ~known).bit_count(), len(view.digits) - seen))
    return count


def table_of(ways: Ways, known: Facts) -> Table | None:
    """The table of one form's ways, unless there are too many or none."""
    stages = list(_grown(ways, known)) if _fillings(ways, known) <= _MOST_FILLINGS else []
    if not stages or len(stages) < len(ways.terms):
        return None
    counts = [[1] * stages[-1][2]]
    for _, branches, _ in reversed(stages):
        counts.append([sum([counts[-1][to] for _, to in own]) for own in branches])
    if not 0 < counts.pop()[0] <= _MOST_WAYS:
        return None
    # Numbered in order, the ways that extend a partial way are a run. `starts` has where its runs begin.
    starts, uses = [1], []
    for options, branches, _ in stages:
        ends = counts.pop()
        later, using = [0] * len(ends), [0] * len(options)
        for start, own in zip(starts, branches, strict=True):
            for at, to in own if start else ():
                if ends[to]:
                    later[to] |= start
                    using[at] |= (start << ends[to]) - start
                    start <<= ends[to]
        starts = later
        uses.append([Use(*option, some) for option, some in zip(options, using, strict=True) if some])  # type: ignore[call-arg]
    return Table(ways, known, uses)


class _Shelf:
    """A form's latest table, which is kept for as long as it serves."""

    def __init__(self, view: View, form: Scan) -> None:
        self.ways, self.loose = Ways(view, [form]), Loose(view, form)
        self._table: Table | None = None
        self._too_open = Memory[int, bool](64)

    def under(self, known: Facts) -> Table | Loose:
        table, known = self._table, known & self.ways.scope
        if table and not table.known & ~known:
            size = table.every.bit_length()
            if size < _WORTH_REMAKING or table.left(known).bit_count() * 4 > size:
                return table
        if known not in self._too_open:
            if table := table_of(self.ways, known):
                self._table = table
                return table
            self._too_open.keep(known, True)
        return self.loose


def _sole_parts(view: View) -> Iterator[Scan]:
    """For each form that argues for itself, the scan that is its whole meaning, if it has a short one."""
    for form in view.forms_of(Reasoned):
        if len(form.parts) == 1 and isinstance(part := form.parts[0], Scan) and part.says:
            part.clue = form.clue
            if len(set(part.terms)) == len(part.terms) <= _LONGEST_PART:
                yield part


@per_view
def _shelves(view: View) -> list[_Shelf]:
    forms = [form for form in (*view.forms_of(Scan), *_sole_parts(view)) if form.terms]
    for line in [form for form in forms if isinstance(form, Neighbours) and len(form.terms) > _STRETCH + 2]:
        cells = tuple(term.cell for term in line.terms)
        for start in range(0, len(cells) - 2, _STRETCH - 2):
            forms.append(part := Neighbours(cells[start : start + _STRETCH], line.test, line.says))
            part.clue = line.clue
    return [_Shelf(view, form) for form in forms]


@per_state
def tables(state: State) -> list[Table | Loose]:
    """One for each form that has something left to settle."""
    known, unsettled = state.known, state.possible & ~state.placed
    return [shelf.under(known) for shelf in _shelves(state.view) if shelf.ways.scope & unsettled]
