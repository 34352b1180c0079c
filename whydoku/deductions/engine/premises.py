"""What a step rests on: tracing premises back through the steps before it."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.houses import house_shape
from whydoku.deductions.support.words import in_sight, listed, plural
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import bits, highest_first, lowest, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

_PATTERN = 3.0
"""From this rating on, a reader cannot be expected to spot which cells see each other by an undrawn rule."""


@per_view
def _house_conflicts(view: View) -> list[int]:
    return view.conflicts if len(view.houses) == len(view.groups) else view.conflicts_in(view.houses)


@per_state
def _seen(state: State) -> int:
    """The candidates that the placed digits rule out."""
    return union(map(state.view.conflicts.__getitem__, highest_first(state.placed)))


def _grounded(step: Step, root: State, told: Facts = 0, handy: Sequence[int] = ()) -> Reason:
    """A step's reason, with every premise one that a reader has been given.

    Candidates vanish without a step when a peer is placed. A reader takes that for granted within a house and
    outside what-ifs; otherwise the placed digit and the clue that joins the two cells are cited instead.
    `root` is the state outside all what-ifs, `told` is what has been said since, and `handy` lists masks of
    placed digits, the best to cite first.
    """
    state, view = step.state, step.state.view
    reason = _in_sight_of(root, step) if root.view.setup.clues else step.own_reason()
    premises, clues, placed = reason.premises, reason.clues, state.placed
    # The marks of a cell that holds a digit are traded for that digit.
    filled = view.whole_cells(premises & (state.taken ^ placed))
    if state is not root:
        filled &= view.whole_cells(placed & root.placed | premises & root.possible)
    if filled:
        digits = filled & placed
        premises = premises ^ premises & (filled ^ digits) | digits << view.size
    if loose := premises & view.digit_mask:
        in_house = _house_conflicts(view)
        loose ^= loose & (told | filled | (root.known if in_house is view.conflicts else 0))
        for candidate in bits(loose):
            old = root.known >> candidate & 1
            peers = view.conflicts[candidate] & (root if old else state).placed
            if not peers or (old and peers & in_house[candidate]):
                continue
            peer = lowest(next((peers & mask for mask in handy if peers & mask), peers))
            premises = premises & ~(1 << candidate) | 1 << (peer + view.size)
            if group := view.shared(view.cell_of(candidate), view.cell_of(peer)):
                clues = [*clues, group.clue]
    cited = {}
    for clue in clues:
        if name := clue.name:
            cited[name] = clue
    text = reason.text
    if step.rating >= _PATTERN and state is root and not reason.substeps and _unseen_links(view):
        text += _unsaid_links(text, _unseen_links(view).intersection(clues))
    return Reason(text, premises, tuple(cited.values()), *reason[3:])


def _in_sight_of(root: State, step: Step) -> Reason:
    """A step's own reason, worded for a reader who has `root` on their grid."""
    token = in_sight.set(_seen(root))
    try:
        return step.own_reason()
    finally:
        in_sight.reset(token)


def reason_for(step: Step) -> Reason:
    """A step's reason as a reader gets it."""
    if step.settled is None:
        step.settled = _grounded(step, step.state)
    return step.settled


@per_view
def _unseen_links(view: View) -> set[Clue]:
    """The rules by which cells see each other with nothing drawn to say so."""
    clues = {group.clue for group in view.groups}
    return {clue for clue in clues if not house_shape(clue) and not any(clue.draw())}


def _unsaid_links(text: str, used: set[Clue]) -> str:
    """A sentence, with a space before it, for those of them that a text relies on and does not name."""
    unsaid = (c for c in used if c.noun not in text and (c.no_repeat_where or c.called) not in text)
    nouns = {f"the {plural(clue.called)}" if clue.cells else clue.noun for clue in unsaid}
    return f" This uses {listed(sorted(nouns))}." if nouns else ""


def sources(step: Step) -> Facts:
    """A step's premises, with the candidates that a placed digit rules out traded for that digit."""
    state, view = step.state, step.state.view
    facts = reason_for(step).premises
    for candidate in highest_first(facts & view.digit_mask):
        if peers := view.conflicts[candidate] & state.placed:
            facts ^= 1 << candidate
            facts |= (peers & -peers) << view.size
    return facts


def resting(steps: Sequence[Step], wanted: Facts) -> list[Step]:
    """The steps that conclude a wanted fact or a contradiction, and the earlier ones that those rest on."""
    # Tracing premises is the dear part, and is no use before the first step that might be dropped.
    first = next((index for index, step in enumerate(steps) if not step.conclusions & wanted), len(steps))
    return [*steps[:first], *_traced(steps[first:], wanted)]


def _traced(steps: Sequence[Step], wanted: Facts) -> list[Step]:
    kept: list[Step] = []
    for step in reversed(steps):
        if step.conclusions & wanted or step.conclusions == CONTRADICTION:
            kept.append(step)
            wanted |= sources(step)
    return kept[::-1]


def leading_to(steps: Sequence[Step]) -> list[Step]:
    """The last step and those that it rests on."""
    return [*_traced(steps[:-1], sources(steps[-1])), steps[-1]]


def argument(root: State, assume: Facts, steps: Sequence[Step], told: Facts = 0) -> Reason:
    """The reason for "assuming this leads to the last of these steps", cut down to the lines it needs.

    Its text is left to the caller. `root` is the state outside all what-ifs, and `told` is what the enclosing
    ones have assumed and concluded.
    """
    shift = root.view.size
    said = [assume, *(step.conclusions for step in steps[:-1])]
    inside = union(said)
    placings = [placing for facts in said if (placing := facts >> shift)]
    wanted = 0
    kept: list[Step] = []
    for step in reversed(steps):
        if used := step.conclusions & wanted if kept else step.conclusions:
            line = step.narrowed(used)
            line.settled = _grounded(
                line, root, told | inside, [wanted >> shift, ~(inside >> shift), *placings]
            )
            wanted |= line.settled.premises
            kept.append(line)
    kept.reverse()
    clues = {clue.name: clue for line in kept for clue in reason_for(line).clues}
    return Reason("", wanted & ~inside, tuple(clues.values()), assume=assume, substeps=kept)


def split(reason: Reason, cases: Sequence[Step]) -> Reason:
    """A reason with these cases as its substeps, and all that they take from outside."""
    parts = [reason, *map(reason_for, cases)]
    clues = [clue for part in parts for clue in part.clues]
    return reason._replace(premises=union(part.premises for part in parts), clues=clues, substeps=cases)


def length(reason: Reason) -> int:
    """How many lines an argument has, nested ones included."""
    return sum(1 + length(reason_for(step)) for step in reason.substeps)
