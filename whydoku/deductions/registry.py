"""The techniques, and which of them a puzzle calls for."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import NamedTuple

from whydoku.deductions.step import Step
from whydoku.grid.errors import unknown
from whydoku.grid.forms import Scan
from whydoku.grid.state import State
from whydoku.grid.view import View

Find = Callable[[State], Iterable[Step]]

_FAMILIES: dict[str, Callable[[View], bool]] = {
    "basics": lambda view: True,
    "trials": lambda view: True,
    "classic": lambda view: bool(view.digits),
    "chains": lambda view: bool(view.digits),
    "clues": lambda view: bool(view.forms_of(Scan)),
    "sums": lambda view: bool(view.digits and view.setup.clues),
    "contracts": lambda view: "contract-killer" in view.setup.rules,
    "fog": lambda view: view.lit != view.grid.whole,
    "water": lambda view: "water" in view.offset,
    "nurikabe": lambda view: "nurikabe" in view.setup.rules,
    "digit_islands": lambda view: "digit-islands" in view.setup.rules,
    "xv": lambda view: "xv-products" in view.setup.rules,
}
"""The packages of built-in techniques. Each is imported, and used, only for views that pass its test."""


@dataclass(frozen=True, eq=False)
class Technique:
    """A registered way of finding steps. See `technique` for the fields."""

    name: str
    find: Find
    rating: float
    tier: str
    quick: int
    when: Callable[[View], bool]
    take: str
    unique: bool
    claims: tuple[str, ...]

    @property
    def family(self) -> str:
        """The package that it is in; "plug-in" for any but ours."""
        parts = self.find.__module__.split(".")
        return parts[2] if parts[:2] == ["whydoku", "deductions"] else "plug-in"

    @property
    def why(self) -> str:
        """Why it is valid: its docstring."""
        from inspect import cleandoc

        return cleandoc(self.find.__doc__ or "")

    def steps(self, state: State) -> Iterator[Step]:
        """What it finds that is new."""
        for step in self.find(state):
            if step.conclusions > 0:
                step.conclusions &= ~state.known
            if step.conclusions:
                step.state, step.technique = state, self
                if step.rating < self.rating:
                    step.rating = self.rating
                yield step


TECHNIQUES: dict[str, Technique] = {}


def technique(
    name: str,
    rating: float,
    *,
    when: Callable[[View], bool] = lambda view: True,
    quick: int = 0,
    take: str = "best",
    unique: bool = False,
    claims: Iterable[str] = (),
    tier: str = "named",
) -> Callable[[Find], Find]:
    """Register a function from a state to the steps seen there. Its docstring says why it is valid.

    rating: how hard it is, on Sudoku Explainer's scale; the least, if its steps set their own.
    when: whether it has any use under a view.
    quick: 1 to use it in every round of a what-if, 2 only once those stall, 0 never.
    take: "best" to compare all its steps; "first" if it yields the easiest first; "all" if they are equally
        easy and each stays valid after the others, so that the engine can take them in a run.
    unique: whether it assumes that there is one solution.
    claims: the clue kinds that it explains in its own words, which the generic techniques then leave alone.
    """

    def register(find: Find) -> Find:
        TECHNIQUES[name] = Technique(name, find, rating, tier, quick, when, take, unique, tuple(claims))
        return find

    return register


@cache
def _load(family: str) -> None:
    for entry in sorted(os.listdir(os.path.join(os.path.dirname(__file__), family))):
        if entry.endswith(".py") and not entry.startswith("_"):
            import_module(f"whydoku.deductions.{family}.{entry[:-3]}")


def _in_order(found: Iterable[Technique]) -> list[Technique]:
    return sorted(found, key=lambda entry: (entry.tier != "named", entry.rating, entry.name))


def all_techniques() -> list[Technique]:
    """Every technique, easiest first."""
    for family in _FAMILIES:
        _load(family)
    return _in_order(TECHNIQUES.values())


def named(name: str) -> Technique:
    """The technique of this name."""
    known = {entry.name: entry for entry in all_techniques()}
    if name not in known:
        raise unknown("technique", name, known)
    return known[name]


def families_for(view: View) -> list[str]:
    """The families that have a use under a view."""
    return ["plug-in", *(family for family, wanted in _FAMILIES.items() if wanted(view))]


def techniques_for(view: View) -> list[Technique]:
    """The techniques that have a use under a view, easiest first."""
    families = families_for(view)
    for family in families[1:]:
        _load(family)
    return _in_order(entry for entry in TECHNIQUES.values() if entry.family in families and entry.when(view))


class Choice(NamedTuple):
    """Which techniques may be used."""

    only: frozenset[str] = frozenset()
    without: frozenset[str] = frozenset()
    assume_unique: bool = False

    def ladder(self, view: View) -> list[Technique]:
        """The allowed techniques for a view, easiest first. Seeing a broken rule is always allowed."""
        key = (self, len(TECHNIQUES))
        if key not in view.memo:
            ladder = [entry for entry in techniques_for(view) if not entry.rating or self._allows(entry)]
            key = (self, len(TECHNIQUES))
            view.memo[key] = ladder
        found: list[Technique] = view.memo[key]
        return found

    def _allows(self, entry: Technique) -> bool:
        listed = entry.name in self.only if self.only else True
        return listed and entry.name not in self.without and (self.assume_unique or not entry.unique)


def choose(only: Iterable[str] = (), without: Iterable[str] = (), assume_unique: bool = False) -> Choice:
    """A choice by names, which must exist."""
    only, without = (frozenset(named(name.strip().lower()).name for name in some) for some in (only, without))
    return Choice(only, without, assume_unique)
