"""Forcing chains: each digit of a cell, or each place of a digit in a house, starts a chain to the same end.

No chain branches or uses what another of its own links has shown. One that did would be a what-if.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.deductions.engine.step import Link, Reason, Step
from whydoku.deductions.support.words import either, listed, say
from whydoku.deductions.techniques.basics.per_house import has_houses
from whydoku.deductions.techniques.classic import family, technique
from whydoku.deductions.techniques.classic.almost import larger_sets, set_links
from whydoku.deductions.techniques.classic.chain_text import Chain, case, drawn, holds, split
from whydoku.deductions.techniques.classic.chains import for_length
from whydoku.deductions.techniques.classic.links import cell_links, decisive, digit_of, grouped_links
from whydoku.deductions.techniques.classic.web import Web, longest
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits
from whydoku.grid.state import State
from whydoku.grid.view import Group

Fork = tuple[int, Group | None]
"""Candidates of which one is true, and their house unless they are a cell's."""

_WAYS = (3, 4)
_DEEPEST = 6


def _cell_forks(state: State) -> list[Fork]:
    options = (state.marks & variable.mask for variable in state.view.digit_variables)
    return [(mask, None) for mask in options if mask.bit_count() in _WAYS]


def _house_forks(state: State) -> list[Fork]:
    view, marks = state.view, state.marks
    return [
        (places, house)
        for house in view.houses
        for everywhere in view.of_digit.values()
        if (places := marks & house.mask & everywhere).bit_count() in _WAYS
    ]


def _options(forks: list[Fork]) -> int:
    options = 0
    for mask, _ in forks:
        options |= mask
    return options


def _forced(web: Web, forks: list[Fork], deepest: int, name: str) -> Iterator[Step]:
    state, done = web.state, 0
    starts = [[web.number[1 << option] for option in bits(mask)] for mask, _ in forks]
    for depth in range(1, deepest + 1):
        if web.spent(depth):
            return
        reach, hits = web.if_true(depth), []
        for index, ends in enumerate(starts):
            common = ~done
            for end in ends:
                common &= reach[end]
            for candidate in bits(common):
                links = sum(web.depth_to(end, 1 << candidate) for end in ends)
                if links <= longest(state.view):
                    hits.append(
                        (links - 2 * (decisive(state) >> candidate & 1), links, index, 1 << candidate)
                    )
        for _, links, index, target in sorted(hits):
            if not target & done:
                chains = [web.after_true(end, target) for end in starts[index]]
                struck = -1
                for end, chain in zip(starts[index], chains, strict=True):
                    struck &= web.sights[web.number[chain[-1].end] if chain else end]
                done |= struck
                rating = round(family[name].rating + for_length(links // 2 + 1), 1)
                yield Step(struck, _explain, *forks[index], chains, name, rating=rating)


@technique("death-blossom", 8.1, when=has_houses, take="first")
def death_blossom(state: State) -> Iterator[Step]:
    """Each digit of a cell would take that digit from some cells that hold all but one of theirs, and so make
    them hold z. Whichever it is, no cell that sees all of those places can be z."""
    forks = _cell_forks(state)
    return _forced(
        Web(state, cell_links(state) + set_links(state, larger_sets(state)), _options(forks)),
        forks,
        1,
        "death-blossom",
    )


@technique("forcing-chain", 8.2, when=has_houses, take="first")
def forcing_chain(state: State) -> Iterator[Step]:
    """A cell has three or four digits, or a digit three or four places in a house. One of them is true, so
    what each rules out, by an alternating chain of its own, is false."""
    forks = _cell_forks(state) + _house_forks(state)
    web = Web(state, cell_links(state) + grouped_links(state), _options(forks))
    return _forced(web, forks, _DEEPEST, "forcing-chain")


def _explain(
    state: State, conclusions: Facts, options: int, house: Group | None, chains: Sequence[Chain], name: str
) -> Reason:
    view = state.view
    if house:
        digit = digit_of(view, options)
        whole = house.mask & view.of_digit[digit]
        start = f"The {digit} of {house.clue.noun} is in {either(view.cells_in(options))}."
    else:
        variable = view.variable_of[options.bit_length() - 1]
        whole, start = variable.mask, f"{variable.cell} is {either(variable.options(options))}."
    cases, links, ends, marks = [], [], [], options
    for option, chain in zip(bits(options), chains, strict=True):
        cases.append(case(state, conclusions, view.true(1 << option), chain, name))
        links += [Link(1 << option, link.start, False) for link in chain[:1]] + drawn(chain)
        ends.append(holds(view, chain[-1].end if chain else 1 << option))
        for link in chain:
            marks |= link.start | link.end | link.members
    outcomes = listed(dict.fromkeys(f"that {end}" for end in ends), "or")
    text = f"{start} Following each in turn shows {outcomes}. Whichever it is, {say(view, conclusions)}."
    return split(
        Reason(text, whole & ~options, [house.clue] if house else [], view.cells_in(marks), links), cases
    )
