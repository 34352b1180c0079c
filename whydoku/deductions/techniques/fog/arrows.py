"""Arrows that run into the dark."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.visits import gathers
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import capital, either, listed
from whydoku.deductions.techniques.fog import technique
from whydoku.deductions.techniques.fog.case_tests import ArrowCases, arrow_cases
from whydoku.deductions.techniques.fog.case_text import (
    CaseText,
    cell_steps,
    dead_ends,
    known_cell_steps,
    unfit,
)
from whydoku.deductions.techniques.fog.lookahead import FEW_WAYS, NEXT_CELL, Reach
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Sum
from whydoku.grid.geometry import Cell
from whydoku.grid.state import State
from whydoku.grid.terms import value
from whydoku.grid.view import View
from whydoku.rules.arrows import Route


def _has_arrows(view: View) -> bool:
    return bool(arrow_cases(view))


def _has_plain_arrows(view: View) -> bool:
    return _has_arrows(view) and not view.value_mask


def _opening(told: CaseText, cases: ArrowCases, *, either_end: bool = False) -> str:
    route = cases.start
    end = f", and {route.cells[0]} or {route.cells[-1]}" * either_end
    unknown = "however far it goes" if route.circled else "wherever its circle is"
    return f"{unknown}, {cases.form.piece.noun} adds {listed(route.shaft)}{end}{told.apart}"


def _least(told: CaseText, route: Route, known: list[Facts]) -> int | None:
    """The least that a shaft can make, if it can be filled."""
    for total in range(len(route.shaft) * max(told.view.digits) * 2 + 1):
        ways = Ways(told.view, [Sum(route.shaft, range(total + 1))], told.needed.groups)
        if any(ways.shared(facts) != CONTRADICTION for facts in known):
            return total
    return None


def _most(told: CaseText, cell: Cell, known: list[Facts]) -> int:
    """The most that a cell can be worth."""
    readings = told.view.readings(value(cell))
    return max((worth for worth, needs in readings for facts in known if not needs & facts), default=0)


def _too_much(told: CaseText, route: Route, most: int) -> str:
    """What a shaft makes under each supposition, against the most that its circle can then be."""
    cases = set()
    for known in told.suppositions:
        least = _least(told, route, [known])
        top = _most(told, route.cells[0], [known]) if route.circled else most
        if least is not None and least <= top:  # the circle and the shaft cannot both be at their limits
            return f"at least {least}, which its circle cannot then match"
        cases |= {(least, top)} if least is not None else set()
    return ", or ".join(f"at least {least} against a circle of at most {top}" for least, top in sorted(cases))


@technique("arrow-so-far", 2.9, when=_has_arrows, quick=1)
def arrow_so_far(state: State) -> Iterator[Step]:
    """Cells in the dark can only add to an arrow, so its known cells cannot pass its circle."""
    return known_cell_steps(state, arrow_cases(state.view), _so_far)


@gathers
def _so_far(state: State, conclusions: Facts, cases: ArrowCases, reach: Reach) -> Reason:
    told, route, view = CaseText(state, conclusions, cases, reach), cases.start, state.view
    least, most = _least(told, route, told.suppositions), cases.form.most
    if route.circled:
        most = _most(told, route.cells[0], [told.premises])
    supposed = True
    if least is None:
        why = f"{told.supposing}the arrow cannot be filled"
    elif route.circled and view.cells_in(told.struck) == route.cells[:1]:
        why, supposed = f"its circle is then at least {least}", False
    elif least <= most and told.tried:
        why = f"{told.supposing}the arrow comes to {_too_much(told, route, most)}"
    elif least == most:
        why, supposed = f"that comes to at least {least}, the most that its circle can be", False
    else:
        why = f"{told.supposing}the arrow comes to at least {least}, and its circle is at most {most}"
        why += f", with {most - least} to spare" * (least < most)
    return told.reason(_opening(told, cases), why, supposed=supposed)


@technique("arrow-goes-on", 3.9, when=_has_plain_arrows, quick=1)
def arrow_goes_on(state: State) -> Iterator[Step]:
    """An arrow that cannot end in its first dark cell goes on to a neighbour with a digit that fits."""
    return cell_steps(state, arrow_cases(state.view), _paths, NEXT_CELL)


@technique("arrow-paths", 5.2, when=_has_plain_arrows, quick=2)
def arrow_paths(state: State) -> Iterator[Step]:
    """If an arrow has few paths in the dark, a candidate with which none makes its circle is false."""
    return cell_steps(state, arrow_cases(state.view), _paths, FEW_WAYS)


def _can_fill(told: CaseText, case: Route) -> bool:
    return any(told.needed.ruled_out(case, known) != CONTRADICTION for known in told.suppositions)


def _either_way(told: CaseText, cases: ArrowCases) -> str:
    """Why a stretch with both ends in the dark can run neither way."""
    route = cases.start
    if not any(_can_fill(told, case) for case in cases.onward(route)):
        return f"that passes {cases.form.most}, the most that a circle can be"
    cases_told = []
    for way in cases.onward(route):
        circle, least = way.cells[0], _least(told, way, told.suppositions)
        if least is None or least > cases.form.most:
            outcome = (
                "cannot be filled" if least is None else f"makes at least {least}, too much for a circle"
            )
        else:
            top = _most(told, circle, told.suppositions)
            short = f"{circle} is at most {top}" if top < least else f"{circle} cannot match it"
            outcome = f"makes at least {least}, but {short}, and {_further_off(told, cases, way)}"
        cases_told.append(f"coming from {circle} it {outcome}")
    return "; ".join(cases_told)


def _further_off(told: CaseText, cases: ArrowCases, route: Route) -> str:
    """Why an arrow's circle is not beyond the dark cell that it comes from."""
    longer = _longer(cases, [route])
    if not longer:
        return "the dark has no room for a circle further off"
    sums = [least for case in longer if (least := _least(told, case, told.suppositions)) is not None]
    start = f"with {route.cells[0]} on its shaft too it"
    if not sums:
        return f"{start} cannot be filled"
    if min(sums) > cases.form.most:
        return f"{start} makes at least {min(sums)}, too much for any circle"
    return f"{start} makes at least {min(sums)} and must come from {unfit(_added(route, longer, 1))}"


