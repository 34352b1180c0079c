import json
import random
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.processes import python
from whydoku.formats import Options, examples, read, to_link
from whydoku.formats.links import lzstring, shortkeys
from whydoku.grid.clue import PLUGGED_KINDS, Clue
from whydoku.grid.errors import PuzzleError
from whydoku.grid.shapes import Line, Outside
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.rules.common.lines import LineClue

EVERY_CLUE = {
    "format": 1,
    "title": "Everything 🧩",
    "size": 6,
    "rules": ["sudoku", "diagonal-up", "anti-king", "non-consecutive", "xv-negative", "fog"],
    "lights": "r1c1 r6c6",
    "cages": [{"cells": "r1c1 r1c2", "total": 3}, {"cells": "r2c1 r2c2"}],
    "arrows": ["r3c1 r3c2 r3c3", {"pill": "r4c1 r4c2", "line": "r4c3 r4c4 r5c5"}],
    "thermos": ["r5c1 r5c2"],
    "renbans": ["r1c4 r1c5"],
    "palindromes": ["r2c3 r2c4 r3c5"],
    "between_lines": ["r1c6 r2c6 r3c6"],
    "white_dots": ["r1c1 r2c1", {"cells": "r1c2 r2c2", "difference": 3}],
    "black_dots": [{"cells": "r1c3 r2c3", "ratio": 3}],
    "x": ["r4c5 r4c6"],
    "v": ["r5c5 r5c6"],
    "little_killers": [{"cells": "r1c2 r2c1", "total": 5}, {"cells": "r6c6", "total": 2}],
    "sandwiches": [{"at": "right r2", "total": 0}],
    "odd": "r3c3 r3c4",
    "even": "r4c4",
    "minimums": "r5c3",
    "maximums": "r5c4",
    "quadruples": [{"cells": "r1c1 r1c2 r2c1 r2c2", "digits": [1, 2]}],
    "clones": [{"cells": "r1c1", "copy": "r4c4"}],
    "extra_regions": ["r2c2 r2c3 r2c4 r3c2 r3c3 r3c4"],
    "regions": [
        " ".join(f"r{r + i}c{c + j}" for i in range(3) for j in range(2)) for r in (1, 4) for c in (1, 3, 5)
    ],
}


def body(**keys):
    return lzstring.compress(
        json.dumps({"size": 4, "grid": [[{} for _ in range(4)] for _ in range(4)], **keys})
    )


def fpuzzle(options=Options(), **keys):  # noqa: B008
    return next(read("https://f-puzzles.com/?load=" + body(**keys), options))


def exported(data):
    return json.loads(lzstring.decompress(to_link(data, "f-puzzles").partition("=")[2]))


def titles():
    return ("".join(random.Random(seed).choices("ab\uffff", k=100)) for seed in range(999))


def test_the_codec_matches_lz_string():
    assert lzstring.compress("Hello, world") == "BIUwNmD2A0AEDukBOYAmQ==="
    rng = random.Random(1)
    for length in range(0, 400, 13):
        text = "".join(rng.choices("aab{é€🧩", k=length))
        assert lzstring.decompress(lzstring.compress(text)) == text


@pytest.mark.parametrize(
    "form",
    [
        "www.f-puzzles.com/?load={}",
        "https://sudokupad.app/fpuzzles{}",
        "https://sudokupad.app/fpuz{}?setting-nogrid=1",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{}",
        "fpuz{}",
    ],
)
@pytest.mark.parametrize(
    "mangle", [str, lambda b: quote(b, safe=""), lambda b: b.replace("+", " ").rstrip("=")]
)
def test_a_link_is_read_however_it_travelled(form, mangle):
    title = next(title for title in titles() if "+" in body(title=title))
    assert next(read(form.format(mangle(body(title=title))))).data["title"] == title


def test_a_squeezed_double_slash_is_restored():
    title = next(title for title in titles() if body(title=title).count("//") == 1)
    assert (
        next(read("https://sudokupad.app/fpuz" + body(title=title).replace("//", "/"))).data["title"] == title
    )


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("https://sudokupad.app/ab12cd", "api/puzzle/ab12cd"),
        ("https://f-puzzles.com/?id=yg7abcde", "Open With Link"),
        ("https://tinyurl.com/abc", "network"),
        ("https://example.org/puzzle", "not a full"),
        ("https://f-puzzles.com/?load=" + body()[:40], "cut off"),
        ("https://puzz.link/p?slither/5/5/g", "only Nurikabe"),
        ("https://puzz.link/p?nurikabe/2/2/11111", "more cells"),
    ],
)
def test_a_link_without_a_puzzle_says_what_to_do(link, cause):
    assert cause in str(next(read(link)).error)


