"""Islands that have as many cells as their largest digit, and the W and L counts outside the grid."""

from whydoku.deductions.engine.registry import Family

family = Family(__name__, "digit-islands", "Digit islands", lambda view: "digit-islands" in view.setup.rules)
technique = family.technique
