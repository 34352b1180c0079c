"""A form that is made of others."""

from __future__ import annotations

from whydoku.grid.reasoned import Reasoned
from whydoku.prover.formula import Formula, encodes


@encodes(Reasoned)
def _parts(form: Reasoned, formula: Formula) -> None:
    for part in form.parts:
        formula.encode(part)
