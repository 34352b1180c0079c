"""From a puzzle file's contents to a checked `Puzzle`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from whydoku.grid.clue import Clue, Rule, Setup, in_order, layers_of
from whydoku.grid.entries import Reader, as_text, picture_rows, place, shown
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.geometry import Cell, Cells, Grid, grid_of, mask_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.terms import Layer, Term
from whydoku.rules import all_kinds, all_rules, kind_under, rule_named
from whydoku.rules.common.layers import LACKING

FORMAT = 1
SUDOKU_SIZES = range(4, 17)
SHADING_SIZES = range(1, 51)

_PICTURES = ("givens", "islands", "given_shading", "solution", "solution_shading")
_KEYS = frozenset(
    {"format", "title", "author", "meta", "size", "digits", "rules", "rules_text", "regions", "lights"}
    | {"givens", "given_layers", "solution_code", "solution", "solution_layers", "own_rules", "layers"}
)

T = TypeVar("T")


def build(data: Mapping[str, Any]) -> Puzzle:
    """The puzzle that a file's contents describe, or a PuzzleError naming the key at fault."""
    if not isinstance(data, Mapping):
        raise PuzzleError(f"a puzzle is a table of keys, not {shown(data)}")

    nothing: dict[Term, Any] = {}

    def entry(key: str, read: Callable[[Any], T], default: T) -> T:
        if data.get(key) is None:
            return default
        with place(key):
            return read(data[key])

    entry("format", _check_format, None)
    in_force = entry("rules", _rules, None) or (_rule("sudoku"),)
    layers = layers_of(in_force)
    if len({"digit", "value", *(layer.kind for layer in layers)}) < len(layers) + 2:
        raise PuzzleError("rules: each layer needs a name of its own, other than 'digit' and 'value'")
    given_keys = {f"given_{each.key}": each for each in (*LACKING, *layers) if each.key and not each.lists}
    stored_keys = {f"solution_{each.key}": each for each in (*LACKING, *layers) if each.key}
    known = {*_KEYS, *given_keys, *stored_keys}
    kinds = {key: _kind(key, known) for key in data if key not in known}
    rules = tuple(rule.name for rule in in_force)
    has_digits = any(rule.has_digits for rule in in_force)
    grid = _grid(data, has_digits)
    digits = entry("digits", lambda text: _digits(text, grid), range(1, grid.width + 1))
    reader = Reader(grid, digits if has_digits else range(0), rules, layers)

    regions = entry("regions", lambda entries: _regions(entries, reader), None)
    reader.kinds = list(kinds.values())
    clues: list[Clue] = []
    if data.get("layers") is not None or data.get("own_rules") is not None:
        from whydoku.rules.own.entries import stated_in

        bare = Setup(grid, reader.digits, rules, (), grid.whole, regions, in_force)
        in_force, clues = stated_in(data, bare)
        reader.layers = layers_of(in_force)
    for key in sorted(kinds):
        with place(key):
            clues += kinds[key].read_all(data[key], reader)
    # The order of a file's clues must not show in the steps: under fog it would tell of the dark.
    setup = Setup(grid, reader.digits, rules, in_order(clues), grid.whole, regions, in_force)
    for rule in in_force:
        with place(f"rule {rule.name}"):
            rule.validate(setup)

    lights = entry("lights", lambda names: mask_of(reader.cells(names, 0)), 0)
    if lights and "fog" not in rules:
        raise PuzzleError("lights: these need the rule 'fog'")
    givens = nothing | entry("givens", lambda text: _digit_picture(text, reader), nothing)
    givens |= entry("given_layers", reader.by_layer, nothing)
    for key, layer in given_keys.items():
        givens |= entry(key, partial(_keyed, layer, reader), nothing)
    for clue in clues:
        givens |= clue.givens
    stored = nothing | entry("solution", lambda text: _digit_picture(text, reader), nothing)
    stored |= entry("solution_layers", reader.by_layer, nothing)
    for key, layer in stored_keys.items():
        stored |= entry(key, partial(_keyed, layer, reader), nothing)
    return Puzzle(
        title=entry("title", as_text, ""),
        author=entry("author", as_text, ""),
        data=data,
        setup=setup,
        givens=givens,
        lights=lights if "fog" in rules else grid.whole,
        code=entry("solution_code", lambda text: _code(text, reader), ()),
        stored=stored,
    )


def _check_format(number: Any) -> None:
    if str(number).strip() not in (f"{FORMAT}", f"{FORMAT}.0") and number != FORMAT:
        raise PuzzleError(f"this version of whydoku reads format {FORMAT}, not {shown(number)}")


