"""Cages that run into the dark."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.visits import gathers
from whydoku.deductions.support.words import capital, either, listed
from whydoku.deductions.techniques.fog import technique
from whydoku.deductions.techniques.fog.case_tests import CageCases, ContractCases, cage_cases
from whydoku.deductions.techniques.fog.case_text import CaseText, cell_steps, dead_ends, known_cell_steps
from whydoku.deductions.techniques.fog.lookahead import FEW_WAYS, KNOWN_CELLS, NEXT_CELL, Reach
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cells
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view
from whydoku.rules.common.cage_pieces import Spread
from whydoku.rules.contract_killer import targets

_SUMS_LISTED = 4
_CELLS_LISTED = 12


@per_view
def _plain(view: View) -> list[CageCases]:
    return [cases for cases in cage_cases(view) if not isinstance(cases, ContractCases)]


@per_view
def _loose(view: View) -> list[CageCases]:
    return [type(cases)(view, cases.form, loose=True) for cases in _plain(view)]


@per_view
def _contracts(view: View) -> list[CageCases]:
    return [cases for cases in cage_cases(view) if isinstance(cases, ContractCases)]


def _has_plain(view: View) -> bool:
    return bool(_plain(view))


def _has_contracts(view: View) -> bool:
    return bool(_contracts(view))


def _opening(cases: CageCases) -> str:
    joined = " meets another piece in a dark cell, and so" * (len(cases.clues) > 1)
    return f"{cases.form.piece.noun}{joined} has at least {listed(cases.cells_of(cases.start))}"


def _sums(told: CaseText) -> list[int]:
    """What the known cells would make if a struck candidate were true."""
    assert isinstance(told.needed, CageCases)
    return sorted({made for known in told.suppositions for made in told.needed.sums(known)})


@technique("cage-so-far", 2.9, when=_has_plain, quick=1)
def cage_so_far(state: State) -> Iterator[Step]:
    """Cells in the dark can only add to a cage, so its known cells differ and cannot pass its total."""
    return known_cell_steps(state, _loose(state.view), _so_far)


@gathers
def _so_far(state: State, conclusions: Facts, cases: CageCases, reach: Reach) -> Reason:
    told, total = CaseText(state, conclusions, cases, reach), cases.start.total
    sums = _sums(told)
    if total is None or not sums:
        why = "its digits cannot all differ" if told.tried else "its digits all differ"
    elif told.tried:
        why = f"its known cells make at least {sums[0]}, which is too much"
    else:
        why = f"all different, they make at least {sums[0]}, with {total - sums[0] or 'nothing'} to spare"
    return told.reason(_opening(cases), told.supposing + why, supposed=True)


@technique("cage-remainder", 3.3, when=_has_plain, quick=1)
def cage_remainder(state: State) -> Iterator[Step]:
    """What a cage's known cells leave of its total must be made of unused digits."""
    return cell_steps(state, _plain(state.view), _remainder, KNOWN_CELLS)


def _remainder(state: State, conclusions: Facts, cases: CageCases, reach: Reach) -> Reason:
    told, total = CaseText(state, conclusions, cases, reach), cases.start.total
    sums = _sums(told)
    short = [made for made in sums if total is not None and made < total]
    if total is None or not sums:
        why = "its digits cannot all differ"
    elif not short:
        why = f"its known cells make at least {sums[0]}, which is too much"
    elif len(short) > _SUMS_LISTED:
        why = f"no set of different digits that includes its known cells makes {total}"
    else:
        over = f" or pass {total}" * (short != sums)
        rest = either(total - made for made in reversed(short))
        why = f"its known cells make {either(short)}{over}, and unused digits cannot make the other {rest}"
    return told.reason(_opening(cases), told.supposing + why, supposed=True)


@technique("cage-goes-on", 3.9, when=_has_plain, quick=1)
def cage_goes_on(state: State) -> Iterator[Step]:
    """A cage that is short of its total goes on to a cell beside it, which needs a digit that fits."""
    return cell_steps(state, _plain(state.view), _shapes, NEXT_CELL)


@technique("cage-shapes", 5.2, when=_has_plain, quick=2)
def cage_shapes(state: State) -> Iterator[Step]:
    """If a cage has few shapes in the dark, a candidate with which none of them makes its total is false."""
    return cell_steps(state, _plain(state.view), _shapes, FEW_WAYS)


@technique("contract-so-far", 3.4, when=_has_contracts, quick=2)
def contract_so_far(state: State) -> Iterator[Step]:
    """However a cage goes on, it has just two living cells, which make its total and name a dead cell."""
    return known_cell_steps(state, _contracts(state.view), _contract)


def _two_living(told: CaseText, cases: CageCases) -> str:
    view, total = told.view, cases.start.total
    pairs = [f"{low}+{high}" for low, high in targets(view.grid, total) if low < high]
    sums = f" ({either(pairs)})" if 0 < len(pairs) <= _SUMS_LISTED else ""
    duties = [] if total is None else [f"make {total}{sums}"]
    if set(view.cells_in((told.premises | told.struck) & ~view.digit_mask)) - set(told.own):
        duties.append("name a dead cell")
    text = f"{_opening(cases)}, and just two living cells" + f", which {listed(duties)}" * bool(duties)
    # With more digits than rows or columns, the highest name none.
    rows, columns = ([d for d in view.digits if d > n] for n in (view.grid.height, view.grid.width))
    if rows and rows == columns:
        return f"{text}. Neither is {either(rows)}, as there is no such row or column"
    for beyond, place, line in ((rows, "first", "row"), (columns, "second", "column")):
        text += f". The {place} is not {either(beyond)}, as there is no such {line}" * bool(beyond)
    return text


