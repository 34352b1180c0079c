"""Steps from the arguments that a form makes for itself."""

from __future__ import annotations

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.words import capital, listed
from whydoku.deductions.techniques.clues.claims import unclaimed
from whydoku.deductions.techniques.clues.slots import clauses, have_slots, slot_of, upshot
from whydoku.grid.arguments import Apart, Argued, Argument, Marks
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Scan
from whydoku.grid.geometry import bits, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

_INVOLVED = 2.7
"""The rating of an argument from several cells, or from a house."""


class _Arguer:
    def __init__(self, view: View, form: Argued) -> None:
        self.form, self.slots = form, [slot_of(view, term) for term in form.terms]
        self.scope = union(slot.scope for slot in self.slots)
        self.groups: dict[Apart, Clue] = {}
        for group in view.groups if self.slots[0].plain else ():
            cells = tuple(at for at, slot in enumerate(self.slots) if group.board >> slot.cell & 1)
            if len(cells) > 1:
                self.groups.setdefault(cells, group.clue)
        self.found = Memory[int, list[tuple[Facts, Argument]]](5000, self._argue)

    def _argue(self, known: Facts) -> list[tuple[Facts, Argument]]:
        left = [slot.left(known) for slot in self.slots]
        if not all(left):
            return []
        every = frozenset(bits(self.slots[0].full))
        found = []
        for argument in self.form.arguments(Marks([frozenset(bits(n)) for n in left], every, [*self.groups])):
            kept = {at: left[at] & mask_of(numbers) for at, numbers in argument.follows.items()}
            if not all(kept.values()):
                found.append((CONTRADICTION, argument))
            elif facts := union(self.slots[at].narrowed(known, n) for at, n in kept.items() if n != left[at]):
                found.append((facts, argument))
        return found


@per_view
def _arguers(view: View) -> dict[Scan, _Arguer]:
    forms = [form for form in unclaimed(view) if isinstance(form, Argued) and have_slots(view, form.terms)]
    return {form: _Arguer(view, form) for form in forms}


def argued_steps(state: State, form: Scan) -> list[Step]:
    """A step for each of a form's own arguments that shows something new."""
    arguer = _arguers(state.view).get(form)
    steps = []
    for facts, argument in arguer.found[state.known & arguer.scope] if arguer else ():
        cost = len(argument.given) + 1 / facts.bit_count() - 2
        rating = _INVOLVED if argument.apart or len(argument.given) > 1 else 0
        steps.append(Step(facts, _explain, arguer, argument, cost=cost, rating=rating))
    return steps


def _explain(state: State, conclusions: Facts, arguer: _Arguer, argument: Argument) -> Reason:
    known, slots, form = state.known, arguer.slots, arguer.form
    premises, said = 0, []
    for at, numbers in sorted(argument.given.items()):
        slot = slots[at]
        if gone := slot.natural(slot.left(known), slot.full & ~mask_of(numbers)):
            premises |= slot.without(known, gone)
            said.append((slot.cell, slot.holds(slot.full & ~gone)))
    groups = list(dict.fromkeys(arguer.groups[cells] for cells in argument.apart))
    lost = [(slots[at], slots[at].full & ~mask_of(numbers)) for at, numbers in argument.follows.items()]
    if conclusions == CONTRADICTION:
        slot, gone = next((slot, gone) for slot, gone in lost if not slot.left(known) & ~gone)
        follows, own = f"nothing fits {slot.cell}", slot.without(known, slot.full & ~gone)
        if slot.full & ~gone:
            follows = f"{slot.cell} {slot.holds(~gone)}, which is ruled out"
    else:
        follows, own = upshot(state, conclusions, lost)
    nouns = listed(group.noun for group in groups)
    sentences = [
        f"{form.clue.noun} {form.says}" + f", with no repeat in {nouns}" * bool(groups) + ".",
        f"{clauses(said)}." * bool(said),
        argument.words,
        f"So {follows}.",
    ]
    text = " ".join(map(capital, filter(None, sentences)))
    return Reason(text, premises | own, [form.clue, *groups], [slot.cell for slot in slots])
