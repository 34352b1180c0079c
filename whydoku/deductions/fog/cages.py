"""Cages that run into the dark."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.editing import gathers
from whydoku.deductions.fog.outlook import FEW_WAYS, KNOWN_CELLS, NEXT_CELL, Reach
from whydoku.deductions.fog.telling import Telling, cell_steps, dead_ends, known_cell_steps, unfit
from whydoku.deductions.fog.weighing import CageOutlook, ContractOutlook, cage_outlooks
from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.words import either, listed
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cells
from whydoku.grid.rules.cage_pieces import Spread
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

_SUMS_LISTED = 4
_CELLS_LISTED = 7


@per_view
def _plain(view: View) -> list[CageOutlook]:
    return [outlook for outlook in cage_outlooks(view) if not isinstance(outlook, ContractOutlook)]


@per_view
def _loose(view: View) -> list[CageOutlook]:
    return [type(outlook)(view, outlook.form, loose=True) for outlook in _plain(view)]


@per_view
def _contracts(view: View) -> list[CageOutlook]:
    return [outlook for outlook in cage_outlooks(view) if isinstance(outlook, ContractOutlook)]


def _has_plain(view: View) -> bool:
    return bool(_plain(view))


def _has_contracts(view: View) -> bool:
    return bool(_contracts(view))


def _opening(outlook: CageOutlook) -> str:
    joined = " meets another piece in a dark cell, and so" * (len(outlook.clues) > 1)
    return f"{outlook.form.piece.noun}{joined} has at least {listed(outlook.cells_of(outlook.start))}"


def _sums(told: Telling) -> list[int]:
    """What the known cells would make if a struck candidate were true."""
    assert isinstance(told.needed, CageOutlook)
    return sorted({made for known in told.suppositions for made in told.needed.sums(known)})


@technique("cage-so-far", 2.9, when=_has_plain, quick=1)
def cage_so_far(state: State) -> Iterator[Step]:
    """Cells in the dark can only add to a cage, so its known cells differ and cannot pass its total."""
    return known_cell_steps(state, _loose(state.view), _so_far)


@gathers
def _so_far(state: State, conclusions: Facts, outlook: CageOutlook, reach: Reach) -> Reason:
    told, total = Telling(state, conclusions, outlook, reach), outlook.start.total
    sums = _sums(told)
    if total is None or not sums:
        why = "its digits cannot all differ" if told.tried else "its digits all differ"
    elif told.tried:
        why = f"its known cells make at least {sums[0]}, which is too much"
    else:
        why = f"all different, they make at least {sums[0]}, with {total - sums[0] or 'nothing'} to spare"
    return told.reason(_opening(outlook), told.supposing + why)


@technique("cage-remainder", 3.3, when=_has_plain, quick=1)
def cage_remainder(state: State) -> Iterator[Step]:
    """What a cage's known cells leave of its total must be made of unused digits."""
    return cell_steps(state, _plain(state.view), _remainder, KNOWN_CELLS)


def _remainder(state: State, conclusions: Facts, outlook: CageOutlook, reach: Reach) -> Reason:
    told, total = Telling(state, conclusions, outlook, reach), outlook.start.total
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
    return told.reason(_opening(outlook), told.supposing + why)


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


def _two_living(told: Telling, outlook: CageOutlook) -> str:
    view, total = told.view, outlook.start.total
    pairs = [f"{low}+{total - low}" for low in view.digits if total and low < total - low in view.digits]
    duties = [f"make {total}" + f" ({either(pairs)})" * (0 < len(pairs) <= _SUMS_LISTED)] * (
        total is not None
    )
    if set(view.cells_in((told.premises | told.struck) & ~view.digit_mask)) - set(told.own):
        duties.append("name a dead cell")
    return f"{_opening(outlook)}, and just two living cells" + f", which {listed(duties)}" * bool(duties)


@gathers
def _contract(state: State, conclusions: Facts, outlook: CageOutlook, reach: Reach) -> Reason:
    told = Telling(state, conclusions, outlook, reach)
    return told.reason(_two_living(told, outlook), "that cannot be done" * told.broken)


@technique("contract-goes-on", 5.4, when=_has_contracts)
def contract_goes_on(state: State) -> Iterator[Step]:
    """A cage that lacks a living cell goes on to a cell beside it, which must die or fit the contract."""
    return cell_steps(state, _contracts(state.view), _shapes, NEXT_CELL)


def _next_cells(outlook: CageOutlook, known: list[Facts] | None = None) -> Cells:
    """The cells that a cage can take next; with `known`, those that are not ruled out at once."""
    grid, start = outlook.view.grid, outlook.start
    cells = 0
    for case in outlook.onward(start):
        if known is None or any(outlook.weighed(case, facts) != CONTRADICTION for facts in known):
            cells |= case.board & grid.grow(start.board) & ~start.board
    return grid.cells_of(cells)


def _shapes(state: State, conclusions: Facts, outlook: CageOutlook, reach: Reach) -> Reason:
    """Why a cage can neither end nor go on, if a struck candidate is true."""
    told, total = Telling(state, conclusions, outlook, reach), outlook.start.total
    assert isinstance(told.needed, CageOutlook)
    exits, open_ = _next_cells(outlook), _next_cells(told.needed, told.suppositions)
    if isinstance(outlook, ContractOutlook):
        opening, short = _two_living(told, outlook), "its known cells cannot hold both"
    else:
        gaps = [total - made for made in reversed(_sums(told)) if total is not None and made < total]
        by = f"by {either(gaps)}" if len(gaps) <= _SUMS_LISTED else f"by at least {gaps[0]}"
        opening, short = (
            _opening(outlook),
            f"its known cells fall short {by}" if gaps else "it cannot end there",
        )
    if not exits:
        why = f"{short}, and it has nowhere to go on"
    elif not open_:
        why = f"{short}. It must go on to {unfit(exits)}"
    else:
        met: list[Spread] = []
        told.needed.shared(told.premises, told.struck, reach, met)
        further = sorted({cell for case in met for cell in outlook.cells_of(case)} - {*told.own, *exits})
        then = f" and then {'among ' * (len(further) > 1)}{listed(further)}" * (
            0 < len(further) <= _CELLS_LISTED
        )
        why = f"{short}. It can only go on to {either(open_)}{then}, and no such shape makes up the rest"
    return told.reason(opening, told.supposing + why)


@technique("broken-cage-in-the-dark", 0, when=lambda view: bool(cage_outlooks(view)), quick=1)
def broken_cage(state: State) -> Iterator[Step]:
    """In a full grid, a partly lit cage must have some shape that keeps its rules."""
    return dead_ends(state, cage_outlooks(state.view), _shapes)
