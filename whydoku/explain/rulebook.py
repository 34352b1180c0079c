"""The rules in force, in words."""

from __future__ import annotations

from whydoku.grid.clue import Clue, Rule, Setup

_TOLD_FIRST = ("sudoku", "nurikabe", "digit-islands", "water-count", "land-count", "cage", "x", "v")


def rules_in_force(setup: Setup) -> list[str]:
    """What the rules and the visible kinds of clue mean."""
    texts = (owner.meaning(setup) for _, owner in in_teaching_order(setup))
    return [text for text in dict.fromkeys(texts) if text]


def in_teaching_order(setup: Setup) -> list[tuple[str, Rule | Clue]]:
    """The rules and the visible clues, by name and kind, with each thing told before the rules about it."""
    found: list[tuple[str, Rule | Clue]] = [(rule.name, rule) for rule in setup.in_force]
    found += [(clue.kind, clue) for clue in setup.clues]
    return sorted(found, key=lambda entry: (*_TOLD_FIRST, entry[0]).index(entry[0]))
