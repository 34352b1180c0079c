"""Column indexing, as in 159 Sudoku."""

from __future__ import annotations

from dataclasses import dataclass

from whydoku.grid.spelling import Spelling
from whydoku.rules.common.indexers import INDEXING, Indexer, indexing_wording


@dataclass(frozen=True)
class ColumnIndexer(Indexer):
    kind, key, across, colour = "column-indexer", "column_indexers", "column", "#fbd9d9"
    rule = "A red cell in column N names the column in which its row has the value N."
    example = "r2c5 r2c1"
    idea = INDEXING
    spelling = Spelling(
        "cells",
        "columnindexer",
        indexing_wording("column", "row"),
        ("red",),
        iss=("Indexing~C",),
        sudoku_maker=(601,),
    )
