"""The solution check: a filled-in grid against each form, with no solving."""

from __future__ import annotations

from typing import Any

from whydoku.grid.clue import Clue
from whydoku.grid.forms import Scan
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.terms import Answer, Term, digit, value
from whydoku.grid.view import View, view_of


def is_whole(view: View, answer: Answer) -> bool:
    """Whether an answer has every digit and every layer."""
    return all(variable.term in answer for variable in view.variables_in(view.plain_mask))


def completed(view: View, answer: Answer) -> dict[Term, Any]:
    """A whole answer with the values and the notes that follow from it."""
    full = dict(answer)
    for cell in view.grid.cells if view.digits else ():
        worth = answer[digit(cell)]
        for layer in view.layers:
            if layer.revalue:
                worth = layer.revalue(worth, answer[layer(cell)])
        full[value(cell)] = worth
    for note in view.variables_in(view.all & ~view.cell_mask):
        forms = [form for form in view.forms_of(Scan) if note.term in form.terms]
        for option in note.bit:
            full[note.term] = option
            if all(form.holds(full) for form in forms if all(term in full for term in form.terms)):
                break
    return full


def true_candidates(view: View, answer: Answer) -> int:
    """The mask of the candidates that a whole answer makes true."""
    full = completed(view, answer)
    return sum(variable.bit[full[term]] for term, variable in view.variables.items())


def answer_of(view: View, true: int) -> dict[Term, Any]:
    """The inverse of `true_candidates`, for the digits and layers."""
    return {each.term: each.options(true)[0] for each in view.variables_in(true & view.plain_mask)}


def broken_in(view: View, answer: Answer) -> list[Clue]:
    """The clues of a view that a whole answer breaks."""
    full = completed(view, answer)
    return list(dict.fromkeys(form.clue for form in view.forms if not form.holds(full)))


def broken_clues(puzzle: Puzzle, answer: Answer) -> list[Clue]:
    """The clues that a whole answer breaks, givens aside."""
    return broken_in(view_of(puzzle.setup), answer)
