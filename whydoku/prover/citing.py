"""Which visible clues a step's names stand for, and which hold without being cited."""

from __future__ import annotations

import re

from whydoku.grid.view import View

_CELL = re.compile(r"r\d+c\d+", re.ASCII)

_Key = tuple[tuple[str, ...], frozenset[str]]


def _key(name: str) -> _Key:
    words = name.lower().replace(",", " ").split()
    cells = frozenset(filter(_CELL.fullmatch, words))
    return tuple(word for word in words if word not in cells), cells


class Citations:
    """The names of a view's clues."""

    def __init__(self, view: View) -> None:
        names = dict.fromkeys(clue.name for clue in view.clues if clue.name)
        self._exact = {name.lower(): name for name in names}
        self._keys = {name: _key(name) for name in names}
        for clue in view.setup.clues:
            words, cells = self._keys.get(clue.name, ((), frozenset()))
            if cells:
                dark = (str(cell) for cell in clue.cells if not view.lit >> cell & 1)
                self._keys[clue.name] = words, cells.union(dark)
        self._lit = {str(cell) for cell in view.grid.cells_of(view.lit)}
        self._placeless = {*view.setup.rules, *(clue.kind for clue in view.clues if not clue.name)}
        placed = {clue.name for clue in view.setup.clues} | {house.clue.name for house in view.houses}
        self.implied = [name for name in names if name not in placed]
        """What a rule says of undrawn places, such as unmarked edges. An author may take it as the rule."""

    def resolve(self, name: str) -> list[str] | None:
        """The clues that a name stands for; None if nothing visible goes by it."""
        if name in self._exact:
            return [self._exact[name]]
        if name in self._placeless:
            return []
        words, cells = _key(name)
        # A clue that runs into the dark may be named with or without the dark cells known to be on it.
        found = [
            known
            for known, (its_words, its_cells) in self._keys.items()
            if its_words == words and its_cells & self._lit <= cells <= its_cells
        ]
        return found or None
