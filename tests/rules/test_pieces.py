"""What a player sees of a clue that runs into the dark."""

import pytest

from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.shapes import Line, Outline
from whydoku.rules.common.cage_pieces import CagePiece, HemmedCage
from whydoku.rules.contract_killer import Kills

ALL = [f"r{row}c{column}" for row in range(1, 7) for column in range(1, 7)]


def view(lights, rules=(), **clues):
    return fog.start(build({"size": 6, "rules": ["sudoku", "fog", *rules], "lights": lights} | clues)).view


def seen(lights, **clues):
    return view(lights, **clues).setup.clues


def cage(cells, total=None):
    return [{"cells": cells, "total": total}]


def test_a_cage_is_known_to_its_first_dark_cells_and_named_by_its_lit_ones():
    (piece,) = seen("r1c1 r1c2", cages=cage("r1c1 r1c2 r1c3 r1c4", 12))
    assert piece.name == "cage r1c1 r1c2"
    assert list(piece.draw()) == [Outline(piece.cells[:2], "12", piece.cells[2:])]
    assert str(piece.cells) == "(r1c1, r1c2, r1c3)"


def test_a_total_shows_only_when_its_cell_is_lit():
    assert [piece.total for piece in seen("r1c1 r1c4", cages=cage("r1c1 r1c2 r1c3 r1c4", 12))] == [12, None]


def test_cages_that_differ_in_the_dark_look_the_same():
    assert seen("r2c2", cages=cage("r2c2 r2c3", 9)) == seen("r2c2", cages=cage("r2c2 r2c3 r2c4 r3c4", 9))
    assert seen("r2c2", cages=cage("r1c2 r2c2", 9)) == seen("r2c2", cages=cage("r1c1 r1c2 r2c2"))


def test_two_lit_pieces_are_not_seen_to_be_one_cage():
    one = seen("r1c1 r1c4", cages=cage("r1c1 r1c2 r1c3 r1c4", 12))
    assert one == seen("r1c1 r1c4", cages=cage("r1c1 r1c2", 12) + cage("r1c3 r1c4", 3))


@pytest.mark.parametrize(("lights", "kind"), [("r1c1 r1c3 r2c2", HemmedCage), ("r1c1 r1c3", CagePiece)])
def test_a_cage_with_no_room_to_go_on_is_known_whole(lights, kind):
    assert [type(clue) for clue in seen(lights, cages=cage("r1c1 r1c2", 5))] == [kind]


@pytest.mark.parametrize("key", ["arrows", "thermos", "between_lines", "palindromes", "renbans"])
def test_the_middle_of_a_line_shows_neither_its_direction_nor_its_length(key):
    (piece,) = seen("r2c2", **{key: ["r1c1 r2c2 r3c3"]})
    assert (piece,) == seen("r2c2", **{key: ["r4c4 r3c3 r2c2 r1c1 r1c2"]})
    assert piece.name.split()[1:] == ["r2c2"]
    assert not any(shape.start or shape.end for shape in piece.draw())


def test_a_lit_end_shows_which_way_an_arrow_runs():
    circle, tip = seen("r1c1 r1c4", arrows=["r1c1 r1c2 r1c3 r1c4"])
    ends = [
        (shape.start, shape.end) for piece in (circle, tip) for shape in piece.draw() if type(shape) is Line
    ]
    assert ends == [("circle", ""), ("", "tip")]
    assert (circle.noun, tip.noun) == ("the partly lit arrow from r1c1", "the partly lit arrow to r1c4")


def test_a_clue_wholly_in_the_dark_shows_nothing():
    assert not seen("r1c1", cages=cage("r1c2 r2c2", 5), arrows=["r2c1 r1c2"], renbans=["r2c2 r3c3"])


@pytest.mark.parametrize(
    ("dark", "complete"),
    [("r6c6", True), ("r6c6 r5c5", True), ("r6c6 r6c5", False), ("r1c2", True), ("r1c2 r1c3", False)],
)
def test_contracts_are_all_known_once_the_dark_can_hide_no_more(dark, complete):
    lights = " ".join(cell for cell in ALL if cell not in dark.split())
    (kills,) = view(lights, ["contract-killer"], cages=cage("r1c1 r1c2", 5)).forms_of(Kills)
    assert kills.complete == complete
