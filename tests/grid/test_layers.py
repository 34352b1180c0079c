"""Invented layers, from the puzzle file to the picture."""

import json
import random
from dataclasses import dataclass
from itertools import product

import pytest

import whydoku
from tests.support import found, position, texts
from whydoku import prover
from whydoku.deductions.support.words import say
from whydoku.explain.picture import picture_of
from whydoku.formats.building import build
from whydoku.formats.positions import read_position
from whydoku.grid import fog
from whydoku.grid.clue import PLUGGED_RULES
from whydoku.plugin import Connected, Count, Everywhere, Layer, Look, No2x2, PuzzleError, Rule
from whydoku.render.drawing import drawing_of
from whydoku.render.key import key_to
from whydoku.render.terminal.grid import TextGrid
from whydoku.render.terminal.signs import ASCII

STONE = Layer("stone", ("black", "white"), looks={"black": Look("#", solid="#444444")})
PAINT = Layer("paint", ("red", "green", "blue"))
SCALE = Layer(
    "scale", ("plain", "double", "void"), lambda n, how: n * {"plain": 1, "double": 2}.get(how, 0), "plain"
)
LAMP, TAP = Layer("lamp", ("on", "off")), Layer("tap", ("off", "on"))
TIDE = Layer("tide", ("dead", "water"))


@dataclass(frozen=True)
class Stated(Everywhere):
    layer: Layer = STONE
    kind = "stated"

    @property
    def noun(self):
        return f"the rule of {self.layer.kind}"

    def forms(self, setup):
        layer, grid = self.layer, setup.grid
        if layer in (STONE, PAINT):
            for option in layer.options:
                yield Connected(grid, layer, option)
                yield No2x2(grid, layer, option)
        else:
            for line, option in product(grid.rows + grid.columns, layer.options[1:]):
                yield Count(map(layer, line), option, 1, f"has one {option} cell in each line")


class Layered(Rule):
    text = "A rule to test with."

    def __init__(self, layer):
        self.name, self.layer, self.has_digits = layer.kind, layer, False

    def clues(self, setup):
        yield Stated(layer=self.layer)


@pytest.fixture(autouse=True)
def rules(monkeypatch):
    table = {layer.kind: Layered(layer) for layer in (STONE, PAINT, SCALE, LAMP, TAP, TIDE)}
    monkeypatch.setattr(PLUGGED_RULES, "table", table)


