"""A plain evaluator of own rules, by Python itself, and random expressions to try on it."""

import math
from functools import lru_cache
from itertools import pairwise

from tests.plain.grids import KING, KNIGHT, SIDES


class _Cell(int):
    def __new__(cls, g, spot):
        cell = super().__new__(cls, g.value[spot])
        cell.g, cell.spot, cell.row, cell.column = g, spot, spot[0] + 1, spot[1] + 1
        return cell

    def __getattr__(self, name):
        g, spot = self.g, self.spot
        if moves := {"beside": SIDES, "around": KING, "knights": KNIGHT}.get(name):
            return [_Cell(g, other) for other in g.near(spot, moves)]
        return g.box_of(spot) if name == "box" else (g.digit if name == "digit" else g.layers[name])[spot]

    def ray(self, down, right):
        return [_Cell(self.g, other) for other in self.g.ray(self.spot, down, right)]


_FUNCTIONS = {
    "prod": math.prod,
    "count": lambda some: sum(map(bool, some)),
    "distinct": lambda some: len(listed := list(some)) == len(set(listed)),
    "pairs": lambda some: list(pairwise(some)),
    "windows": lambda some, k: [some[i : i + k] for i in range(len(some) - k + 1)],
}


@lru_cache(maxsize=200)
def _compiled(text):
    return compile(text, "rule", "eval")


def evaluate(text, place, g, **numbers):
    """What an expression comes to at a place of a grid: None if it has no value there."""

    def at(row, column):
        if not 1 <= row <= g.size >= column >= 1:
            raise IndexError
        return _Cell(g, (row - 1, column - 1))

    cells = [_Cell(g, spot) for spot in place]
    names = {"cells": cells, "cell": cells[0], "size": g.size, "at": at}
    try:
        return eval(_compiled(text), _FUNCTIONS | names | numbers)
    except (IndexError, ZeroDivisionError, ValueError):
        return None


class Writer:
    """Random expressions that use every part of the language."""

    def __init__(self, rng, layered):
        self.rng, self.layered, self.bound = rng, layered, []

    def _one(self, depth, plain, deep):
        shape = self.rng.choice(plain if depth <= 0 else deep + plain[:1])
        parts = {"N": self.number, "T": self.truth, "C": self.cell, "L": self.cells}
        text = ""
        for index, piece in enumerate(shape.split("$")):
            if index and piece[0] == "<":
                name = f"v{len(self.bound)}"
                over = self.cells(depth - 1)
                self.bound.append(name)
                test = f" if {self.truth(depth - 2)}" * (self.rng.random() < 0.4)
                text += f"{parts[piece[1]](depth - 1)} for {name} in {over}{test}" + piece[2:]
                self.bound.pop()
            else:
                text += parts[piece[0]](depth - 1) + piece[1:] if index else piece
        return text

    def cell(self, depth):
        plain = ["cell", "cells[1]", "cells[-1]", "cells[2]", *self.bound * 4]
        return self._one(
            depth, plain, [*plain, "cells[$N]", "$L[$N]", "$L[0]", "at($N, 2)", "($C if $T else $C)"]
        )

    def cells(self, depth):
        plain = ["cells", "cells", "cells[1:]", "cells[::-1]", "cell.beside", "cell.ray(0, 1)"]
        deep = ["$L[:$N]", "$L[$N:]", "$L[$N:$N]", "$L[$N::-1]", "$L[$N::2]", "[$<C]", "($L + [$C])"]
        return self._one(depth, plain, [*plain, *deep, "($L if $T else $L)", "$C.beside"])

    def number(self, depth):
        plain = ["$C", "$C", "$C.digit", "$C.row", "1", "2", "3", "-1", "n", "size"]
        deep = [
            "($N + $N)", "($N - $N)", "($N * $N)", "($N // $N)", "($N % $N)", "($N % 2)", "abs($N - $N)",
            "sum($L)", "prod($L)", "min($L)", "max($L)", "max($N, $N)", "len($L)", "len(set($L))",
            "count($<T)",
            "sum($<N)", "($N if $T else $N)", "($N or $N)", "($N and $N)", "sum(range($N))", "-$N", "($T)",
            "sum(range($N, $N))", "len(range($N, 0, -2))", "max([$<N], default=0)",
            "sum(a * b for a, b in zip($L, $L))", "sum(i * a for i, a in enumerate($L))",
        ]  # fmt: skip
        return self._one(depth, plain, deep)

    def truth(self, depth):
        plain = ["$N < $N", "$N == $N", "$N != $N", "$N >= $N", *["$C.heat == 'hot'"] * 2 * self.layered]
        deep = [
            *plain, "$N <= $N <= $N", "($T and $T)", "($T or $T)", "(not $T)", "$N in $L",
            "$N not in (1, 2, 4)",
            "all($<T)", "any($<T)", "all([$<T])", "distinct($L)", "$L == $L", "($T if $T else $T)",
            "all(abs(a - b) > 1 for a, b in pairs($L))", "any(sum(w) == $N for w in windows($L, 2))",
            "sum(cells) <= $N + 6", "count(c == 2 for c in $L) == $N",
        ]  # fmt: skip
        return "(" + self._one(depth, plain, deep) + ")"
