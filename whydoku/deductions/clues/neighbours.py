"""Clues that tie each cell to the next: thermometers, whispers, dots, palindromes and the like."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.clues.claims import unclaimed
from whydoku.deductions.clues.slots import have_slots, slot_of
from whydoku.deductions.clues.sweeps import Chain, partners_of, tell, tell_rising
from whydoku.deductions.editing import gathers
from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.words import capital
from whydoku.grid.facts import Facts
from whydoku.grid.forms import Relation, Scan
from whydoku.grid.rules.lines import Neighbours
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

_TECHNIQUES = {
    "thermo": "thermometer",
    "whisper": "whisper",
    "white-dot": "kropki-dot",
    "black-dot": "kropki-dot",
    "no-dot": "missing-mark",
    "unmarked": "missing-mark",
    "palindrome": "twin-cells",
    "clone": "twin-cells",
}


def is_chain(view: View, form: Scan) -> bool:
    """Whether a form is a test on each pair of neighbours."""
    paired = isinstance(form, Neighbours) or (isinstance(form, Relation) and len(form.terms) == 2)
    return paired and len(form.terms) > 1 and have_slots(view, form.terms)


@per_view
def _chains(view: View) -> dict[str, list[tuple[Chain, Scan]]]:
    found: dict[str, list[tuple[Chain, Scan]]] = {}
    for form in unclaimed(view):
        if isinstance(form, Neighbours | Relation) and is_chain(view, form):
            slots = [slot_of(view, term) for term in form.terms]
            chain = Chain(slots, partners_of(slots[0].full, form.test))
            found.setdefault(_TECHNIQUES.get(form.clue.kind, "neighbour-rule"), []).append((chain, form))
    return found


def _steps(state: State, name: str) -> Iterator[Step]:
    known = state.known
    for chain, form in _chains(state.view)[name]:
        if found := chain.conclusions(known):
            cost = -1 if found < 0 or found >> state.view.size else 1 / found.bit_count()
            yield Step(found, _explain, chain, form, cost=cost)


@gathers
def _explain(state: State, conclusions: Facts, chain: Chain, form: Scan) -> Reason:
    sweeps = chain.sweeps(state.known, conclusions)
    if form.clue.kind == "thermo":
        told = tell_rising(state, conclusions, sweeps, chain.slots)
    else:
        told = tell(state, conclusions, sweeps)
    cells = list(dict.fromkeys(slot.cell for sweep in sweeps for slot in sweep.slots))
    text = f"{capital(form.clue.noun)} {form.says}. {capital(told.text)}"
    return Reason(text, told.premises, [form.clue, *told.groups], cells)


def _register(name: str, rating: float, why: str) -> None:
    def find(state: State) -> Iterator[Step]:
        return _steps(state, name)

    find.__doc__ = why
    technique(name, rating, quick=1, when=lambda view: name in _chains(view))(find)


_register(
    "twin-cells",
    1.9,
    "Matching cells of a palindrome or a clone hold one digit, so what one cannot be, the other cannot.",
)
_register(
    "thermometer",
    2.2,
    "Each cell of a thermometer is above the least that the one before can be, and below the most that the "
    "one after can be.",
)
_register(
    "kropki-dot",
    2.2,
    "A candidate beside a dot needs a partner across it: consecutive for white, half or double for black.",
)
_register(
    "whisper",
    2.4,
    "A candidate on a whisper needs a neighbour far enough from it. So middle digits are out, and low and "
    "high alternate.",
)
_register(
    "missing-mark",
    2.4,
    "Where every dot, X or V is given, a candidate is false if whatever stood next to it would need one.",
)
_register(
    "neighbour-rule",
    2.4,
    "Where a clue ties neighbours together, a candidate with no partner left next to it is false.",
)
