"""Setting a puzzle to order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from math import inf
from random import Random
from typing import Any

from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.registry import Choice, Technique, named, techniques_for
from whydoku.explain.grading import BANDS, Band, band_of, grade
from whydoku.formats.building import build
from whydoku.grid import clock, fog
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.geometry import grid_of
from whydoku.grid.puzzle import Puzzle
from whydoku.setting import RULESETS, Draft, Request, set_puzzles
from whydoku.setting.rulesets import Ruleset, ruleset_like, unused

TIMEOUT = 600
_UP_TO_HARD = Band("", 0, next(band.high for band in BANDS if band.name == "hard"))
_ANY = Band("", 0, inf)
_GENTLE = Request(high=3.3)
_SMALL = 6
_TUTORIAL_DEALS = 6
_TRIES_FOR_WORTH = 3


def generate(
    ruleset: str,
    seed: int,
    size: int | None = None,
    band: str | None = None,
    needs: str | None = None,
    timeout: float | None = TIMEOUT,
    like: Puzzle | None = None,
) -> dict[str, Any]:
    """A new puzzle's file contents, with its answers. It is proved unique, and the engine finishes it.

    It is of a ruleset or, with `like`, has the rules and the kinds of clue of that puzzle.
    A request that makes no sense raises PuzzleError, and one that is not met in time raises OutOfTime.
    """
    ruleset = ruleset.strip().lower()
    if bool(ruleset) == bool(like):
        raise PuzzleError(f"name a ruleset ({', '.join(RULESETS)}) or give --like PUZZLE, one or the other")
    if like:
        return _generate(
            "--like PUZZLE", "a puzzle like this", ruleset_like(like), seed, size, band, needs, timeout
        )
    if ruleset not in RULESETS:
        raise unknown("ruleset", ruleset, RULESETS)
    return _generate(ruleset, ruleset, RULESETS[ruleset], seed, size, band, needs, timeout)


def tutorials_for(puzzle: Puzzle, *others: Puzzle) -> Iterator[Puzzle]:
    """Small and gentle puzzles of one size under the rules of another: as many as a few tries give.

    If its clues do not fit a small grid, those of the `others` are tried before a grid of its own size.
    """
    width, found = puzzle.setup.grid.width, False
    for model, side in dict.fromkeys(
        [*((each, min(width, _SMALL)) for each in (puzzle, *others)), (puzzle, width)]
    ):
        # Some rules cannot be read on a smaller grid, and others cannot be kept there.
        with suppress(PuzzleError):
            deal = partial(ruleset_like(model).deal, grid_of(side, side))
            for data in set_puzzles(deal, _GENTLE, Random(side), _TUTORIAL_DEALS):
                found = True
                yield build({"title": "Tutorial", **data})
        if found:
            return


def _generate(
    command: str,
    called: str,
    kind: Ruleset,
    seed: int,
    size: int | None,
    band: str | None,
    needs: str | None,
    timeout: float | None,
) -> dict[str, Any]:
    band, needs = (name and name.strip().lower() for name in (band, needs))
    side = kind.usual_size if size is None else size
    # What is asked goes into the seed, or one seed would deal the same solution in every band.
    rng = Random(" ".join(filter(None, (command, str(seed), band, needs))))
    if side not in kind.sizes:
        raise PuzzleError(f"size: {called} is set from {kind.sizes[0]} to {kind.sizes[-1]}, not {side}")
    technique = named(needs) if needs else None
    limits, deal = _limits(band, technique), partial(kind.deal, grid_of(side, side))
    asked = {"size": side if side != kind.usual_size else None, "band": band, "needs": needs}
    command += f" --seed {seed}" + "".join(f" --{key} {it}" for key, it in asked.items() if it)
    try:
        with clock.limit(timeout):
            if technique and not _has_use(technique, deal):
                raise PuzzleError(f"needs: {technique.name} has no use in {called}")
            ideas = () if technique else kind.ideas
            data, rating = _worthiest(_puzzles(deal, limits, technique, rng), ideas, limits)
    except clock.OutOfTime:
        advice = "Allow more time, try another seed or ask for less."
        raise clock.OutOfTime(f"No puzzle was found in time for `{command}`. {advice}") from None
    meta = {"about": f"Set by program: whydoku generate {command}", "band": band_of(rating)}
    return {"format": 1, "title": f"{kind.title}, seed {seed}", "meta": meta} | data


def _limits(band: str | None, technique: Technique | None) -> Band:
    bands = {each.name: each for each in BANDS}
    if band and band not in bands:
        raise unknown("band", band, bands)
    limits = bands[band] if band else _ANY if technique else _UP_TO_HARD
    if technique and not technique.rating:
        raise PuzzleError(f"needs: {technique.name} only sees a broken rule, so no valid puzzle needs it")
    if technique and technique.rating >= limits.high:
        raise PuzzleError(f"needs: {technique.name} is {band_of(technique.rating)}, too hard for {band}")
    return limits


def _worthiest(
    found: Iterator[tuple[dict[str, Any], float]], ideas: Sequence[frozenset[str]], limits: Band
) -> tuple[dict[str, Any], float]:
    """The first puzzle that turns on all the ideas that its band allows, or else the best of a few."""
    wanted = [group for group in ideas if any(named(name).rating < limits.high for name in group)]
    tried = []
    for entry in islice(found, _TRIES_FOR_WORTH):
        steps = Course(build(entry[0]), Choice()).run().steps if wanted else ()
        clock.check()
        if not (lacking := len(unused(wanted, (step.technique.name for step in steps)))):
            return entry
        tried.append((lacking, entry))
    return min(tried, key=lambda each: each[0])[1]


def _puzzles(
    deal: Callable[[Random], Draft | None], limits: Band, technique: Technique | None, rng: Random
) -> Iterator[tuple[dict[str, Any], float]]:
    """The puzzles, with their ratings, that `solve` and `grade` find to be as asked."""
    request = Request(limits.low, limits.high, technique.name if technique else None)
    for data in set_puzzles(deal, request, rng):
        puzzle = build(data)
        if technique:
            steps = Course(puzzle, Choice(assume_unique=technique.unique)).run().steps
            if all(step.technique is not technique for step in steps):
                continue
        rating = grade(puzzle).rating
        clock.check()
        if rating is not None and limits.low <= rating < limits.high:
            yield data, rating


def _has_use(technique: Technique, deal: Callable[[Random], Draft | None]) -> bool:
    """Whether a technique applies to a draft, at some stage of the fog's lifting."""
    rng = Random(0)
    while not (draft := deal(rng)):
        clock.check()
    puzzle = build(draft.data())
    views = (fog.look(puzzle, lit) for lit in (puzzle.lights, puzzle.setup.grid.whole))
    return any(technique in techniques_for(view) for view in views)
