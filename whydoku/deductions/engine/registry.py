"""The techniques, and which of them a puzzle calls for."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import takewhile
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.grid.clue import Clue, Idea
from whydoku.grid.errors import unknown
from whydoku.grid.facts import Facts
from whydoku.grid.plugged import Plugged
from whydoku.grid.state import State
from whydoku.grid.view import View
from whydoku.rules import all_clue_classes

Find = Callable[[State], Iterable[Step]]

_PACKAGES = (
    "techniques.basics",
    "techniques.classic",
    "techniques.clues",
    "techniques.sums",
    "techniques.counting",
    "rulesets.assassins",
    "techniques.fog",
    "techniques.connectivity",
    "rulesets.nurikabe",
    "rulesets.xv_nurikabe.islands",
    "rulesets.xv_nurikabe.marks",
    "techniques.chains",
    "engine.trials",
)
"""The packages that each declare a `family`, in the order in which a manual lists them."""
EARLY = 3.0
"""No technique of a `late` family is rated below this."""


@dataclass(frozen=True, eq=False)
class Technique:
    """A registered way of finding steps. See `technique` for the fields."""

    name: str
    find: Find
    rating: float
    family: str
    tier: str = "named"
    quick: int = 0
    when: Callable[[View], bool] = lambda view: True
    take: str = "best"
    unique: bool = False
    claims: tuple[str, ...] = ()
    waits: Callable[[View], bool] = lambda view: False

    @property
    def why(self) -> str:
        """Why it is valid: its docstring."""
        from inspect import cleandoc

        return cleandoc(self.find.__doc__ or "")

    def steps(self, state: State) -> Iterator[Step]:
        """What it finds that is new."""
        for step in self.find(state):
            if step.conclusions > 0:
                step.conclusions ^= step.conclusions & state.known
            if step.conclusions:
                step.state, step.technique = state, self
                if step.rating < self.rating:
                    step.rating = self.rating
                yield step


class Family:
    """The techniques of one package. Its files are imported, and used, only for views that pass `when`.

    If it is `late`, that waits until the techniques rated below `EARLY` first run out.
    """

    def __init__(
        self,
        package: str,
        name: str,
        title: str,
        when: Callable[[View], bool] = lambda view: True,
        *,
        late: bool = False,
    ) -> None:
        self.package, self.name, self.title, self.when, self.late = package, name, title, when, late
        self._declared: dict[str, Technique] = {}
        self._for_idea: Callable[[Idea], Technique] | None = None

    def technique(
        self,
        name: str,
        rating: float,
        *,
        when: Callable[[View], bool] = lambda view: True,
        quick: int = 0,
        take: str = "best",
        unique: bool = False,
        claims: Iterable[str] = (),
        tier: str = "named",
        waits: Callable[[View], bool] = lambda view: False,
    ) -> Callable[[Find], Find]:
        """Declare a function from a state to the steps seen there. Its docstring says why it is valid.

        rating: how hard it is, on Sudoku Explainer's scale; the least, if its steps set their own.
        when: whether it has any use under a view.
        quick: 1 to use it in every round of a what-if, 2 only once those stall, 3 only if no what-if
            can do without, 0 never.
        take: "best" to compare all its steps; "first" if it yields the easiest first; "all" if they are
            equally easy and each stays valid after the others, so that the engine can take them in a run;
            "run" if it yields the best first, and after it only steps to take along with that.
        unique: whether it assumes that there is one solution.
        claims: the clue kinds that it explains in its own words, which the generic techniques leave alone.
        waits: whether, under a view, it waits until every other named technique has found nothing.
        """

        def declare(find: Find) -> Find:
            self._add(
                Technique(name, find, rating, self.name, tier, quick, when, take, unique, (*claims,), waits)
            )
            return find

        return declare

    def _add(self, entry: Technique) -> None:
        if self._declared.setdefault(entry.name, entry) is not entry:
            raise ValueError(f"two techniques of {self.package} are named {entry.name}")

    def for_ideas(self, make: Callable[[Idea], Technique], *general: Idea) -> None:
        """Say how the idea that a kind declares becomes a technique; `general` serve kinds with none."""
        self._for_idea = cache(make)
        for idea in general:
            self._add(make(idea))

    def idea_of(self, clue: Clue, general: Idea) -> Idea:
        """The idea that this family's steps about a clue go by."""
        return clue.idea if clue.idea and clue.idea.family == self.name else general

    def __getitem__(self, name: str) -> Technique:
        return self._declared[name]

    def substep(
        self, name: str, state: State, facts: Facts, why: Callable[..., Reason], *pattern: object
    ) -> Step:
        """A step inside an argument, which goes by one of these techniques."""
        step = Step(facts, why, *pattern, rating=self[name].rating)
        step.state, step.technique = state, self[name]
        return step

    def techniques(self, ideas: Iterable[Idea]) -> list[Technique]:
        """Its own, and those that it makes of the ideas that name it."""
        _import_files(self.package)
        own = [idea for idea in ideas if idea.family == self.name]
        return [*self._declared.values(), *(map(self._for_idea, own) if self._for_idea else ())]


