"""Which forms are left to the techniques that know nothing of a ruleset."""

from __future__ import annotations

from whydoku.deductions.engine.registry import offered
from whydoku.grid.forms import Scan
from whydoku.grid.view import View, per_view


@per_view
def unclaimed(view: View) -> list[Scan]:
    """The scans of the clue kinds that no technique explains in its own words."""
    claimed = {kind for entry in offered(view) if entry.claims and entry.when(view) for kind in entry.claims}
    return [form for form in view.forms_of(Scan) if form.clue.kind not in claimed]
