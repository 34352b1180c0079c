import json
from base64 import b64encode

import pytest

import whydoku
from whydoku.grid import clock
from whydoku.play import desk
from whydoku.play.desk import Desk

SMALL = {"text": "1...\n.4..\n..4.\n.3.1"}


def text_of(**data):
    return {"text": json.dumps(data)}


def test_a_file_is_read_from_its_bytes(ask):
    file = b64encode(SMALL["text"].encode("utf-16")).decode()
    assert ask("open", {"file": file}) == ask("open", SMALL)
    assert ask("open", SMALL)["result"]["view"]["givens"]["r2c2"] == {"digit": 4}


def test_no_request_reads_a_path(ask, tmp_path):
    path = tmp_path / "secret.toml"
    path.write_text('title = "Hidden"\nsize = 4')
    assert whydoku.load(str(path)).title == "Hidden"
    encoded = b64encode(bytes(path)).decode()
    sources = [
        {"text": str(path)},
        {"example": str(path)},
        {"file": encoded},
        {"text": "-"},
        {"text": "sudoku"},
    ]
    replies = [ask("open", source) for source in sources] + [ask("lesson", technique=str(path))]
    assert all(list(reply) == ["error"] and "fault" not in reply["error"] for reply in replies)


@pytest.mark.parametrize(
    ("request_", "error"),
    [
        ("{", "not valid JSON"),
        ("[]", "a request is a table"),
        ('{"ask": "hnt"}', "did you mean 'hint'"),
        ('{"ask": "open"}', "none is being served"),
        ('{"ask": "open", "puzzle": "sudoku"}', "puzzle: expected a table"),
        ('{"ask": "open", "puzzle": {"file": "?"}}', "base64"),
        ('{"ask": "hint", "puzzle": {"example": "sudoku"}, "know": ["r0c1=1"]}', "off the 9x9 grid"),
        pytest.param(" " * 2_000_001, "too large", id="large"),
    ],
)
def test_a_bad_request_is_told_why(request_, error):
    lines = []
    Desk().answer(request_, lines.append)
    assert error in json.loads(lines[-1])["error"]


def test_puzzles_that_differ_only_under_fog_get_the_same_replies(ask):
    shown = {
        "rules": ["sudoku", "fog"],
        "lights": "r1c1 r1c2 r1c3 r1c4",
        "givens": "1 2 3 .\n" + ". . . .\n" * 3,
    }
    one = text_of(**shown, cages=[{"cells": "r2c3 r2c4", "total": 3}])
    other = text_of(**shown | {"givens": "1 2 3 .\n. . . 1\n. . . .\n2 . . ."}, thermos=["r2c3 r3c3"])
    for name, more in [("view", {}), ("hint", {}), ("guide", {}), ("check", {}), ("hint", {"why": "r1c4"})]:
        assert ask(name, one, **more)["result"] == ask(name, other, **more)["result"]
    assert ask("open", one)["result"] | {"id": ""} == ask("open", other)["result"] | {"id": ""}
    assert ask("view", one, know=["r1c4=4"]) != ask("view", other, know=["r1c4=4"])


def test_only_a_right_digit_lifts_fog(ask):
    puzzle = {"example": "assassins-6x6"}
    dark = ask("view", puzzle)["result"]["dark"]
    row, column = (int(n) - 1 for n in dark[0][1:].split("c"))
    right = int(whydoku.load("assassins-6x6").data["solution"].splitlines()[row].split()[column])
    assert ask("view", puzzle, know=[f"{dark[0]}={right % 6 + 1}"])["result"]["dark"] == dark
    assert dark[0] not in ask("view", puzzle, know=[f"{dark[0]}={right}"])["result"]["dark"]


def test_why_stops_where_the_fog_would_lift(ask):
    puzzle = {"example": "assassins-6x6"}
    found = ask("hint", puzzle, why=ask("view", puzzle)["result"]["dark"][-1])["result"]
    assert "ask again" in found["levels"][-1]
    assert "The fog lifts" not in json.dumps(found)


def test_the_guide_writes_in_the_rest_and_only_a_right_grid_is_solved(ask):
    cells = ask("guide", SMALL)["result"]["writes"]["cells"]
    know = [f"{cell}={marks['digit']}" for cell, marks in cells.items()]
    assert ask("view", SMALL, know=know)["result"]["solved"]
    assert not ask("view", SMALL, know=know[1:])["result"]["solved"]
    wrong = f"{know[0][:-1]}{int(know[0][-1]) % 4 + 1}"
    assert not ask("view", SMALL, know=[wrong, *know[1:]])["result"]["solved"]


def test_a_saved_position_opens_with_its_puzzle(ask):
    grid = [[{} for _ in range(4)] for _ in range(4)]
    grid[0] = [
        {"value": 1, "given": True},
        {"value": 2},
        {"centerPencilMarks": [3, 4]},
        {"cornerPencilMarks": [4]},
    ]
    opened = ask("open", text_of(size=4, grid=grid) | {"ignoreUnknown": True})["result"]
    assert opened["saved"] == {"r1c2": {"digit": 2}, "r1c3": {"centre": [3, 4]}, "r1c4": {"corner": [4]}}


def test_long_work_reports_and_stops_once_nobody_listens(monkeypatch):
    monkeypatch.setattr(desk, "_BEAT", -1)
    lines = []

    def send(line):
        lines.append(json.loads(line))
        if len(lines) == 3:
            raise BrokenPipeError

    Desk().answer(json.dumps({"ask": "guide", "puzzle": {"example": "sudoku"}}), send)
    assert [list(line) for line in lines] == [["progress"]] * 3
    clock.check()
    assert len(lines) == 3
