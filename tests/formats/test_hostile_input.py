"""Limits, and seeded fuzzing. Set WHYDOKU_FUZZ to a larger number of rounds for a longer run."""

import contextlib
import json
import os
import random
import tracemalloc

import pytest

from tests.formats import other_tools, sudoku_maker
from whydoku.formats import Options, read, to_link, to_toml
from whydoku.formats.links import lzstring
from whydoku.formats.positions import read_position
from whydoku.grid.errors import PuzzleError

ROUNDS = int(os.environ.get("WHYDOKU_FUZZ", 250))
PUZZLE = {
    "size": 4,
    "rules": ["sudoku", "fog"],
    "lights": "r1c1",
    "cages": [{"cells": "r1c1 r1c2", "total": 3}],
    "arrows": ["r2c1 r2c2 r3c3"],
    "renbans": ["r4c1 r4c2"],
    "x": ["r3c1 r3c2"],
    "givens": "1...\n....\n....\n...2",
    "solution": "1234\n3412\n2143\n4321",
}
CANVAS = {
    "cellSize": 50,
    "cells": [[{"value": 1}, {}, {}, {}], *[[{}] * 4] * 3],
    "regions": [[[r + i, c + j] for i in (0, 1) for j in (0, 1)] for r in (0, 2) for c in (0, 2)],
    "cages": [{"cells": [[0, 0], [0, 1]], "value": 3}, {"value": "title: T"}],
    "lines": [{"wayPoints": [[3.5, 0.5], [3.5, 2.5]], "color": "#6f6", "thickness": 9}],
    "arrows": [{"wayPoints": [[1.5, 0.9], [1.5, 2.5]]}, {"wayPoints": [[-0.3, 0.7], [-0.1, 0.9]]}],
    "overlays": [
        {"center": [1.5, 0.5], "width": 0.8, "height": 0.8, "rounded": True, "borderColor": "#aaa"},
        {"center": [-0.5, 0.5], "text": "7", "angle": 0},
    ],
    "foglight": [[0, 0]],
    "metadata": {
        "rules": "Cages, arrows, thermos, little killers, clones. Green renbans.",
        "solution": "1234" * 4,
    },
}
SHORT = "{ce:[[{v:1},,,],[,,,],[,,,],[,,,]],ca:[{v:'rules: Dots.'}],o:[{ct:[0.5,1],w:0.3,h:0.3,r:t,c2:#0}]}"
TEXTS = [
    "1.3..2.....4.1..",
    "Title\n1.|3.\n.2|..\n--+--\n..|.4\n.1|..\n",
    "1,,3,\n,2,,\n,,,4\n,1,,\n",
    to_toml(PUZZLE),
    json.dumps(PUZZLE) + "\n" + json.dumps(PUZZLE),
    json.dumps([PUZZLE, "1.3..2.....4.1.."]),
    to_link(PUZZLE, "sudokupad"),
    "https://puzz.link/p?nurikabe/5/5/1h-10j.i3",
]
SPLINTERS = [*"{}[],:;'\"\\=#|-+/%.\t\n 019zé²٣\0\ud800", "r0c0", "999999999999", "1e999", "[[", "N4"]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    2.5,
    10**30,
    1e308,
    float("nan"),
    "",
    "x",
    "R0C0",
    "R99C1",
    [],
    [[]],
    {},
    {"a": 1},
]


def unpacked(link):
    return json.loads(lzstring.decompress(link.partition("=")[2]))


