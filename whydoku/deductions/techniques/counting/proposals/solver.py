"""The one place that knows which solver of linear programs is used."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Minimise = Callable[[Vector, Vector, Vector, Vector], tuple[Vector, Sequence[float]] | None]


def program(width: int) -> Minimise:
    """A linear program with so many unknowns, as a function `minimise(new_rows, costs, lows, highs)`.

    A row is a coefficient for each unknown, and then the least that their sum may be. Rows accumulate. It
    gives the cheapest point within the lows and highs, and each row's dual value; or None if there is no
    such point.
    """
    import highspy

    # HiGHS is given the dual program, whose basis stays small however many rows there are.
    highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    twice = 2 * width
    unknowns, ends = np.arange(width, dtype=np.int32), np.arange(twice, dtype=np.int32)
    options = {"output_flag": False, "presolve": "off", "threads": 1, "simplex_scale_strategy": 0}
    for option in (options | {"simplex_dual_edge_weight_strategy": 1}).items():
        highs.setOptionValue(*option)
    highs.addRows(width, np.zeros(width), np.zeros(width), 0, 0 * unknowns, unknowns[:0], np.zeros(0))

    def add(rows: Vector) -> None:
        (which, at), count = rows[:, :-1].nonzero(), len(rows)
        starts = np.searchsorted(which, np.arange(count)).astype(np.int32)
        limits = np.zeros(count), np.full(count, np.inf)
        highs.addCols(count, -rows[:, -1], *limits, len(at), starts, at.astype(np.int32), rows[which, at])

    add(np.concatenate([np.eye(width, width + 1), -np.eye(width, width + 1)]))

    def minimise(
        rows: Vector, costs: Vector, lows: Vector, tops: Vector
    ) -> tuple[Vector, Sequence[float]] | None:
        if len(rows):
            add(rows)
        highs.setOptionValue("simplex_strategy", 4 if len(rows) else 1)
        highs.changeColsCost(twice, ends, np.concatenate([-lows, tops]))
        highs.changeRowsBounds(width, unknowns, costs, costs)
        highs.run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        solution = highs.getSolution()
        return -np.array(solution.row_dual), solution.col_value[twice:]

    return minimise
