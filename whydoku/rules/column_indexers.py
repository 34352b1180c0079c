"""Column indexing, as in 159 Sudoku."""

from __future__ import annotations

import re
from dataclasses import dataclass

from whydoku.grid.spelling import Spelling
from whydoku.rules.common.indexers import INDEXING, Indexer, indexing_wording


def _named_columns(said: str, size: int) -> list[str]:
    """The 159 rule needs no marks: it names its columns."""
    if size != 9 or not re.search(r"\b1\W{0,2}5\W{0,2}(and )?9\b|columns? 1\b.*\b5\b.*\b9\b", said):
        return []
    return [" ".join(f"r{row}c{column}" for row in range(1, 10)) for column in (1, 5, 9)]


@dataclass(frozen=True)
class ColumnIndexer(Indexer):
    kind, key, across, colour = "column-indexer", "column_indexers", "column", "#fbd9d9"
    rule = "A red cell in column N names the column in which its row has the value N."
    example = "r2c5"
    idea = INDEXING
    spelling = Spelling(
        "cells",
        "columnindexer",
        indexing_wording("column", "row"),
        ("red",),
        tinted="column|159",
        implied=_named_columns,
        iss=("Indexing~C",),
        sudoku_maker=(601,),
    )