def garbled(text, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = (
            text[:at]
            + rng.choice([*SPLINTERS, "", text[at : at + 20]])
            + text[at + rng.choice([0, 1, 1, 9]) :]
        )
    return text


def misshapen(value, rng):
    if not isinstance(value, dict | list) or not value or rng.random() < 0.15:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.1:
        del copy[key]
    else:
        copy[key] = misshapen(copy[key], rng)
    return copy


def survive(source, rng):
    """Reading never raises; building and writing raise nothing but PuzzleError."""
    entries = list(read(source, Options(ignore_unknown=rng.random() < 0.5)))
    assert entries
    for entry in entries:
        with contextlib.suppress(PuzzleError):
            to_toml(entry.puzzle().data).encode()
            to_link(entry.data, "f-puzzles")


def test_garbled_text_never_crashes(tmp_path):
    rng = random.Random(1)
    for _ in range(ROUNDS):
        survive(garbled(rng.choice(TEXTS), rng), rng)
        survive("scl" + lzstring.compress(SHORT[:4] + garbled(SHORT[4:], rng)), rng)
    for _ in range(ROUNDS // 10):
        (tmp_path / "noise").write_bytes(rng.choice([b"", b"\xff\xfe"]) + rng.randbytes(rng.randrange(200)))
        survive(tmp_path / "noise", rng)


def test_other_tools_garbled_files_never_crash():
    rng = random.Random(4)
    game = {"givenDigits": "1" + "0" * 15, "userCellCandidates": "0-6", "regions": [0, 0, 1, 1] * 4}
    for _ in range(ROUNDS):
        survive(garbled(rng.choice(other_tools.TEXTS), rng), rng)
    for _ in range(ROUNDS // 5):
        survive(other_tools.replay(garbled("I01_0B3_0M_0D2_0F1_0N_0G_0J_0H_0C4_0", rng)), rng)
        survive(json.dumps(misshapen(json.loads(other_tools.replay("I1_0B3_0")), rng)), rng)
        survive(other_tools.coach(misshapen(game, rng)), rng)


def test_misshapen_site_data_never_crashes():
    rng = random.Random(2)
    tables = [CANVAS, CANVAS, PUZZLE, unpacked(to_link(PUZZLE, "f-puzzles"))]
    for _ in range(2 * ROUNDS):
        survive(json.dumps(misshapen(rng.choice(tables), rng)), rng)


def test_misshapen_sudoku_maker_data_never_crashes():
    rng = random.Random(5)
    for _ in range(2 * ROUNDS):
        some = sudoku_maker.table(*rng.sample(sudoku_maker.CONSTRAINTS, 2), comment="Renbans are purple.")
        some["puzzle"]["constraints"][-1] = misshapen(some["puzzle"]["constraints"][-1], rng)
        survive(sudoku_maker.link(misshapen(some, rng) if rng.random() < 0.3 else some), rng)


def test_a_garbled_position_never_crashes():
    rng, setup = random.Random(3), next(read(TEXTS[0])).puzzle().setup
    saved = [
        *TEXTS[:3],
        "12 34 1 2\n" * 4 + "#???\n" * 4 + "dead: r1c1",
        '{"digits": "1...", "know": ["r1c1=1"]}',
    ]
    for _ in range(ROUNDS):
        with contextlib.suppress(PuzzleError):
            read_position(garbled(rng.choice(saved), rng), setup)


def bomb():
    """Each code names the phrase being made, so the output grows with the square of the link."""
    bits = f"{0:02b}" + f"{ord('{'):08b}"[::-1] + f"{0:03b}" + f"{ord('a'):08b}"[::-1]
    bits += "".join(f"{code:0{code.bit_length()}b}"[::-1] for code in range(6, 60_000))
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    return "https://sudokupad.app/scl" + "".join(
        alphabet[int(bits[i : i + 6], 2)] for i in range(0, len(bits), 6)
    )


PAST_A_LIMIT = {
    "one long line": lambda: "1" * 5_000_000,
    "a long document": lambda: "size = 9\n" + "# padding padding padding padding padding\n" * 100_000,
    "deep json": lambda: '{"meta": ' + "[" * 100_000,
    "deep json that closes": lambda: '{"meta": ' + "[" * 40 + "]" * 40 + "}",
    "deep toml": lambda: "meta = " + "[" * 100_000,
    "a long dotted key": lambda: "size = 9\n" + "a." * 100_000 + "a = 1",
    "deep short keys": lambda: "scl" + lzstring.compress("{ce:" + "[" * 5000),
    "a huge nurikabe": lambda: "https://puzz.link/p?nurikabe/99999/99999/1",
    "too many drawings": lambda: json.dumps(CANVAS | {"lines": CANVAS["lines"] * 2000}),
    "a long rules text": lambda: json.dumps(CANVAS | {"metadata": {"rules": "a. " * 9000}}),
    "a link that unpacks to gigabytes": bomb,
    "a code that inflates": lambda: other_tools.coach({"givenDigits": "0" * 5_000_000}),
    "too many constraints": lambda: sudoku_maker.link(sudoku_maker.table(*[{"type": 12}] * 9000)),
    "a huge lamp": lambda: json.dumps(CANVAS | {"cages": [{"value": "foglight: r1c1-r999c999"}]}),
    "a long replay": lambda: other_tools.replay("P_0" * 40_000),
    "deep xml": lambda: "<opensudoku>" + "<a>\n" * 100_000,
    "a huge pzprv3": lambda: "pzprv3\nnurikabe\n9999\n9999\n",
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_in_bounded_memory(case, tmp_path):
    (path := tmp_path / "input").write_text(PAST_A_LIMIT[case]())
    tracemalloc.start()
    (entry,) = read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "the limit is" in str(entry.error)
    assert peak < 20_000_000
