"""The exact solver and the audit, on python-sat. They read the forms of clues, and no technique."""

from whydoku.prover.formula import Formula, encodes
from whydoku.prover.search import conflict, solutions, viable

__all__ = ["Formula", "conflict", "encodes", "solutions", "viable"]
