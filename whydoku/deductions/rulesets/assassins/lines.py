"""A cage and an arrow, thermometer or other line that have cells in common."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.assassins import technique
from whydoku.deductions.rulesets.assassins.assassin import Assassin, assassins
from whydoku.deductions.rulesets.assassins.fillings import Filling
from whydoku.deductions.rulesets.assassins.open_fillings import FEW, Grounds, grounds, stalled
from whydoku.deductions.rulesets.assassins.wording import causes, dashed, still_reads
from whydoku.deductions.support.digit_boards import as_eliminations
from whydoku.deductions.support.fewest import pared
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import aside, capital, either, listed, no_repeat, say
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Scan, Sum
from whydoku.grid.geometry import Cell, Cells, bits, mask_of
from whydoku.grid.state import State
from whydoku.grid.terms import value
from whydoku.grid.view import View, per_view
from whydoku.rules.cages import Cage
from whydoku.rules.contract_killer import living_count_as_digits

_MOST_LISTED = 6
_MOST_TRIED = 2000

Worths = frozenset[tuple[int, ...]]
"""What some cells can be worth: each by each, or else, as tuples of one, all together."""


class Overlap(NamedTuple):
    """A cage, a line, and two or more cells that are in both."""

    cage: Assassin
    line: Scan
    cells: Cells
    ways: dict[Worths, Ways]

    def worth(self, filling: Filling, together: bool) -> tuple[int, ...]:
        living = dict(zip(filling.living, filling.digits, strict=True))
        each = tuple(living.get(cell, 0) for cell in self.cells)
        return (sum(each),) if together else each

    def worths(self, fillings: int, together: bool) -> Worths:
        found = {self.worth(filling, together) for filling in self.cage.each(fillings)}
        if together and len(found) > _MOST_LISTED:  # a reader keeps just the least and the most
            return frozenset((total,) for total in range(min(found)[0], max(found)[0] + 1))
        return frozenset(found)

    def given(self, worths: Worths) -> Ways:
        """The ways of filling the line in which the shared cells have one of these worths."""
        if worths not in self.ways:
            terms = map(value, self.cells)
            if len(min(worths)) == 1:
                form = Scan(
                    terms, lambda sum_, _, new: sum_ + new, "", start=0, accepts=lambda n: (n,) in worths
                )
            else:
                starts = {worth[:size] for worth in worths for size in range(len(worth) + 1)}
                form = Scan(terms, lambda read, _, new: (*read, new) if (*read, new) in starts else None, "")
            form.clue = self.cage.clue
            self.ways[worths] = Ways(self.cage.view, [form, self.line])
        return self.ways[worths]


@per_view
def _overlaps(view: View) -> dict[Assassin, list[Overlap]]:
    lines = [f for f in view.forms_of(Scan) if f.clue in view.setup.clues and not isinstance(f.clue, Cage)]
    found: dict[Assassin, list[Overlap]] = {}
    for cage in assassins(view):
        for line in lines:
            cells = tuple(cell for cell in cage.cells if value(cell) in line.terms)
            if len(cells) > 1:
                found.setdefault(cage, []).append(Overlap(cage, line, cells, {}))
    return found


@technique("contract-and-line", 4.0, when=lambda view: living_count_as_digits(view.setup))
def contract_and_line(state: State) -> Iterator[Step]:
    """Cells that a cage shares with a line must suit both.

    The contract limits what they are worth together: both living cells add the cage's total to an arrow, and
    two cells of a three-cell cage are never both 0.
    """
    for still in stalled(state):
        for overlap in _overlaps(state.view).get(still.cage, ()):
            for together, rating in ((True, 4.0), (False, 4.3)):
                worths = overlap.worths(still.left, together)
                if (together or len(worths) <= _MOST_LISTED) and (
                    found := overlap.given(worths).conclusions(state)
                ):
                    yield Step(
                        found, _explain, overlap, worths, together, rating=rating, cost=-found.bit_count()
                    )
                    break


def _explain(state: State, conclusions: Facts, overlap: Overlap, worths: Worths, together: bool) -> Reason:
    cage, wanted = overlap.cage, as_eliminations(state.view, conclusions)
    # The less that has to be said of the cage the better: its total, or which cells live, often does.
    for known in (0, state.known & cage.lives):
        loose = overlap.worths(cage.allowed_by(known), together)
        listable = together or len(loose) <= _MOST_LISTED
        if listable and not wanted & ~overlap.given(loose).shared(state.known):
            worths = loose
            break
    others = (index for index, f in enumerate(cage.fillings) if overlap.worth(f, together) not in worths)
    why = grounds(state, cage, mask_of(others))
    ways, premises, clues = overlap.given(worths).support(state.known, conclusions)
    premises = _listable(ways, state.known, premises)
    houses = [clue for clue in clues if clue not in (cage.clue, overlap.line.clue)]
    rule = _equation(overlap, worths) + aside(no_repeat(houses))
    start = _of_the_cage(state, why, overlap, worths)
    text = f"{start} {rule}. {_of_the_line(overlap, worths, ways, premises, conclusions)}"
    return Reason(
        text, premises | why.premises, [*why.clues, *clues], [*cage.cells, *overlap.line.clue.cells]
    )


def _listable(ways: Ways, known: Facts, premises: Facts) -> Facts:
    """Some premises, with enough more that a list of the ways left has none that the marks rule out."""

    def first(facts: Facts) -> list[tuple[int, ...]]:
        return list(islice(ways.each(facts), _MOST_LISTED + 1))

    if not premises or len(first(premises)) > _MOST_LISTED:
        return premises
    actual, more = first(known), known & ways.scope & ~premises
    return premises | pared(more, (1 << c for c in bits(more)), lambda some: first(premises | some) == actual)


def _of_the_cage(state: State, why: Grounds, overlap: Overlap, worths: Worths) -> str:
    cage, cells, because = why.cage, listed(overlap.cells), causes(state, why)
    if len(min(worths)) == 1:
        worth = f"worth {either(sorted(total for (total,) in worths))} together"
    else:
        worth = f"worth {dashed(worths)}"
    if because and why.left.bit_count() <= FEW:
        return f"{capital(still_reads(why))}, so {cells} are {worth}."
    if because:
        return f"In {cage.noun}, {because}. So {cells} are {worth}{_extremes(why, overlap, worths)}."
    if overlap.cells == cage.cells:
        return f"{cells} make up {cage.noun}, so they are {worth}."
    return f"Two cells of {cage.noun} live, so {cells} are {worth}."


def _extremes(why: Grounds, overlap: Overlap, worths: Worths) -> str:
    """The shared cells' values at their least and at their most, in brackets, if they count together."""
    each = sorted({overlap.worth(filling, False) for filling in why.cage.each(why.left)})
    if len(min(worths)) > 1 or len(worths) <= _MOST_LISTED or not each:
        return ""
    least, most = ("+".join(map(str, pick(each, key=sum))) for pick in (min, max))
    return f" (from {least} to {most})"