def _one_way(told: CaseText, cases: ArrowCases, reach: Reach) -> str:
    """Why a path can neither stop in its first dark cell nor go further."""
    route, ways = cases.start, cases.ways(cases.start)
    if route.circled:
        gaps = {way[0] - sum(way[1:]) for known in told.suppositions for way in ways.each(known)} - {0}
        short = f"it falls short of its circle by {either(sorted(gaps))}" if gaps else "it cannot end there"
    else:
        short = f"{route.cells[0]} cannot be its circle"
    go, longer = "go on to" if route.circled else "come from", _longer(cases, [route])
    open_ = [case for case in longer if _can_fill(told, case)]
    if not longer:
        return f"{short}, and the dark has no room for more of it"
    if not open_:
        return f"{short}. It must {go} {unfit(_added(route, longer, 1))}"
    if told.tried and (listing := told.stretch_by_stretch(told.stretches(reach), partial(_standing, told))):
        return f"{short}. {capital(listing)}"
    only, further = f"{short}. It can only {go} {either(_added(route, open_, 1))}", _longer(cases, open_)
    if not further and route.circled:
        return f"{only}, where it can neither stop nor go further"
    if not route.circled or any(_can_fill(told, case) or case.size > route.size + 2 for case in further):
        met: list[Route] = []
        cases.shared(told.premises, told.struck, reach, met)
        beyond = {cell for case in met for cell in case.cells} - {*route.cells, *_added(route, longer, 1)}
        then = f", then among {listed(sorted(beyond))}" if beyond else ""
        return f"{only}{then}, whose digits cannot make its circle"
    return f"{only}, and cannot stop there. Next comes {unfit(_added(route, further, 2))}"


def _standing(told: CaseText, case: Route) -> str:
    """Why a path that can be filled is not yet an arrow."""
    assert isinstance(told.needed, ArrowCases)
    fillings = [way for known in told.suppositions for way in told.needed.ways(case).each(known)]
    if case.circled:
        return f"still {either(sorted({way[0] - sum(way[1:]) for way in fillings}))} short"
    return f"which as the circle would need to be {either(sorted(set(map(sum, fillings))))}"


def _longer(cases: ArrowCases, routes: list[Route]) -> list[Route]:
    return [
        case for route in routes if not route.ended for case in cases.onward(route) if case.size > route.size
    ]


def _added(route: Route, cases: list[Route], steps: int) -> list[Cell]:
    """The cells that some longer paths have so many steps past a route."""
    at = route.size + steps - 1
    return sorted({case.cells[at if route.circled else ~at] for case in cases})


def _paths(state: State, conclusions: Facts, cases: ArrowCases, reach: Reach) -> Reason:
    told, directed = CaseText(state, conclusions, cases, reach), cases.start.directed
    assert isinstance(told.needed, ArrowCases)
    why = _one_way(told, told.needed, reach) if directed else _either_way(told, told.needed)
    return told.reason(_opening(told, cases, either_end=not directed), told.supposing + why, supposed=True)


@technique("broken-arrow-in-the-dark", 0, when=_has_arrows, quick=1)
def broken_arrow(state: State) -> Iterator[Step]:
    """In a full grid, a partly lit arrow must have some path that makes its circle."""
    return dead_ends(state, arrow_cases(state.view), _paths)