def _kind(key: Any, known: set[str]) -> type[Clue]:
    if kind := kind_under(str(key)):
        return kind
    raise unknown("key", key, [*all_kinds(), *known])


def _rule(name: str) -> Rule:
    if rule := rule_named(name):
        return rule
    raise unknown("rule", name, all_rules())


def _rules(entry: Any) -> tuple[Rule, ...]:
    listed = entry if isinstance(entry, list | tuple) else as_text(entry).replace(",", " ").split()
    names = tuple(dict.fromkeys(as_text(name).strip().lower().replace("_", "-") for name in listed))
    if not names:
        raise PuzzleError("name at least one rule, or leave the key out for Sudoku")
    return tuple(map(_rule, names))


def _grid(data: Mapping[str, Any], has_digits: bool) -> Grid:
    size = data.get("size")
    if size is None:
        key = next((key for key in _PICTURES if key in data), None)
        if key is None:
            raise PuzzleError("size: missing, and there is no picture to take it from")
        with place(key):
            rows = picture_rows(data[key])
        size = [len(rows), len(rows[0])]
    if isinstance(size, str) and (
        typed := re.fullmatch(r"([0-9]{1,3})(?: ?[x\u00d7] ?([0-9]{1,3}))?", size.strip())
    ):
        size = [int(typed[1]), int(typed[2] or typed[1])]
    sides = list(size) if isinstance(size, list | tuple) else [size, size]
    if len(sides) != 2 or any(type(side) is not int for side in sides):
        raise PuzzleError(f"size: expected a number or [rows, columns], not {shown(size)}")
    height, width = sides
    if has_digits and (height != width or width not in SUDOKU_SIZES):
        raise PuzzleError(f"size: a Sudoku is a square from 4x4 to 16x16, not {height}x{width}")
    if height not in SHADING_SIZES or width not in SHADING_SIZES:
        raise PuzzleError(f"size: a grid is from 1x1 to 50x50, not {height}x{width}")
    return grid_of(height, width)


def _digits(entry: Any, grid: Grid) -> range:
    match = re.fullmatch(r"\s*([0-9]{1,2})\s*-\s*([0-9]{1,2})\s*", as_text(entry))
    if not match:
        raise PuzzleError(f"expected a range such as '0-8', not {shown(entry)}")
    digits = range(int(match[1]), int(match[2]) + 1)
    if len(digits) < grid.width:
        raise PuzzleError(f"{entry} is {len(digits)} digits, but a row has {grid.width} cells")
    if len(digits) > max(grid.width, SUDOKU_SIZES[-1]):
        raise PuzzleError(f"{entry} is {len(digits)} digits, and the limit is {SUDOKU_SIZES[-1]}")
    return digits


def _regions(entries: Any, reader: Reader) -> tuple[Cells, ...]:
    regions = reader.each(reader.listed_areas(entries), lambda entry: tuple(sorted(reader.cells(entry))))
    least, most = sorted((reader.grid.width, len(reader.digits))) if reader.digits else (0, 0)
    taken: set[Cell] = set()
    for number, region in enumerate(regions, 1):
        if not least <= len(region) <= most:
            size = most if least == most else f"{least} to {most}"
            raise PuzzleError(
                f"entry {number}: a region has {size} cells, not {len(region)} as at {region[0]}"
            )
        if shared := taken.intersection(region):
            raise PuzzleError(f"entry {number}: {min(shared)} is in two regions")
        taken.update(region)
    return tuple(sorted(regions))


def _digit_picture(entry: Any, reader: Reader) -> dict[Term, Any]:
    known: dict[str, int | None] = {".": None, "_": None, "0": None} | {str(d): d for d in reader.digits}
    found = reader.picture(entry, lambda sign: known[sign] if sign in known else reader.digit(sign))
    return {Term("digit", cell): number for cell, number in found.items()}


def _keyed(layer: Layer, reader: Reader, entry: Any) -> dict[Term, Any]:
    if layer not in reader.layers:
        raise PuzzleError(LACKING[layer])
    rest = {layer(cell): layer.usual for cell in reader.grid.cells if layer.lists and layer.usual}
    return rest | reader.keyed(entry, layer)


def _code(entry: Any, reader: Reader) -> Cells:
    cells: list[Cell] = []
    for word in as_text(entry).lower().replace(",", " ").split():
        if re.fullmatch(r"[rc][0-9]{1,4}", word):
            cells += reader.outside(f"{'left' if word[0] == 'r' else 'top'} {word}")[1]
        else:
            cells.append(reader.cell(word))
    return tuple(cells)
