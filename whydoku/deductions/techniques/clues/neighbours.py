"""Clues that tie each cell to the next: thermometers, whispers, dots, palindromes and the like."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.visits import gathers
from whydoku.deductions.support.words import a, capital, either, listed
from whydoku.deductions.techniques.clues import family, technique
from whydoku.deductions.techniques.clues.claims import unclaimed
from whydoku.deductions.techniques.clues.slots import Slot, clauses, have_slots, slot_of, upshot
from whydoku.deductions.techniques.clues.sweeps import Chain, Partners, partners_of, tell, tell_rising
from whydoku.grid.clue import Idea
from whydoku.grid.facts import Facts
from whydoku.grid.forms import Neighbours, Relation, Rising, Scan
from whydoku.grid.geometry import bits, lowest, union
from whydoku.grid.lists import plural
from whydoku.grid.state import State
from whydoku.grid.view import Group, View, per_view

NEIGHBOUR_RULE = Idea(
    "neighbour-rule",
    2.4,
    "Where a clue ties neighbours together, a candidate with no partner left next to it is false.",
)


def is_chain(view: View, form: Scan) -> bool:
    """Whether a form is a test on each pair of neighbours."""
    paired = isinstance(form, Neighbours) or (isinstance(form, Relation) and len(form.terms) == 2)
    return paired and len(form.terms) > 1 and have_slots(view, form.terms)


@per_view
def chains(view: View) -> dict[Idea, list[tuple[Chain, Scan]]]:
    found: dict[Idea, list[tuple[Chain, Scan]]] = {}
    for form in unclaimed(view):
        if isinstance(form, Neighbours | Relation) and is_chain(view, form):
            slots = [slot_of(view, term) for term in form.terms]
            chain = Chain(slots, partners_of(slots[0].full, form.test))
            found.setdefault(family.idea_of(form.clue, NEIGHBOUR_RULE), []).append((chain, form))
    return found


def chain_steps(state: State, idea: Idea) -> Iterator[Step]:
    """A step for each chain under this idea that shows something new."""
    known = state.known
    for chain, form in chains(state.view).get(idea, ()):
        if not (found := chain.conclusions(known)):
            continue
        # Both directions are too much for one step that lists partners, once the hopeless digits are out.
        apart = idea.spelt_out and len(chain.slots) > 2 and found > 0 and found & ~chain.conclusions(0)
        for facts in (chain.one_way(known, False), chain.one_way(known, True)) if apart else (found,):
            cost = -1 if facts < 0 or facts >> state.view.size else -facts.bit_count() / 100
            yield Step(facts, _explain if apart else _explain_visits, chain, form, cost=cost)


@gathers
def _explain_visits(state: State, conclusions: Facts, chain: Chain, form: Scan) -> Reason:
    return _explain(state, conclusions, chain, form)


def _explain(state: State, conclusions: Facts, chain: Chain, form: Scan) -> Reason:
    sweeps = chain.sweeps(state.known, conclusions)
    if isinstance(form, Rising):
        told = tell_rising(state, conclusions, sweeps, chain.slots)
    else:
        told = tell(state, conclusions, sweeps, spelt_out=family.idea_of(form.clue, NEIGHBOUR_RULE).spelt_out)
    cells = list(dict.fromkeys(slot.cell for sweep in sweeps for slot in sweep.slots))
    text = f"{capital(form.clue.noun)} {form.says}. {capital(told.text)}"
    return Reason(text, told.premises, [form.clue, *told.groups], cells)


class Tie(NamedTuple):
    """A neighbour of some cell, and what each number in that cell allows it."""

    slot: Slot
    partners: Partners
    form: Scan


@per_view
def _forks(view: View) -> list[tuple[Slot, Tie, Tie, Group]]:
    """Each cell that is tied to two others which see each other."""
    ties: dict[Slot, list[Tie]] = {}
    for chain, form in (entry for some in chains(view).values() for entry in some):
        for slot, other, partners in chain.links():
            ties.setdefault(slot, []).append(Tie(other, partners, form))
    return [
        (slot, one, other, group)
        for slot, some in ties.items()
        for one, other in combinations(some, 2)
        if one.slot.cell != other.slot.cell and (group := view.shared(one.slot.cell, other.slot.cell))
    ]


@technique("shared-partner", 2.9, quick=2, when=lambda view: bool(_forks(view)))
def shared_partner(state: State) -> Iterator[Step]:
    """A candidate with just one partner cannot stand between two cells that see each other: both would need
    that partner. So 4 and 6 on a whisper, or 1 between two black dots."""
    known, marks = state.known, state.marks
    alike: dict[object, list[_Between]] = {}
    for slot, one, other, group in _forks(state.view):
        if marks & slot.scope:
            left, first, second = slot.left(known), one.slot.left(known), other.slot.left(known)
            kept = left
            for number in bits(left):
                partner = one.partners[number] & first
                if partner == other.partners[number] & second and partner.bit_count() == 1:
                    kept ^= bool(partner & slot.unrepeatable) << number
            if kept and kept != left:
                # Where the clue alone leaves each number one partner, the argument is the same all along it.
                bare = all(
                    (t.partners[n] & t.slot.full).bit_count() == 1
                    for t in (one, other)
                    for n in bits(left ^ kept)
                )
                same = bare and slot.plain and one.form.clue is other.form.clue
                key = (one.form.clue, left ^ kept) if same else len(alike)
                alike.setdefault(key, []).append(
                    _Between(slot.narrowed(known, kept), slot, one, other, group)
                )
    for some in alike.values():
        yield Step(union(each.facts for each in some), _all_need, some)


class _Between(NamedTuple):
    facts: Facts
    slot: Slot
    one: Tie
    other: Tie
    group: Group


def _all_need(state: State, conclusions: Facts, some: list[_Between]) -> Reason:
    first, *rest = {each.slot: each for each in some if each.facts & conclusions}.values()
    reasons = [_both_need(state, each.facts & conclusions, *each[1:]) for each in (first, *rest)]
    if not rest:
        return reasons[0]
    others = listed(f"{each.slot.cell} ({each.group.clue.noun})" for each in rest)
    return Reason(
        f"{reasons[0].text} The same goes for {others}, whose neighbours also see each other.",
        union(reason.premises for reason in reasons),
        [clue for reason in reasons for clue in reason.clues],
        [cell for reason in reasons for cell in reason.cells],
    )


def _both_need(state: State, conclusions: Facts, slot: Slot, one: Tie, other: Tie, group: Group) -> Reason:
    known, owed, ties = state.known, slot.owed(state.known, conclusions), (one, other)
    needs, lacking = [], [0, 0]
    for number in bits(owed):
        partner = one.partners[number] & one.slot.left(known)
        needs.append(str(lowest(partner)))
        lacking = [gone | tie.partners[number] & ~partner for gone, tie in zip(lacking, ties, strict=True)]
    cited = [(tie.slot, gone & tie.slot.full) for tie, gone in zip(ties, lacking, strict=True) if gone]
    follows, premises = upshot(state, conclusions, [(slot, owed)])
    premises |= sum(end.without(known, gone) for end, gone in cited)
    marks = clauses((end.cell, end.lacks(gone)) for end, gone in cited)
    wanted = either(needs) if len(set(needs)) > 1 else needs[0]
    first, second = one.form.clue, other.form.clue
    alike = first is not second and first.called == second.called and len(first.cells) == 2 and first.name
    by = (
        f"the {plural(first.called)} beside it" if alike else listed(dict.fromkeys((first.noun, second.noun)))
    )
    text = f"{marks}. " * bool(marks) + (
        f"{capital(a(*bits(owed)))} in {slot.cell} would, by {by}, need {wanted} in both "
        f"{one.slot.cell} and {other.slot.cell}, which breaks {group.clue.noun}. So {follows}."
    )
    cells = (one.slot.cell, slot.cell, other.slot.cell)
    return Reason(text, premises, [one.form.clue, other.form.clue, group.clue], cells)
