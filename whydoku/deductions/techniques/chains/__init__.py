"""Chains whose links are clues, so that they cross from digits to shades to contracts."""

from whydoku.deductions.engine.registry import Family

family = Family(__name__, "chains", "Chains across clues", lambda view: bool(view.digits), late=True)
technique = family.technique
