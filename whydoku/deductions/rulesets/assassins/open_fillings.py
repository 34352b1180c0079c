"""Which fillings each cage has left, and the least that shows the others to be impossible."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from whydoku.deductions.rulesets.assassins.assassin import Assassin, assassins
from whydoku.deductions.support.fewest import fewest
from whydoku.deductions.support.memory import Memory
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts, Variable
from whydoku.grid.geometry import Board, Cell, bits, lowest, mask_of, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

FEW = 4
"""The most targets or fillings that are worth listing."""
_MOST_REMEMBERED = 20_000


class OpenFillings(NamedTuple):
    """What is left to a cage, and what that shows."""

    cage: Assassin
    left: int
    targets: Board
    news: tuple[Facts, ...]
    """Its conclusions after each of four sieves in turn: its own cells, then the targets that live, those
    that are another cage's, and those that are one of its own living two."""


class _Claims(NamedTuple):
    owners: dict[int, Assassin]
    taken: list[Board]
    """For each cage, the cells in its reach that are another's."""


def _find_claims(view: View, notes: Facts) -> _Claims:
    owners: dict[int, Assassin] = {}
    for cage in assassins(view):
        if (options := cage.note.mask & ~notes).bit_count() == 1:
            owners.setdefault(view.option_of[lowest(options)], cage)
    taken, own = mask_of(owners), {cage: 1 << cell for cell, cage in owners.items()}
    return _Claims(owners, [(taken ^ own.get(cage, 0)) & cage.reach for cage in assassins(view)])


@per_view
def _memory(view: View) -> tuple[Memory[Facts, _Claims], Memory[tuple[Assassin, Facts, Board], OpenFillings]]:
    """Most steps leave every target note, and most cages, as they were."""
    return Memory(_MOST_REMEMBERED, partial(_find_claims, view)), Memory(_MOST_REMEMBERED)


def _claims(state: State) -> _Claims:
    return _memory(state.view)[0][state.known & state.view.all & ~state.view.cell_mask]


def claims(state: State) -> dict[int, Assassin]:
    """The cells that are known to be a certain cage's target."""
    return _claims(state).owners


@per_state
def open_fillings(state: State) -> list[OpenFillings]:
    """What is left to each cage."""
    known, memory, found = state.known, _memory(state.view)[1], []
    for cage, taken in zip(assassins(state.view), _claims(state).taken, strict=True):
        key = cage, known & cage.watched, taken
        found.append(memory.get(key) or memory.keep(key, _sieved(state, cage, taken)))
    return found


def _sieved(state: State, cage: Assassin, taken: Board) -> OpenFillings:
    left = cage.allowed_by(state.known)
    news, targets = [cage.conclusions(state, left)], cage.targets(left)
    for struck in (
        cage.aimed_at(targets & state.sure("alive")),
        cage.aimed_at(targets & taken),
        cage.suicidal,
    ):
        news.append(cage.conclusions(state, left & ~struck) if left & struck else news[-1])
        left &= ~struck
    return OpenFillings(cage, left, cage.targets(left), tuple(news))


@per_state
def stalled(state: State) -> list[OpenFillings]:
    """The cages that have several fillings left and, taken alone, nothing new to show."""
    return [still for still in open_fillings(state) if still.left.bit_count() > 1 and not still.news[-1]]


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
        return self.facts | union(bar.premises for bar in self.bars)

    @property
    def undrawn(self) -> Facts:
        """Those of its facts that are notes on the target. A grid's pencil marks do not show them."""
        return self.facts & self.cage.note.mask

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

    Notes are used only where the grid itself will not do, so that steps which merely keep notes drop out.
    """
    # A reader who has both living cells marked does not ask about any other pair.
    living = state.view.are(cage.board & state.sure("alive"), "alive")
    kept = living if living.bit_count() == 2 and len(cage.cells) > 2 and among == -1 else 0
    found = _trimmed(state, cage, wanted & among, kept)
    if len(found.bars) > FEW and (cage.note.mask & state.possible).bit_count() <= FEW:
        found = _trimmed(state, cage, wanted & among, kept | state.gone(cage.note.mask))
    return found._replace(left=found.left & among)


def _trimmed(state: State, cage: Assassin, wanted: int, kept: Facts) -> Grounds:
    """All that is known against some fillings, less whatever can be spared, the least plain first."""
    facts, bars = state.known & cage.scope, [bar for bar in _bars(state, cage) if bar.fillings & wanted]
    variables = [variable for variable in state.view.variables_in(facts) if not variable.mask & kept]
    variables.sort(key=lambda variable: _plainness(state, variable))
    if cage.note in variables:
        facts = _needed_of(state, cage, variables.pop(0), facts, wanted & ~_struck(bars))
    rest = wanted & ~cage.struck_by(facts)
    bars = fewest(bars, lambda fewer: not rest & ~_struck(fewer))
    for variable in variables:
        facts = _needed_of(state, cage, variable, facts, wanted & ~_struck(bars))
    return Grounds(cage, facts, bars, cage.allowed_by(facts) & ~_struck(bars))


def _struck(bars: Sequence[Bar]) -> int:
    return union(bar.fillings for bar in bars)


def _needed_of(state: State, cage: Assassin, variable: Variable, facts: Facts, wanted: int) -> Facts:
    """Some facts, less those about one variable that the others make needless."""
    others = facts & ~variable.mask
    rest = wanted & ~cage.struck_by(others)
    if not rest:
        return others
    needed = mask_of(
        candidate for candidate in bits(facts & variable.mask) if cage.struck_by(1 << candidate) & rest
    )
    # A cell with few pencil marks is cited by those, and likewise a short list of targets.
    left = (variable.mask & state.possible).bit_count()
    whole = variable.kind != "value" and (left == 1 or left < needed.bit_count())
    return others | (state.gone(variable.mask) if whole else needed)
