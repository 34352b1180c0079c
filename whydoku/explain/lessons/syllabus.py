"""The rulesets that have a whole lesson, and what first follows from their rules."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.support.words import listed


class Syllabus(NamedTuple):
    title: str
    about: str
    families: tuple[str, ...]
    """The techniques that its catalogue has in full."""
    also: tuple[str, ...]
    """Families from which those that the ruleset's own puzzles use are shown too."""
    consequences: Callable[[], list[str]]


def _sudoku() -> list[str]:
    return [
        "A digit that is placed is nowhere else in its row, its column or its box: those cells see it.",
        "Every house needs every digit, so ask both what a cell can be and where a digit can go.",
        "When neither question has just one answer, pencil in each cell's candidates and look for patterns "
        "in them.",
    ]


def _only_ways(cells: int) -> str:
    sets: dict[int, list[tuple[int, ...]]] = {}
    for digits in combinations(range(1, 10), cells):
        sets.setdefault(sum(digits), []).append(digits)
    return listed(
        f"{total} = {'+'.join(map(str, ways[0]))}" for total, ways in sets.items() if len(ways) == 1
    )


def _killer() -> list[str]:
    return [
        f"Some totals can be made in one way only. In two cells of a 9x9 grid: {_only_ways(2)}.",
        f"In three cells: {_only_ways(3)}.",
        "Every house sums to 45, or to 21 in a 6x6 grid. So where cages nearly fill a house, the cells left "
        "over or sticking out have a known total.",
    ]


def _assassins() -> list[str]:
    return [
        "Both cells of a two-cell cage live. A cage of three cells holds one dead cell, a cage of four "
        "holds two.",
        "A cage's total is the sum of its two living digits, and so of its target's row and column. A 17 "
        "cage can only hit r8c9 or r9c8.",
        "A cage's two digits differ, so no cell of the main diagonal (r1c1, r2c2 and so on) ever dies.",
        "It works backwards too. If r7c1 is dead, some cage reads 7, then 1.",
        "A dead cell keeps its digit for Sudoku. It is only in sums that it counts 0.",
        "There are as many dead cells as cages. Under fog, wait with that until the dark can hide no "
        "further cage.",
    ]


def _xv_nurikabe() -> list[str]:
    pairs = [(a, b, str(a * b)) for a, b in combinations(range(9), 2)]
    possible = [(a, b, p) for a, b, p in pairs if "9" not in p and len({*p, str(a), str(b)}) == len(p) + 2]
    return [
        "The digits are 0 to 8, so a house sums to 36, and an X that adds is 2+8, 3+7 or 4+6.",
        "A product's digits share a line with its factors, so all differ. That leaves "
        f"{listed(f'{a}x{b}={product}' for a, b, product in possible)}.",
        "So neither cell of an X is 0 or 1. A 6x6 grid has the digits 0 to 5, and there every X multiplies: "
        "2 by 5, 3 by 4, or 4 by 5.",
        "An island of n cells holds n, and all but one of the digits below n. A one-cell island is a 1, and "
        "an 8 on land needs seven more cells.",
        "Marks tie cells into groups of one shade. A group that repeats a digit, or cannot be part of a big "
        "enough island, is water.",
    ]


def _nurikabe() -> list[str]:
    return [
        "A finished island is ringed with water, so start with the 1s.",
        "A cell that touches two different islands is water.",
        "A cell that no island can reach is water.",
        "Three water cells of a 2x2 block make the fourth land, and water with one way out must take it.",
    ]


def _fog() -> list[str]:
    return [
        "Work from what is lit. A correct digit lights more even in a dark cell, but a guess teaches "
        "nothing.",
        "A cage or line that leaves the light goes on into at least one dark cell, and perhaps further.",
        "What holds however it goes on is known: cells seen in a cage differ, and cannot pass its total.",
        "That something is absent is known only where it would have been seen.",
    ]


SYLLABUSES = {
    "assassins": Syllabus(
        "Assassins",
        "Sudoku under fog, in which pairs of digits name cells that then count for nothing. The rules are "
        "MicroStudy's.",
        ("contracts",),
        ("sums", "clues"),
        _assassins,
    ),
    "xv-nurikabe": Syllabus(
        "XV Nurikabe VX",
        "Sudoku with the digits 0 to 8, water and land, and Xs that add or multiply.",
        ("xv", "digit-islands"),
        ("water",),
        _xv_nurikabe,
    ),
    "nurikabe": Syllabus(
        "Nurikabe",
        "Divide a grid into one sea and patches of land, whose sizes are given.",
        ("nurikabe", "water"),
        (),
        _nurikabe,
    ),
    "killer": Syllabus(
        "Killer Sudoku",
        "Sudoku with groups of cells that show their totals.",
        (),
        ("sums", "clues"),
        _killer,
    ),
    "fog": Syllabus(
        "Fog of war", "The clues start hidden, and correct digits reveal them.", ("fog",), (), _fog
    ),
    "sudoku": Syllabus(
        "Sudoku", "The classic rules, and where to start.", ("basics", "classic"), (), _sudoku
    ),
}
