"""A cage under the contract rule, and what follows from the fillings that it has left."""

from __future__ import annotations

from whydoku.deductions.rulesets.assassins.fillings import Filling, fillings_of
from whydoku.deductions.support.digit_boards import as_eliminations
from whydoku.deductions.support.memory import Memory
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cell, bits, lowest, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.terms import value
from whydoku.grid.view import View, per_view
from whydoku.rules.cages import Cage
from whydoku.rules.common.layers import life
from whydoku.rules.contract_killer import Contract, Kills, living_count_as_digits, target

_MOST_NOTES = 4000


class Assassin:
    """A cage that is wholly in sight, with its fillings and the note of its target."""

    def __init__(self, view: View, contract: Contract, on_lines: Board) -> None:
        self.view, self.clue, self.noun, self.cells = view, contract.cage, contract.noun, contract.cells
        self.board = mask_of(self.cells)
        self.note = view.variables[target(contract)]
        valued = living_count_as_digits(view.setup)
        self.total = contract.total(view.setup)
        """What its two living digits add up to, if that is known."""

        self._table = table = fillings_of(view, contract)
        self.fillings, self.aiming, self.suicidal = table.each, table.aiming, table.suicidal
        self.outcome = table.outcomes.__getitem__
        self.every = (1 << len(self.fillings)) - 1
        self.reach: Board = mask_of(self.aiming)
        """The cells that it could hit if nothing were known."""

        self.scope = table.scope | self.note.mask
        self.digits = view.in_cells(self.cells)
        self.lives = view.are(self.board, "alive") | view.are(self.board, "dead")
        # A value is worth a note only where another clue will read it.
        self._noted = [cell for cell in self.cells if valued and on_lines >> cell & 1]
        self._own = self.digits | self.lives | sum(view.variables[value(cell)].mask for cell in self._noted)
        afar = view.are(self.reach, "alive") | view.are(self.reach, "dead")
        self.watched: Facts = self.scope | self._own | self.digits << view.size | afar
        """Every fact that bears on what it concludes, but for the other cages' targets."""
        self._struck_by_note: Memory[Facts, int] = Memory(_MOST_NOTES, self._aimed_at_noted)

    def each(self, some: int) -> list[Filling]:
        """The fillings of a set."""
        return [self.fillings[index] for index in bits(some)]

    def pairs(self, some: int) -> list[tuple[Cell, Cell]]:
        """The pairs of cells that live in these fillings."""
        return list(dict.fromkeys(filling.living for filling in self.each(some)))

    def targets(self, some: int) -> Board:
        """The cells that these fillings kill."""
        return self.outcome(some).targets

    def aimed_at(self, cells: Board) -> int:
        """The fillings that kill one of these cells."""
        return union(self.aiming[cell] for cell in bits(cells & self.reach))

    def _aimed_at_noted(self, noted: Facts) -> int:
        return self.aimed_at(mask_of(self.note.options(noted)))

    def missing(self, cells: Board) -> Facts:
        """The facts that its target is none of these cells."""
        return sum(self.note.bit[cell] for cell in bits(cells & self.reach))

    def hitting(self, cells: Board) -> Facts:
        """The facts that its target is one of these cells."""
        return self.note.mask ^ self.missing(cells)

    def struck_by(self, facts: Facts) -> int:
        """The fillings that some facts about its cells and its target rule out."""
        return self._table.struck[facts & self._table.scope] | self._struck_by_note[facts & self.note.mask]

    def allowed_by(self, facts: Facts) -> int:
        """The fillings that some facts about its cells and its target leave."""
        return self.every & ~self.struck_by(facts)

    def against(self, conclusions: Facts) -> int:
        """The fillings that must be impossible for these conclusions to follow."""
        wanted = as_eliminations(self.view, conclusions)
        about_cells = wanted & self.view.cell_mask
        others = (index for index, filling in enumerate(self.fillings) if about_cells & ~filling.rules_out)
        return mask_of(others) | self.struck_by(wanted & self.note.mask)

    def conclusions(self, state: State, left: int, *, note: bool = False) -> Facts:
        """What is new about its cells and its target if only these fillings are left.

        The target note changes only once the target is settled, unless `note` is set.
        """
        if not left:
            return CONTRADICTION
        shared, targets = self.outcome(left)
        possible, settled = state.possible, not targets & (targets - 1)
        found = self._about_cells(state, shared) if shared & possible & self._own else 0
        if note or (settled and (possible & self.note.mask).bit_count() > 1):
            found |= self.hitting(targets) & possible
        if settled:
            found |= self.view.are(targets, "dead") & possible
        # Once one living digit is written in, the total gives the other, even if the pencil marks do too.
        paired = self.total and left.bit_count() == 1 and self.fillings[lowest(left)].needs & state.placed
        if not found and not paired:
            return 0
        view, news = self.view, self._with_digits_placed(state, found, shared)
        # What a naked single would do by itself is left to that.
        return news if paired or news & view.all or found & view.in_cells(view.cells_in(news)) else 0

    def _about_cells(self, state: State, shared: int) -> Facts:
        view, new = self.view, shared & state.possible
        found = new & (self.digits | self.lives)
        gone = state.known | found
        for cell in self._noted:
            worth = view.variables[value(cell)]
            if new & worth.mask and not view.variables[life(cell)].mask & gone:
                # A value that the cell's digits rule out anyway needs no note.
                digits = view.digit_variables[cell].bit
                found |= new & sum(worth.bit[digit] for digit, bit in digits.items() if not bit & gone)
        return found

    def _with_digits_placed(self, state: State, found: Facts, shared: int) -> Facts:
        """Conclusions with each digit that is certain placed, less those that then go without saying."""
        view = self.view
        for cell in self.cells:
            only = view.digit_variables[cell].mask & ~shared
            if only.bit_count() == 1 and not only & state.placed:
                found = found & ~view.conflicts[lowest(only)] | only << view.size
        return found


@per_view
def assassins(view: View) -> list[Assassin]:
    """The cages that are wholly in sight."""
    on_lines = mask_of(cell for clue in view.setup.clues if not isinstance(clue, Cage) for cell in clue.cells)
    return [Assassin(view, clue, on_lines) for clue in view.clues if isinstance(clue, Contract)]


@per_view
def all_in_sight(view: View) -> bool:
    """Whether there can be no cage but these, so that every dead cell is the target of one of them."""
    return all(form.complete for form in view.forms_of(Kills))
