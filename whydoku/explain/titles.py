"""Names as headings."""

import re

from whydoku.deductions.support.words import capital

_INITIALS = re.compile(r"\b(x|v|w|l|xv|xy|xyz|wxyz|xz|als|aic|bug)\b")


def title_of(technique: str) -> str:
    """A technique's name as a heading: "Hidden single", "XY-wing"."""
    if technique == "what-if":
        return "What-if"
    words = _INITIALS.sub(lambda match: match[0].upper(), technique.replace("-", " "))
    return capital(re.sub(r"(?<=[A-Z]) (?=wing|chain)|(?<=two) (?=cell|string)", "-", words))


def name_of(technique: str) -> str:
    """A technique's name inside a sentence: "hidden single", "XY-wing"."""
    title = title_of(technique)
    return title if _INITIALS.match(technique) else title[0].lower() + title[1:]
