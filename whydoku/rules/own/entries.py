"""The `own_rules` and `layers` of a puzzle file, read and checked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from keyword import iskeyword
from typing import Any

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.entries import Reader, as_text, place, shown
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.geometry import Cells
from whydoku.rules import kind_under, rule_named
from whydoku.rules.own import limits
from whydoku.rules.own.drawing import Draw, away_from, is_edge
from whydoku.rules.own.layers import one_line, read_layer
from whydoku.rules.own.rule import OwnClue, OwnRule, Place
from whydoku.rules.own.syntax import FUNCTIONS, Expression, parse
from whydoku.rules.own.values import World

MEANINGS = ("holds", "same", "different", "together")
TAKING = ("labelled", "replaces")
"""Keys that only say which drawings an added rule takes."""
_KEYS = ("name", "says", "at", "each", *MEANINGS, "all_given", "draw")
_EACH = ("row", "column", "box", "house", "2x2", "domino", "cell", "grid")
_NAMES = ("cells", "cell", "size")
_TAKEN = ("row", "column", "box", "region", "house", "contract", "unmarked", "water", "sandwich")
"""Words that steps cite, besides the kinds and rules that have files."""

_Spot = tuple[Cells, dict[str, Any], str, str]
"""A place's cells, numbers, label and whereabouts."""


def stated_in(data: Mapping[str, Any], setup: Setup) -> tuple[tuple[Rule, ...], list[Clue]]:
    """A setup's rules followed by those that a file states for itself; and the places of those."""
    with place("layers"):
        setup = setup._replace(in_force=_with_layers(data.get("layers") or [], setup))
    with place("own_rules"):
        rules, clues = _rules(data.get("own_rules") or [], setup)
    return (*setup.in_force, *rules), clues


def _with_layers(entries: Any, setup: Setup) -> tuple[Rule, ...]:
    reader = Reader(setup.grid, setup.digits, setup.rules)
    for number, entry in enumerate(_tables(entries, limits.LAYERS), 1):
        with place(f"entry {number}"):
            setup = setup._replace(in_force=(*setup.in_force, read_layer(entry, reader, World.of(setup))))
    return setup.in_force


def _rules(entries: Any, setup: Setup) -> tuple[list[OwnRule], list[Clue]]:
    """All that they require is worked out now, so that none fails later."""
    reader, world = Reader(setup.grid, setup.digits, setup.rules), World.of(setup)
    rules, clues, reading, listings = list[OwnRule](), list[Clue](), 0, dict[object, int]()
    for number, entry in enumerate(_tables(entries, limits.RULES), 1):
        called = entry.get("name") if isinstance(entry, Mapping) else None
        with place(f"entry {number}" + (f" ({shown(called)})" if isinstance(called, str) else "")):
            rule, places = _rule(entry, reader, world, {each.name for each in rules}, setup)
            rules.append(rule)
            clues += places
            for clue in _made_by(rule, places, setup):
                try:
                    for found in clue.meanings(world):
                        reading += found.reading
                        listings |= found.listings
                except PuzzleError as error:
                    raise PuzzleError(f"{error} (for {clue.noun.rstrip(',')})") from None
                if reading + sum(listings.values()) > limits.PUZZLE:
                    raise PuzzleError(
                        f"the rules take too much work: the limit is {limits.PUZZLE:,} steps in all"
                    )
    return rules, clues


def _made_by(rule: OwnRule, places: list[Place], setup: Setup) -> Iterator[OwnClue]:
    yield from places
    yield from rule.clues(setup._replace(clues=tuple(places)))


def _tables(entries: Any, most: int) -> Sequence[Any]:
    if isinstance(entries, Mapping):
        raise PuzzleError("expected a list of tables; in TOML each starts with double brackets, [[...]]")
    if not isinstance(entries, list | tuple):
        raise PuzzleError(f"expected a list of tables, not {shown(entries)}")
    if len(entries) > most:
        raise PuzzleError(f"there are {len(entries):,}, and the limit is {most}")
    return entries


def _rule(
    entry: Any, reader: Reader, world: World, taken: set[str], setup: Setup
) -> tuple[OwnRule, list[Place]]:
    table = reader.table(entry, "name", optional=(*_KEYS, *TAKING))
    for key in table.keys() & TAKING:
        raise PuzzleError(f"{key!r} only has a use in a file that is added with --with")
    with place("name"):
        called = one_line(table["name"], 60)
        if not called:
            raise PuzzleError("a rule needs a name, for steps to call it by")
    if "at" in table and "each" in table:
        raise PuzzleError("give its places with 'at' or with 'each', not both")
    if not any(table.get(key) for key in MEANINGS):
        raise PuzzleError('this rule has no meaning yet; write what is true at each place, as holds = "..."')
    if "at" not in table and "each" not in table:
        raise PuzzleError(
            "this rule has no places; list them under 'at', or write each = \"row\" or the like"
        )
    with place("draw"):
        draw = Draw.read(as_text(table["draw"])) if table.get("draw") else None
    with place("each" if "each" in table else "at"):
        each = as_text(table["each"]).strip().lower() if "each" in table else ""
        spots = list(_each(each, world, setup)) if "each" in table else _at(table["at"], reader, draw)
    draw = draw or (Draw("none") if each else Draw.usual([cells for cells, *_ in spots], reader.grid))
    numbers = list(dict.fromkeys(name for _, own, *_ in spots for name in own)) if spots else ["n"]
    expressions: dict[str, Expression | None] = {}
    for key in MEANINGS:
        with place(key):
            names = ["places", "cells", "size"] if key == "together" else [*_NAMES, *numbers]
            layers = [layer.kind for layer in world.layers]
            expressions[key] = parse(as_text(table[key]), names, layers, key) if table.get(key) else None
    with place("says"):
        said = one_line(table.get("says", ""))
    with place("all_given"):
        unmarked = _unmarked(table, [cells for cells, *_ in spots], draw)
    said = said or f"At each {called}: {'; '.join(one_line(e.text) for e in expressions.values() if e)}."
    rule = OwnRule(_cited_as(called, taken), called, said, draw, each, unmarked=unmarked, **expressions)
    places = [
        Place(
            tuple(dict.fromkeys(cells)), rule, tuple(sorted(own.items())), label, where, cells[0] in cells[1:]
        )
        for cells, own, label, where in spots
    ]
    return rule, list(dict.fromkeys(places))


