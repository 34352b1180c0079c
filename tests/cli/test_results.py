"""Results stay true when time runs out, in any number of processes, and on any stream."""

import io
import json
import sys

import pytest

import whydoku as api
from whydoku.cli import main
from whydoku.grid import clock

DRAFT = "1234\n3412\n2.4.\n4.2.\n"


@pytest.mark.parametrize("command", ["solve", "grade", "check", "audit"])
def test_no_time_is_a_timeout(whydoku, command):
    run = whydoku(command, "killer-6x6", "--timeout", 0, "--json")
    assert (run.status, run.lines[0]["status"]) == (1, "timeout")
    assert getattr(api, command)("killer-6x6", timeout=0).status == "timeout"


def test_a_lesson_cut_short_says_that_time_ran_out(whydoku):
    run = whydoku("teach", "killer-6x6", "--timeout", 0)
    assert (run.status, run.out, run.err) == (1, "", "error: time ran out\n")


@pytest.mark.parametrize("form", [["--json"], []])
def test_the_steps_found_in_time_are_written(whydoku, monkeypatch, form):
    ticks = iter(range(10**9))
    monkeypatch.setattr(clock, "monotonic", lambda: next(ticks))
    whydoku("solve", "killer", "--timeout", 10**6, "--json")
    run = whydoku("solve", "killer", "--timeout", next(ticks) // 4, *form)
    assert run.status == 1
    if form:
        assert run.lines[0]["status"] == "timeout"
        assert api.audit("killer", run.lines[0]).proved == len(run.lines[0]["steps"]) > 0
    else:
        assert "1. " in run.out


@pytest.mark.parametrize("command", [["solve"], ["check", "--json"], ["audit"]])
def test_processes_change_nothing(whydoku, tmp_path, command):
    (path := tmp_path / "few.txt").write_text("1.3..2.....4.1..\n123\n12343412214343..\n")
    assert whydoku(*command, path, "--jobs", 2) == whydoku(*command, path)


def test_saved_walkthroughs_keep_step_with_a_collection_past_a_bad_puzzle(whydoku, tmp_path):
    (path := tmp_path / "few.txt").write_text("..34341221434321\n12345\n12343412214343..\n")
    (saved := tmp_path / "steps.json").write_text(whydoku("solve", path, "--json").out)
    assert [line["status"] for line in whydoku("audit", path, saved, "--json").lines] == [
        "proved",
        "error",
        "proved",
    ]


def test_a_file_is_written_as_utf8_to_any_stream(monkeypatch):
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    for command in (["convert"], ["grade", "--csv"]):
        stream.reconfigure(encoding="cp1252")
        monkeypatch.setattr(
            sys, "argv", ["whydoku", *command, json.dumps({"title": "数独", "givens": DRAFT})]
        )
        with pytest.raises(SystemExit):
            main()
    assert stream.buffer.getvalue().decode().count("数独") == 2


def test_a_hint_goes_on_from_a_saved_or_a_typed_position(whydoku):
    puzzle, state = "..34\n3412\n2143\n4321\n", "1.34\n3412\n2143\n4321\n"
    for arguments in ([f"[Puzzle]\n{puzzle}[State]\n{state}"], [puzzle, "--state", state.replace("\n", "")]):
        assert whydoku("hint", *arguments, "--json").lines[0]["steps"][-1]["conclusions"] == ["r1c2=2"]


def test_the_candidates_are_drawn(whydoku):
    run = whydoku("check", DRAFT, "--candidates", "--count", 5)
    assert "Solutions: 2." in run.out
    assert ["r3", "2", "13", "4", "13"] in [line.split() for line in run.out.splitlines()]


def test_a_missing_argument_is_named(whydoku):
    run = whydoku("solve")
    assert (run.status, "Missing argument" in run.err) == (2, True)
