"""The view: all that techniques may know of a puzzle's clues. It holds no answer and nothing under fog."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, NamedTuple, TypeVar

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.facts import Candidates
from whydoku.grid.forms import Distinct, Form
from whydoku.grid.geometry import Cells, mask_of

F = TypeVar("F", bound=Form)
T = TypeVar("T")


class Group(NamedTuple):
    """Cells in which no digit repeats."""

    clue: Clue
    cells: Cells
    board: int
    mask: int
    """Every digit candidate in them."""


class View(Candidates):
    """The visible clues, as forms over numbered candidates. Get one from `view_of`."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.lit = setup, setup.lit
        implied = dict.fromkeys(clue for rule in setup.in_force for clue in rule.clues(setup))
        self.clues: tuple[Clue, ...] = (*implied, *setup.clues)
        notes = [note for clue in self.clues for note in clue.notes(setup)]
        super().__init__(setup.grid, setup.digits, setup.layers, notes)
        self.forms: list[Form] = []
        for clue in self.clues:
            for form in clue.forms(setup):
                form.clue = clue
                self.forms.append(form)
        self.memo: dict[Any, Any] = {}

        self.groups = [
            Group(form.clue, form.cells, mask_of(form.cells), self.in_cells(form.cells))
            for form in self.forms_of(Distinct)
        ]
        self.houses = [group for group in self.groups if len(group.cells) == len(self.digits)]
        """The groups that hold every digit."""
        self.groups_at: list[list[Group]] = [[] for _ in self.grid.cells]
        for group in self.groups:
            for cell in group.cells:
                self.groups_at[cell].append(group)
        self.conflicts = self.conflicts_in(self.groups)
        """For each digit candidate, those that placing it rules out with no step of their own."""

    def conflicts_in(self, groups: list[Group]) -> list[int]:
        """`conflicts`, if these were the only groups."""
        seen = [0] * len(self.digit_variables)
        for group in groups:
            for cell in group.cells:
                seen[cell] |= group.mask
        return [
            (variable.mask | peers & self.of_digit[digit]) ^ bit
            for variable, peers in zip(self.digit_variables, seen, strict=True)
            for digit, bit in variable.bit.items()
        ]

    def forms_of(self, kind: type[F]) -> list[F]:
        """The forms of one class."""
        return [form for form in self.forms if isinstance(form, kind)]

    def shared(self, a: int, b: int) -> Group | None:
        """A group that holds both cells: a box if there is one, else a line, else any."""
        return next((group for group in self.groups_at[a] if group.board >> b & 1), None)


_plain_views = lru_cache(maxsize=4)(View)
_views_with_clues = lru_cache(maxsize=3)(View)
"""Few, as the tables of a hard puzzle's view can take 20 MB, and only that puzzle will ask for it again."""


def view_of(setup: Setup) -> View:
    """The view of a setup. Puzzles that differ only in their givens share one."""
    return _views_with_clues(setup) if setup.clues else _plain_views(setup)


def per_view(make: Callable[[View], T]) -> Callable[[View], T]:
    """Decorate a function of a view so that it runs once for each view."""

    @wraps(make)
    def cached(view: View) -> T:
        try:
            found: T = view.memo[make]
        except KeyError:
            found = view.memo[make] = make(view)
        return found

    return cached
