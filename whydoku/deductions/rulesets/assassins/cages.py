"""From a cage to its living cells, their digits and its target."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.visits import gathers
from whydoku.deductions.rulesets.assassins import technique
from whydoku.deductions.rulesets.assassins.assassin import Assassin
from whydoku.deductions.rulesets.assassins.cage_text import cage_text
from whydoku.deductions.rulesets.assassins.open_fillings import grounds, open_fillings
from whydoku.deductions.rulesets.assassins.wording import barred
from whydoku.deductions.support.words import listed, say
from whydoku.deductions.techniques.basics.tally import tallies
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View

_SETTLES_NOTHING = 0.4
"""Added to the rating of a step that only trims pencil marks, so that it waits for the others."""

Finding = tuple[Assassin, Facts]


@gathers
def explain_cage(state: State, conclusions: Facts, cage: Assassin) -> Reason:
    """The reason for whatever all of a cage's remaining fillings share."""
    why = grounds(state, cage, cage.against(conclusions))
    cells = [*cage.cells, *(bar.cell for bar in why.bars)]
    gist = f"it cannot hit {barred(why)}" if why.bars else ""
    return Reason(cage_text(state, why, conclusions), why.premises, why.clues, cells, gist=gist)


@per_state
def _findings(state: State) -> dict[str, list[Finding]]:
    """What is new about each cage, under the name of the technique that it takes."""
    found: dict[str, list[Finding]] = {}
    for cage, _, _, news in open_fillings(state):
        if any(news):
            names = _name(state.view, cage, news[0]), "living-target", "taken-target", "own-target"
            for name, before, after in zip(names, (0, *news), news, strict=False):
                if after != before:
                    found.setdefault(name, []).append((cage, after))
    return found


def _name(view: View, cage: Assassin, news: Facts) -> str:
    if news == CONTRADICTION:
        return "broken-contract"
    if news & cage.lives:
        return "two-cell-cage" if len(cage.cells) == 2 else "living-cells"
    return "living-digits" if news & (cage.digits | view.value_mask) or news >> view.size else "cage-target"


def _steps(state: State, name: str, rating: float) -> Iterator[Step]:
    view = state.view
    trimming = view.digit_mask | view.value_mask
    for cage, news in _findings(state).get(name, ()):
        extra = 0 if news & ~trimming else _SETTLES_NOTHING
        yield Step(news, explain_cage, cage, rating=round(rating + extra, 1), cost=-news.bit_count())


@technique("broken-contract", 0, quick=1, claims=["contract"])
def broken_contract(state: State) -> Iterator[Step]:
    """No solution leaves a cage without two living cells that make its total."""
    # A cell with nothing left to be is plainer to see than what that does to its cage.
    if "broken-contract" in _findings(state):
        _, empty, _ = tallies(state)[0]
        if not (empty or state.sure("alive") & state.sure("dead")):
            yield from _steps(state, "broken-contract", 0)


@technique("two-cell-cage", 1.1, quick=1)
def two_cell_cage(state: State) -> Iterator[Step]:
    """Every cage has two living cells, so in a cage of two cells both live."""
    fresh = _findings(state).get("two-cell-cage", ())
    # Under fog cages come to light a few at a time, and each gets a look of its own.
    if len(fresh) > 2 and state.view.lit == state.view.grid.whole:
        cages = [cage for cage, _ in fresh]
        yield Step(state.view.are(sum(cage.board for cage in cages), "alive"), _all_pairs, cages)
    else:
        yield from _steps(state, "two-cell-cage", 1.7)


def _all_pairs(state: State, conclusions: Facts, cages: list[Assassin]) -> Reason:
    cages = [cage for cage in cages if cage.lives & conclusions]
    if len(cages) > 2:
        where = listed(cage.cells[0] for cage in cages)
        text = f"Every cage has two living cells. Those at {where} have only two, so all their cells live."
    else:
        text = f"In a cage of two cells both live, so {say(state.view, conclusions)}."
    return Reason(text, 0, [cage.clue for cage in cages], [cell for cage in cages for cell in cage.cells])


@technique("cage-target", 1.1, quick=1)
def cage_target(state: State) -> Iterator[Step]:
    """A cage's two living digits give a row and a column, and the cell there is dead."""
    return _steps(state, "cage-target", 1.1)


@technique("living-cells", 1.9, quick=1)
def living_cells(state: State) -> Iterator[Step]:
    """Exactly two cells of a cage live, and they make its total.

    So a cell that is in no such pair is dead, and one that is in every such pair lives.
    """
    return _steps(state, "living-cells", 1.9)


@technique("living-digits", 2.0, quick=1)
def living_digits(state: State) -> Iterator[Step]:
    """A cage's two living cells make its total, so a living digit needs a partner that makes up the rest.

    A cell that may yet be dead keeps its digits, but is worth only 0 or a digit that has a partner.
    """
    return _steps(state, "living-digits", 2.0)


@technique("living-target", 2.1, quick=1)
def living_target(state: State) -> Iterator[Step]:
    """A cage's target is dead, so no cage reads the row and column of a living cell."""
    return _steps(state, "living-target", 2.1)


@technique("taken-target", 2.2, quick=1)
def taken_target(state: State) -> Iterator[Step]:
    """No two cages have the same target, so no cage reads what another is known to read."""
    return _steps(state, "taken-target", 2.2)


@technique("own-target", 2.6, quick=1)
def own_target(state: State) -> Iterator[Step]:
    """A cage may kill a cell of its own, but not one of the two that live and name it."""
    return _steps(state, "own-target", 2.6)