def _sides(line: Scan) -> list[list[Cell]]:
    """An arrow's circle and its shaft; nothing for another line."""
    if not isinstance(line, Sum) or {*line.weights} != {1, -1} or line.totals != range(1):
        return []
    signs = sorted((1, -1), key=line.weights.count)
    return [
        [cell for cell, weight in zip(line.cells, line.weights, strict=True) if weight == s] for s in signs
    ]


def _bracketed(overlap: Overlap, worths: Worths, side: list[Cell]) -> bool:
    """Whether the shared cells are written as one, at the end of a side."""
    return len(min(worths)) == 1 and {*overlap.cells} < {*side}


def _equation(overlap: Overlap, worths: Worths) -> str:
    """A line's rule; an arrow's as the sum that it makes, with the shared cells in one bracket."""
    line, shared, sides = overlap.line, overlap.cells, []
    for cells in _sides(line):
        parts = [str(cell) for cell in cells]
        if _bracketed(overlap, worths, cells):
            together = str(min(worths)[0]) if len(worths) == 1 else f"({' + '.join(map(str, shared))})"
            parts = [*(str(cell) for cell in cells if cell not in shared), together]
        sides.append(" + ".join(parts))
    return f"{capital(line.clue.noun)} {'makes ' + ' = '.join(sides) if sides else line.says}"


