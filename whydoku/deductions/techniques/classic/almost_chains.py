"""Chains through almost locked sets."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Step
from whydoku.deductions.techniques.basics.per_house import has_houses
from whydoku.deductions.techniques.classic import technique
from whydoku.deductions.techniques.classic.almost import beyond_houses, set_links
from whydoku.deductions.techniques.classic.chains import web_steps
from whydoku.deductions.techniques.classic.links import cell_links, grouped_links
from whydoku.grid.state import State

_LONGEST = 8


@technique("als-chain", 7.7, when=has_houses, take="first")
def als_chain(state: State) -> Iterator[Step]:
    """An alternating chain that may pass through cells of a house which hold all but one of their digits:
    once they lose one digit, they hold each of the others. Three such sets in a row make an ALS-XY-wing."""
    links = cell_links(state) + grouped_links(state) + set_links(state, beyond_houses(state))
    return web_steps(state, links, "als-chain", _LONGEST)
