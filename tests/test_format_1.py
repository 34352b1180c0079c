"""What users stored in format 1 opens in every release. These files are never remade."""

import json

import whydoku
from tests.support import DATA

STORED = DATA / "format-1"


def test_a_stored_puzzle_is_solved_to_its_stored_answer():
    puzzle = whydoku.load(STORED / "puzzle.toml")
    assert whydoku.solve(puzzle).digits.split() == puzzle.data["solution"].split()


def test_a_stored_walkthrough_is_still_proved():
    steps = json.loads((STORED / "walkthrough.json").read_text())
    audit = whydoku.audit(STORED / "puzzle.toml", steps)
    assert (audit.status, audit.proved) == ("proved", len(steps["steps"]))


def test_a_stored_position_keeps_every_fact():
    text = (STORED / "position.txt").read_text()
    position = whydoku.Position.from_text(STORED / "puzzle.toml", text)
    assert position.facts == text.split()
    assert position.hint().status == "hint"
