"""Techniques for sums: cages, arrows and diagonals, alone, together and against the houses."""

from whydoku.deductions.engine.registry import Family

family = Family(
    __name__, "sums", "Sums across clues and houses", lambda view: bool(view.digits and view.setup.clues)
)
technique = family.technique
