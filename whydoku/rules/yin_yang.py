"""Yin-yang."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.forms import (
    Connected,
    Form,
    No2x2,
)
from whydoku.grid.spelling import Ruleset, Spelling
from whydoku.grid.terms import Layer, Look

_SHADED = Look("#", ("\u25cf", "#"), "bold", "dot", "#22262b", "#c9ccd1", "#555b63", noun="shaded ground")
_UNSHADED = Look(".", ("\u25cb", "o"), "yellow", "dot", "#c9a227", "#fdf6dc", noun="unshaded ground")
yin_yang = Layer("yin-yang", ("shaded", "unshaded"), looks={"shaded": _SHADED, "unshaded": _UNSHADED})

_NAME, _BLOCK = "yin.?yang", "2 ?(x|\u00d7|by) ?2"
_BOTH = "(unshaded|(each|both|same|one) (colou?r|shade))"
_WORDS = (
    "a|all|also|and|any|apply|are|area|be|block|both|can|cannot|cell|colou?r|colou?red|completely|connected|"
    "divide|each|either|entirely|every|form|fully|grid|group|in|into|is|may|must|no|normal|not|of|one|or|"
    "orthogonally|region|rule|same|shade|shaded|single|so|some|square|standard|such|that|the|two|unshaded"
)


@dataclass(frozen=True)
class TwoAreas(Everywhere):
    kind = "yin-yang"
    example: ClassVar = {
        "size": 5,
        "rules": "yin-yang",
        "given_layers": {"yin-yang": "#??#?\n?????\n??#.?\n???#?\n?.???"},
    }

    @property
    def noun(self) -> str:
        return "the rule that each shade is connected and fills no 2x2 block"

    def forms(self, setup: Setup) -> Iterator[Form]:
        for option in yin_yang.options:
            yield Connected(setup.grid, yin_yang, option)
            yield No2x2(setup.grid, yin_yang, option)


class YinYang(Rule):
    name = "yin-yang"
    text = "Every cell is shaded or unshaded. The cells of each are connected, and fill no 2x2 block."
    layer = yin_yang
    has_digits = False
    spelling = Spelling(
        "rule",
        ruleset=Ruleset(
            (rf"{_NAME}|{_BOTH}[^.]*connected", rf"{_NAME}|{_BLOCK}", "^(?!.*(island|nurikabe))"),
            # A sentence with any other word may add a rule of the setter's own.
            rf"^(?=.*({_NAME}|shade|colou?r|{_BLOCK}))(\W*({_NAME}|{_BLOCK}|({_WORDS})s?)\b)+\W*$",
            "--rules yin-yang",
        ),
    )

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield TwoAreas()
