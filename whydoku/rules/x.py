"""X marks: a sum of 10, or under `xv-products` a product."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from whydoku.grid.clue import Setup
from whydoku.grid.forms import Form, Scan, Sum
from whydoku.grid.geometry import Cells
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import value
from whydoku.rules.common.layers import shade
from whydoku.rules.common.wordings import XV
from whydoku.rules.common.xv import EdgeMark, run_from, same_shade, spell


def _sum_or_product(run: Cells) -> Form:
    says = "must sum to 10 or spell its product"
    return Scan(map(value, run), spell, says, accepts=lambda spelt: bool(spelt.ten or spelt.product))


def _product_shades(run: Cells) -> Form:
    def advance(so_far: Any, index: int, reading: Any) -> Any:
        if index < len(run):
            return spell(so_far, index, reading)
        if index == len(run):
            return (so_far.product + 1, reading) if so_far.product else (0, None)
        tied, first = so_far
        return (0, None) if not tied else (tied - 1, first) if reading == first else None

    return Scan([*map(value, run), *map(shade, run)], advance, "gives its pair and any product one shade")


@dataclass(frozen=True)
class X(EdgeMark):
    kind, key = "x", "x"
    spelling = Spelling(
        "cells", "xv", XV, label="X", drawn=("letter",), settled=True, iss=("X",), sudoku_maker=("202 10",)
    )

    def meaning(self, setup: Setup) -> str:
        if "xv-products" not in setup.rules:
            return "Two cells joined by an X sum to 10."
        shades = " The pair and any product cells are all water or all land." * (shade in setup.layers)
        return (
            "Two cells joined by an X sum to 10, or their product is spelled by the next one or two cells "
            f"(rightward or downward), or both.{shades}"
        )

    def forms(self, setup: Setup) -> Iterator[Form]:
        if "xv-products" not in setup.rules:
            yield Sum(self.cells, 10)
            return
        run = run_from(setup.grid, self.cells)
        yield _sum_or_product(run)
        if shade in setup.layers:
            yield same_shade(self.cells)
            if len(run) > 2:
                yield _product_shades(run)
