"""W: a count of a line's water."""

from __future__ import annotations

from whydoku.grid.spelling import Spelling
from whydoku.rules.common.water import ShadeCount


class WaterCount(ShadeCount):
    kind, key, option = "water-count", "water_counts", "water"
    spelling = Spelling("beside", label="W", drawn=("letter",))
