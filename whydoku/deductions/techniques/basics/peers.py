"""Saying outright what usually goes without saying: that a digit is ruled out for its cell's peers."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.registry import Technique
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.words import say
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, lowest
from whydoku.grid.state import State


def _nothing_new(state: State) -> Iterator[Step]:
    """A placed digit is in no other cell of its houses, and its own cell holds no other digit."""
    return iter(())


_PEERS = Technique("placed-digit", _nothing_new, 1.0, "basics")
"""Unregistered: placing a digit does this by itself, so the engine never needs it."""


def ruled_out(state: State, struck: int) -> Step:
    """The step that the digits placed in `state` rule out these candidates."""
    step = Step(struck, _explain, rating=_PEERS.rating)
    step.state, step.technique = state, _PEERS
    return step


def _explain(state: State, conclusions: Facts) -> Reason:
    view = state.view
    premises, groups = 0, []
    for candidate in bits(conclusions):
        peer = lowest(view.conflicts[candidate] & state.placed)
        premises |= 1 << (peer + view.size)
        here, there = view.cell_of(candidate), view.cell_of(peer)
        if here != there and (group := view.shared(here, there)):
            groups.append(group.clue)
    text = f"{say(view, premises)}, so {say(view, conclusions)}"
    return Reason(f"{text} ({groups[0].noun})." if len(set(groups)) == 1 else f"{text}.", premises, groups)
