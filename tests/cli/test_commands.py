import csv
import json
import subprocess
import sys
import tomllib

import pytest

UNIQUE = "1.3..4.22.4..3.1"
SEVERAL = "1..............."
BROKEN = "11.............."


def test_solve_prints_rules_steps_and_the_code_within_80_columns(whydoku):
    run = whydoku("solve", "assassins")
    assert run.status == 0
    assert all(part in run.out for part in ("Rules", "Steps", "Solution code"))
    assert max(map(len, run.out.splitlines())) <= 80
    assert "\x1b" not in run.out


def test_solve_as_json_has_the_fields_of_the_format(whydoku):
    (data,) = whydoku("solve", "assassins-6x6", "--json").lines
    assert {"format", "title", "status", "digits", "dead", "code", "steps"} <= data.keys()
    assert "shading" not in data
    fields = {"technique", "tier", "text", "conclusions", "premises", "clues", "lit", "substeps"}
    assert all(fields <= step.keys() for step in data["steps"])


@pytest.mark.parametrize(
    ("command", "grid", "status", "code"),
    [
        ("solve", UNIQUE, "solved", 0),
        ("solve", SEVERAL, "several", 1),
        ("solve", BROKEN, "none", 1),
        ("check", UNIQUE, "unique", 0),
        ("check", SEVERAL, "several", 1),
        ("check", BROKEN, "none", 1),
        ("grade", UNIQUE, "solved", 0),
        ("grade", SEVERAL, "several", 1),
        ("hint", UNIQUE, "hint", 0),
        ("hint", SEVERAL, "stuck", 1),
        ("audit", UNIQUE, "proved", 0),
    ],
)
def test_the_exit_status_follows_the_answer(whydoku, command, grid, status, code):
    run = whydoku(command, grid, "--json")
    assert (run.lines[0]["status"], run.status) == (status, code)
    assert whydoku(command, grid).status == code


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "no-such-file.toml"], "no-such-file.toml"),
        (["solve", UNIQUE, "--rules", "fgo"], "did you mean 'fog'"),
        (["solve", UNIQUE, "--only", "naked-singel"], "did you mean 'naked-single'"),
        (["solve", UNIQUE, "--detail", "long"], "unknown detail"),
        (["solve", UNIQUE, "--plugin", "missing.py"], "no such file"),
        (["hint", UNIQUE, "--know", "r9c9=1"], "off the 4x4 grid"),
        (["hint", UNIQUE, "--state", "missing.txt"], "missing.txt: cannot be read"),
        (["hint", UNIQUE, "--why", "row 1"], "why:"),
        (["audit", UNIQUE, "missing.json"], "missing.json: cannot be read"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(whydoku, arguments, message):
    run = whydoku(*arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_a_timeout_is_a_status_and_not_an_error(whydoku):
    run = whydoku("solve", "xv-nurikabe", "--timeout", 0, "--json")
    assert (run.status, run.lines[0]["status"]) == (1, "timeout")


def test_only_the_chosen_techniques_are_used(whydoku):
    (data,) = whydoku("solve", UNIQUE, "--only", "naked-single", "--json").lines
    assert {step["technique"] for step in data["steps"]} == {"naked-single"}
    assert whydoku("solve", "killer", "--only", "naked-single", "--json").lines[0]["status"] == "stuck"


def collection(path, titles):
    givens = "\n".join(UNIQUE[start : start + 4] for start in range(0, 16, 4))
    rows = [{"title": title, "givens": givens} if title else {"size": 99} for title in titles]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize("processes", [1, 2])
def test_a_batch_keeps_its_order_and_goes_on_past_a_bad_puzzle(whydoku, tmp_path, processes):
    titles = [str(number) for number in range(40)]
    titles[3] = ""
    run = whydoku("grade", collection(tmp_path / "many.jsonl", titles), "--json", "--jobs", processes)
    assert [line["title"] for line in run.lines] == titles
    assert [line["status"] for line in run.lines[2:5]] == ["solved", "error", "solved"]
    assert run.status == 2
    assert "line 4" in run.err


def test_a_title_cannot_become_a_formula(whydoku, tmp_path):
    run = whydoku("grade", collection(tmp_path / "many.jsonl", ["=1+1", "\t@x", 'a,"b"']), "--csv", "-j", 1)
    assert [row["title"] for row in csv.DictReader(run.out.splitlines())] == ["'=1+1", "'@x", 'a,"b"']


def test_a_title_cannot_drive_the_terminal(whydoku, tmp_path):
    path = collection(tmp_path / "many.jsonl", ["\x1b[2J[red]x", "y"])
    for command in ("grade", "solve", "check"):
        out = whydoku(command, path).out
        assert "\x1b" not in out
        assert "[red]x" in out


def test_audit_refutes_a_saved_step_that_lost_its_premises(whydoku, tmp_path):
    (data,) = whydoku("solve", UNIQUE, "--json").lines
    data["steps"][1]["premises"] = []
    (tmp_path / "steps.json").write_text(json.dumps(data, indent=1), encoding="utf-16")
    run = whydoku("audit", UNIQUE, tmp_path / "steps.json", "--json")
    assert (run.status, run.lines[0]["failed"]) == (1, [1])


def test_hint_reads_the_players_grid_from_a_file(whydoku, tmp_path):
    (tmp_path / "mine.txt").write_text("143.\n.4.2\n2.4.\n.3.1\n")
    run = whydoku("hint", UNIQUE, "--state", tmp_path / "mine.txt", "--json")
    assert (run.status, run.lines[0]["mistakes"]) == (1, ["r1c2=4"])


def test_a_wrong_stored_answer_is_reported_and_changes_no_step(whydoku):
    puzzle = whydoku("convert", UNIQUE, "--json").lines[0]
    run = whydoku("solve", json.dumps(puzzle | {"solution": "1432\n3412\n2143\n4321"}), "--json")
    assert "stored answer" in run.err
    assert run.lines[0]["steps"] == whydoku("solve", UNIQUE, "--json").lines[0]["steps"]


def test_convert_writes_a_puzzle_file(whydoku, tmp_path):
    assert whydoku("convert", UNIQUE, "-o", tmp_path / "mine.toml").status == 0
    assert tomllib.loads((tmp_path / "mine.toml").read_text())["givens"].split()[0] == "1"


def test_a_failed_convert_leaves_the_file_as_it_was(whydoku, tmp_path):
    (target := tmp_path / "old.jsonl").write_text("kept")
    assert whydoku("convert", collection(tmp_path / "many.jsonl", ["a", ""]), "-o", target).status == 2
    assert target.read_text() == "kept"


def test_the_lists_name_the_examples_and_techniques(whydoku):
    assert {"assassins", "xv-nurikabe"} <= {row["name"] for row in whydoku("examples", "--json").lines}
    assert "not the published grids" in " ".join(whydoku("examples").out.split())
    assert all(row["why"] for row in whydoku("techniques", "--json").lines)
    assert "hidden-single" in whydoku("techniques").out


@pytest.mark.parametrize("source", [UNIQUE, "assassins", "no-such-puzzle"])
def test_a_hint_without_flags_is_the_hint_with_the_usual_ones(whydoku, source):
    assert whydoku("hint", source) == whydoku("hint", source, "--level", "4")


def test_a_classic_hint_loads_nothing_heavy():
    script = (
        "import contextlib, sys; from whydoku.cli import main\n"
        f"sys.argv[1:] = ['hint', '{UNIQUE}']\n"
        "with contextlib.suppress(SystemExit): main()\n"
        "late = {'whydoku.deductions.techniques.classic.fish',\n"
        "        'whydoku.deductions.engine.trials.lookahead'}\n"
        "print({'networkx', 'pysat', 'jinja2', 'rich', 'typer', *late} & sys.modules.keys())"
    )
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert out.splitlines()[-1] == "set()"
