"""Assassins: from a cage to the cell that it kills, and from a dead cell back to its cage."""

from whydoku.deductions.engine.registry import Family

family = Family(__name__, "contracts", "Contracts", lambda view: "contract-killer" in view.setup.rules)
technique = family.technique
