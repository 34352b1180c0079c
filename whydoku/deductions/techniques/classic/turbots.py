"""Two strong links on one digit: skyscrapers, kites, turbot fish and empty rectangles."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.houses import LINES, house_shape
from whydoku.deductions.support.sight import sights
from whydoku.deductions.support.words import either, listed
from whydoku.deductions.techniques.basics.per_house import has_houses
from whydoku.deductions.techniques.classic import technique
from whydoku.deductions.techniques.classic.chain_text import pincers
from whydoku.deductions.techniques.classic.links import (
    Strong,
    digit_of,
    links_with_groups,
    plain_links,
    promise,
)
from whydoku.deductions.techniques.classic.one_digit import by_exposed_digit
from whydoku.grid.facts import Facts
from whydoku.grid.state import State
from whydoku.grid.view import View

Turbot = tuple[str, int, Strong, Strong]
"""Its shape, what it strikes, and its links: the first one's end sees the second one's start."""

_GROUPED = 4.3


def _turbots(view: View, marks: int, links: list[Strong], known: int) -> Iterator[Turbot]:
    """Those among one digit's links, but for the ones made of the first `known` links alone."""
    seeing = sights(view)
    earlier: list[tuple[int, int, Strong, bool]] = []
    for index, link in enumerate(links):
        start, end = link.start, link.end
        others = marks ^ start ^ end
        by_start, by_end = others & seeing[start], others & seeing[end]
        if not (by_start and by_end):
            continue
        for inner, outer in ((start, by_end), (end, by_start)) if index >= known else ():
            for near, far, other, turned in earlier:
                if far & outer and inner & near == inner and not (start | end) & (other.start | other.end):
                    pair = other.reversed() if turned else other, link if inner == start else link.reversed()
                    yield _shape(*pair), far & outer, *pair
        earlier += [(by_end, by_start, link, False), (by_start, by_end, link, True)]


def _shape(one: Strong, other: Strong) -> str:
    shapes = [house_shape(link.group.clue) for link in (one, other) if link.group]
    lines = [shape in LINES for shape in shapes]
    if all(lines):
        return "skyscraper" if shapes[0] == shapes[1] else "two-string-kite"
    bent = other if lines[0] else one
    return "empty-rectangle" if any(lines) and (bent.start | bent.end).bit_count() > 2 else "turbot-fish"


@by_exposed_digit
def _plain(view: View, digit: int, marks: int) -> Iterator[Turbot]:
    return _turbots(view, marks, plain_links(view, marks), 0)


@by_exposed_digit
def _grouped(view: View, digit: int, marks: int) -> Iterator[Turbot]:
    return _turbots(view, marks, links_with_groups(view, marks), len(plain_links(view, marks)))


def _steps(state: State, turbots: list[Turbot], shape: str) -> Iterator[Step]:
    for _, struck, one, other in (turbot for turbot in turbots if turbot[0] == shape):
        extra = (one.start | one.end | other.start | other.end).bit_count() - 4
        yield Step(struck, _explain, one, other, cost=promise(state, struck) + extra / 4)


@technique("skyscraper", 4.0, when=has_houses)
def skyscraper(state: State) -> Iterator[Step]:
    """A digit has two places in each of two parallel lines. One from each see each other and cannot both hold
    it, so one of the other two does, and no cell that sees both of those can."""
    return _steps(state, _plain(state), "skyscraper")


@technique("two-string-kite", 4.1, when=has_houses)
def two_string_kite(state: State) -> Iterator[Step]:
    """A digit has two places in a row and two in a column. One from each share a box and cannot both hold it,
    so one of the other two does, and no cell that sees both of those can."""
    return _steps(state, _plain(state), "two-string-kite")


@technique("turbot-fish", 4.2, when=has_houses)
def turbot_fish(state: State) -> Iterator[Step]:
    """A digit has two places in a box and two in another house. One from each see each other and cannot both
    hold it, so one of the other two does, and no cell that sees both of those can."""
    return _steps(state, _plain(state), "turbot-fish")


@technique("empty-rectangle", _GROUPED, when=has_houses)
def empty_rectangle(state: State) -> Iterator[Step]:
    """A digit's places in a box lie along two lines, and it has two places in a third line. One of those sees
    all of one arm in the box, so either the other place or the other arm holds the digit."""
    return _steps(state, _grouped(state), "empty-rectangle")


@technique("grouped-kite", _GROUPED, when=has_houses)
def grouped_kite(state: State) -> Iterator[Step]:
    """A two-string kite in which a place may be several cells, side by side in one box."""
    return _steps(state, _grouped(state), "two-string-kite")


def _places(view: View, link: Strong) -> str:
    assert link.group
    return f"{link.group.clue.noun} is in {either(view.cells_in(link.start | link.end))}"


def _explain(state: State, conclusions: Facts, one: Strong, other: Strong) -> Reason:
    view = state.view
    digit, inner = digit_of(view, one.start), one.end | other.start
    cells = view.cells_in(inner)
    shared = next((group.clue for group in view.groups_at[cells[0]] if not inner & ~group.mask), None)
    tie = f"share {shared.noun}" if shared else "see each other"
    if shared and shared.no_repeat_where:
        tie = f"are {shared.no_repeat_where}"
    text = (
        f"The {digit} of {_places(view, one)}, and that of {_places(view, other)}. {listed(cells)} "
        f"{tie} and cannot hold both {digit}s."
    )
    return pincers(view, text, [one, other], conclusions)
