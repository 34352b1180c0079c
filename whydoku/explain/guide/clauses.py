"""Routine of a kind that has been told before, as clauses: what it finds, and where to see why."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import pairwise

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import joined, listed, predicate, say
from whydoku.explain.guide.weights import clues_of, on_same_clues
from whydoku.explain.titles import name_of
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State
from whydoku.grid.view import View


def sources_of(step: Step) -> list[Clue]:
    """The drawn clues of one kind whose own cells a step fills or thins out. Naming them gives its reason."""
    clues, view = clues_of(step)[0], step.state.view
    if not view.digits or not 0 < len(clues) <= 2 or len({clue.kind for clue in clues}) > 1:
        return []
    inside = {cell for clue in clues for cell in clue.cells}
    own = {*view.cells_in(step.conclusions & (view.digit_mask | ~view.all))} <= inside
    return clues if own and all(clue in view.setup.clues for clue in clues) else []


def label_of(step: Step) -> Hashable:
    """Steps with one label can share a clause."""
    if sources := sources_of(step):
        return sources[0].kind
    return step.technique.name, _whereabouts(step)[0] if step.state.view.digits else _whereabouts(step)


def findings(state: State, facts: Facts) -> str:
    """Facts as a clause, less the notes and values that follow from the rest of them."""
    view = state.view
    filled = union(view.variable_of[c].mask for c in bits(facts >> view.size))
    usual = union(
        view.are(view.grid.whole, view.name(each, each.usual)) for each in view.layers if each.usual
    )
    plain = facts & (view.plain_mask | ~view.all) & ~filled
    for worth in view.variables_in(facts & view.value_mask):
        plain |= facts & worth.mask if worth.cell not in view.cells_in(plain) else 0
    rest, ordinary = (plain or facts) & ~usual, plain & usual
    cells = view.cells_in(ordinary)
    if rest and cells == view.cells_in(rest) and len(layers := [*view.variables_in(ordinary)]) == len(cells):
        # The cells have just been named: "r1c1 and r1c2 are 8 or 9, and both live".
        verbs = {predicate(view, variable, ordinary, state.known) for variable in layers}
        if len(verbs) == 1:
            subject = "it" if len(cells) == 1 else "both" if len(cells) == 2 else "all"
            return f"{say(view, rest, state.known)}, and {subject} {verbs.pop()[len(cells) > 1]}"
    return joined(say(view, part, state.known) for part in (rest, ordinary))


def fits_a_clause(step: Step) -> bool:
    """Whether a clause would say where all of a step's reason is: not so if it looks beyond its clue."""
    clues, view = clues_of(step)[0], step.state.view
    drawn = any(clue in view.setup.clues for clue in clues)
    if not drawn or not step.conclusions & (view.digit_mask | view.value_mask | ~view.all):
        return True
    return {*view.cells_in(reason_for(step).premises)} <= {cell for clue in clues for cell in clue.cells}


def clause(state: State, steps: Sequence[Step]) -> str:
    """Steps that share a label, from the reader's grid."""
    parts = [0]
    for last, step in pairwise([steps[0], *steps]):
        if reason_for(step).premises & parts[-1] and not (sources_of(step) and on_same_clues(last, step)):
            parts.append(0)
        parts[-1] |= step.conclusions
    found = []
    for facts in parts:
        state = state.after(facts)
        found.append(findings(state, facts))
    if sources := list(dict.fromkeys(clue for step in steps for clue in sources_of(step))):
        return f"by {_named(state.view, sources, union(parts))}, {', so '.join(found)}"
    places = listed(dict.fromkeys(place for step in steps for place in _whereabouts(step)[1]))
    aside = f"{name_of(steps[0].technique.name)} {_whereabouts(steps[0])[0]} {places}"
    return f"{', then '.join(found)} ({aside.strip()})"


def _named(view: View, clues: list[Clue], facts: Facts) -> str:
    """Clues of one kind, less their places if the cells that the clause names show which they are."""
    cells, first = set(view.cells_in(facts)), clues[0]
    if not all(cells & {*c.cells} and c.short_noun.removeprefix("the") in c.noun for c in clues):
        return listed(clue.noun for clue in clues)
    if len(clues) > 1:
        return plural(clues)
    inside = cells & {*first.cells}
    alike = [c for c in view.setup.clues if inside <= {*c.cells} and c.short_noun == first.short_noun]
    return first.short_noun if len(alike) == 1 else first.noun


def plural(clues: Sequence[Clue]) -> str:
    """Clues of one kind together: "the Xs", "the cages"."""
    nouns = {clue.short_noun for clue in clues}
    return f"{nouns.pop() if len(nouns) == 1 else 'the ' + clues[0].called}s"


def _whereabouts(step: Step) -> tuple[str, tuple[str, ...]]:
    """What to add to a technique's name so that a reader finds the pattern: a preposition and places."""
    (clues, houses), view = clues_of(step), step.state.view
    nouns = tuple(clue.noun for clue in clues)
    if not view.digits:
        return ("for", nouns) if len(clues) == 1 else ("", ())
    if not step.conclusions & (view.digit_mask | ~view.all):
        return "", ()
    if houses and not clues:
        return "in", (houses[0].noun,)
    changed = view.cells_in(step.conclusions)
    others = tuple(str(cell) for cell in view.cells_in(reason_for(step).premises) if cell not in changed)
    if 0 < len(others) <= 2 and not (len(clues) == 1 and clues[0] in view.setup.clues):
        return "from", others
    return "in" * bool(nouns), nouns