def _written(overlap: Overlap, worths: Worths, ways: Iterable[dict[Cell, int]]) -> str:
    """Some values of a line's cells; an arrow's as sums in the order of its equation."""
    line, shared = overlap.line, overlap.cells
    if not (sides := _sides(line)):
        values = dashed({tuple(way[term.cell] for term in line.terms) for way in ways})
        return f"the values {values}, along the line from {line.terms[0].cell}"

    def added(way: dict[Cell, int], side: list[Cell]) -> str:
        if not _bracketed(overlap, worths, side):
            return "+".join(str(way[cell]) for cell in side)
        own = (str(way[cell]) for cell in side if cell not in shared)
        return f"{'+'.join(own)}+({'+'.join(str(way[cell]) for cell in shared)})"

    return either(sorted({" = ".join(added(way, side) for side in sides) for way in ways}))


def _valued(ways: Ways, known: Facts) -> Iterator[dict[Cell, int]]:
    return ({t.cell: n for t, n in zip(ways.terms, way, strict=True)} for way in ways.each(known))


def _supposing(view: View, premises: Facts, candidate: int) -> Facts:
    return premises | view.variable_of[candidate].mask & ~(1 << candidate)


def _misfit(overlap: Overlap, worths: Worths, view: View, premises: Facts, conclusions: Facts) -> str:
    """What the line alone would make of the shared cells, against conclusions about one cell."""
    struck = as_eliminations(view, conclusions) & ~premises
    variable, *others = view.variables_in(struck & view.plain_mask or struck)
    alone = Ways(view, [overlap.line], [])
    cases = (_valued(alone, _supposing(view, premises, each)) for each in bits(struck & variable.mask))
    ways = list(islice(chain.from_iterable(cases), _MOST_TRIED))
    found = {sum(way[cell] for cell in overlap.cells) for way in ways}
    if others or len(ways) in (0, _MOST_TRIED) or len(min(worths)) > 1 or found & {n for (n,) in worths}:
        return ""
    what = "worth " * (variable.kind == "value") + either(variable.options(struck))
    return f"If {variable.cell} were {what}, {listed(overlap.cells)} would make {either(sorted(found))}"


def _repeating(overlap: Overlap, ways: Ways, premises: Facts, conclusions: Facts) -> str:
    """The few sums by which an arrow would escape some conclusions, if digits could repeat."""
    line, view = overlap.line, ways.view
    if not isinstance(line, Sum) or {*line.weights} != {1, -1}:
        return ""
    loose, sums, lone = Ways(view, ways.forms, []), set[str](), False
    for candidate in bits(as_eliminations(view, conclusions) & ways.scope & ~premises):
        variable = view.variable_of[candidate]
        lives = view.are(1 << variable.cell, "alive") if variable.kind == "digit" else 0
        for way in islice(loose.each(_supposing(view, premises | lives, candidate)), 200):
            read = [way[loose.terms.index(term)] for term in line.terms]
            sides = ([n for n, w in zip(read, line.weights, strict=True) if n and w == s] for s in (-1, 1))
            circle, shaft = ("+".join(map(str, sorted(side))) or "0" for side in sides)
            if circle == shaft:
                lone = True
            else:
                sums.add(f"{circle} = {shaft}")
            if len(sums) > _MOST_LISTED:
                return ""
    said = ["a lone living cell on it would repeat the circle's digit"] * lone
    said += [f"{either(sorted(sums))} would repeat a digit"] if sums else []
    return capital(", and ".join(said))


def _of_the_line(overlap: Overlap, worths: Worths, ways: Ways, premises: Facts, conclusions: Facts) -> str:
    """What the marks and the cage leave to the line, to follow its rule."""
    view = ways.view
    known = f"{capital(_as_worths(view, premises))}. " if premises else ""
    if conclusions == CONTRADICTION:
        return f"{known}That cannot be done."
    left = list(islice(_valued(ways, premises), _MOST_LISTED + 1))
    if premises and len(left) <= _MOST_LISTED:
        why = f"That leaves {_written(overlap, worths, left)}"
    else:
        repeating = _repeating(overlap, ways, premises, conclusions)
        why = repeating or _misfit(overlap, worths, view, premises, conclusions)
    return f"{known}{f'{why}. ' * bool(why)}So {say(view, conclusions, ways.shared(premises))}."


def _as_worths(view: View, premises: Facts) -> str:
    """Premises, with a cell that has lost both digits and values told once, by what it is not worth."""
    for worths in view.variables_in(premises & view.value_mask):
        digits = view.digit_variables[worths.cell]
        premises |= sum(worths.bit.get(digit, 0) for digit in digits.options(premises))
        premises &= ~digits.mask
    return say(view, premises)
