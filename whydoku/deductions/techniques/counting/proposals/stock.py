"""What a view offers to count with: its houses and sums, its other clues, and cells that see each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise

from whydoku.deductions.support.hidden_houses import hidden_houses
from whydoku.deductions.techniques.clues.slots import Slot, have_slots
from whydoku.deductions.techniques.counting.measures import Measure
from whydoku.deductions.techniques.counting.parts import Part, Times, Whole, slot_for
from whydoku.deductions.techniques.sums.totals import peers
from whydoku.grid.forms import Neighbours, Scan, Sum
from whydoku.grid.geometry import Board, bits, mask_of
from whydoku.grid.terms import digit, value
from whydoku.grid.view import View, per_view

_STRETCH = 6
"""A line of neighbours is weighed so many cells at a time."""
_MOST_TERMS = 20
_MOST_APART = 9
_MOST_CLIQUES = 1500


@per_view
def slots_of(view: View) -> list[Slot]:
    """Every digit, and each value that a clue reads if values are not digits."""
    terms = [digit(cell) for cell in view.grid.cells]
    terms += [term for form in _scans(view) for term in form.terms if term.kind == "value"]
    return list(dict.fromkeys(slot_for(view, term) for term in terms))


@per_view
def _scans(view: View) -> list[Scan]:
    """The scans that read numbers."""
    kinds = ("digit", "value") if have_slots(view, [value(view.grid.cells[0])]) else ()
    return [form for form in view.forms_of(Scan) if any(term.kind in kinds for term in form.terms)]


def _weights(view: View, form: Scan) -> dict[Slot, int]:
    """For a sum of numbers, how many times each slot counts in it."""
    found = Counter[Slot]()
    if isinstance(form, Sum) and all(term.kind in ("digit", "value") for term in form.terms):
        for term, weight in zip(form.terms, form.weights, strict=True):
            found[slot_for(view, term)] += weight
    return {slot: weight for slot, weight in found.items() if weight}


def wholes_of(view: View, measure: Measure) -> list[Whole]:
    """The houses and, if numbers weigh their size, the sums with one total."""
    total = sum(map(measure.of, view.digits))
    found = [
        Whole(
            house.clue,
            [slot_for(view, digit(cell)) for cell in house.cells],
            (1,) * len(house.cells),
            total,
            True,
        )
        for house in (*view.houses, *hidden_houses(view))
    ]
    for form in () if measure.counted else _scans(view):
        if isinstance(form, Sum) and len(form.totals) == 1 and (weights := _weights(view, form)):
            found.append(Whole(form.clue, list(weights), tuple(weights.values()), form.totals[0], False))
    return found


@per_view
def clue_parts(view: View) -> list[tuple[Part, list[Times]]]:
    """Each clue, with the ways of taking its slots that a solver would ask the least and most of."""
    drawn = set(view.setup.clues)
    # A rule about every pair of neighbours would swamp the program, and is better followed than counted.
    forms = [form for form in _scans(view) if form.clue in drawn or len(form.terms) > 2]
    parts = [Part(view, (), piece) for form in forms for piece in _stretches(form)]
    found = [(part, list(dict.fromkeys(_takings(part)))) for part in parts]
    # A cell's value is tied to its digit as if by a clue.
    valued = [slot.cell for slot in slots_of(view) if not slot.plain]
    found += [(Part(view, [digit(cell), value(cell)]), [(1, -1)]) for cell in valued]
    return [(part, takings) for part, takings in found if takings]


def _stretches(form: Scan) -> Iterator[Scan]:
    cells = tuple(term.cell for term in form.terms)
    if isinstance(form, Neighbours) and len(cells) > _STRETCH:
        for start in range(len(cells) - _STRETCH + 1):
            stretch = Neighbours(cells[start : start + _STRETCH], form.test, form.says)
            stretch.clue = form.clue
            yield stretch
    elif len(cells) <= _MOST_TERMS:
        yield form


def _takings(part: Part) -> Iterator[Times]:
    assert part.form
    slots, weights = part.slots, _weights(part.view, part.form)
    for plain in (True, False):
        alike = [slot for slot in slots if slot.plain == plain]
        sizes = range(2, len(alike) + 1)
        some = [alike[at : at + size] for size in sizes for at in range(len(alike) - size + 1)]
        if len(alike) <= 5:
            some += [list(chosen) for size in sizes for chosen in combinations(alike, size)]
        some += [[slot for slot in alike if group.board >> slot.cell & 1] for group in part.groups]
        some += [[slot for slot in alike if sign * weights.get(slot, 0) > 0] for sign in (1, -1)]
        yield from (tuple(int(slot in chosen) for slot in slots) for chosen in some if len(chosen) > 1)
        for a, b in () if weights else combinations(alike, 2) if len(alike) <= 5 else pairwise(alike):
            yield tuple((slot is a) - (slot is b) for slot in slots)
    if weights:
        yield tuple(weights.get(slot, 0) for slot in slots)


def is_natural(part: Part, times: Times, measure: Measure) -> bool:
    """Whether a solver would weigh a clue so. Of a sum with two sides, values are added on one side at a
    time, and digits of a class are counted without regard to sides."""
    weights = _weights(part.view, part.form) if part.form else {}
    if not weights:
        return True
    if measure.counted:
        return len(set(times) - {0}) == 1
    signs = {n * weights.get(slot, 0) > 0 for slot, n in zip(part.slots, times, strict=True) if n}
    return len(signs) == 1


@per_view
def cliques(view: View) -> list[Board]:
    """The largest sets of cells that all see each other, through one group or several."""
    seen = [board ^ 1 << cell for cell, board in enumerate(peers(view))]
    found: list[Board] = []

    def grow(clique: Board, open_: Board, tried: Board) -> None:
        if not open_ | tried:
            found.append(clique)
        elif len(found) < _MOST_CLIQUES:
            pivot = max(bits(open_ | tried), key=lambda cell: (seen[cell] & open_).bit_count())
            for cell in bits(open_ & ~seen[pivot]):
                grow(clique | 1 << cell, open_ & seen[cell], tried & seen[cell])
                open_, tried = open_ ^ 1 << cell, tried | 1 << cell

    grow(0, mask_of(view.grid.cells), 0)
    every = dict.fromkeys([*(house.board for house in (*view.houses, *hidden_houses(view))), *found])
    return [board for board in every if 1 < board.bit_count() <= _MOST_APART]
