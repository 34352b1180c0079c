"""Setting up XV Nurikabe positions, and checking a technique on one and on its near miss."""

from tests.proof import assert_proved
from tests.support import found, position, steps

BOTH = ["sudoku", "digit-islands", "xv-products"]
MARKS = ["sudoku", "xv-products"]
ISLANDS = ["sudoku", "digit-islands"]


def grid(know="", rules=BOTH, *, water="", land="", **clues):
    shades = [
        f"{cell}={option}" for option, cells in (("water", water), ("land", land)) for cell in cells.split()
    ]
    return position(" ".join([know, *shades]), digits="0-8", rules=rules, **clues)


def fires(name, fact, state, near_miss):
    """The technique concludes the fact, with proof, in one position and not in the other."""
    proving = [step for step in steps(name, state) if fact in state.view.write(step.conclusions)]
    assert proving, found(name, state)
    assert_proved(proving[0])
    assert fact not in found(name, near_miss)
