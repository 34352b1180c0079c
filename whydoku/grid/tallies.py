"""The bare arithmetic of a counting argument, as a step carries it for the audit."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from whydoku.grid.terms import Term


class Share(NamedTuple):
    """What some digits or values weigh, each taken so many `times`, is at `least` so much."""

    times: Mapping[Term, int]
    least: int


class Tally(NamedTuple):
    """Shares in which every term cancels. They add up to 0, so none is far above its least."""

    counted: tuple[int, ...]
    """The numbers that weigh 1, while the rest weigh 0. If there are none, each weighs its own size."""
    shares: tuple[Share, ...]

    def to_dict(self) -> dict[str, Any]:
        """As JSON data."""
        shares = [
            {"times": {written(term): n for term, n in share.times.items()}, "least": share.least}
            for share in self.shares
        ]
        return {"counted": list(self.counted), "shares": shares}


def written(term: Term) -> str:
    """A term as facts spell it: "r1c1" or "value(r1c1)"."""
    return str(term.cell) if term.kind == "digit" else f"{term.kind}({term.cell})"