def test_only_given_digits_are_givens_and_regions_overlay_the_boxes():
    grid = [[{} for _ in range(4)] for _ in range(4)]
    grid[0][:2] = [{"value": 4, "given": True}, {"value": 2}]
    grid[1][1], grid[2][0] = {"region": 2}, {"region": 0}
    data = fpuzzle(Options(digits="0-3"), grid=grid).data
    assert data["givens"].startswith("0 . . .")
    assert data["regions"][0] == "r1c1 r1c2 r2c1 r3c1"


def test_a_lamp_lights_its_block_and_a_foglight_its_cell():
    data = fpuzzle(fogofwar=["R1C1"], foglight=["R4C4"]).data
    assert (data["rules"], data["lights"]) == (["sudoku", "fog"], "r1c1 r1c2 r2c1 r2c2 r4c4")


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ({"indexline": [{"lines": [["R1C1", "R1C2"]]}]}, "'indexline'"),
        ({"negative": ["kropki"]}, "'kropki'"),
        ({"triggereffect": [{"trigger": {}, "effect": {"type": "text"}}]}, "effect 'text'"),
        ({"killercage": [{"cells": ["R1C1"], "value": "<5"}]}, "cage marked '<5'"),
        ({"cage": [{"cells": ["R1C1", "R1C2"], "value": "5"}]}, "cage marked '5'"),
        ({"line": [{"lines": [["R1C1", "R1C2"]], "outlineC": "#0f0"}]}, "green line from r1c1 to r1c2"),
        ({"ruleset": "Four cells are halvers."}, "'halver'"),
        (
            {"ruleset": "Each cage is a contract: its digits give a row and column."},
            "--rules contract-killer",
        ),
        ({"text": [{"cells": ["R1C0"], "value": "W"}]}, "--rules digit-islands,xv-products"),
    ],
)
def test_what_is_not_understood_is_refused_by_name_unless_ignored(keys, name):
    assert name in str(fpuzzle(**keys).error)
    ignored = fpuzzle(Options(ignore_unknown=True), **keys)
    assert ignored.error is None
    assert any(name in note for note in ignored.notes)


def test_short_keys_unpack():
    packed = "{ce:[[{v:2},,]],o:[{ct:[0.5,1],r:t,c2:#F,c1:123456,c:ab12cd,te:'it\\'s\\n'}],re:[]}"
    overlay = {"center": [0.5, 1], "rounded": True, "backgroundColor": "#fff", "borderColor": "#123456"}
    assert shortkeys.parse(packed) == {
        "cells": [[{"value": 2}, {}, {}]],
        "overlays": [overlay | {"color": "#ab12cd", "text": "it's\n"}],
        "regions": [],
    }


def test_puzz_link_has_the_width_first_and_wide_numbers():
    link = "https://puzz.link/p?nurikabe/3/2/-10g.h+100"
    data = next(read(link.replace("nurikabe/", "nurikabe/v:/"))).data
    assert (data["size"], data["islands"]) == ([2, 3], "16 . ?\n. . 256")
    assert to_link(data, "puzz.link") == link


@pytest.mark.parametrize("site", ["f-puzzles", "sudokupad"])
def test_every_clue_and_example_survives_a_link(site):
    turned = {"format": 1, "size": 4, "digits": "0-3", "rules": ["sudoku", "digit-islands", "xv-products"]}
    turned |= {
        "v": ["r1c1 < r1c2", "r2c1 > r2c2"],
        "land_counts": ["top c1"],
        "given_shading": "#???\n" * 3 + "???.",
    }
    for data in (EVERY_CLUE, turned, *(next(read(name)).data for name in examples())):
        entry = next(read(to_link(data, site)))
        assert (entry.error, entry.guessed) == (None, False)
        assert entry.data == entry.data | data


def test_the_sites_own_keys_carry_the_clues():
    table = exported(EVERY_CLUE)
    del table["whydoku"], table["ruleset"]
    data = next(read(json.dumps(table))).data
    assert data | {"rules": sorted(data["rules"])} == EVERY_CLUE | {"rules": sorted(EVERY_CLUE["rules"])}


