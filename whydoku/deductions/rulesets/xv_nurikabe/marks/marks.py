"""What one X or V shows about its own cells."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Step
from whydoku.deductions.rulesets.xv_nurikabe.marks import technique
from whydoku.deductions.rulesets.xv_nurikabe.marks.fillings import (
    Fillings,
    all_fillings,
    all_left,
    reads_digits,
)
from whydoku.deductions.rulesets.xv_nurikabe.marks.mark_text import explain_digits, explain_v, explain_x
from whydoku.deductions.support.digit_boards import as_placements
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view
from whydoku.rules.v import V


@per_state
def _news(state: State) -> dict[str, list[tuple[Fillings, Facts, int]]]:
    """The marks that show something new, by how they can still be read."""
    possible = state.possible
    news: dict[str, list[tuple[Fillings, Facts, int]]] = {}
    for fillings, (ways, shared, filled, products) in all_left(state).items():
        if ways and not shared & filled & possible:
            continue
        found = as_placements(state, shared & filled & possible) if ways else CONTRADICTION
        mark = fillings.mark
        if isinstance(mark, V):
            reading = "five" if mark.greater is None else "greater"
        else:
            reading = "product" if products == len(ways) else "either" if products else "ten"
        news.setdefault(reading, []).append((fillings, found, len(ways)))
    return news


def _steps(state: State, reading: str) -> Iterator[Step]:
    for fillings, found, ways in _news(state).get(reading, ()):
        if not isinstance(fillings.mark, V):
            yield Step(found, explain_x, fillings, cost=ways)
        elif reading == "five" and (large := fillings.pair & ~fillings.scope & state.marks) and ways > 1:
            yield Step(large, explain_v, fillings, cost=ways)
            if found & ~large:
                yield Step(found & ~large, explain_v, fillings, cost=ways + 1)
        elif reading == "five" or found >> state.view.size:
            yield Step(found, explain_v, fillings, cost=ways)
        else:  # each cell of an inequality has a reason of its own
            for variable in state.view.variables_in(found):
                yield Step(found & variable.mask, explain_v, fillings, cost=ways)


@per_view
def _never(view: View) -> list[tuple[Fillings, int]]:
    xs = (fillings for fillings in all_fillings(view) if not isinstance(fillings.mark, V))
    return [(fillings, fillings.pair & ~fillings.scope) for fillings in xs]


@technique("x-digits", 1.6, when=reads_digits, take="all")
def x_digits(state: State) -> Iterator[Step]:
    """A digit that is in no sum of 10, and is a factor of no product that would fit, is not beside an X.

    Multiplying by 0 or 1 repeats a digit in the line, so from 0 to 8 neither is ever beside one.
    """
    for fillings, never in _never(state.view):
        if never & state.marks:
            yield Step(never & state.marks, explain_digits, fillings)


@technique("x-sum", 1.9, when=reads_digits, quick=1, claims=["x"])
def x_sum(state: State) -> Iterator[Step]:
    """An X whose product cannot be spelled by the next cells is a sum of 10."""
    return _steps(state, "ten")


@technique("x-product", 2.1, when=reads_digits, quick=1, claims=["x"])
def x_product(state: State) -> Iterator[Step]:
    """An X that cannot be a sum of 10 multiplies, and the next cells spell the product."""
    return _steps(state, "product")


@technique("sum-or-product", 2.9, when=reads_digits, quick=1, claims=["x"])
def sum_or_product(state: State) -> Iterator[Step]:
    """An X is one of the sums of 10 or products that its cells allow, so a digit in none of them is false."""
    return _steps(state, "either")


@technique("v-sum", 1.8, when=reads_digits, quick=1, claims=["v"])
def v_sum(state: State) -> Iterator[Step]:
    """An upright V between side-by-side cells points at neither, so they sum to 5."""
    return _steps(state, "five")


@technique("v-inequality", 2.4, when=reads_digits, quick=1, claims=["v"])
def v_inequality(state: State) -> Iterator[Step]:
    """The cell at a V's open end is the greater unless the two sum to 5. A sum of 10 would be an X."""
    return _steps(state, "greater")
