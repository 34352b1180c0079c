from tests.support import position, steps
from whydoku.deductions.engine.step import Reason, Step
from whydoku.explain.picture import picture_of
from whydoku.explain.walkthrough import WrittenStep
from whydoku.formats.building import build
from whydoku.grid import fog

POINTING = " ".join(f"r{row}c{column}!=1" for row in (2, 3) for column in (1, 2, 3))


def squares(picture):
    return {str(cell): square for cell, square in picture.squares.items()}


def test_a_step_shows_its_pattern_and_what_it_strikes_out():
    state = position(POINTING)
    shown = squares(picture_of(state, WrittenStep(steps("locked-candidates", state)[0])))
    assert (shown["r1c1"].look, shown["r1c1"].keyed, shown["r1c1"].changed) == (True, (1,), False)
    assert (shown["r1c7"].struck, shown["r1c7"].changed) == ((1,), True)
    assert 1 in shown["r1c7"].marks


def test_highlighting_cells_gives_nothing_else_away():
    state = position(POINTING)
    shown = squares(picture_of(state, highlight=state.view.grid.cells[:2], marks=False))
    assert [name for name, square in shown.items() if square.look] == ["r1c1", "r1c2"]
    assert not any(square.marks or square.changed or square.keyed for square in shown.values())


def test_only_narrowed_cells_get_pencil_marks():
    shown = squares(picture_of(position("r1c1=1 r1c2=2 r1c3=3 r9c9!=4")))
    assert shown["r1c9"].marks == (4, 5, 6, 7, 8, 9)
    assert shown["r9c9"].marks == (1, 2, 3, 5, 6, 7, 8, 9)
    assert shown["r9c1"].marks == ()


def test_fog_hides_givens_and_clues():
    data = {"rules": ["sudoku", "fog"], "lights": "r1c1", "givens": "1 . . .\n. . . .\n. . . .\n. . . 2"}
    puzzle = build(data | {"cages": [{"cells": "r4c3 r4c4", "total": 5}]})
    picture = picture_of(fog.start(puzzle), puzzle=puzzle)
    shown = squares(picture)
    assert (shown["r1c1"].digit, shown["r1c1"].given) == (1, True)
    assert (shown["r4c4"].digit, shown["r4c4"].given, shown["r4c4"].dark) == (None, False, True)
    assert picture.shapes == []


def test_a_large_grid_is_cut_down_to_the_cells_that_matter():
    state = position(rules=["nurikabe"], islands="\n".join(["1" + " ." * 29, *[" ".join("." * 30)] * 29]))
    assert picture_of(state).window == (range(30), range(30))
    assert picture_of(state, highlight=[state.view.grid.at(1, 20)]).window == (range(5), range(17, 24))


def test_a_cage_points_to_its_known_target():
    cages = [{"cells": "r1c1 r1c2", "total": 5}]
    state = position("target(r1c1)=r2c3", size=6, rules=["sudoku", "contract-killer"], cages=cages)
    assert picture_of(state).pointers == []
    assert [tuple(map(str, p)) for p in picture_of(state, targets=True).pointers] == [
        ("r1c1", "r2c3", "True")
    ]


def test_a_step_shows_the_notes_on_targets_that_it_reads():
    cages = [{"cells": "r1c1 r1c2", "total": 7}]

    def reading(know):
        state = position(know, size=6, rules=["sudoku", "contract-killer"], cages=cages)
        step = Step(state.view.read(["r6c6!=1"]), None)
        step.settled = Reason("", state.view.read(know.split()))
        return picture_of(state, WrittenStep(step))

    assert [str(pointer.target) for pointer in reading("target(r1c1)=r2c5|r5c2").pointers] == ["r2c5", "r5c2"]
    (note,) = reading("target(r1c1)!=r2c5").struck_targets
    assert note.endswith("is not r2c5.")
