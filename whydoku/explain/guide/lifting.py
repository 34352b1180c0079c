"""What a lifting of the fog shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from whydoku.deductions.support.words import counted, listed
from whydoku.explain.rulebook import rules_in_force
from whydoku.grid import fog
from whydoku.grid.clue import Clue
from whydoku.grid.geometry import bits
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.view import View


def new_clues(old: View, new: View) -> list[Clue]:
    """The clues that show for the first time, or of which more shows. A fog trigger is not drawn."""
    return [clue for clue in new.setup.clues if clue.name and clue not in old.setup.clues]


def _givens(puzzle: Puzzle, old: View, new: View) -> list[str]:
    shown = bits(fog.visible_givens(puzzle, new) >> new.size)
    return [
        f"the given {new.option_of[c]} in {new.cell_of(c)}"
        for c in shown
        if not old.lit >> new.cell_of(c) & 1
    ]


def _new_rules(old: View, new: View) -> Iterator[str]:
    known = rules_in_force(old.setup)
    yield from (f"A new kind of clue. {text}" for text in rules_in_force(new.setup) if text not in known)


def in_full(puzzle: Puzzle, old: View, new: View) -> str:
    """The cells that come to light, each clue that they show, and the rule for any new kind."""
    if old.lit == new.lit:
        return ""
    named = {clue.noun for clue in old.setup.clues if clue.name}
    nouns = [clue.noun for clue in new_clues(old, new)]
    sights = [*(f"more of {noun}" if noun in named else noun for noun in nouns), *_givens(puzzle, old, new)]
    showing = f"It shows {listed(dict.fromkeys(sights))}." if sights else "It shows no new clue."
    cells = listed(new.grid.cells_of(new.lit & ~old.lit))
    return " ".join([f"The fog lifts from {cells}.", showing, *_new_rules(old, new)])


def in_short(puzzle: Puzzle, old: View, new: View) -> str:
    """The same for a passage, whose picture marks the places. It is empty if nothing shows."""
    if old.lit == new.lit:
        return ""
    kinds = Counter(clue.called for clue in new_clues(old, new))
    sights = [*(counted(number, kind) for kind, number in kinds.items()), *_givens(puzzle, old, new)]
    return " ".join([f"The fog lifts on {listed(sights)}.", *_new_rules(old, new)]) if sights else ""
