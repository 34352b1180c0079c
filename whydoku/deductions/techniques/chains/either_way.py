"""Either-way chains: each of a few alternatives leads, one link at a time, to the same thing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from whydoku.deductions.engine.premises import argument, split
from whydoku.deductions.engine.step import Link, Reason, Step
from whydoku.deductions.engine.trials.trial import gain
from whydoku.deductions.support.forks import Fork, forks_among
from whydoku.deductions.support.words import listed, say
from whydoku.deductions.techniques.basics.peers import ruled_out
from whydoku.deductions.techniques.chains import family, technique
from whydoku.deductions.techniques.chains.links import Links, links_of
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State
from whydoku.grid.view import View

_MOST_LINKS = 4
"""Over all the alternatives together."""
_COMPARED = 12


def _has_clues(view: View) -> bool:
    return len(view.forms) > len(view.groups)


def _by_route(links: Links, options: list[int], common: int) -> Iterator[tuple[int, int]]:
    """The candidates that the same short chains rule out in the same way, and how many links those have."""
    routes: dict[tuple[object, ...], tuple[int, int]] = {}
    for candidate in bits(common):
        chains = [links.chain(option, 1 << candidate) for option in options]
        total = sum(len(chain) - 1 for chain in chains)
        if total <= _MOST_LINKS:
            route = tuple((*chain, _ending(links, chain, 1 << candidate)) for chain in chains)
            routes[route] = (routes.get(route, (0, 0))[0] | 1 << candidate, total)
    return iter(routes.values())


def _ending(links: Links, chain: Sequence[int], struck: int) -> Step | bool:
    """The step by which a chain's last candidate rules out `struck`; or, with none, whether a digit."""
    end = links.nodes[chain[-1]]
    if end.state.known & struck:
        return bool(struck & end.state.view.digit_mask)
    return next(step for step in end.steps if step.conclusions & struck)


def _by_gain(state: State, steps: list[Step]) -> Iterator[Step]:
    """Chains are dear to find and to read, so among the shortest the one that opens up most costs least."""
    gains: dict[Facts, float] = {}
    for step in sorted(steps, key=lambda step: (step.rating, -step.conclusions.bit_count())):
        if step.conclusions not in gains and len(gains) < _COMPARED:
            gains[step.conclusions] = gain(state, step.conclusions)
        step.cost = -gains.get(step.conclusions, 0)
        yield step


def _either_way(state: State, size: int, name: str) -> Iterator[Step]:
    links, forks = links_of(state), forks_among(state.view, state.possible, [size])
    view, base = state.view, family[name].rating
    for most in range(_MOST_LINKS):
        found = []
        for fork in forks:
            options = list(bits(fork.whole & state.possible))
            common = view.plain_mask & ~fork.whole
            for option in options:
                common = common and common & links.reach(option, most)
            for struck, total in _by_route(links, options, common):
                found.append(Step(struck, _explain, links, fork, name, rating=round(base + total / 10, 1)))
        if found:
            return _by_gain(state, found)
    return iter(())


@technique("clue-chain", 7.4, when=_has_clues)
def clue_chain(state: State) -> Iterator[Step]:
    """One of two alternatives is true. Each starts a chain in which every fact gives the next by one clue,
    with no help from the facts before it. What both chains end in holds either way."""
    return _either_way(state, 2, "clue-chain")


@technique("clue-forcing-chain", 8.2, when=_has_clues)
def clue_forcing_chain(state: State) -> Iterator[Step]:
    """One of three alternatives is true. Each starts a chain in which every fact gives the next by one clue,
    with no help from the facts before it. What all three chains end in holds whichever it is."""
    return _either_way(state, 3, "clue-forcing-chain")


def _lines(links: Links, chain: Sequence[int], struck: int) -> list[Step]:
    lines = [step for here, following in pairwise(chain) for step in links.nodes[here].leads_to[following]]
    ending = _ending(links, chain, struck & -struck)
    if isinstance(ending, Step):
        return [*lines, ending.narrowed(struck)]
    if ending:
        return [*lines, ruled_out(links.nodes[chain[-1]].state, struck)]
    return [*lines[:-1], lines[-1].narrowed(struck)]


def _with_sightings(root: State, lines: Sequence[Step]) -> Iterator[Step]:
    """Lines, each after one that says which marks it reads were lost to a digit of the chain."""
    view, told = root.view, 0
    for line in lines:
        supposed = line.state.placed & ~root.placed
        seen = union(view.conflicts[each] for each in bits(supposed)) & ~view.whole_cells(supposed)
        if lost := line.own_reason().premises & seen & root.possible & ~told:
            yield ruled_out(line.state, lost)
        told |= lost | line.conclusions
        yield line


def _case(state: State, conclusions: Facts, links: Links, chain: Sequence[int]) -> Reason:
    view, assume = state.view, state.view.true(1 << chain[0])
    lines = argument(state, assume, _lines(links, chain, conclusions)).substeps
    reason = argument(state, assume, [*_with_sightings(state, lines)])
    text = f"If {say(view, assume)}, then {say(view, conclusions)}"
    if chain[1:] or _ending(links, chain, conclusions & -conclusions) is not True:
        return reason._replace(text=f"{text}.")
    # Its one line would only repeat it.
    houses = listed(clue.noun for clue in reason.clues) if reason.clues else ""
    return reason._replace(text=f"{text} ({houses})." if houses else f"{text}.", substeps=())


def _explain(state: State, conclusions: Facts, links: Links, fork: Fork, name: str) -> Reason:
    view = state.view
    options = list(bits(fork.whole & state.possible))
    chains = [links.chain(option, conclusions & -conclusions) for option in options]
    cases = [family.substep(name, state, conclusions, _case, links, chain) for chain in chains]
    reason = split(Reason("", state.gone(fork.whole), fork.houses), cases)
    ending = "Either way" if len(options) == 2 else "Whichever it is,"
    drawn = [Link(1 << a, 1 << b, True) for a, b in pairwise(options)]
    drawn += [Link(1 << a, 1 << b, False) for chain in chains for a, b in pairwise(chain)]
    cells = sorted({view.cell_of(candidate) for chain in chains for candidate in chain})
    text = f"{fork.stated(state)} {ending} {say(view, conclusions)}."
    return reason._replace(text=text, cells=cells, links=drawn)
