"""Remake the README's picture: python docs/walkthrough.py"""

from pathlib import Path

import whydoku
from whydoku.explain.document import Numbered
from whydoku.explain.outline import document_of
from whydoku.render import write


def appeal(step: Numbered) -> float:
    """A short step that kills a cell, with about a quarter of the grid still under fog."""
    squares = step.picture.squares.values()
    kills = any("dead" in square.new for square in squares) and any(p.sure for p in step.picture.pointers)
    return 100 * kills - abs(sum(square.dark for square in squares) - len(squares) / 4) - 5 * len(step.items)


document = document_of(whydoku.solve("assassins"))
best = max((block for block in document.blocks if isinstance(block, Numbered)), key=appeal)
write(
    document._replace(title="", blocks=[best._replace(drawn=True)], byline=""),
    Path(__file__).with_suffix(".svg"),
)