class _PlugIns(Family):
    def _add(self, entry: Technique) -> None:
        PLUGGED.add(entry.name, entry, getattr(entry.find, "__module__", ""))

    def techniques(self, ideas: Iterable[Idea]) -> list[Technique]:
        return list(PLUGGED.table.values())


PLUGGED: Plugged[Technique] = Plugged("technique")
_PLUG_INS = _PlugIns("", "plug-in", "Plug-ins")
technique = _PLUG_INS.technique


@cache
def _import_files(package: str) -> None:
    for entry in sorted(os.listdir(import_module(package).__path__[0])):
        if entry.endswith(".py") and not entry.startswith("_"):
            import_module(f"{package}.{entry[:-3]}")


@cache
def families() -> list[Family]:
    """Every family. The plug-ins come last, so that their names win."""
    return [*(import_module(f"whydoku.deductions.{package}").family for package in _PACKAGES), _PLUG_INS]


def _gathered(some: Iterable[Family], ideas: Iterable[object]) -> list[Technique]:
    declared = list(dict.fromkeys(idea for idea in ideas if isinstance(idea, Idea)))
    found = {entry.name: entry for family in some for entry in family.techniques(declared)}
    return sorted(found.values(), key=lambda entry: (entry.tier != "named", entry.rating, entry.name))


def all_techniques() -> list[Technique]:
    """Every technique, easiest first."""
    return _gathered(families(), (kind.idea for kind in all_clue_classes()))


def named(name: str) -> Technique:
    """The technique of this name."""
    known = {entry.name: entry for entry in all_techniques()}
    if name not in known:
        raise unknown("technique", name, known)
    return known[name]


def offered(view: View, *, late: bool = True) -> list[Technique]:
    """The techniques of the families that have a use under a view, easiest first."""
    wanted = (family for family in families() if (late or not family.late) and family.when(view))
    return _gathered(wanted, (clue.idea for clue in view.clues))


def techniques_for(view: View, *, late: bool = True) -> list[Technique]:
    """The techniques that have a use under a view, easiest first."""
    return [entry for entry in offered(view, late=late) if entry.when(view)]


def _is_early(entry: Technique, view: View) -> bool:
    return entry.rating < EARLY and entry.tier == "named" and not entry.waits(view)


class Choice(NamedTuple):
    """Which techniques may be used."""

    only: frozenset[str] = frozenset()
    without: frozenset[str] = frozenset()
    assume_unique: bool = False

    def ladder(self, view: View, *, late: bool = True) -> list[Technique]:
        """The allowed techniques for a view, easiest first. Seeing a broken rule is always allowed.

        Without `late`, it is just the first rungs, for which the late families need not be imported.
        """
        key = (type(self), self, late)
        plugged, ladder = view.memo.get(key, (None, []))
        if plugged is not PLUGGED.table:
            ladder = self._rungs(view, late)
            if not late:
                ladder = list(takewhile(lambda entry: _is_early(entry, view), ladder))
            view.memo[key] = PLUGGED.table, ladder
        found: list[Technique] = ladder
        return found

    def climb(self, view: View) -> Iterator[Technique]:
        """The ladder, rung by rung. The late families are not imported until they are reached."""
        early = self.ladder(view, late=False)
        yield from early
        yield from self.ladder(view)[len(early) :]

    def _rungs(self, view: View, late: bool) -> list[Technique]:
        found = [each for each in techniques_for(view, late=late) if not each.rating or self._allows(each)]
        return sorted(found, key=lambda entry: (entry.tier != "named", entry.waits(view)))

    def _allows(self, entry: Technique) -> bool:
        listed = entry.name in self.only if self.only else True
        return listed and entry.name not in self.without and (self.assume_unique or not entry.unique)


def choose(only: Iterable[str] = (), without: Iterable[str] = (), assume_unique: bool = False) -> Choice:
    """A choice by names, which must exist."""
    only, without = (frozenset(named(name.strip().lower()).name for name in some) for some in (only, without))
    return Choice(only, without, assume_unique)
