"""From a cage to its living cells, their digits and its target."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.contracts.fillings import Assassin
from whydoku.deductions.contracts.prospects import grounds, prospects
from whydoku.deductions.contracts.wording import upshot
from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.grid.facts import Facts
from whydoku.grid.rules.contracts import living_count_as_digits
from whydoku.grid.state import State


def _explain(state: State, conclusions: Facts, cage: Assassin) -> Reason:
    why = grounds(state, cage, cage.against(conclusions))
    return Reason(upshot(state, why, conclusions), why.premises, why.clues, cage.cells)


@technique("living-cells", 2.0, quick=1, claims=["contract"])
def living_cells(state: State) -> Iterator[Step]:
    """Exactly two cells of a cage live, make its total and name its target."""
    for prospect in prospects(state):
        if found := prospect.cage.conclusions(state, prospect.fitting):
            yield Step(found, _explain, prospect.cage)


@technique(
    "living-target", 2.2, quick=1, claims=["cage"], when=lambda view: living_count_as_digits(view.setup)
)
def living_target(state: State) -> Iterator[Step]:
    """A cage's target is dead and its own, so it cannot read a cell that lives or that another cage hits."""
    for prospect in prospects(state):
        if prospect.left != prospect.fitting and (found := prospect.cage.conclusions(state, prospect.left)):
            yield Step(found, _explain, prospect.cage)
