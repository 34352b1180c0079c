"""What was stored with release 1, or written against it, works in every release. The data is never remade."""

import json

import pytest

import whydoku
from tests.processes import python
from tests.support import DATA

STORED = DATA / "format-1"
each_puzzle = pytest.mark.parametrize("path", sorted(STORED.glob("puzzles/*.toml")), ids=lambda p: p.stem)


def walkthrough_of(path):
    return json.loads((STORED / "walkthroughs" / f"{path.name.split('.')[0]}.json").read_text())


@pytest.mark.parametrize("path", sorted(STORED.glob("puzzles/*")), ids=lambda path: path.name)
def test_a_stored_puzzle_or_link_is_solved_as_it_was(path):
    then, now = walkthrough_of(path), whydoku.solve(path).to_dict()
    for key in ("status", "digits", "shading", "dead"):
        assert now.get(key) == then.get(key)


@each_puzzle
def test_a_stored_walkthrough_is_still_proved(path):
    stored = walkthrough_of(path)
    audit = whydoku.audit(path, stored)
    assert (audit.status, audit.proved, audit.notes) == ("proved", len(stored["steps"]), [])


@each_puzzle
def test_a_stored_position_keeps_every_fact(path):
    text = (STORED / "positions" / f"{path.stem}.txt").read_text()
    position = whydoku.Position.from_text(path, text)
    assert position.facts == text.split()
    assert position.hint().status == "hint"


@pytest.mark.parametrize(
    ("name", "sign"), [("zipper", "zipper r"), ("doublers", "=doubled"), ("low_digits", "low-digit-count")]
)
def test_a_stored_plug_in_solves_its_puzzle_and_passes_the_audit(name, sign, tmp_path):
    given = (STORED / f"plugins/{name}.toml", "--plugin", STORED / f"plugins/{name}.py", "--json")
    (saved := tmp_path / "walkthrough.json").write_text(python("-m", "whydoku", "solve", *given))
    assert sign in saved.read_text()
    assert json.loads(python("-m", "whydoku", "audit", *given, saved))["status"] == "proved"


def test_a_program_written_against_it_runs():
    assert python(STORED / "program.py") == "done\n"


def test_every_name_argument_field_key_flag_and_technique_is_still_there():
    then, now = (STORED / "surface.txt").read_text(), python(STORED / "surface.py")
    assert sorted(set(then.splitlines()) - set(now.splitlines())) == []
