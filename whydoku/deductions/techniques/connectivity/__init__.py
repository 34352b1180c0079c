"""The water of any shaded puzzle: one connected area, with no pool."""

from whydoku.deductions.engine.registry import Family

family = Family(__name__, "water", "Water", lambda view: "water" in view.offset)
technique = family.technique