def test_a_link_that_a_site_saved_without_the_annex_is_the_same_puzzle():
    table = exported(EVERY_CLUE)
    del table["whydoku"]
    data = next(read(json.dumps(table))).data
    assert data | {"rules": sorted(data["rules"])} == EVERY_CLUE | {
        "rules": sorted(EVERY_CLUE["rules"]),
        "rules_text": table["ruleset"],
    }


def test_a_rules_text_edited_since_we_wrote_it_is_read():
    table = exported({"size": 4, "thermos": ["r1c1 r1c2"]})
    table["ruleset"] += "\nAnti-knight."
    entry = next(read(json.dumps(table)))
    assert (entry.guessed, entry.data["rules"]) == (True, ["sudoku", "anti-knight"])


def test_links_that_release_1_wrote_open_as_they_did():
    rows = Path(__file__).with_name("release_1_links.jsonl").read_text().splitlines()
    assert len(rows) == 15
    for row in map(json.loads, rows):
        entry = next(read(row["link"]))
        assert (entry.data, entry.guessed, entry.notes) == (row["data"], False, ())


def test_a_puzzles_own_text_is_kept_though_it_is_a_sentence_of_release_1():
    table = {"ruleset": "Normal Sudoku rules apply.", "whydoku": {"rules": ["sudoku"]}}
    assert "rules_text" not in fpuzzle(**table).data
    assert fpuzzle(**table, odd=[{"cell": "R1C1"}]).data["rules_text"] == table["ruleset"]


def test_a_clue_of_no_known_kind_is_not_dropped():
    with pytest.raises(PuzzleError, match="'squiggles'"):
        to_link({"size": 4, "squiggles": ["r1c1 r1c2"]}, "sudokupad")


@pytest.mark.parametrize("name", ["zipper", "doublers"])
def test_a_plug_in_without_a_spelling_survives_our_own_link(name):
    program = """
import sys
from whydoku.formats import read, to_link
from whydoku.plugin import load_plugin
load_plugin(sys.argv[1] + ".py")
data = next(read(sys.argv[1] + ".toml")).data
for more in ({}, {"rules_text": "Zippers and doublers, on blue lines."}):
    entry = next(read(to_link(data | more, "sudokupad")))
    print(entry.data == {"rules": ["sudoku"]} | data | more, entry.notes)
"""
    stored = Path(__file__).parents[1] / "data" / "format-1" / "plugins" / name
    assert python("-c", program, stored).splitlines() == ["True ()"] * 2


@pytest.fixture
def new_kinds(monkeypatch):
    monkeypatch.setattr(PLUGGED_KINDS, "table", {})

    @dataclass(frozen=True)
    class PrimeLine(LineClue):
        kind, key, rule = "prime-line", "prime_lines", "Every digit on it is prime."
        spelling = Spelling("line", "primeline", Wording("prime", "prime"), colours=("blue",))

        def draw(self):
            yield Line(self.cells, "#6666ff")

    @dataclass(frozen=True)
    class Frame(Clue):
        total: int

        kind, key = "frame", "frames"
        spelling = Spelling("beside", "frame", Wording("frame", "frame sum"), number=Number("total"))

        @classmethod
        def read(cls, entry, reader):
            return cls(reader.outside(entry["at"])[1], entry["total"])

        def draw(self):
            yield Outside(self.cells[0], (0, -1), str(self.total))

    return {"prime_lines": ["r1c1 r1c2"], "frames": [{"at": "left r2", "total": 5}]}


def test_a_spelling_is_all_that_a_new_kind_needs(new_kinds):
    table = exported({"size": 4, **new_kinds})
    assert table["primeline"] == [{"lines": [["R1C1", "R1C2"]]}]
    assert table["frame"] == [{"cell": "R2C0", "value": "5"}]
    assert "Blue lines: Every digit on it is prime." in table["ruleset"]
    keyed = fpuzzle(primeline=table["primeline"], frame=table["frame"])
    untagged = {key: [item | {"whydoku": None} for item in table[key]] for key in ("line", "text")}
    drawn = fpuzzle(**untagged, ruleset="Prime lines. Frame sums.")
    resaved = next(read(json.dumps(table | {"whydoku": None})))
    for entry in (keyed, drawn, resaved):
        assert entry.error is None
        assert entry.data == entry.data | new_kinds


def test_a_drawing_that_two_kinds_could_own_is_refused(new_kinds):
    entry = fpuzzle(text=[{"cells": ["R2C0"], "value": "5"}], ruleset="Frame sums. Sandwich sums.")
    assert "text '5' at r2c0 is not explained" in str(entry.error)
