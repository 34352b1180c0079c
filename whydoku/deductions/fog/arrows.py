"""Arrows that run into the dark."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.editing import gathers
from whydoku.deductions.fog.outlook import EVERY_WAY, FEW_WAYS, NEXT_CELL, Reach
from whydoku.deductions.fog.telling import Telling, cell_steps, whole_steps
from whydoku.deductions.fog.weighing import ArrowOutlook, arrow_outlooks
from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.ways import Ways
from whydoku.deductions.words import either, listed
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Sum
from whydoku.grid.rules.line_pieces import Route
from whydoku.grid.state import State
from whydoku.grid.terms import value
from whydoku.grid.view import View


def _has_arrows(view: View) -> bool:
    return bool(arrow_outlooks(view))


def _has_plain_arrows(view: View) -> bool:
    return _has_arrows(view) and not view.value_mask


def _opening(told: Telling, outlook: ArrowOutlook) -> str:
    return f"{outlook.form.piece.noun} adds up at least {listed(outlook.start.shaft)}{told.apart}"


def _least(told: Telling, route: Route, known: list[Facts]) -> int | None:
    """The least that a shaft can make, if it can be filled."""
    for total in range(len(route.shaft) * max(told.view.digits) * 2 + 1):
        ways = Ways(told.view, [Sum(route.shaft, range(total + 1))], told.needed.groups)
        if any(ways.shared(facts) != CONTRADICTION for facts in known):
            return total
    return None


@technique("arrow-so-far", 2.9, when=_has_arrows, quick=1)
def arrow_so_far(state: State) -> Iterator[Step]:
    """Cells in the dark can only add to an arrow, so its known cells cannot pass its circle."""
    return whole_steps(state, arrow_outlooks(state.view), _so_far)


@gathers
def _so_far(state: State, conclusions: Facts, outlook: ArrowOutlook, reach: Reach) -> Reason:
    told, route, view = Telling(state, conclusions, outlook, reach), outlook.start, state.view
    tried = told.single and view.cells_in(told.struck) != route.cells[:1]
    known = told.suppositions if tried else [told.premises]
    least, most = _least(told, route, known), outlook.form.most
    if route.circled:
        circle = view.readings(value(route.cells[0]))
        most = max((worth for worth, needs in circle if not needs & told.premises), default=0)
    make = "they make" if route.shaft[1:] else "that is"
    if least is None:
        why = "they cannot be filled"
    elif not tried and told.single:
        why = f"{make} at least {least}"
    elif least == most and not tried:
        why = f"{make} at least {least}, the most that its circle can be"
    elif least <= most and tried:
        why = f"{make} more than its circle can then be"
    else:
        why = f"{make} at least {least}, and its circle is at most {most}"
    return told.reason(_opening(told, outlook), told.supposing * tried + why)


@technique("arrow-goes-on", 3.9, when=_has_plain_arrows, quick=1)
def arrow_goes_on(state: State) -> Iterator[Step]:
    """An arrow that cannot end in its first dark cell goes on to a neighbour, which needs a digit that fits."""
    return cell_steps(state, arrow_outlooks(state.view), _paths, NEXT_CELL)


@technique("arrow-paths", 5.2, when=_has_plain_arrows, quick=2)
def arrow_paths(state: State) -> Iterator[Step]:
    """If an arrow has few paths in the dark, a candidate with which none of them makes its circle is false."""
    return cell_steps(state, arrow_outlooks(state.view), _paths, FEW_WAYS)


def _shortfall(told: Telling, outlook: ArrowOutlook) -> str:
    """Why an arrow cannot end in its first dark cells."""
    route = outlook.start
    if not route.directed:
        return f"it cannot just run between {route.cells[0]} and {route.cells[-1]}"
    if not route.circled:
        return f"{route.cells[0]} cannot be its circle"
    ways = outlook.ways(route)
    gaps = sorted({way[0] - sum(way[1:]) for known in told.suppositions for way in ways.each(known)} - {0})
    return f"the circle has {either(gaps)} left over" if gaps else f"it cannot end in {route.cells[-1]}"


def _paths(state: State, conclusions: Facts, outlook: ArrowOutlook, reach: Reach) -> Reason:
    told, route = Telling(state, conclusions, outlook, reach), outlook.start
    needed = told.needed
    assert isinstance(needed, ArrowOutlook)
    why = _shortfall(told, needed)
    if route.directed:
        at, go = (route.size, "go on to") if route.circled else (-route.size - 1, "come from")
        longer = [case for case in needed.onward(route) if case.size > route.size]
        open_ = [c for c in longer if any(needed.weighed(c, k) != CONTRADICTION for k in told.suppositions)]
        cells = sorted({case.cells[at] for case in open_ or longer})
        if not cells:
            why += ", and the arrow has nowhere further to go"
        elif not open_:
            none = "but none of those fits" if cells[1:] else "which does not fit"
            why += f". The arrow must {go} {either(cells)}, {none}"
        else:
            why += f". The arrow can {go} only {either(cells)}, and no path that way adds up"
    else:
        why += ", and no longer path adds up"
    return told.reason(_opening(told, outlook), told.supposing + why)


@technique("broken-arrow-in-the-dark", 0, when=_has_arrows, quick=1)
def broken_arrow(state: State) -> Iterator[Step]:
    """In a full grid, a partly lit arrow must have some path that makes its circle."""
    for outlook in arrow_outlooks(state.view) if state.filled else ():
        if outlook.shared(state.known, 0, EVERY_WAY):
            yield Step(CONTRADICTION, _paths, outlook, EVERY_WAY)
