import pytest

from whydoku.formats.building import build
from whydoku.formats.positions import read_position, split_facts
from whydoku.grid.errors import PuzzleError

SUDOKU = build({"size": 4}).setup


@pytest.mark.parametrize(
    "text",
    [
        "1.....2.........",
        "1000002000000000",
        "1...\n..2.\n....\n....",
        "\ufeffMy game\r\n1 . | . .\r\n. . | 2 .\r\n----+----\r\n. . | . .\r\n. . | . .\r\n",
        "1,,,\n,,2,\n,,,\n,,,",
        "1;;;\n;;2;\n;;;\n;;;",
        "1\t\t\t\n\t\t2\t\n\t\t\t\n\t\t\t",
        '{"digits": "1 . . .\\n. . 2 .\\n. . . .\\n. . . ."}',
        "sep=,\nMy game,,,,\n1.0,,,,\n,,2.0,,\n,,,,\n,,,,\n",
        "```\n1...\n..2.\n....\n....\n```",
        'know = "r1c1=1 r2c3=2"',
        "R1C1 = 1, r2c3=2",
    ],
)
def test_digits_are_read_however_they_were_saved(text):
    assert read_position(text, SUDOKU) == ["r1c1=1", "r2c3=2"]


@pytest.mark.parametrize(
    "text",
    [
        ".-----------.-----------.\n| 3 124 | 1234 1234 |\n"
        + "| 1234 1234 | 1234 1234 |\n" * 3
        + "'-----'-----'",
        "3 [124] [1234] [1234]\n" + "[1234] " * 12,
        "..3.12.4" + "1234" * 14,
    ],
)
def test_pencil_marks_become_eliminations(text):
    assert read_position(text, SUDOKU) == ["r1c1=3", "r1c2!=3"]


def test_shading_and_dead_cells_may_follow_the_digits():
    text = "1...\n....\n....\n....\n\n#???\n????\n????\n???.\ndead: r2c1"
    assert read_position(text, SUDOKU) == ["r1c1=1", "r1c1=water", "r4c4=land", "r2c1=dead"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("1...\n....\n....", "expected 16 cells"), ("7" + "." * 15, "r1c1: expected"), ("", "found no grid")],
)
def test_a_bad_position_is_refused_with_the_cause(text, message):
    with pytest.raises(PuzzleError, match=message):
        read_position(text, SUDOKU)


def test_a_comma_inside_a_fact_does_not_split_it():
    assert split_facts("value(r1c1)!=8,9,r1c2=3, r1c3=4") == ["value(r1c1)!=8,9", "r1c2=3", "r1c3=4"]


def test_a_hodoku_library_line_gives_digits_and_struck_candidates():
    line = ":0000:x:5+3" + "." * 79 + ":436 719::"
    assert read_position(line, build({"size": 9}).setup) == ["r1c1=5", "r1c2=3", "r3c6!=4", "r1c9!=7"]


def test_zeros_mark_empty_cells_even_where_zero_is_a_digit_if_nothing_else_does():
    setup = build({"size": 4, "digits": "0-3"}).setup
    assert (
        read_position("41" + "0" * 14, setup) == read_position("01" + "." * 14, setup) == ["r1c1=0", "r1c2=1"]
    )
