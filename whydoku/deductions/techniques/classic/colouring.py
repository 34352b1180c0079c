"""Simple colouring."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Highlight, Link, Reason, Step
from whydoku.deductions.support.words import listed, say
from whydoku.deductions.techniques.basics.per_house import has_houses
from whydoku.deductions.techniques.classic import technique
from whydoku.deductions.techniques.classic.chain_text import marks_in
from whydoku.deductions.techniques.classic.links import Strong, between, digit_of, plain_links
from whydoku.deductions.techniques.classic.one_digit import by_exposed_digit
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, lowest, union
from whydoku.grid.state import State
from whydoku.grid.view import View

Tree = dict[int, Strong]
"""For each coloured candidate but the first, the link that ends at it."""

_FEWEST_LINKS = 3


@by_exposed_digit
def _links(view: View, digit: int, marks: int) -> list[Strong]:
    return plain_links(view, marks)


def _clusters(state: State) -> Iterator[tuple[Tree, list[int]]]:
    """Each set of candidates that strong links in houses connect, with its two colours."""
    links: dict[int, list[Strong]] = {}
    for link in _links(state):
        links.setdefault(link.start, []).append(link)
        links.setdefault(link.end, []).append(link)
    done = 0
    for root in links:
        if root & done:
            continue
        tree: Tree = {}
        colours, queue = [root, 0], [(root, 0)]
        done |= root
        for here, colour in queue:
            for link in links[here]:
                if not (there := link.start ^ link.end ^ here) & done:
                    done |= there
                    colours[1 - colour] |= there
                    tree[there] = Strong(here, there, link.group)
                    queue.append((there, 1 - colour))
        if len(tree) >= _FEWEST_LINKS:
            yield tree, colours


@technique("simple-colouring", 5.3, when=has_houses)
def simple_colouring(state: State) -> Iterator[Step]:
    """Where a digit has just two places in a house, give them opposite colours, and spread that from house to
    house. The digit is in every cell of one colour and in none of the other. So a colour that sees itself is
    the false one, and a cell that sees both colours is not that digit."""
    view = state.view
    for tree, colours in _clusters(state):
        seen = [union([view.conflicts[candidate] for candidate in bits(colour)]) for colour in colours]
        for colour, in_sight in zip(colours, seen, strict=True):
            if colour & in_sight:
                yield Step(colour, _wrap, tree, colours, cost=len(tree) / 100)
        outside = state.marks & ~sum(colours) & view.of_digit[digit_of(view, colours[0])]
        if struck := seen[0] & seen[1] & outside:
            yield Step(struck, _trap, tree, colours, cost=len(tree))


def _coloured(state: State, tree: Tree, colours: list[int], wanted: int, ending: str) -> Reason:
    """The reason that colours the least part of a tree which connects the wanted candidates."""
    view = state.view
    routes = []
    for candidate in bits(wanted):
        route, here = [], 1 << candidate
        while here in tree:
            route.append(here)
            here = tree[here].start
        routes.append(route)
    links = [link for end, link in tree.items() if 0 < sum(end in route for route in routes) < len(routes)]
    premises, used = union(link.premises(view) for link in links), marks_in(links)
    one, other = (listed(view.cells_in(colour & used)) for colour in colours)
    digit = digit_of(view, used)
    text = (
        f"Colour the houses that have two places for {digit}: {one} in one colour, {other} in the other. "
        f"One of the colours is all {digit}s. {ending}"
    )
    clues = [link.group.clue for link in links if link.group]
    drawn = [Link(a, b, True) for a, b, *_ in links]
    parts = [
        Highlight.of(view, role, colour & used)
        for role, colour in zip(("one colour", "other colour"), colours, strict=True)
    ]
    return Reason(text, premises, clues, view.cells_in(used), drawn, highlights=parts)


def _trap(state: State, conclusions: Facts, tree: Tree, colours: list[int]) -> Reason:
    view, wanted, clues = state.view, 0, []
    for candidate in bits(conclusions):
        for colour in colours:
            seen = view.conflicts[candidate] & colour
            witness = 1 << lowest(seen & wanted or seen)
            wanted |= witness
            clues += between(view, witness, 1 << candidate)
    which = "it" if conclusions.bit_count() == 1 else "each"
    ending = f"So {say(view, conclusions)}, as {which} sees both colours."
    reason = _coloured(state, tree, colours, wanted, ending)
    return reason._replace(clues=[*reason.clues, *clues])


def _wrap(state: State, conclusions: Facts, tree: Tree, colours: list[int]) -> Reason:
    view = state.view
    false = next(colour for colour in colours if colour & conclusions)
    one, other = next((1 << c, 1 << d) for c in bits(false) for d in bits(view.conflicts[c] & false))
    ending = (
        f"{listed(view.cells_in(one | other))} see each other, so it is not theirs: {say(view, conclusions)}."
    )
    reason = _coloured(state, tree, colours, conclusions | one | other, ending)
    return reason._replace(
        clues=[*reason.clues, *between(view, one, other)], links=[*reason.links, Link(one, other, False)]
    )
