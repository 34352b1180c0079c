"""The techniques of classic Sudoku beyond subsets: fish, wings, chains, almost locked sets and uniqueness."""

from whydoku.deductions.engine.registry import Family

family = Family(__name__, "classic", "Classic Sudoku", lambda view: bool(view.digits), late=True)
technique = family.technique
