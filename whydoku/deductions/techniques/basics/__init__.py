"""The techniques that every puzzle with digits starts from, and seeing that a rule is broken."""

from whydoku.deductions.engine.registry import Family

family = Family(__name__, "basics", "Basics")
technique = family.technique
