"""L: a count of a line's land."""

from __future__ import annotations

from whydoku.grid.spelling import Spelling
from whydoku.rules.common.water import ShadeCount


class LandCount(ShadeCount):
    kind, key, option = "land-count", "land_counts", "land"
    spelling = Spelling("beside", label="L", drawn=("letter",))
