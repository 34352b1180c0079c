"""Techniques that work from any clue stated as a `Scan`."""

from whydoku.deductions.engine.registry import Family
from whydoku.grid.forms import Scan

family = Family(__name__, "clues", "Single clues", lambda view: bool(view.forms_of(Scan)))
technique = family.technique