def _cited_as(called: str, taken: set[str]) -> str:
    """One word for a rule, which no other rule or kind goes by."""
    word = "-".join(re.findall(r"[^\W_]+", called.lower())) or "rule"
    key = word.replace("-", "_")
    if word in _TAKEN or rule_named(word) or kind_under(key) or kind_under(f"{key}s") or word[-1].isdigit():
        word = f"{word}-rule"
    return next(
        name for n in range(limits.RULES + 1) if (name := f"{word}-{n + 1}" if n else word) not in taken
    )


def _each(what: str, world: World, setup: Setup) -> Iterator[_Spot]:
    grid, box = world.grid, "box" if setup.regions is None else "region"
    if what not in _EACH:
        raise unknown("place", what, _EACH)
    if what == "box" and not world.boxes:
        raise PuzzleError("this grid has no boxes")
    for word, name, houses in (
        ("row", "row", grid.rows),
        ("column", "column", grid.columns),
        ("box", box, world.boxes),
    ):
        if what in (word, "house"):
            yield from ((cells, {}, "", f"in {name} {number}") for number, cells in enumerate(houses, 1))
    blocks = (grid.near(cell, [(0, 0), (0, 1), (1, 0), (1, 1)]) for cell in grid.cells)
    others: dict[str, Sequence[Cells]] = {
        "2x2": [block for block in blocks if len(block) == 4],
        "domino": grid.edges,
        "cell": [(cell,) for cell in grid.cells],
        "grid": [grid.cells],
    }
    yield from ((cells, {}, "", "in the grid" * (what == "grid")) for cells in others.get(what, ()))


def _at(entries: Any, reader: Reader, draw: Draw | None) -> list[_Spot]:
    if isinstance(entries, str):
        lone = (
            draw
            and draw.shape in ("circle", "square")
            and not entries.strip().startswith(("l", "t", "b", "ri"))
        )
        entries = [str(cell) for cell in reader.cells(entries, 0)] if lone else [entries]
    if isinstance(entries, list | tuple) and len(entries) > limits.PLACES:
        raise PuzzleError(f"there are {len(entries):,} places, and the limit is {limits.PLACES}")
    return reader.each(entries, lambda entry: _spot(entry, reader, draw))


def _spot(entry: Any, reader: Reader, draw: Draw | None) -> _Spot:
    table = dict(entry) if isinstance(entry, Mapping) else {"cells": entry}
    if "cells" not in table:
        raise PuzzleError("'cells' is missing")
    names = table.pop("cells")
    if isinstance(names, str) and re.match(r"\s*(left|right|top|bottom)\b", names, re.IGNORECASE):
        cells = reader.outside(names)[1]
    else:
        listed = as_text(names).replace(",", " ").split() if isinstance(names, str) else names
        loop = isinstance(listed, list) and len(listed) > 3 and listed[0] == listed[-1]
        cells = (*reader.cells(listed[:-1]), reader.cell(listed[0])) if loop else reader.cells(names)
    if draw and draw.shape == "outside":
        down, right = away_from(cells)
        if reader.grid.at(cells[0].row + down, cells[0].column + right) is not None:
            raise PuzzleError(
                f"the cells of an outside clue run inward from the border, and {cells[0]} is not there"
            )
    label = one_line(table.pop("label"), 20) if "label" in table else None
    for name, number in table.items():
        if not str(name).isidentifier() or iskeyword(name) or name in (*_NAMES, *FUNCTIONS):
            raise PuzzleError(f"{shown(name)} cannot be the name of a number")
        with place(name):
            many = isinstance(number, list | tuple)
            found = tuple(reader.each(number, lambda each: _number(each, reader))) if many else ()
            table[name] = found if many else _number(number, reader)
    drawn = table.get("n", "")
    usual = " ".join(map(str, drawn)) if isinstance(drawn, tuple) else str(drawn)
    return cells, table, usual if label is None else label, ""


def _number(entry: Any, reader: Reader) -> int:
    return reader.number(entry, -(10**15), 10**15)


def _unmarked(table: Mapping[str, Any], places: list[Cells], draw: Draw) -> str:
    given = table.get("all_given", False)
    if given not in (True, False, "both ways", "reading order"):
        raise PuzzleError(f"expected true, false, 'both ways' or 'reading order', not {shown(given)}")
    if not given:
        return ""
    if "each" in table or not table.get("holds"):
        raise PuzzleError("this needs places under 'at', and 'holds'")
    if all(len(cells) == 1 for cells in places) and (places or draw.shape in ("circle", "square", "tint")):
        return "cell"
    if not all(map(is_edge, places)):
        raise PuzzleError("every place must be one cell, or every place two cells side by side")
    directed = draw.directed or any(a > b for a, b in places)
    return "both ways" if given == "both ways" or (directed and given is True) else "domino"
