"""Own rules with links, `--with`, the generator and lessons."""

import json
import tomllib

import pytest

import whydoku
from whydoku.explain import lessons
from whydoku.formats import Options
from whydoku.formats.links import lzstring

PEAK = {"name": "peak", "draw": "red line", "holds": "cells[1] == cells[0] + cells[2]"}
PRODUCT = {"name": "product", "draw": "cage", "labelled": "x#", "holds": "prod(cells) == n"}


def unpacked(link):
    return json.loads(lzstring.decompress(link.partition("load=")[2]))


@pytest.fixture(scope="module")
def drawn():
    """The example as its setter might publish it: drawings and sentences, and nothing of ours."""
    table = unpacked(whydoku.convert("peaks", "f-puzzles"))
    del table["whydoku"]
    for item in (item for part in table.values() if isinstance(part, list) for item in part):
        if isinstance(item, dict) and item.pop("whydoku", None) and "value" in item:
            item["value"] = f"x{item['value']}"
    return "https://www.f-puzzles.com/?load=" + lzstring.compress(json.dumps(table))


@pytest.mark.parametrize("site", ["f-puzzles", "sudokupad", "toml", "json"])
def test_own_rules_come_back_from_every_form(site):
    assert whydoku.load(whydoku.convert("peaks", site)).setup == whydoku.load("peaks").setup


def test_convert_writes_all_but_the_meaning(drawn):
    text = whydoku.convert(whydoku.load(drawn, ignore_unknown=True))
    (line,) = (each for each in tomllib.loads(text)["own_rules"] if each["draw"] == "red line")
    assert line["says"] == "The middle digit of a red line is the sum of its ends." and "holds" not in line
    assert line["at"] == whydoku.load("peaks").data["own_rules"][0]["at"]
    with pytest.raises(whydoku.PuzzleError, match="no meaning yet"):
        whydoku.load(text)
    assert whydoku.solve(whydoku.load(text, with_rules={"own_rules": [PEAK, PRODUCT]})).status == "solved"


def test_added_rules_take_the_drawings_that_look_like_them(drawn):
    puzzle = whydoku.load(drawn, with_rules={"own_rules": [PEAK, PRODUCT]})
    assert whydoku.solve(puzzle).to_dict()["digits"] == whydoku.load("peaks").data["solution"].strip()
    with pytest.raises(whydoku.PuzzleError, match=r"no unexplained drawing looks like 'blue line'.*red line"):
        whydoku.load(drawn, with_rules={"own_rules": [PEAK | {"draw": "blue line"}, PRODUCT]})


@pytest.mark.parametrize(
    "model",
    [
        {"own_rules": [PEAK | {"at": ["r1c1 r1c2 r2c3"]}]},
        {"own_rules": [{"name": "five", "at": ["r1c1 r1c2"], "holds": "sum(cells) == 5", "all_given": True}]},
        {"thermos": ["r1c1 r1c2 r2c3"], "little_killers": [{"cells": "r2c1 r1c2", "total": 5}]},
    ],
)
def test_a_puzzle_like_another_has_its_rules_and_turns_on_them(model):
    data = whydoku.generate(like={"size": 4, **model}).data
    assert all(data[key] for key in model)
    assert whydoku.check(data).status == "unique"
    bare = {key: part for key, part in data.items() if key not in model}
    assert whydoku.check(bare).status == "several"


def test_a_lesson_has_pictures_consequences_and_a_tutorial():
    text = whydoku.convert(
        {"givens": "...4\n2413\n3142\n4231", "own_rules": [PEAK | {"at": ["r1c1 r1c2 r1c3"]}]}
    )
    said = str(lessons.lesson(text, Options()).blocks)
    for part in ("Legal. The peak", "Illegal. If", "r1c2 is 3 or 4", "A tutorial puzzle"):
        assert part in said
