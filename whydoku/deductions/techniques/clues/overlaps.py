"""Two clues that share cells, a candidate at a time. With layers they have too many ways for a table."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import capital, say
from whydoku.deductions.techniques.clues.claims import unclaimed
from whydoku.deductions.techniques.clues.combinations import tell_plainly
from whydoku.grid import clock
from whydoku.grid.facts import CONTRADICTION, Facts, Variable
from whydoku.grid.geometry import bits, lowest
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

_MOST_TERMS = 6


@per_view
def overlaps(view: View) -> list[tuple[Ways, Ways]]:
    """The pairs of small clues that share two cells or more."""
    forms = [
        form for form in unclaimed(view) if form.clue in view.setup.clues and len(form.terms) <= _MOST_TERMS
    ]
    cells = {id(form): {term.cell for term in form.terms} for form in forms}
    pairs = [(a, b) for a, b in combinations(forms, 2) if len(cells[id(a)] & cells[id(b)]) > 1]
    ways = {id(form): Ways(view, [form]) for pair in pairs for form in pair}
    return [(ways[id(a)], ways[id(b)]) for a, b in pairs]


def _rivals(view: View, candidate: int) -> int:
    return view.variable_of[candidate].mask & ~(1 << candidate)


def disagreements(state: State) -> Iterator[Step]:
    """Two clues must agree on the cells that they share. A candidate in one of those is false if, with it,
    each clue wants something different of another."""
    view, known = state.view, state.known
    for one, other in overlaps(view):
        clock.check()
        both = one.scope & other.scope
        for candidate in bits(both & state.marks):
            supposed = known | _rivals(view, candidate)
            first, second = one.shared(supposed), other.shared(supposed)
            for variable in view.variables_in(both) if CONTRADICTION not in (first, second) else ():
                if not variable.mask & ~(first | second):
                    cost = (variable.mask & state.possible).bit_count()
                    yield Step(1 << candidate, _disagree, one, other, variable, cost=cost)
                    break


def _disagree(state: State, conclusions: Facts, one: Ways, other: Ways, variable: Variable) -> Reason:
    view, candidate = state.view, lowest(conclusions)
    rivals = _rivals(view, candidate)
    supposed = state.known | rivals
    one, other = sorted((one, other), key=lambda ways: (variable.mask & ~ways.shared(supposed)).bit_count())
    lost = variable.mask & one.shared(supposed)
    cell, digit = view.cell_of(candidate), view.option_of[candidate]
    premises, clues, needs = 0, [], []
    for ways, wanted in ((one, lost), (other, variable.mask & ~lost)):
        needed, used, cited = ways.support(supposed, wanted)
        premises |= used & ~rivals
        clues += cited
        marks = f" {capital(say(view, used & ~rivals))}." if used & ~rivals else ""
        form, left = ways.forms[0], tell_plainly(needed, used | rivals, 0)
        needs.append(f"{capital(form.clue.noun)} {form.says}.{marks}{left} Then {say(view, wanted)}.")
    text = f"Suppose that {say(view, view.true(1 << candidate))}. {' '.join(needs)}"
    text += f" Both cannot hold, so {cell} is not {digit}."
    return Reason(text, premises, clues, (*one.cells, *other.cells))
