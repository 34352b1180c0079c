import re
from urllib.parse import quote

import pytest

import whydoku
from whydoku.formats import read

LINK = "https://sigh.github.io/Interactive-Sudoku-Solver/?q="
NABNER = "8H_xf8H_xf8H_B"


def keys(text):
    (entry,) = read(text)
    entry.puzzle()
    return {
        key: entry for key, entry in entry.data.items() if key != "format" and entry not in (9, ["sudoku"])
    }


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (".Cage~0~R1C1~R1C2.Cage~7~R1C2~R1C3", {"cages": ["r1c1 r1c2", {"cells": "r1c2 r1c3", "total": 7}]}),
        (
            ".Whisper~R1C1~R1C2.Whisper~4~r2c1~r2c2",
            {"whispers": ["r1c1 r1c2", {"cells": "r2c1 r2c2", "gap": 4}]},
        ),
        (".Shape~6x6.Whisper~R1C1~R1C2", {"size": 6, "whispers": [{"cells": "r1c1 r1c2", "gap": 5}]}),
        (".X~R1C1~R2C2~R1C2", {"x": ["r1c1 r1c2", "r1c2 r2c2"]}),
        (".GreaterThan~R2C2~R1C2~R2C3", {"inequalities": ["r2c2 r1c2", "r2c2 r2c3"]}),
        (".Sandwich~8~C1", {"sandwiches": [{"at": "top c1", "total": 8}]}),
        (".Sandwich~R2~0~", {"sandwiches": [{"at": "left r2", "total": 0}]}),
        (".Shape~4x4.XSum~6~R4C2~R3C2~R2C2~R1C2", {"size": 4, "x_sums": [{"at": "bottom c2", "total": 6}]}),
        (".LittleKiller~9~R2C1~R1C2", {"little_killers": [{"cells": "r2c1 r1c2", "total": 9}]}),
        (".XSum~R3~~12", {"x_sums": [{"at": "right r3", "total": 12}]}),
        (".LittleKiller~9~R1C2", {"little_killers": [{"cells": "r1c2 r2c1", "total": 9}]}),
        (".LittleKiller~9~R2C9", {"little_killers": [{"cells": "r2c9 r1c8", "total": 9}]}),
        (".LittleKiller~9~R9C8", {"little_killers": [{"cells": "r9c8 r8c9", "total": 9}]}),
        (".LittleKiller~9~R8C1", {"little_killers": [{"cells": "r8c1 r9c2", "total": 9}]}),
        (".Sum~3_=_2_-1~R1C1~R5C5", {"sums": [{"cells": "r1c1 r5c5", "total": 3, "weights": [2, -1]}]}),
        (
            ".Arrow~R1C1~R1C2~R1C3~R1C2",
            {"sums": [{"cells": "r1c1 r1c2 r1c3", "total": 0, "weights": [-1, 2, 1]}]},
        ),
        (".PillArrow~2~R1C2~R1C1~R2C1~R3C1", {"arrows": [{"pill": "r1c1 r1c2", "line": "r2c1 r3c1"}]}),
        (".SameValues~2~R1C1~R1C2~R5C5~R5C6", {"same_digits": [{"groups": ["r1c1 r1c2", "r5c5 r5c6"]}]}),
        (".EqualSum~R1C1~-~R5C5~R5C6", {"equal_sums": [{"groups": ["r1c1", "r5c5 r5c6"]}]}),
        (
            ".ContainExact~1_1~R1C1~R5C5",
            {"must_contain": [{"cells": "r1c1 r5c5", "digits": [1, 1], "exactly": True}]},
        ),
        (".Indexing~R~R1C1.Indexing~C~R2C2", {"row_indexers": ["r1c1"], "column_indexers": ["r2c2"]}),
        (
            ".~R1C1_1_3_5_7_9~R1C2_2_3_4.~R1C2_3_4",
            {"odd": "r1c1", "pencil_marks": [{"cells": "r1c2", "digits": [3, 4]}]},
        ),
        (
            ".StrictKropki.Diagonal~1",
            {"rules": ["sudoku", "non-consecutive", "ratio-negative", "diagonal-up"]},
        ),
        (".Shape~6x6~0-5.NoBoxes", {"size": 6, "digits": "0-5", "regions": []}),
        (".Shape~16x16.V~RgCf~RgCg", {"size": 16, "v": ["r16c15 r16c16"]}),
        (".And.V~R1C1~R1C2.End", {"v": ["r1c1 r1c2"]}),
        (f".PairX~{NABNER}~_Nabner~R1C1~R1C2~~R2C1~R2C2", {"nabners": ["r1c1 r1c2", "r2c1 r2c2"]}),
        (f".BinaryX~{NABNER.replace('_', '-')}~~R1C1~R1C2", {"nabners": ["r1c1 r1c2"]}),
        (
            ".Pair~C~_a%20b~R1C1~R1C2",
            {"allowed_pairs": [{"cells": "r1c1 r1c2", "pairs": "1-2", "name": "a b"}]},
        ),
    ],
)
def test_a_constraint_is_read_from_a_string_and_from_a_link(text, wanted):
    assert keys(text) == keys(LINK + quote(text, safe="~")) == wanted


def test_a_string_may_run_over_lines_with_comments():
    assert keys("# mine\n.AntiKing\n\n.V ~R1C1\n  ~R1C2\n# end\n") == keys(".AntiKing.V~R1C1~R1C2")


def test_a_jigsaw_replaces_the_boxes_only_when_they_are_off():
    jigsaw = ".Shape~4x4.Jigsaw~0001021122312333"
    assert keys(f"{jigsaw}.NoBoxes")["regions"] == keys(jigsaw)["extra_regions"]
    assert "regions" not in keys(jigsaw)
    assert len(keys(".Shape~6x6~9.RegionSize~9")["regions"]) == 4


def test_a_dot_does_not_exempt_its_edge_from_anti_consecutive():
    pair = ".BlackDot~R1C1~R1C2.~R1C1_1~R1C2_2"
    assert whydoku.check(pair).status == "several"
    assert whydoku.check(f".AntiConsecutive{pair}").status == "none"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".Or.V~R1C1~R1C2.X~R1C1~R1C2.End", "'Or' is not known"),
        (".NFA~abc~_x~R1C1", "'NFA' is not known"),
        (".Var~A.Sum~3~VA~R1C1", "'Var' is not known"),
        (".GlobalMod~4", "'GlobalMod~4' is not known"),
        (".RegionSumLine~R1C1~R1C2~R2C2~R1C1", "visits a cell twice"),
        (".Shape~6x6~9.Sandwich~3~R1", "more digits than rows"),
        (".Shape~6x8", "a Sudoku is a square"),
        (".Shape~4x4.Thermo~R1C1~R1C5", "'R1C5' is not a cell of the 4x4 grid"),
        (".Cage~ten~R1C1", "'ten' is not a number"),
        (".~R1C1_1.~R1C1_2", "leave r1c1 no digit"),
        (".Jigsaw~0011", "the layout has 4 cells"),
    ],
)
def test_what_is_not_understood_is_refused_by_name(text, cause):
    with pytest.raises(whydoku.PuzzleError, match=re.escape(cause)):
        whydoku.load(text)


def test_the_branches_of_an_ignored_choice_are_left_out():
    assert whydoku.load(".Or.V~R1C1~R1C2.X~R1C1~R1C2.End", ignore_unknown=True).setup.clues == ()
