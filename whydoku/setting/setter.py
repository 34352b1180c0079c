"""The setting loop. Its choices come from the seed and the engine's steps, never from the clock."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count, islice
from math import inf
from random import Random
from typing import NamedTuple

from whydoku import prover
from whydoku.deductions.engine.course import steps_from
from whydoku.deductions.engine.registry import Choice, all_techniques, named
from whydoku.formats.building import build
from whydoku.grid import clock, fog
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.setting.draft import Data, Draft

_HELPS_A_CELL = 3
_SHAKES = 8


class Request(NamedTuple):
    """What the solve is to be like."""

    low: float = 0
    high: float = inf
    """The hardest step is rated from `low` up to, but not including, `high`."""
    needs: str | None = None
    """A technique that it uses. Nothing harder is then called for, unless `low` asks for it."""

    def choice(self) -> Choice:
        """The techniques that the setter may count on. Nested cases are slow, and only used if asked for."""
        needed = named(self.needs) if self.needs else None
        most = needed.rating if needed and needed.rating >= self.low else inf
        fit = (
            entry.name
            for entry in all_techniques()
            if entry is needed
            or (entry.rating < self.high and entry.rating <= most and entry.tier != "cases")
        )
        return Choice(only=frozenset(fit), assume_unique=bool(needed and needed.unique))


class _Play(NamedTuple):
    """How far the engine got."""

    state: State
    rating: float
    used: frozenset[str]

    @property
    def solved(self) -> bool:
        return self.state.filled

    @property
    def doubts(self) -> int:
        return (self.state.possible & self.state.view.plain_mask).bit_count()


def _unique(puzzle: Puzzle) -> bool:
    return len(prover.solutions(fog.start(puzzle, puzzle.setup.grid.whole))) == 1


class _Setter:
    def __init__(self, request: Request, rng: Random) -> None:
        self.request, self.rng, self.choice = request, rng, request.choice()
        deep = any(named(name).tier != "named" for name in self.choice.only)
        self.wary = deep or self.choice.assume_unique
        """Whether to count solutions before solving: these techniques are slow or wrong with several."""

    def play(self, puzzle: Puzzle, earlier: State | None = None, *, unique: bool = False) -> _Play:
        """Solve, from the start or from where an earlier draft stuck, until a step is too hard."""
        state, rating, used = fog.start(puzzle), 0.0, set[str]()
        if earlier:
            state = fog.lift(puzzle, earlier, earlier.view.lit | puzzle.lights)
        choice = self.choice
        if self.wary and not unique and not _unique(puzzle):
            choice = Choice(only=frozenset(name for name in choice.only if named(name).quick in (1, 2)))
        while True:
            view = state.view
            for step, after in steps_from(state, choice):
                if step.rating >= self.request.high or step.conclusions == CONTRADICTION:
                    break
                state, rating = after, max(rating, step.rating)
                used.add(step.technique.name)
                if lights := fog.lights_of(state, step.conclusions):
                    state = fog.lift(puzzle, state, lights)
                    break
            if state.view is view:
                return _Play(state, rating, frozenset(used))

    def solvable(self, draft: Draft) -> tuple[Draft, _Play] | None:
        """Help a draft along until the engine finishes it from the start."""
        puzzle = build(draft.data())
        play = self.play(puzzle)
        for _ in range(_HELPS_A_CELL * len(puzzle.setup.grid.cells)):
            if play.solved:
                return draft, play
            offers = dict.fromkeys(draft.helped(play.state, self.rng) for _ in range(draft.offers))
            tried = [(offer, self.resume(draft, play, offer)) for offer in offers if offer]
            if not tried:
                break
            helped, further = min(tried, key=lambda entry: entry[1].doubts)
            if draft.only_adds and further.solved:
                further = self.play(build(helped.data()))
            if draft.only_adds or further.doubts <= play.doubts:
                draft, play = helped, further
        return None

    def resume(self, draft: Draft, play: _Play, helped: Draft) -> _Play:
        """Solve a helped draft, from where its forerunner stuck if that is sound."""
        puzzle = build(helped.data())
        sound = draft.only_adds and puzzle.stored == build(draft.data()).stored
        return self.play(puzzle, play.state if sound else None)

    def merit(self, play: _Play) -> int:
        """How many of the request's two demands a solve meets."""
        return (play.rating >= self.request.low) + (self.request.needs in (None, *play.used))

    def lean(self, draft: Draft, play: _Play) -> tuple[Draft, _Play]:
        """Make every cut that leaves a draft solvable, and no further from the request."""
        for cut in draft.cuts(self.rng):
            if leaner := cut(draft):
                puzzle = build(leaner.data())
                if self.wary and not _unique(puzzle):
                    continue
                tried = self.play(puzzle, unique=True)
                if tried.solved and self.merit(tried) >= self.merit(play):
                    draft, play = leaner, tried
        return draft, play

    def climb(self, draft: Draft, play: _Play) -> Draft | None:
        """Cut a draft, and shake and cut it again while it is too easy. None if it stays so."""
        draft, play = self.lean(draft, play)
        for _ in range(_SHAKES):
            if self.merit(play) == 2 or not (shaken := draft.shaken(self.rng)):
                break
            if (tried := self.play(build(shaken.data()))).solved:
                shaken, tried = self.lean(shaken, tried)
                if (self.merit(tried), tried.rating) >= (self.merit(play), play.rating):
                    draft, play = shaken, tried
        return draft if self.merit(play) == 2 else None


def set_puzzles(
    deal: Callable[[Random], Draft | None], request: Request, rng: Random, deals: int | None = None
) -> Iterator[Data]:
    """Puzzles that the engine finishes as requested and that are proved unique, from so many deals or any."""
    setter = _Setter(request, rng)
    for _ in islice(count(), deals):
        clock.check()
        dealt = deal(rng)
        found = setter.solvable(dealt) if dealt else None
        draft = setter.climb(*found) if found else None
        if draft and _unique(build(data := draft.data())) and draft.is_worthy():
            yield data
