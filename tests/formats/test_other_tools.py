import json

import pytest

from tests.formats import other_tools as saved
from tests.formats.other_tools import LAYOUT, LINE, ROWS, SOLUTION
from whydoku.formats import Options, read
from whydoku.formats.positions import read_position

GIVENS = "\n".join(" ".join(row) for row in ROWS)
POSITION = {"r1c3=3", *(f"r1c4!={digit}" for digit in "1236789")}


def only(source, **options):
    (entry,) = read(source, Options(**options))
    return entry.puzzle()


@pytest.mark.parametrize("form", saved.CLASSIC)
def test_a_classic_grid_is_the_same_in_every_form(form):
    puzzle = only(saved.CLASSIC[form])
    assert (puzzle.data["givens"], puzzle.setup.regions, puzzle.progress) == (GIVENS, None, ())


@pytest.mark.parametrize("form", saved.JIGSAWS)
def test_a_jigsaw_keeps_its_regions(form):
    data = only(saved.JIGSAWS[form]).data
    assert data["givens"] == GIVENS
    assert data["regions"][0] == "r1c1 r1c2 r2c1 r2c2 r2c3 r3c1 r3c2 r3c3 r3c4"


@pytest.mark.parametrize("form", saved.KILLERS)
def test_a_killer_keeps_its_cages(form):
    puzzle = only(saved.KILLERS[form])
    cages = [(cage["cells"], cage["total"]) for cage in puzzle.data["cages"]]
    assert (len(cages), puzzle.givens) == (27, {})
    assert (cages[0], cages[-1]) == (("r1c1 r1c2 r1c3", 6), ("r9c7 r9c8 r9c9", 21))


@pytest.mark.parametrize("form", saved.GAMES)
def test_a_saved_game_is_a_puzzle_and_a_position(form):
    puzzle = only(saved.GAMES[form])
    assert (puzzle.data["givens"], set(puzzle.progress)) == (GIVENS, POSITION)
    assert set(read_position(saved.GAMES[form], puzzle.setup)) >= POSITION


def test_the_state_of_an_sdk_file_is_progress():
    later = saved.table(ROWS, "").replace(".", "3", 1)
    assert only(f"[Puzzle]\n{saved.table(ROWS, '')}[State]\n{later}").progress == ("r1c3=3",)


@pytest.mark.parametrize("form", saved.NURIKABES)
def test_a_nurikabe_is_read_from_a_picture(form):
    data = only(saved.NURIKABES[form], rules=("nurikabe",)).data
    assert (data["rules"], data["islands"]) == (["nurikabe"], "2 . . .\n. . . .\n. 3 . ?\n. . . .\n. . . .")


def test_a_picture_is_a_nurikabe_unasked_only_if_it_is_no_sudoku():
    sparse = "2...3\n.....\n..1..\n.....\n4....\n"
    assert only(sparse).setup.rules == ("nurikabe",)
    assert only(sparse, rules=("sudoku",)).setup.rules == ("sudoku",)
    (entry,) = read("2..3\n....\n.1..\n...4\n")
    assert entry.data["rules"] == ["sudoku"]
    assert "--rules nurikabe" in entry.notes[0]


def test_a_row_of_dashes_is_a_row_only_where_one_is_missing():
    rows = [row.replace(".", "-") for row in ROWS]
    assert only("\n".join([*rows[:4], "-" * 9, *rows[5:]])).data["givens"].splitlines()[4] == " ".join(
        "." * 9
    )
    assert only("\n".join([*rows[:3], "-" * 9, *rows[3:6], "-" * 9, *rows[6:]])).data["givens"] == GIVENS


def test_a_grid_whose_first_column_counts_up_is_not_labelled():
    rows = [[str(number), *[""] * 8] for number in range(1, 10)]
    assert len(only(saved.table(rows)).givens) == len(only(saved.table(zip(*rows, strict=True))).givens) == 9


@pytest.mark.parametrize(
    ("log", "facts", "notes"),
    [
        ("I1_0B3_0J_0I2_0C4_0", ("r1c2=3",), {"r1c3": (4,)}),
        ("I1_0B3_0J_0I2_0B4_0G_0", ("r1c2=3",), {}),
        ("I1_0B3_0G_0I5_0H_0", ("r1c2=3",), {}),
        ("I01_0B3_0B3_0D2_0D4_0", ("r1c2!=1", "r1c2!=3"), {}),
        ("I1_0B3_0F0_0M_0B4_0J_0I2_0B2_0N_0G_0", (), {}),
    ],
)
def test_a_replay_is_played_to_its_end(log, facts, notes):
    puzzle = only(saved.replay(log))
    assert (puzzle.progress, puzzle.corner_marks) == (facts, notes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LINE} {LAYOUT[:-1]}7", "has 10 cells, not 9"),
        (saved.KILLERS["sudokuwiki"].replace(",06", ",00"), "the cage at r1c1 has 0 totals"),
        (saved.KILLERS["jsudoku"].replace(":k:", ":jk:"), "only Killers"),
        ("<" + saved.KILLERS["compact"][1:], "points off the grid"),
        (saved.CLASSIC["pandas"].replace(",0,1", ",,1", 1), "look like labels"),
        ("3x3#12345", "random seed"),
        (f"https://www.sudokuwiki.org/jigsaw.htm?bd={saved.ZEROS}&shape=3", "does not spell out its regions"),
        ("https://sudoku.coach/en/s/Ab12", "short"),
        (
            saved.coach({"givenDigits": saved.ZEROS, "givenConstraints": [{"type": "arrow"}]}),
            "'arrow' is not read",
        ),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=abc", "Penpa+"),
        ("<html>\n<?xml\n", "found no puzzle"),
    ],
)
def test_what_cannot_be_read_whole_is_refused_with_the_cause(text, cause):
    assert cause in str(next(read(text)).error)


def test_a_header_keeps_the_solution_from_standing_in_for_a_bad_puzzle():
    good, bad = read(f"name,solution,puzzle\nOne,{SOLUTION},{LINE}\nTwo,{SOLUTION},{LINE[1:]}\n")
    assert (good.data["title"], good.data["givens"]) == ("One", GIVENS)
    assert "80 cells" in str(bad.error)


def test_a_second_grid_that_is_no_solution_is_noted():
    (entry,) = read(f"{LINE},{SOLUTION[::-1]}")
    assert "not this puzzle's solution" in entry.notes[0]


def test_fpuzzles_progress_has_corner_marks_as_notes():
    first = [
        {"value": 1, "given": True},
        {"value": 2},
        {"centerPencilMarks": [3, 4]},
        {"cornerPencilMarks": [4]},
    ]
    puzzle = only(json.dumps({"size": 4, "grid": [first, *[[{}] * 4] * 3]}))
    assert (puzzle.progress, puzzle.corner_marks) == (("r1c2=2", "r1c3!=1", "r1c3!=2"), {"r1c4": (4,)})
