"""Shorthands for setting up a position and asking one technique about it."""

import json
import random
from pathlib import Path

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import named, techniques_for
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import bits
from whydoku.grid.solution import true_candidates

DATA = Path(__file__).parent / "data"


def samples(name):
    """The program-set puzzles of one collection, with their answers."""
    return [build(json.loads(line)) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def position(know="", **data):
    """The start of a puzzle (an empty 9x9 unless told), with some facts known."""
    if not {"givens", "islands", "size"} & data.keys():
        data["size"] = 9
    state = fog.start(build(data))
    return state.after(state.view.read(know.split()))


def steps(name, state):
    """What one technique finds."""
    return list(named(name).steps(state))


def found(name, state):
    """Every fact that one technique concludes, as text."""
    return {fact for step in steps(name, state) for fact in state.view.write(step.conclusions)}


def texts(name, state):
    return [reason_for(step).text for step in steps(name, state)]


def scrambled(puzzle, seed, share, lit=None):
    """A true position: about `share` of the false candidates struck out, and some digits placed."""
    rng = random.Random(seed)
    state = fog.start(puzzle, lit)
    view = state.view
    truth = true_candidates(fog.look(puzzle, view.grid.whole), puzzle.stored) & view.plain_mask
    struck = sum(1 << c for c in bits(view.plain_mask & ~truth) if rng.random() < share)
    placed = sum(1 << c for c in bits(truth & view.digit_mask) if rng.random() < share / 3)
    return state.after(struck | view.true(placed))


def _is_cheap(technique):
    """Counting takes seconds on a 9x9, so it is left to its own tests and to the small random puzzles."""
    return technique.tier == "named" and not technique.unique and technique.family != "counting"


def false_conclusions(puzzle, state, names=None):
    """The steps of these techniques (or of every cheap named one) that deny the puzzle's answer, as text."""
    view = state.view
    truth = true_candidates(view, puzzle.stored)
    false = truth | (view.digit_mask & ~truth) << view.size
    chosen = map(named, names) if names else filter(_is_cheap, techniques_for(view))
    return [
        f"{step.technique.name}: {reason_for(step).text}"
        for technique in chosen
        for step in technique.steps(state)
        if step.conclusions == CONTRADICTION or step.conclusions & false
    ]
