"""Xs may multiply and Vs compare, and all are given."""

from __future__ import annotations

from whydoku.grid.spelling import Ruleset, Spelling
from whydoku.rules.xv_negative import XVNegative


class XVProducts(XVNegative):
    name = "xv-products"
    text = (
        "Every sum of 10 and every product has its X, and every sum of 5 its V; where both are due the X "
        "stands alone. Inequalities need no mark."
    )
    spelling = Spelling(
        "rule",
        ruleset=Ruleset(
            ("product|multipl", r"\bx\b", "island|water|nurikabe"),
            r"product|multipl|\b[xv]s?\b|inequalit",
            "--digits 0-8 --rules digit-islands,xv-products",
        ),
    )
