"""The words that a newcomer lacks, each defined just before a lesson first uses it.

Lessons are searched for the words, so that a technique may be reworded without leaving one undefined.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from whydoku.explain.document import Block, Bullets, Figure, Numbered, Paragraph

WORDS = {
    r"box(es)?": "A box is a block with a heavy border; boxes are numbered across, then down.",
    r"houses?": "A house is a row, a column or a box.",
    r"sees": "A cell sees the others that may not repeat its digit, such as those in its row.",
    r"pencil marks?|candidates?": "Pencil marks, or candidates, are the small digits that a cell may yet be.",
    r"givens?(?= lights| \d| in\b)": "A given is a digit that is printed in the puzzle.",
    r"(?<!house or )cages?": "A cage is a group of cells in a dashed outline, with any total in its corner.",
    r"values?|worth": "A cell's value, or worth, is its digit, unless a rule changes that.",
    r"reading order": "Reading order is row by row from the top, and left to right in a row.",
    r"targets?": "A cage's target is the cell that it kills, or hits. A cell that is not dead lives.",
    r"main diagonal": "The main diagonal runs from the top left corner to the bottom right.",
    r"connected": "Cells are connected through shared sides, never through corners alone.",
    r"islands?": "An island is a patch of land cells joined by their sides, with only water beside it.",
    r"pools?": "A pool is a 2x2 block of water.",
    r"shades?": "A cell's shade is its colour, such as water or land.",
    r"open cells?": "An open cell is one that is not decided yet.",
    r"stray land": "Stray land is land that is not yet joined to a number.",
    r"unmarked": "An edge between two cells is unmarked if no clue is drawn on it.",
    r"consecutive": "Consecutive numbers differ by 1.",
    r"singles?": "A single is a digit with one place left in a house, or a cell with one digit left.",
    r"\w+=\d+ \((box|row|column) \d+": "A bracket gives the reason: r2c5=4 (box 2) means that 4 has no other "
    "place in box 2.",
    r"strong(ly)? link(s|ed)?": "Two candidates are strongly linked if at least one of them must be true.",
}
"""What to look for, and its definition. A definition uses only the words above it."""

_IN_THE_KEY = "house sees candidate"


class _Glossary:
    def __init__(self) -> None:
        self.unmet = dict(WORDS)

    def needed_for(self, *texts: str) -> str:
        """The definitions that these texts are the first to need, with any that those need in turn."""
        text, found = " ".join(texts), []
        for word in reversed([*self.unmet]):
            if re.search(rf"\b({word})\b", text, re.IGNORECASE):
                found.append(self.unmet.pop(word))
                text += f" {found[-1]}"
        return " ".join(reversed(found))

    def within(self, step: Numbered) -> Numbered:
        """A step with its definitions among its own paragraphs, so that a run of steps stays one."""
        if step.items:
            first = self.needed_for(step.text, *(item.text for item in step.items), *step.after)
            return step._replace(text=f"{first} {step.text}".lstrip())
        texts = [part for text in (step.text, *step.after) for part in (self.needed_for(text), text) if part]
        return step._replace(text=texts[0], after=texts[1:])


def defined(blocks: Iterable[Block], *, digits: bool) -> Iterator[Block]:
    """A lesson with its definitions. If it has `digits`, those for the key follow its first paragraph."""
    glossary, opening = _Glossary(), _IN_THE_KEY * digits
    for _, group in groupby(blocks, type):
        run = list(group)
        # A pair of pictures must not be parted.
        if words := glossary.needed_for(*(block.caption for block in run if isinstance(block, Figure))):
            yield Paragraph(words)
        for block in run:
            match block:
                case Paragraph(text):
                    yield Paragraph(f"{glossary.needed_for(text)} {text}".lstrip())
                    yield from map(Paragraph, filter(None, [glossary.needed_for(opening)]))
                case Bullets(items):
                    yield Bullets([f"{glossary.needed_for(text)} {text}".lstrip() for text in items])
                case Numbered():
                    yield glossary.within(block)
                case _:
                    yield block
