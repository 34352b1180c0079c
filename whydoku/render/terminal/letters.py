"""The letters that name cages and lines in a text grid."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from string import ascii_lowercase, ascii_uppercase

from whydoku.grid.geometry import Cell


class Alphabet:
    """Names shapes. One that grows as the fog lifts keeps its name, going only by the cells that are seen."""

    def __init__(self, letters: str) -> None:
        self._unused = ("".join(name) for length in (1, 2, 3) for name in product(letters, repeat=length))
        self._named: dict[str, frozenset[Cell]] = {}

    def name(self, cells: Iterable[Cell], taken: Iterable[str]) -> str:
        """The name of the largest shape named before that lies in these cells, or else a new one."""
        shape, barred = frozenset(cells), set(taken)
        earlier = [name for name, part in self._named.items() if part <= shape and name not in barred]
        name = max(earlier, key=lambda name: len(self._named[name])) if earlier else next(self._unused)
        self._named[name] = shape
        return name


class Letters:
    """Cages are lettered in lower case, and lines and tinted areas in upper case."""

    def __init__(self) -> None:
        self.cages = Alphabet(ascii_lowercase)
        # X and V would be taken for marks, and L, O and W for other signs.
        self.lines = Alphabet("".join(sorted(set(ascii_uppercase) - set("LOVWX"))))
