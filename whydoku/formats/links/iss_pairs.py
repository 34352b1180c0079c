"""Interactive Sudoku Solver's tables of allowed pairs: `Pair` along a line, `PairX` between any two cells.

A kind that lists one of those types in `Spelling.iss` is taken for any table that says just what it says of
two cells. Any other table stays a table.
"""

from collections.abc import Callable, Iterator
from itertools import product
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from whydoku.formats.building import build
from whydoku.formats.limits import excerpt
from whydoku.formats.links.cells import Cell, names
from whydoku.formats.links.iss_sheet import Sheet
from whydoku.grid.errors import PuzzleError
from whydoku.grid.terms import digit, value

Pairs = frozenset[tuple[int, ...]]
_BASE_64 = ascii_uppercase + ascii_lowercase + digits


def add(sheet: Sheet, name: str, arguments: list[str]) -> None:
    """`~table~_name~cells~~cells`. `Binary` is the older type, with the last two signs of base 64 swapped."""
    pairs = _decoded("".join(arguments[:1]), _BASE_64 + ("-_" if "Pair" in name else "_-"), sheet.digits)
    every = name.endswith("X")
    known = [key for key in sheet.keys("PairX" if every else "Pair") if _said_by(sheet, key) == pairs]
    for label, cells in _lines(sheet, arguments[1:]):
        if known and len(set(cells)) == len(cells):
            sheet.add_under(known[0], names(cells))
        elif len(cells) > 1:
            _add_table(sheet, cells, pairs, label, every=every)


def add_test(sheet: Sheet, cells: list[Cell], test: Callable[[int, int], bool], label: str) -> None:
    pairs = frozenset(pair for pair in product(sheet.digits, repeat=2) if test(*pair))
    _add_table(sheet, cells, pairs, label, every=False)


def _add_table(sheet: Sheet, cells: list[Cell], pairs: Pairs, label: str, *, every: bool) -> None:
    table = {"pairs": " ".join(f"{a}-{b}" for a, b in sorted(pairs))}
    table |= {"name": label} if label else {}
    sheet.add("Pair table", {"cells": names(cells), **table, **({"any_two": True} if every else {})})


def _decoded(table: str, signs: str, among: range) -> Pairs:
    """A bit for each pair in order, six to a sign, lowest first."""
    if any(sign not in signs for sign in table):
        raise PuzzleError(f"{excerpt(table)} is not a table of pairs")
    held = sum(signs.index(sign) << 6 * place for place, sign in enumerate(table[:50]))
    return frozenset(pair for place, pair in enumerate(product(among, repeat=2)) if held >> place & 1)


def _lines(sheet: Sheet, arguments: list[str]) -> Iterator[tuple[str, list[Cell]]]:
    label, cells = "", list[Cell]()
    for argument in [*arguments, ""]:
        if argument[:1] not in ("", "_"):
            cells.append(sheet.cell(argument))
            continue
        if cells:
            yield label, cells
        label, cells = unquote(argument[1:]) if argument else label, []


def _said_by(sheet: Sheet, key: str) -> Pairs:
    """The pairs that a kind allows in two cells."""
    shape = {name: sheet.data[name] for name in ("size", "digits") if name in sheet.data}
    try:
        setup = build(shape | {key: ["r1c1 r1c2"]}).setup
    except PuzzleError:
        return frozenset({(-1, -1)})
    forms = list(setup.clues[0].forms(setup))
    a, b = setup.grid.cells[:2]
    return frozenset(
        (x, y)
        for x, y in product(sheet.digits, repeat=2)
        if all(form.holds({digit(a): x, value(a): x, digit(b): y, value(b): y}) for form in forms)
    )
