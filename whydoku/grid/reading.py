"""From a puzzle file's contents to a checked `Puzzle`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, TypeVar

from whydoku.grid.clue import CLUE_KINDS, RULES, Clue, Setup
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.geometry import Cell, Cells, Grid, grid_of, mask_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.reader import Reader, as_text, picture_rows, place, shade_of, shown
from whydoku.grid.rules import sudoku as _  # noqa: F401  (registers the default rule)
from whydoku.grid.terms import Term, digit, life, shade

FORMAT = 1
SUDOKU_SIZES = range(4, 17)
SHADING_SIZES = range(1, 51)

_PICTURES = ("givens", "islands", "given_shading", "solution", "solution_shading")
_KEYS = frozenset(
    {"format", "title", "author", "meta", "size", "digits", "rules", "rules_text", "regions", "lights"}
    | {"givens", "given_shading", "solution_code", "solution", "solution_shading", "solution_dead"}
)

T = TypeVar("T")


def load_kinds() -> None:
    """Register every built-in clue kind and rule. A classic Sudoku is read without them."""
    from pkgutil import walk_packages

    package = import_module("whydoku.grid.rules")
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)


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
    for key in data:
        if key not in _KEYS:
            _registered("key", key, CLUE_KINDS, also=_KEYS)
    rules: tuple[str, ...] = entry("rules", _rules, ("sudoku",))
    has_digits = any(RULES[name].has_digits for name in rules)
    grid = _grid(data, has_digits)
    digits = entry("digits", lambda text: _digits(text, grid), range(1, grid.width + 1))
    reader = Reader(grid, digits if has_digits else range(0), rules)

    clues: list[Clue] = []
    for key in sorted(data.keys() - _KEYS):
        with place(key):
            clues += CLUE_KINDS[key].read_all(data[key], reader)
    regions = entry("regions", lambda entries: _regions(entries, reader), None)
    # The order of a file's clues must not show in the steps: under fog it would tell of the dark.
    setup = Setup(grid, reader.digits, rules, in_order(clues), grid.whole, regions)
    for name in rules:
        with place(f"rule {name}"):
            RULES[name].validate(setup)

    lights = entry("lights", lambda names: mask_of(reader.cells(names, 0)), 0)
    if lights and "fog" not in rules:
        raise PuzzleError("lights: these need the rule 'fog'")
    givens = nothing | entry("givens", lambda text: _digit_picture(text, reader), nothing)
    givens |= entry("given_shading", lambda text: _shade_picture(text, reader), nothing)
    for clue in clues:
        givens |= clue.givens
    stored = nothing | entry("solution", lambda text: _digit_picture(text, reader), nothing)
    stored |= entry("solution_shading", lambda text: _shade_picture(text, reader), nothing)
    stored |= entry("solution_dead", lambda names: _lives(names, reader), nothing)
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


def in_order(clues: list[Clue]) -> tuple[Clue, ...]:
    """Clues in an order that depends only on how they look, each once."""
    return tuple(sorted(set(clues), key=lambda clue: (clue.kind, clue.cells, repr(clue))))


def _check_format(number: Any) -> None:
    if number != FORMAT:
        raise PuzzleError(f"this version of whydoku reads format {FORMAT}, not {shown(number)}")


def _registered(
    what: str, name: Any, known: Mapping[str, object], also: frozenset[str] = frozenset()
) -> None:
    if name not in known:
        load_kinds()
    if name not in known:
        raise unknown(what, name, [*known, *also])


def _rules(entry: Any) -> tuple[str, ...]:
    listed = entry if isinstance(entry, list | tuple) else as_text(entry).replace(",", " ").split()
    names = tuple(dict.fromkeys(as_text(name).strip().lower().replace("_", "-") for name in listed))
    if not names:
        raise PuzzleError("name at least one rule, or leave the key out for Sudoku")
    for name in names:
        _registered("rule", name, RULES)
    return names


def _grid(data: Mapping[str, Any], has_digits: bool) -> Grid:
    size = data.get("size")
    if size is None:
        key = next((key for key in _PICTURES if key in data), None)
        if key is None:
            raise PuzzleError("size: missing, and there is no picture to take it from")
        with place(key):
            rows = picture_rows(data[key])
        size = [len(rows), len(rows[0])]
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
    if len(digits) != grid.width:
        raise PuzzleError(f"{entry} is {len(digits)} digits, but a row has {grid.width} cells")
    return digits


def _regions(entries: Any, reader: Reader) -> tuple[Cells, ...]:
    regions = reader.each(entries, lambda entry: tuple(sorted(reader.cells(entry))))
    taken: set[Cell] = set()
    for number, region in enumerate(regions, 1):
        if len(region) != len(reader.digits):
            raise PuzzleError(f"entry {number}: a region has {len(reader.digits)} cells, not {len(region)}")
        if shared := taken.intersection(region):
            raise PuzzleError(f"entry {number}: {min(shared)} is in two regions")
        taken.update(region)
    return tuple(sorted(regions))


def _digit_picture(entry: Any, reader: Reader) -> dict[Term, Any]:
    known: dict[str, int | None] = {".": None, "_": None, "0": None} | {str(d): d for d in reader.digits}
    found = reader.picture(entry, lambda sign: known[sign] if sign in known else reader.digit(sign))
    return {digit(cell): number for cell, number in found.items()}


def _shade_picture(entry: Any, reader: Reader) -> dict[Term, Any]:
    if not any(RULES[name].layer is shade for name in reader.rules):
        raise PuzzleError("shading needs the rule 'nurikabe' or 'digit-islands'")
    return {shade(cell): option for cell, option in reader.picture(entry, shade_of).items()}


def _lives(entry: Any, reader: Reader) -> dict[Term, Any]:
    if not any(RULES[name].layer is life for name in reader.rules):
        raise PuzzleError("dead cells need the rule 'contract-killer'")
    dead = reader.cells(entry, 0)
    return {life(cell): "dead" if cell in dead else "alive" for cell in reader.grid.cells}


def _code(entry: Any, reader: Reader) -> Cells:
    cells: list[Cell] = []
    for word in as_text(entry).lower().replace(",", " ").split():
        if re.fullmatch(r"[rc][0-9]{1,4}", word):
            cells += reader.outside(f"{'left' if word[0] == 'r' else 'top'} {word}")[1]
        else:
            cells.append(reader.cell(word))
    return tuple(cells)
