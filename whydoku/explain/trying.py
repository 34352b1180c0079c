"""A puzzle as its setter tries it out: with facts added or clues left out, and the file unchanged."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import listed
from whydoku.explain.titles import title_of
from whydoku.formats.limits import excerpt
from whydoku.grid import fog
from whydoku.grid.clue import Clue
from whydoku.grid.entries import place
from whydoku.grid.errors import PuzzleError, abridged
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.grid.view import view_of


def tried(puzzle: Puzzle, know: str | Iterable[str] = (), without_clues: str | Iterable[str] = ()) -> Puzzle:
    """The puzzle less these clues or givens, by name, and with these facts given."""
    for name in [without_clues] if isinstance(without_clues, str) else without_clues:
        with place("the clue to leave out"):
            puzzle = _without_named(puzzle, name) if name else puzzle
    if not know:
        return puzzle
    from whydoku.formats.positions import split_facts

    with place("know"):
        return _knowing(puzzle, split_facts(know))


def _knowing(puzzle: Puzzle, texts: Sequence[str]) -> Puzzle:
    view = view_of(puzzle.setup)
    givens, ruled_out, entered = dict(puzzle.givens), puzzle.ruled_out, 0
    for text in texts:
        facts = view.read([text])
        if facts == CONTRADICTION or facts & view.all & ~view.plain_mask:
            raise PuzzleError(f"{text!r} cannot be tried: give a cell's digit or shade")
        for variable in view.variables_in(facts >> view.size):
            (digit,) = variable.options(facts >> view.size)
            if givens.setdefault(variable.term, digit) != digit:
                ruled_out |= variable.mask & ~variable.bit[digit]
            entered |= 1 << variable.cell
        ruled_out |= facts & view.all
    return replace(
        puzzle, givens=givens, ruled_out=ruled_out, lights=puzzle.lights | fog.lit_by(puzzle, entered)
    )


def without(puzzle: Puzzle, clue: Clue) -> Puzzle:
    """The puzzle as if this clue were struck from its file."""
    setup = puzzle.setup._replace(clues=tuple(each for each in puzzle.setup.clues if each != clue))
    for rule in setup.in_force:
        rule.validate(setup)
    givens = {term: option for term, option in puzzle.givens.items() if term not in clue.givens}
    return replace(puzzle, setup=setup, givens=givens, left_out=(*puzzle.left_out, clue.noun))


def _without_named(puzzle: Puzzle, name: str) -> Puzzle:
    """A clue goes by its name or by enough words of it, and a given by its cell or as a fact."""
    words = set(name.lower().replace(",", " ").split())
    for term, option in puzzle.givens.items():
        if term.kind == "digit" and words in ({str(term.cell)}, {f"{term.cell}={option}"}):
            givens = {other: each for other, each in puzzle.givens.items() if other != term}
            return replace(puzzle, givens=givens, left_out=(*puzzle.left_out, f"the given in {term.cell}"))
    named = {clue: set(clue.name.lower().split()) for clue in puzzle.setup.clues if clue.name}
    fitting = [clue for clue in named if words <= named[clue]]
    fitting = [clue for clue in fitting if words == named[clue]] or fitting
    if len(fitting) == 1:
        return without(puzzle, fitting[0])
    choices = "; ".join(abridged((clue.name for clue in fitting or named), 6)) or "the givens' cells"
    raise PuzzleError(f"{excerpt(name)} names {'several' if fitting else 'no'} clues; choose from {choices}")


def reach(start: State, end: State, steps: Sequence[Step]) -> dict[str, Any]:
    """How many of the open cells some steps settle, and how hard the hardest of them is."""
    from whydoku.explain.grading.grades import band_of

    def open_cells(state: State) -> int:
        known = state.answer()
        unknown = (each for each in state.view.variables_in(state.view.plain_mask) if each.term not in known)
        return len({variable.cell for variable in unknown})

    found: dict[str, Any] = {"settled": open_cells(start) - open_cells(end), "of": open_cells(start)}
    if hardest := max(steps, key=lambda step: step.rating, default=None):
        found |= {
            "technique": hardest.technique.name,
            "rating": hardest.rating,
            "band": band_of(hardest.rating),
        }
    return found


def reach_note(puzzle: Puzzle, found: dict[str, Any]) -> str:
    """`reach`, in words, for a puzzle with clues left out."""
    note = (
        f"Without {listed(puzzle.left_out)}, the steps settle {found['settled']} of {found['of']} open cells."
    )
    if "technique" in found:
        note += (
            f" The hardest is rated {found['rating']:.1f} ({found['band']}): {title_of(found['technique'])}."
        )
    return note
