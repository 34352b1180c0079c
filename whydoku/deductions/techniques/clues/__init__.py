"""Techniques that work from any clue stated as a `Scan`."""

from whydoku.deductions.engine.registry import Family
from whydoku.grid.forms import Scan
from whydoku.grid.reasoned import Reasoned

family = Family(
    __name__, "clues", "Single clues", lambda view: bool(view.forms_of(Scan) or view.forms_of(Reasoned))
)
technique = family.technique
