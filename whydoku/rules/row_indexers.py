"""Row indexing."""

from __future__ import annotations

from dataclasses import dataclass

from whydoku.grid.spelling import Spelling
from whydoku.rules.common.indexers import INDEXING, Indexer, indexing_wording


@dataclass(frozen=True)
class RowIndexer(Indexer):
    kind, key, across, colour = "row-indexer", "row_indexers", "row", "#d6e6fb"
    rule = "A blue cell in row N names the row in which its column has the value N."
    example = "r2c5"
    idea = INDEXING
    spelling = Spelling(
        "cells",
        "rowindexer",
        indexing_wording("row", "column"),
        ("blue",),
        tinted="row",
        iss=("Indexing~R",),
        sudoku_maker=(600,),
    )
