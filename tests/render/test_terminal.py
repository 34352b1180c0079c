import io
import re
import subprocess
import sys

import pytest
from rich.console import Console

import whydoku
from tests.support import DATA, position, steps
from whydoku.deductions.engine.step import Highlight, Reason
from whydoku.explain.document import Document, Figure, Numbered
from whydoku.explain.outline import document_of
from whydoku.explain.picture import picture_of
from whydoku.explain.walkthrough import WrittenStep
from whydoku.render.terminal.document import plain, show


def drawn(state, step=None, **options):
    return plain(Document("", [Figure(picture_of(state, step and WrittenStep(step)))]), **options)


def test_a_plain_grid_is_compact():
    assert drawn(position("r1c1=3", size=4), ascii_only=True).splitlines()[:5] == [
        "    1  2   3  4",
        "  +======+======+",
        "1 | 3  . | .  . |",
        "2 | .  . | .  . |",
        "  +======+======+",
    ]


def test_clues_are_drawn_and_lines_listed():
    clues = {"cages": [{"cells": "r1c1 r1c2", "total": 17}], "arrows": ["r2c1 r3c2 r3c3"], "x": ["r5c1 r5c2"]}
    text = drawn(position(**clues))
    assert all(part in text for part in ("17", "(A)", "↘", "→", "X", "Arrow: A r2c1-r3c2-r3c3\n"))


def test_a_cage_is_not_closed_in_the_dark():
    cages = [{"cells": "r1c1 r1c2 r1c3", "total": 6}]
    text = drawn(position(rules=["sudoku", "fog"], lights="r1c1", cages=cages))
    labels, _, floor = text.splitlines()[2:5]
    assert "a6" in labels and "│" not in labels
    assert floor.count("─") == 3


def test_a_line_that_runs_into_the_dark_is_listed_as_far_as_it_is_seen():
    text = drawn(position(rules=["sudoku", "fog"], lights="r1c1", arrows=["r1c1 r1c2 r1c3"]))
    assert "Arrow: A r1c1-r1c2...\n" in text


def test_shading_and_outside_letters_need_no_colour():
    rules = ["sudoku", "digit-islands"]
    text = drawn(
        position("r1c1=water r1c2=land", rules=rules, water_counts=["left r1"], land_counts=["right r1"])
    )
    assert re.search(r"1 W┃~~~│ • │.*┃L", text)
    assert "~ water; • land" in text


def test_a_step_is_shown_without_colour():
    state = position(" ".join(f"r{row}c{column}!=1" for row in (2, 3) for column in (1, 2, 3)))
    text = drawn(state, steps("locked-candidates", state)[0])
    grid = text[: text.index("Key")]
    assert (grid.count("*"), grid.count("-1")) == (3, 6)


def test_a_lone_pencil_mark_is_not_taken_for_a_digit():
    assert "{4}" in drawn(position("r1c1!=1,2,3", size=4))


def test_a_16x16_grid_keeps_every_mark_within_80_columns():
    text = drawn(position("r1c16!=1,2,3,4,5,6,7,8,9,10,11 r2c2=16", size=16))
    assert max(map(len, text.splitlines())) <= 80
    assert "12,13" in text and "14,15" in text


def test_a_50x50_grid_is_cut_into_panels():
    rows = [" ".join("." * 50)] * 49 + [". " * 49 + "12"]
    lines = drawn(position(rules=["nurikabe"], islands="\n".join(rows))).splitlines()
    assert max(map(len, lines)) <= 80
    assert [line.endswith("12 ┃") for line in lines if line.startswith("50 ")] == [False, True]


@pytest.mark.parametrize("width", [50, 80])
def test_a_walkthrough_fits_its_width(walked, width):
    assert max(map(len, plain(document_of(walked("assassins-6x6")), width).splitlines())) <= width


def test_colour_changes_no_text(walked):
    document, file = document_of(walked("assassins-6x6")), io.StringIO()
    show(
        document, Console(file=file, width=80, force_terminal=True, color_system="truecolor", no_color=False)
    )
    assert "\x1b[" in file.getvalue()
    lines = re.sub(r"\x1b\[[\d;]*m", "", file.getvalue()).splitlines()
    assert [line.rstrip() for line in lines] == plain(document).splitlines()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_encoding_gets_ascii_grids(walked, encoding):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    show(document_of(walked("assassins-6x6"))._replace(title="数独"), Console(file=file, width=80))
    file.flush()
    text = file.buffer.getvalue().decode("ascii")
    assert text.startswith("??\n") and "+=====" in text


def test_text_stays_text(marked_up):
    file = io.StringIO()
    show(marked_up, Console(file=file, width=200))
    assert "[red]x[/red]" in file.getvalue()
    assert not set(file.getvalue()) & set("\x1b\x07\u202e")


def test_piped_output_does_not_load_rich():
    code = (
        "import sys; from whydoku.explain import document;"
        "from whydoku.render.terminal import document as terminal;"
        "terminal.show(document.Document('Title', [])); print('rich' in sys.modules)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, cwd=DATA.parents[1], env={}
    )
    assert ran.stdout.split() == ["Title", "=====", "False"]


def test_a_line_keeps_its_letter_as_the_fog_lifts():
    arrows = ["r1c1 r1c2", "r5c1 r5c2 r5c3 r5c4"]
    states = [
        position(rules=["sudoku", "fog"], lights=lit, arrows=arrows) for lit in ("r5c1", "r1c1 r5c1 r5c2")
    ]
    text = plain(Document("", [Figure(picture_of(state, None)) for state in states]))
    assert "Arrow: A r5c1-r5c2...\n" in text
    assert "Arrow: A r5c1-r5c2-r5c3...; B r1c1-r1c2...\n" in text


def test_the_strokes_of_a_line_are_in_the_key():
    text = drawn(position(rules=["sudoku", "fog"], lights="r2c2", arrows=["r1c1 r2c2 r3c2 r4c2"]))
    assert "╲ ║ ╱ ═ a line between two cells" in " ".join(text.split())  # noqa: RUF001


def test_a_part_too_large_to_list_is_marked_in_the_grid():
    state = position()
    step = steps("locked-candidates", position("r2c1!=1 r2c2!=1 r2c3!=1 r3c1!=1 r3c2!=1 r3c3!=1"))[0]
    step.settled = Reason("", highlights=[Highlight("cheapest", state.view.grid.cells[-13:])])
    grid, _, lists = drawn(step.state, step).partition("Cheapest: marked ◆.")
    assert lists
    assert grid.count("◆") == 13


def test_a_colouring_shows_both_colours_in_the_grid():
    know = "r1c1!=5 r1c2!=5 r1c3!=5 r2c3!=5 r3c3!=5 r2c1=6|7|8|9 r3c1=6|7|8|9"
    state = position(know, whispers=["r1c1 r1c2 r1c3 r2c3 r3c3"])
    grid, _, lists = drawn(state, steps("class-colouring", state)[0]).partition("Yellow: marked ◆.")
    assert lists.startswith(" Blue: marked ◇.")
    assert (grid.count("◆"), grid.count("◇")) == (3, 2)


def test_a_passage_without_a_grid_gives_the_cells_of_the_clues_that_the_fog_shows():
    document = document_of(whydoku.solve("assassins-6x6"))
    passages = [block for block in document.blocks if isinstance(block, Numbered)]
    undrawn = next(each for each in passages if each.picture.new_clues and not each.as_text)
    text = " ".join(plain(Document("", [undrawn])).split())
    for clue in undrawn.picture.new_clues:
        assert f"{clue.noun} ({' '.join(map(str, clue.cells))})" in text
