"""Maximum cells."""

from __future__ import annotations

from dataclasses import dataclass

from whydoku.rules.common.marks import EXTREME, Extreme


@dataclass(frozen=True)
class Maximum(Extreme):
    kind, key, sign = "maximum", "maximums", 1
    rule = "A maximum cell is worth more than each adjacent cell that is not a maximum too."
    idea = EXTREME
