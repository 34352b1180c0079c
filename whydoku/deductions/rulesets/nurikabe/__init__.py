"""Numbered islands: how they grow, where they can reach, and what their shapes share."""

from whydoku.deductions.engine.registry import Family

family = Family(__name__, "nurikabe", "Nurikabe", lambda view: "nurikabe" in view.setup.rules)
technique = family.technique
