"""What is left when no named technique applies: what-ifs, then cases."""

from whydoku.deductions.engine.registry import Family

family = Family(__name__, "trials", "When nothing else applies", late=True)
technique = family.technique
