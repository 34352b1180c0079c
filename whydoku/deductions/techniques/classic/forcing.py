"""Forcing chains: each digit of a cell, or each place of a digit in a house, starts a chain to the same end.

No chain branches or uses what another of its own links has shown. One that did would be a what-if.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.deductions.engine.premises import split
from whydoku.deductions.engine.step import Link, Reason, Step
from whydoku.deductions.support.forks import Fork, forks_among
from whydoku.deductions.support.words import listed, say
from whydoku.deductions.techniques.basics.per_house import has_houses
from whydoku.deductions.techniques.classic import family, technique
from whydoku.deductions.techniques.classic.almost import larger_sets, set_links
from whydoku.deductions.techniques.classic.chain_text import Chain, case, drawn, holds, marks_in
from whydoku.deductions.techniques.classic.chains import for_length
from whydoku.deductions.techniques.classic.links import Strong, cell_links, decisive, grouped_links
from whydoku.deductions.techniques.classic.web import Web, longest
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State

_WAYS = (3, 4)
_DEEPEST = 6


def _forced(state: State, links: list[Strong], forks: list[Fork], deepest: int, name: str) -> Iterator[Step]:
    marks, done = state.marks, 0
    web = Web(state, links, marks & union(fork.whole for fork in forks))
    starts = [[web.number[1 << option] for option in bits(fork.whole & marks)] for fork in forks]
    for depth in range(1, deepest + 1):
        if web.spent(depth):
            return
        reach, hits = web.if_true(depth), []
        for index, ends in enumerate(starts):
            common = ~done
            for end in ends:
                common &= reach[end]
            for candidate in bits(common):
                length = sum(web.depth_to(end, 1 << candidate) for end in ends)
                if length <= longest(state.view):
                    cost = length - 2 * (decisive(state) >> candidate & 1)
                    hits.append((cost, length, index, 1 << candidate))
        for _, length, index, target in sorted(hits):
            if not target & done:
                chains = [web.after_true(end, target) for end in starts[index]]
                struck = -1
                for end, chain in zip(starts[index], chains, strict=True):
                    struck &= web.sights[web.number[chain[-1].end] if chain else end]
                done |= struck
                rating = round(family[name].rating + for_length(length // 2 + 1), 1)
                yield Step(struck, _explain, forks[index], chains, name, rating=rating)


@technique("death-blossom", 8.1, when=has_houses, take="first")
def death_blossom(state: State) -> Iterator[Step]:
    """Each digit of a cell would take that digit from some cells that hold all but one of theirs, and so make
    them hold z. Whichever it is, no cell that sees all of those places can be z."""
    cells = [fork for fork in forks_among(state.view, state.marks, _WAYS) if not fork.houses]
    return _forced(state, cell_links(state) + set_links(state, larger_sets(state)), cells, 1, "death-blossom")


@technique("forcing-chain", 8.2, when=has_houses, take="first")
def forcing_chain(state: State) -> Iterator[Step]:
    """A cell has three or four digits, or a digit three or four places in a house. One of them is true, so
    what each rules out, by an alternating chain of its own, is false."""
    forks = forks_among(state.view, state.marks, _WAYS)
    return _forced(state, cell_links(state) + grouped_links(state), forks, _DEEPEST, "forcing-chain")


def _explain(state: State, conclusions: Facts, fork: Fork, chains: Sequence[Chain], name: str) -> Reason:
    view, options = state.view, fork.whole & state.marks
    cases, links, ends = [], [], []
    for option, chain in zip(bits(options), chains, strict=True):
        cases.append(case(state, conclusions, view.true(1 << option), chain, name))
        links += [Link(1 << option, link.start, False) for link in chain[:1]] + drawn(chain)
        ends.append(holds(view, chain[-1].end if chain else 1 << option))
    outcomes = listed(dict.fromkeys(f"that {end}" for end in ends), "or")
    text = f"Following each in turn shows {outcomes}. Whichever it is, {say(view, conclusions)}."
    cells = view.cells_in(options | union(map(marks_in, chains)))
    return split(
        Reason(f"{fork.stated(state)} {text}", fork.whole & ~options, fork.houses, cells, links), cases
    )