def is_legal(cells, height, width):
    """By brute force: each option is one area, with no 2x2."""
    for option in set(cells):
        own = {divmod(index, width) for index, each in enumerate(cells) if each == option}
        if any({(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= own for r, c in own):
            return False
        reached = [own.pop()]
        for r, c in reached:
            beside = own & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            reached += beside
            own -= beside
        if own:
            return False
    return True


def picture(cells, width):
    return "\n".join(" ".join(cells[at : at + width]) for at in range(0, len(cells), width))


@pytest.mark.parametrize(("layer", "height", "width"), [(STONE, 3, 4), (PAINT, 3, 3)])
def test_connected_options_are_solved_as_brute_force_has_them(layer, height, width):
    legal = [each for each in product(layer.options, repeat=height * width) if is_legal(each, height, width)]
    rng, statuses, used = random.Random(1), set(), set()
    for _ in range(60):
        givens = [each if rng.random() < 0.6 else "?" for each in rng.choice(legal)]
        givens[rng.randrange(len(givens))] = rng.choice(layer.options)
        fits = [each for each in legal if all(g in ("?", e) for g, e in zip(givens, each, strict=True))]
        data = {"size": [height, width], "rules": [layer.kind]}
        puzzle = build(data | {"given_layers": {layer.kind: picture(givens, width)}})
        assert len(prover.solutions(fog.start(puzzle), 500)) == len(fits)
        walk = whydoku.solve(puzzle)
        assert walk.status == {0: "none", 1: "solved"}.get(len(fits), "several")
        assert whydoku.audit(puzzle, walk.to_dict()).status == "proved"
        if len(fits) == 1:
            assert walk.to_dict()["layers"] == {layer.kind: picture([*map(layer.sign, fits[0])], width)}
        statuses.add(walk.status)
        used |= {step.technique for step in walk.steps}
    assert statuses == {"none", "solved", "several"}
    assert {"pool", "water-exit"} <= used


def test_connectivity_speaks_in_the_words_of_the_layer():
    state = position("r1c1=white r1c2=black r3c3=white", size=3, rules=["stone"])
    assert texts("water-exit", state) == [
        "The white ground in r1c1 can reach the rest only through r2c1, so r2c1 is white."
    ]
    state = position("r1c1=red r1c2=red r2c1=red", size=3, rules=["paint"])
    assert found("pool", state) == {"r2c2!=red"}
    assert texts("pool", state)[0].endswith("r2c2 would complete a 2x2 block, so it is not red.")


def test_three_options_are_settled_only_when_two_are_gone():
    state = position("r1c1!=red r1c2!=red,blue", size=[1, 2], rules=["paint"])
    assert (state.sure("green"), state.maybe("green"), state.filled) == (0b10, 0b11, False)
    assert state.view.write(state.known) == ["r1c1!=red", "r1c2=green"]
    assert not found("broken-rule", state)
    assert state.after(state.view.read(["r1c1!=green"])).filled
    broken = state.after(state.view.read(["r1c2!=green"]))
    assert texts("broken-rule", broken) == ["r1c2 cannot be red, green or blue."]
    assert state.view.read(state.view.write(broken.known)) == broken.known


def test_three_options_change_values():
    digits, scales = "1234 3412 2143 4321", "dvpp ppdv vdpp ppvd"
    worth = [int(d) * {"p": 1, "d": 2, "v": 0}[s] for d, s in zip(digits, scales, strict=True) if d != " "]
    cages = [
        {
            "cells": f"r{at // 4 + 1}c{at % 4 + 1} r{at // 4 + 2}c{at % 4 + 1}",
            "total": worth[at] + worth[at + 4],
        }
        for at in (0, 1, 2, 3, 8, 9, 10, 11)
    ]
    data = {"rules": ["sudoku", "scale"], "givens": "12..\n..1.\n2...\n.3..", "cages": cages}
    puzzle = build(data | {"given_layers": {"scale": "d...\n...v\n....\n..v."}})
    walk = whydoku.solve(puzzle)
    assert walk.status == "solved"
    assert [word[0] for word in walk.layers["scale"].split()] == list(scales.replace(" ", ""))
    assert whydoku.audit(puzzle, walk).status == "proved"
    assert whydoku.check(puzzle).solutions == [{"digits": walk.digits, "layers": walk.layers}]
    assert "r1c2 is void" in whydoku.hint(puzzle, "", why="r1c2=void").text


SHARED = {"size": 2, "rules": ["lamp", "tap"], "given_layers": {"lamp": "on ?\n? ?", "tap": "off ?\n? ?"}}


def test_layers_that_share_options_keep_them_apart():
    puzzle = build(SHARED)
    walk = whydoku.solve(puzzle)
    assert walk.layers == {"lamp": "on off\noff on", "tap": "off on\non off"}
    assert "tap(r1c2)=on" in [fact for step in walk.steps for fact in step.conclusions]
    assert whydoku.audit(puzzle, walk).status == "proved"
    facts = read_position(json.dumps(walk.to_dict()), puzzle.setup)
    assert whydoku.hint(puzzle, facts).status == "done"
    assert whydoku.hint(puzzle, "lamp(r1c2)=on tap(r1c2)=on").mistakes == ["lamp(r1c2)=on"]


def test_a_shared_option_needs_its_layer():
    view = position(**SHARED).view
    assert say(view, view.read(["tap(r1c1)=on"])) == "r1c1 is on (tap)"
    with pytest.raises(PuzzleError, match=r"write lamp\(r1c1\)=on or tap\(r1c1\)=on"):
        view.read(["r1c1=on"])


def test_water_and_dead_belong_to_no_layer_but_their_own():
    walk = whydoku.solve(build({"size": 2, "rules": ["tide"], "given_layers": {"tide": "water ?\n? ?"}}))
    assert (walk.shading, walk.dead, walk.layers) == (None, None, {"tide": "water dead\ndead water"})
    view = position(size=4, rules=["sudoku", "tide", "digit-islands"]).view
    facts = ["r1c1=water", "tide(r1c1)=water"]
    assert sorted(view.write(view.read(facts))) == facts


@pytest.mark.parametrize("names", [["paint", "lamp", "tap"], ["sudoku", "paint", "lamp", "tap"]])
def test_every_option_has_a_sign_of_its_own_and_a_place_in_the_key(names):
    know = "r1c1=red r1c2=green r1c3=blue lamp(r1c1)=on tap(r1c1)=on"
    shown = picture_of(position(know, size=4, rules=names))
    grid = TextGrid(shown, 80, ASCII)
    text = "".join(span for row in grid.rows() for span, _ in row)
    assert {"r red", "g green", "b blue", "Lon on (lamp)", "Ton on (tap)"} <= set(grid.key())
    assert "Lon" in text
    assert {meaning for _, meaning in key_to([shown])} == {"red", "green", "blue", "on (lamp)", "on (tap)"}
    written = {getattr(mark, "text", "") for layer in drawing_of(shown).layers for mark in layer}
    assert {"r", "g", "b", "Lon", "Ton"} <= written


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"pain": "r g"}, "given_layers: unknown layer 'pain'"),
        ({"paint": "r x"}, "given_layers: paint: r1c2: expected red, green, blue or . for open"),
        ("r g", "expected a table"),
    ],
)
def test_a_bad_picture_is_refused(given, message):
    with pytest.raises(PuzzleError, match=message):
        build({"size": [1, 2], "rules": ["paint"], "given_layers": given})


@pytest.mark.parametrize("options", [("on",), ("on", "ON")])
def test_a_layer_needs_different_options(options):
    with pytest.raises(PuzzleError, match="two or more options"):
        Layer("lamp", options)