@gathers
def _contract(state: State, conclusions: Facts, cases: CageCases, reach: Reach) -> Reason:
    told = CaseText(state, conclusions, cases, reach)
    return told.reason(_two_living(told, cases), "that cannot be done" * told.broken)


@technique("contract-goes-on", 5.4, when=_has_contracts)
def contract_goes_on(state: State) -> Iterator[Step]:
    """A cage that lacks a living cell goes on to a cell beside it, which must die or fit the contract."""
    return cell_steps(state, _contracts(state.view), _shapes, NEXT_CELL)


def _next_cells(cases: CageCases, known: list[Facts] | None = None) -> Cells:
    """The cells that a cage can take next; with `known`, those that are not ruled out at once."""
    grid, start = cases.view.grid, cases.start
    cells = 0
    for case in cases.onward(start):
        if known is None or any(cases.ruled_out(case, facts) != CONTRADICTION for facts in known):
            cells |= case.board & grid.grow(start.board) & ~start.board
    return grid.cells_of(cells)


def _shortfall(total: int | None, sums: list[int]) -> str:
    """How much a cage's known cells leave for the dark."""
    short = [made for made in sums if total is not None and made < total]
    if total is None or not short:
        return "it cannot end there"
    gaps = [total - made for made in reversed(short)]
    made, left = (
        either(each) if len(each) < _SUMS_LISTED else f"{each[0]} to {each[-1]}" for each in (short, gaps)
    )
    return f"its known cells make {made}{' (or too much)' * (sums[-1] > total)}, leaving {left}"


def _why_go_on(told: CaseText, total: int | None) -> tuple[str, str]:
    """Why a cage cannot end; and the supposition, if that is not needed until the cage goes on."""
    assert isinstance(told.needed, CageCases)
    supposed, plain = _shortfall(total, _sums(told)), told.needed.sums(told.premises)
    if not told.supposing or told.struck & told.view.in_cells(told.own):
        return told.supposing + supposed, ""
    lost = 0
    for known in told.suppositions:
        lost |= known & told.needed.own & ~told.premises
    if not lost or (total not in plain and _shortfall(total, plain) == supposed):
        return supposed, told.supposing
    return told.supposed(lost) + supposed, ""


def _still_short(told: CaseText, total: int, case: Spread) -> str:
    assert isinstance(told.needed, CageCases)
    made = {each for known in told.suppositions for each in told.needed.sums(known, case) if each < total}
    return f"still {either(sorted(total - each for each in made))} short" if made else "which cannot end it"


def _shapes(state: State, conclusions: Facts, cases: CageCases, reach: Reach) -> Reason:
    """Why a cage can neither end nor go on, if a struck candidate is true."""
    told, total = CaseText(state, conclusions, cases, reach), cases.start.total
    assert isinstance(told.needed, CageCases)
    exits, open_ = _next_cells(cases), _next_cells(told.needed, told.suppositions)
    if isinstance(cases, ContractCases):
        opening, aim = _two_living(told, cases), "complete the pair"
        short, supposing = f"{told.supposing}its known cells cannot hold both", ""
        misfit = f"can be dead or {aim}"
    else:
        opening, (short, supposing) = _opening(cases), _why_go_on(told, total)
        aim, misfit = "make that up", "can be part of that"
        if total is None:
            aim, misfit = "all differ", "is new to it"
    reason = partial(told.reason, opening, supposed=True)
    if not exits:
        return reason(f"{short}, and it has nowhere to go on")
    if not open_ and not exits[1:] and told.struck and not told.struck & ~told.view.in_cells(exits):
        digits = either(told.view.digit_variables[exits[0]].options(told.struck))
        return reason(f"{short}. It must go on to {exits[0]}, and no {digits} there {misfit}")
    if not open_:
        return reason(
            f"{short}. It must go on to {either(exits)}, but {supposing}no digit left there {misfit}"
        )
    if not isinstance(cases, ContractCases) and total is not None and told.tried:
        listing = told.stretch_by_stretch(told.stretches(reach), partial(_still_short, told, total))
        if listing:
            return reason(f"{short}. {capital(supposing + listing)}")
    met: list[Spread] = []
    told.needed.shared(told.premises, told.struck, reach, met)
    further = sorted({cell for case in met for cell in cases.cells_of(case)} - {*told.own, *exits})
    onward = f"{short}. {capital(f'{supposing}it')} can only go on to {either(open_)}"
    if 0 < len(further) <= _CELLS_LISTED:
        then = f"then {'among ' * (len(further) > 1)}{listed(further)}"
        return reason(f"{onward}, {then}, whose digits cannot {aim}")
    return reason(f"{onward}, and no cells that way can {aim}")


@technique("broken-cage-in-the-dark", 0, when=lambda view: bool(cage_cases(view)), quick=1)
def broken_cage(state: State) -> Iterator[Step]:
    """In a full grid, a partly lit cage must have some shape that keeps its rules."""
    return dead_ends(state, cage_cases(state.view), _shapes)
