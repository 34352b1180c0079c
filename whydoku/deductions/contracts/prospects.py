"""Which fillings each cage has left, and the least that shows the others to be impossible."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydoku.deductions.contracts.assassin import Assassin, assassins
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts, Variable
from whydoku.grid.geometry import Board, Cell, bits
from whydoku.grid.state import State, per_state


class Prospect(NamedTuple):
    """A cage's fillings after each of four sieves in turn."""

    cage: Assassin
    fitting: int
    """Those that its own cells allow."""
    lethal: int
    """Less those whose target lives."""
    free: int
    """Less those whose target is another cage's."""
    left: int
    """Less those that kill one of their own living cells."""
    targets: Board
    """What those kill."""


@per_state
def claims(state: State) -> dict[int, Assassin]:
    """The cells that are known to be a certain cage's target."""
    view, found = state.view, dict[int, Assassin]()
    for cage in assassins(view):
        if (options := cage.note.mask & state.possible).bit_count() == 1:
            found.setdefault(view.option_of[options.bit_length() - 1], cage)
    return found


@per_state
def prospects(state: State) -> list[Prospect]:
    """Each cage's prospect."""
    known, alive, claimed = state.known, state.sure("alive"), claims(state)
    taken = sum(1 << cell for cell in claimed)
    found = []
    for cage in assassins(state.view):
        fitting = lethal = cage.allowed_by(known)
        targets = cage.targets(fitting)
        if targets & alive:
            lethal &= ~cage.aimed_at(targets & alive)
        free = lethal
        for cell in bits(targets & taken):
            if claimed[cell] is not cage:
                free &= ~cage.aiming[cell]
        left = free & ~cage.suicidal
        found.append(
            Prospect(cage, fitting, lethal, free, left, targets if left == fitting else cage.targets(left))
        )
    return found


@per_state
def stalled(state: State) -> list[Prospect]:
    """The cages that have several fillings left and, taken alone, nothing new to show."""
    several = (prospect for prospect in prospects(state) if prospect.left & (prospect.left - 1))
    return [prospect for prospect in several if not prospect.cage.conclusions(state, prospect.left)]


class Bar(NamedTuple):
    """A reason, from outside a cage's own cells, why it cannot hit a cell."""

    fillings: int
    cell: Cell
    premises: Facts = 0
    rival: Assassin | None = None
    """The cage that hits the cell. With neither this nor premises, the cell is one of the two living."""


class Grounds(NamedTuple):
    """Why some fillings of a cage are impossible."""

    cage: Assassin
    facts: Facts
    """About its own cells and its target note."""
    bars: Sequence[Bar]
    left: int
    """The fillings that these grounds leave."""

    @property
    def premises(self) -> Facts:
        facts = self.facts
        for bar in self.bars:
            facts |= bar.premises
        return facts

    @property
    def clues(self) -> list[Clue]:
        return [self.cage.clue, *(bar.rival.clue for bar in self.bars if bar.rival)]


def _bars(state: State, cage: Assassin) -> Iterator[Bar]:
    view = state.view
    for cell in view.grid.cells_of(cage.targets(cage.suicidal)):
        yield Bar(cage.aiming[cell] & cage.suicidal, cell)
    for index, rival in claims(state).items():
        if rival is not cage and index in cage.aiming:
            yield Bar(cage.aiming[index], view.grid.cells[index], state.gone(rival.note.mask), rival)
    for cell in view.grid.cells_of(state.sure("alive") & cage.reach):
        yield Bar(cage.aiming[cell], cell, view.are(1 << cell, "alive"))


def _plainness(state: State, variable: Variable) -> int:
    """How readily a player sees what is known of a variable."""
    if variable.kind == "digit":
        return 3 if state.placed & variable.mask else 2
    return 4 if variable.kind == "life" else 1 if variable.kind == "value" else 0


def grounds(state: State, cage: Assassin, wanted: int, among: int = -1) -> Grounds:
    """The plainest reasons why the `wanted` fillings are impossible, if just those `among` are in question.

    A note is used only where the grid itself will not do, so that steps which merely keep notes drop out.
    """
    wanted &= among
    facts, bars = state.known & cage.scope, [bar for bar in _bars(state, cage) if bar.fillings & wanted]

    def struck(facts: Facts, bars: Sequence[Bar]) -> int:
        found = cage.struck_by(facts)
        for bar in bars:
            found |= bar.fillings
        return found

    def trim(facts: Facts, variable: Variable) -> Facts:
        others = facts & ~variable.mask
        rest = wanted & ~struck(others, bars)
        if not rest:
            return others
        needed = sum(1 << c for c in bits(facts & variable.mask) if cage.struck_by(1 << c) & rest)
        left = (variable.mask & state.possible).bit_count()
        # A cell with few pencil marks is cited by those, and a settled target as what it is.
        whole = left == 1 or (variable.kind == "digit" and left < needed.bit_count())
        return others | (state.gone(variable.mask) if whole and variable.kind != "value" else needed)

    # A reader who has both living cells marked does not ask about any other pair.
    living = state.view.are(cage.board & state.sure("alive"), "alive")
    kept = living if living.bit_count() == 2 and len(cage.cells) > 2 and among == -1 else 0
    variables = [variable for variable in state.view.variables_in(facts) if not variable.mask & kept]
    variables.sort(key=lambda variable: _plainness(state, variable))
    if facts & cage.note.mask:
        facts = trim(facts, variables.pop(0))
    rest = wanted & ~cage.struck_by(facts)
    for bar in list(bars):
        if not rest & ~struck(0, fewer := [other for other in bars if other is not bar]):
            bars = fewer
    for variable in variables:
        facts = trim(facts, variable)
    return Grounds(cage, facts, bars, cage.every & among & ~struck(facts, bars))
