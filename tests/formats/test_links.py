import json
import random
from urllib.parse import quote

import pytest

from whydoku.formats import Options, examples, read, to_link
from whydoku.formats.links import lzstring, shortkeys
from whydoku.grid.errors import PuzzleError

EVERY_CLUE = {
    "format": 1,
    "title": "Everything 🧩",
    "size": 6,
    "rules": ["sudoku", "diagonal-up", "anti-king", "non-consecutive", "xv-negative", "fog"],
    "lights": "r1c1 r6c6",
    "cages": [{"cells": "r1c1 r1c2", "total": 3}, {"cells": "r2c1 r2c2"}],
    "arrows": ["r3c1 r3c2 r3c3", {"pill": "r4c1 r4c2", "line": "r4c3 r4c4 r5c5"}],
    "thermos": ["r5c1 r5c2"],
    "whispers": ["r6c1 r6c2", {"cells": "r6c3 r6c4", "gap": 2}],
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
        ({"lockout": [{"lines": [["R1C1", "R1C2"]]}]}, "'lockout'"),
        ({"negative": ["kropki"]}, "'kropki'"),
        ({"triggereffect": [{"trigger": {}}]}, "'triggereffect'"),
        ({"killercage": [{"cells": ["R1C1"], "value": "<5"}]}, "cage marked '<5'"),
        ({"cage": [{"cells": ["R1C1", "R1C2"], "value": "5"}]}, "cage marked '5'"),
        ({"line": [{"lines": [["R1C1", "R1C2"]], "outlineC": "#0f0"}]}, "green line from r1c1 to r1c2"),
        ({"ruleset": "Four cells are doublers."}, "'doubler'"),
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
    table = json.loads(lzstring.decompress(to_link(EVERY_CLUE, "f-puzzles").partition("=")[2]))
    del table["whydoku"], table["ruleset"]
    data = next(read(json.dumps(table))).data
    assert data | {"rules": sorted(data["rules"])} == EVERY_CLUE | {"rules": sorted(EVERY_CLUE["rules"])}


def test_a_clue_that_the_sites_lack_is_not_dropped():
    with pytest.raises(PuzzleError, match="'zippers'"):
        to_link({"size": 4, "zippers": ["r1c1 r1c2"]}, "sudokupad")
