"""What a setter's own rule implies before any digit is known. A solver works that out just once."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import aside, capital, in_sight, no_repeat, say
from whydoku.deductions.techniques.clues import technique
from whydoku.deductions.techniques.clues.combinations import tell_plainly
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Scan
from whydoku.grid.geometry import Cell, union
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

_Found = list[tuple[Ways, Facts]]


@per_view
def _found(view: View) -> dict[Clue, _Found]:
    """For each place of an own rule, its forms and what each rules out of its cells on an empty grid."""
    found: dict[Clue, _Found] = {}
    drawn = {id(clue) for clue in view.setup.clues if clue.quote}
    # The small parts of a rule are the easiest to follow, so a larger one keeps only what they miss.
    for form in sorted(view.forms_of(Scan), key=lambda form: len(form.terms)):
        if id(form.clue) in drawn:
            ways = Ways(view, [form])
            shared = ways.shared(0)
            told = union(lost for _, lost in found.get(form.clue, ()))
            if shared != CONTRADICTION and (lost := shared & ways.scope & view.plain_mask & ~told):
                found.setdefault(form.clue, []).append((ways, lost))
    return found


def at_the_outset(view: View, clue: Clue) -> Facts:
    """What one place rules out of its cells on an empty grid."""
    return union(lost for _, lost in _found(view).get(clue, ()))


@per_view
def _alike(view: View) -> list[tuple[Facts, _Found]]:
    """Those findings, gathered where one rule says the same, cell for cell, at several places."""
    gathered: dict[object, _Found] = {}
    for clue, some in _found(view).items():
        for ways, lost in some:
            looks = [
                (each.kind, *each.options(lost))
                for cell in ways.cells
                for each in view.variables_in(lost)
                if each.cell == cell
            ]
            key = (clue.kind, clue.short_noun, len(ways.cells), *sorted(looks, key=str))
            gathered.setdefault(key, []).append((ways, lost))
    return [(union(lost for _, lost in some), some) for some in gathered.values()]


@technique("first-consequences", 1.9, when=lambda view: bool(_found(view)))
def first_consequences(state: State) -> Iterator[Step]:
    """Some digits can never stand in some part of a clue, whatever else is in the grid. That is worked out
    once for a new rule, and holds wherever the same clue is drawn."""
    for lost, some in _alike(state.view):
        if lost & state.possible:
            yield Step(lost, _explain, some, cost=-len(some))


def _explain(state: State, conclusions: Facts, some: _Found) -> Reason:
    # What is said of an empty grid must not leave out what the reader's digits rule out.
    token = in_sight.set(0)
    try:
        return _on_an_empty_grid(state, conclusions, some)
    finally:
        in_sight.reset(token)


def _on_an_empty_grid(state: State, conclusions: Facts, some: _Found) -> Reason:
    view, left, clues, cells, told = state.view, conclusions, list[Clue](), list[Cell](), []
    for ways, lost in some:
        if own := left & lost:
            needed, _, cited = ways.support(0, own)
            clues += cited
            cells += needed.cells
            told.append((needed, own, [clue for clue in cited if clue is not ways.forms[0].clue]))
            left &= ~own
    ways, own, groups = told[0]
    form = ways.forms[0]
    differ = aside(no_repeat(groups))
    text = (
        f"{capital(form.clue.noun)} {form.says}{differ}.{tell_plainly(ways, 0, own)} "
        f"So even on an empty grid {say(view, own)}."
    )
    if rest := conclusions & ~own:
        others = "the others like it" if len(told) > 2 else told[1][0].forms[0].clue.noun
        text += f" The same goes for {others}: {say(view, rest)}."
    return Reason(text, 0, clues, cells)
