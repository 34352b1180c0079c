"""What kind of house a group is, and what to call several."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from whydoku.deductions.support.words import joined, listed
from whydoku.grid.clue import Clue
from whydoku.rules.sudoku import House

LINES = ("row", "column")


def house_shape(clue: Clue) -> str:
    """Whether a clue is a "row", "column", "box" or "region"; empty if it is none of those."""
    return clue.shape if isinstance(clue, House) else ""


def is_line(clue: Clue) -> bool:
    """Whether a clue is a row or a column."""
    return house_shape(clue) in LINES


def houses_named(clues: Iterable[Clue], *, in_a_run: bool = False) -> str:
    """Houses of one shape as "boxes 1, 4 and 7", or lines `in_a_run` as "rows 1 to 3"."""
    given = list(clues)
    numbers, shape = [clue.number for clue in given if isinstance(clue, House)], house_shape(given[0])
    if len(numbers) < 2:
        return listed(clue.noun for clue in given)
    run = in_a_run and len(numbers) > 2 and shape in LINES
    which = f"{numbers[0]} to {numbers[-1]}" if run else listed(numbers)
    return f"{shape}{'es' if shape == 'box' else 's'} {which}"


def nouns(clues: Iterable[Clue]) -> str:
    """Houses by shape, and other clues by kind: "rows 1 and 2, box 5 and the arrows from r1c1 and r4c4"."""
    alike: dict[str, list[Clue]] = {}
    for clue in dict.fromkeys(clues):
        alike.setdefault(house_shape(clue) or clue.kind, []).append(clue)
    said = []
    for some in alike.values():
        places = [clue.noun.removeprefix(clue.short_noun).split() for clue in some]
        if house_shape(some[0]):
            said.append(houses_named(some))
        elif some[1:] and all(len(place) == 2 for place in places):
            at = Counter(place[1] for place in places)
            which = (cell + {1: "", 2: " (both)"}.get(n, f" (all {n})") for cell, n in at.items())
            said.append(f"the {_plural(some[0].short_noun)} {places[0][0]} {listed(which)}")
        else:
            said += [clue.noun for clue in some]
    return joined(said)


def _plural(short_noun: str) -> str:
    """Several clues of a kind, without their article or total: "cages", "equalities of sums"."""
    head, of, rest = short_noun.removeprefix("the ").lstrip("0123456789 ").partition(" of ")
    stem = re.sub("(?<=[^aeiou])y$", "ie", re.sub("(ch|sh|s|x)$", r"\1e", head))
    return f"{stem}s{of}{rest}"
