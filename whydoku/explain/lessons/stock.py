"""Real positions for each technique. Only the positions are stored: the engine finds their steps afresh."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from whydoku.deductions.engine.course import steps_from
from whydoku.deductions.engine.premises import length, reason_for
from whydoku.deductions.engine.registry import Choice, Technique, techniques_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.engine.trials.trial import allowed
from whydoku.explain.lessons.specimens import lone_clue
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.clue import PLUGGED_KINDS, Setup
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.grid.terms import digit
from whydoku.rules import all_clue_classes, all_kinds

FILE = Path(__file__).with_name("stock.jsonl")
"""A line for each program-set puzzle, with positions from its solve. `make stock` remakes it."""
SMALL = Path(__file__).with_name("small.jsonl")
"""A line for each ruleset, with the puzzles of its lesson."""

PLAINEST = Choice(only=frozenset({"naked-single", "what-if", "cases"}))
"""Cases are shown with naked singles alone inside them, since with more a small example is hard to
come by."""
NAMED = Choice(without=frozenset({"what-if", "cases"}))
_COMPARED = 12
_PROBED_PUZZLES = 12


class Example(NamedTuple):
    puzzle: Puzzle
    step: Step


def clearest(technique: Technique, state: State) -> Step | None:
    """The technique's step in this state that is quickest to read."""
    token = allowed.set(PLAINEST if technique.tier == "cases" else Choice())
    try:
        found = list(islice(technique.steps(state), _COMPARED if technique.tier == "named" else 1))
    finally:
        allowed.reset(token)
    return min(found, key=lambda step: (step.rating, length(reason_for(step)), step.cost), default=None)


def written_down(state: State) -> dict[str, str]:
    """A position in few words: candidates that a placed digit rules out are left unsaid."""
    view = state.view
    known = state.known & ~State(view).after(view.true(state.placed)).known
    facts = view.write(view.true(state.placed) | known & ~view.digit_mask)
    for each in view.variables_in(known & view.digit_mask):
        facts.append(f"{each.cell}!={','.join(map(str, each.options(known)))}")
    return {"lit": f"{view.lit:x}", "know": " ".join(facts)}


def _state(puzzle: Puzzle, position: dict[str, str]) -> State:
    state = fog.start(puzzle, int(position["lit"], 16))
    return state.after(state.view.read(position["know"].split()))


@cache
def _lines() -> list[dict[str, Any]]:
    return [json.loads(line) for line in FILE.read_text(encoding="utf-8").splitlines()]


def small_puzzles(ruleset: str) -> list[Puzzle]:
    """A ruleset's tutorial, then a puzzle to set as an exercise, then some to take single steps from."""
    lines = map(json.loads, SMALL.read_text(encoding="utf-8").splitlines())
    return next([*map(build, line["puzzles"])] for line in lines if line["ruleset"] == ruleset)


def stocked(ruleset: str) -> set[str]:
    """The techniques that have a position in a puzzle of this ruleset."""
    return {
        each["technique"] for line in _lines() if line["ruleset"] == ruleset for each in line["positions"]
    }


def examples(
    technique: Technique, rulesets: Sequence[str] = (), avoid: Puzzle | None = None
) -> Iterator[Example]:
    """Its examples: from these rulesets, then from the plainest, and none from the puzzle to `avoid`."""
    held = [
        (line, each) for line in _lines() for each in line["positions"] if each["technique"] == technique.name
    ]
    held.sort(key=lambda entry: entry[1]["rank"])
    held.sort(key=lambda entry: entry[0]["ruleset"] not in rulesets and _strangeness(entry[0]["puzzle"]))
    for line, position in held:
        puzzle = build(line["puzzle"])
        if not same(puzzle, avoid) and (step := clearest(technique, _state(puzzle, position))):
            yield Example(puzzle, step)
    if not held:
        yield from _probed(technique, avoid)


def _strangeness(data: dict[str, Any]) -> int:
    """How many rules a reader would have to learn."""
    return len(data.get("rules", ["sudoku"]))


def same(puzzle: Puzzle, other: Puzzle | None) -> bool:
    """Whether two puzzles have the same clues and givens."""
    return other is not None and (puzzle.setup.clues, puzzle.givens) == (other.setup.clues, other.givens)


def blank(setup: Setup) -> Puzzle:
    """A puzzle with these clues and no givens."""
    return Puzzle("", "", {}, setup, {}, setup.grid.whole, (), {})


def _probed(technique: Technique, avoid: Puzzle | None) -> Iterator[Example]:
    """For a technique with no stored position: try it on each clue that declares it and each plug-in's,
    then along the stock's solves."""
    added = [kind for kind in all_kinds().values() if kind.idea and kind.idea.name == technique.name]
    added += PLUGGED_KINDS.table.values()
    of_rules = [
        kind.example
        for kind in all_clue_classes()
        if not hasattr(kind, "key") and kind.example and (not kind.idea or kind.idea.name == technique.name)
    ]
    alone = list(filter(None, map(lone_clue, added)))
    tried = chain(
        map(blank, alone),
        # Some clues say nothing until one of their cells is known.
        (
            Puzzle("", "", {}, each, {digit(each.clues[0].cells[0]): 3}, each.grid.whole, (), {})
            for each in alone
        ),
        map(build, [*of_rules, *(line["puzzle"] for line in _lines())]),
    )
    fitting = (
        each for each in tried if technique in techniques_for(fog.start(each).view) and not same(each, avoid)
    )
    for puzzle in islice(fitting, _PROBED_PUZZLES):
        start = fog.start(puzzle)
        # On a nearly empty grid the hard techniques search long and in vain.
        easier = (each.name for each in techniques_for(start.view) if each.rating <= technique.rating + 1)
        steps = steps_from(start, Choice(only=frozenset(easier)))
        for state in chain([start], (after for _, after in steps)):
            if step := clearest(technique, state):
                yield Example(puzzle, step)
                break
