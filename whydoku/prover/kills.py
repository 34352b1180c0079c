"""Contracts: the cages' targets are different, and are the dead cells."""

from __future__ import annotations

from whydoku.grid.geometry import Cell
from whydoku.grid.terms import Term
from whydoku.prover.formula import Formula, encodes
from whydoku.rules.contract_killer import Kills, target


def hits(formula: Formula, note: Term) -> dict[Cell, int]:
    """For each cell that a cage could kill, that it does. A cage that is switched off may hit anything."""
    listed = formula.options(note)
    if not formula.switched:
        return listed
    cells = formula.view.grid.cells
    others = {cell: formula.new() for cell in cells if cell not in listed and cell.row != cell.column}
    formula.exactly_one([*others.values(), -formula.unlisted[note]])
    return listed | others


@encodes(Kills)
def _kills(form: Kills, formula: Formula) -> None:
    dead = formula.layer("dead")
    cages = [hits(formula, target(cage)) for cage in form.cages]
    for cell in form.grid.cells:
        killers = [cage[cell] for cage in cages if cell in cage]
        formula.at_most_one(killers)
        for killer in killers:
            formula.add(-killer, dead[cell])
        if form.complete:
            formula.add(-dead[cell], *killers)
        if cell.row == cell.column:
            formula.add(-dead[cell])
    # This follows, but only by the pigeonhole principle, which a SAT solver cannot find for itself.
    if formula.switched:
        formula.between(dead, len(cages), len(cages) if form.complete else len(dead))
