import json
import tomllib

import pytest

from whydoku.formats import Options, read, to_toml
from whydoku.grid.errors import PuzzleError

PUZZLE = {"format": 1, "title": "Small", "size": 4, "cages": [{"cells": "r1c1 r1c2", "total": 3}]}
LINE = json.dumps(PUZZLE)


@pytest.mark.parametrize(
    "text", [LINE, json.dumps(PUZZLE, indent=2), json.dumps([PUZZLE], indent=1), "# Mine\n" + to_toml(PUZZLE)]
)
def test_every_spelling_gives_the_same_table(text):
    assert [entry.data for entry in read(text)] == [PUZZLE]


@pytest.mark.parametrize("text", [json.dumps(PUZZLE | {"size": 4.0}, indent=2), to_toml(PUZZLE)])
def test_a_puzzle_pasted_from_a_forum_keeps_its_fence(text):
    assert next(read(f"```text\n{text}\n```\n")).puzzle().data == PUZZLE


def test_a_damaged_first_line_is_one_error_among_json_lines():
    entries = list(read(f"{LINE[:30]}\n\n{LINE}\n7\n"))
    assert [(entry.place, entry.error is None) for entry in entries] == [
        ("line 1", False),
        ("line 3", True),
        ("line 4", False),
    ]


def test_a_list_longer_than_one_puzzle_may_be_streams():
    big = PUZZLE | {"meta": {"note": "n" * 90_000}}
    assert [entry.data for entry in read(json.dumps([big] * 40))] == [big] * 40


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('size = 4\ntitle = "open\n', "line 2"),
        ('{\n"size": 4,\n"size": 6\n}', "'size' appears twice"),
        ('{\n"size": 4\n"title": ""}', "line 3"),
        (f"[{LINE}", "expected ',' or ']'"),
    ],
)
def test_bad_syntax_names_the_place(text, cause):
    assert cause in str(list(read(text))[-1].error)


def test_options_add_rules_and_set_digits():
    (entry,) = read(LINE, Options(rules=("Fog", "sudoku"), digits="0-3"))
    assert (entry.data["rules"], entry.data["digits"]) == (["sudoku", "fog"], "0-3")


def test_building_names_the_file_and_suggests_a_key(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("size = 4\ncagse = []\n")
    with pytest.raises(PuzzleError, match=r"mine\.toml: .*did you mean 'cages'"):
        next(read(path)).puzzle()


def test_any_text_survives_being_written_as_toml():
    data = PUZZLE | {
        "title": 'a "b" \\ \x1b[31m \x9b 🧩',
        "rules_text": '"""\n\tx\r\n"',
        "meta": {"a b": [1.5, True]},
    }
    assert tomllib.loads(to_toml(data)) == data
    assert not {"\x1b", "\x9b"} & set(to_toml(data))
