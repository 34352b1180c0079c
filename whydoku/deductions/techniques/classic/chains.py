"""Alternating chains and loops. Strong and weak links take turns, so one end of the chain is true."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.sight import sight
from whydoku.deductions.techniques.basics.per_house import has_houses
from whydoku.deductions.techniques.classic import family, technique
from whydoku.deductions.techniques.classic.chain_text import Chain, explain_chain, explain_loop
from whydoku.deductions.techniques.classic.links import (
    Strong,
    cell_links,
    decisive,
    grouped_links,
    house_links,
    links_with_groups,
    plain_links,
    promise,
)
from whydoku.deductions.techniques.classic.one_digit import by_exposed_digit
from whydoku.deductions.techniques.classic.web import LONGEST, Web
from whydoku.grid.geometry import union
from whydoku.grid.state import State
from whydoku.grid.view import View

_LONGEST_LOOP = 4
"""A longer one is taken as the open chains in it, which can be told a link at a time."""


def for_length(links: int) -> float:
    """What a chain's length adds to its rating: 0.1 each time that it grows by about a half."""
    return sum(links > limit for limit in (2, 3, 4, 6, 8, 12)) / 10


def _for_one_digit(links: int) -> float:
    return 0 if links <= 3 else 0.4 if links == 4 else 0.9 + for_length(links)


def _closed(state: State, chain: Chain) -> int:
    """What a chain strikes as a loop, in which one side of every weak link is true."""
    view = state.view
    if len(chain) > _LONGEST_LOOP or any(link.members for link in chain):
        return 0
    if chain[0].start & ~sight(view, chain[-1].end):
        return 0
    joints = pairwise([*chain, chain[0]])
    return state.marks & union(sight(view, one.end | other.start) for one, other in joints)


def chain_steps(
    state: State, chains: Iterable[tuple[int, Chain]], name: str, extra: Callable[[int], float] = for_length
) -> Iterator[Step]:
    """The steps that some chains give, each paired with what sees both its ends."""
    for struck, chain in chains:
        rating = round(family[name].rating + extra(len(chain)), 1)
        if (more := _closed(state, chain)) & ~struck:
            yield Step(more, explain_loop, chain, rating=rating)
        else:
            yield Step(struck, explain_chain, chain, name, rating=rating)


def web_steps(state: State, links: list[Strong], name: str, most: int = LONGEST) -> Iterator[Step]:
    """The steps that chains of these links give, easiest first."""
    return chain_steps(state, Web(state, links).chains(decisive(state), most), name)


def _on_one_digit(links: Callable[[View, int], list[Strong]]) -> Callable[[State], list[tuple[int, Chain]]]:
    """From a way to link one digit's marks, a function to all the chains that keep to a digit, best first."""

    @by_exposed_digit
    def chains(view: View, digit: int, marks: int) -> Iterable[tuple[int, Chain]]:
        found = links(view, marks)
        return Web(State(view, view.all ^ marks), found).chains(wanted=-1) if len(found) > 1 else ()

    return lambda state: sorted(chains(state), key=lambda found: (len(found[1]), promise(state, found[0])))


_x_chains, _grouped_x_chains = _on_one_digit(plain_links), _on_one_digit(links_with_groups)


@technique("x-chain", 5.4, when=has_houses, take="first")
def x_chain(state: State) -> Iterator[Step]:
    """Take houses in which a digit has two places, the second place of each seeing the first of the next. If
    the chain's first cell is not that digit, its last cell is. So no cell that sees both can be."""
    return chain_steps(state, _x_chains(state), "x-chain", _for_one_digit)


@technique("grouped-x-chain", 5.7, when=has_houses, take="first")
def grouped_x_chain(state: State) -> Iterator[Step]:
    """An X-chain in which a place may be a group of cells, side by side in one box."""
    return chain_steps(state, _grouped_x_chains(state), "grouped-x-chain", _for_one_digit)


@technique("xy-chain", 6.5, when=has_houses, take="first")
def xy_chain(state: State) -> Iterator[Step]:
    """Take cells with two pencil marks, each sharing a digit with the next, which it sees. If the first is
    not some digit, each in turn is forced, until the last is that digit. So no cell that sees both can be."""
    return web_steps(state, cell_links(state), "xy-chain")


@technique("alternating-chain", 7.0, when=has_houses, take="first")
def alternating_chain(state: State) -> Iterator[Step]:
    """Take either-ors, each a cell's two digits or a digit's two places in a house, where the second option
    of each rules out the first of the next. The very first option or the very last is true, so whatever both
    would rule out is false. If those two also rule each other out, the chain is a loop, and the same goes for
    every joint in it."""
    return web_steps(state, cell_links(state) + house_links(state), "alternating-chain")


@technique("grouped-chain", 7.3, when=has_houses, take="first")
def grouped_chain(state: State) -> Iterator[Step]:
    """An alternating chain or loop in which a place may be a group of cells, side by side in one box."""
    return web_steps(state, cell_links(state) + grouped_links(state), "grouped-chain")
