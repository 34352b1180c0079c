"""Routine of a kind that has been told before, as clauses: what it finds, and where to see why."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import listed, say
from whydoku.explain.guide.weights import clues_of
from whydoku.explain.titles import name_of
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State
from whydoku.grid.view import View


def source_of(step: Step) -> Clue | None:
    """The one drawn clue that a step reads, if naming that is enough to give its reason."""
    clues, view = clues_of(step)[0], step.state.view
    return clues[0] if view.digits and len(clues) == 1 and clues[0] in view.setup.clues else None


def label_of(step: Step) -> Hashable:
    """Steps with one label can share a clause."""
    if source := source_of(step):
        return source.kind
    return step.technique.name, _whereabouts(step)


def findings(state: State, facts: Facts) -> str:
    """Facts as a clause, less what goes without saying beside the rest of them."""
    view = state.view
    filled = union(view.variable_of[c].mask for c in bits(facts >> view.size))
    usual = union(
        view.are(view.grid.whole, view.name(each, each.usual)) for each in view.layers if each.usual
    )
    plain = facts & (view.plain_mask | ~view.all) & ~filled
    for worth in view.variables_in(facts & view.value_mask):
        plain |= facts & worth.mask if worth.cell not in view.cells_in(plain) else 0
    return say(view, plain & ~usual or plain or facts, state.known)


def fits_a_clause(step: Step) -> bool:
    """Whether a clause would say where all of a step's reason is: not so if it looks beyond its one clue."""
    source, view = source_of(step), step.state.view
    if not source or not step.conclusions & (view.digit_mask | view.value_mask | ~view.all):
        return True
    return {*view.cells_in(reason_for(step).premises)} <= {*source.cells}


def clause(state: State, steps: Sequence[Step]) -> str:
    """Steps that share a label, from the reader's grid."""
    parts = [0]
    for last, step in zip([steps[0], *steps], steps, strict=False):
        if reason_for(step).premises & parts[-1] and (
            not source_of(step) or source_of(step) != source_of(last)
        ):
            parts.append(0)
        parts[-1] |= step.conclusions
    found = []
    for facts in parts:
        state = state.after(facts)
        found.append(findings(state, facts))
    if sources := list(dict.fromkeys(filter(None, map(source_of, steps)))):
        return f"by {_named(state.view, sources, union(parts))}, {', so '.join(found)}"
    return f"{', so '.join(found)} ({name_of(steps[0].technique.name)}{_whereabouts(steps[0])})"


def _named(view: View, clues: list[Clue], facts: Facts) -> str:
    """Clues of one kind, less their places if the cells that the clause names leave no doubt of them."""
    cells, first = set(view.cells_in(facts)), clues[0]

    def is_plain(clue: Clue) -> bool:
        inside = cells & {*clue.cells}
        alike = [c for c in view.setup.clues if inside <= {*c.cells} and c.short_noun == clue.short_noun]
        return bool(inside) and len(alike) == 1 and clue.short_noun.removeprefix("the") in clue.noun

    if not all(map(is_plain, clues)):
        return listed(clue.noun for clue in clues)
    return first.short_noun if len(clues) == 1 else plural(clues)


def plural(clues: Sequence[Clue]) -> str:
    """Clues of one kind together: "the Xs", "the cages"."""
    nouns = {clue.short_noun for clue in clues}
    return f"{nouns.pop() if len(nouns) == 1 else 'the ' + clues[0].called}s"


def _whereabouts(step: Step) -> str:
    """What to add to a technique's name so that a reader finds the pattern."""
    (clues, houses), view = clues_of(step), step.state.view
    changed = view.cells_in(step.conclusions)
    if not view.digits or not step.conclusions & (view.digit_mask | ~view.all):
        return f" for {clues[0].noun}" if len(clues) == 1 and not view.digits else ""
    if houses and not clues:
        return f" in {houses[0].noun}"
    others = [cell for cell in view.cells_in(reason_for(step).premises) if cell not in changed]
    return (
        f" from {listed(others)}"
        if 0 < len(others) <= 2
        else f" at {listed(c.noun for c in clues)}" * bool(clues)
    )
