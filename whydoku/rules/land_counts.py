"""L: a count of a line's land."""

from __future__ import annotations

from whydoku.rules.common.water import ShadeCount


class LandCount(ShadeCount):
    kind, key, option = "land-count", "land_counts", "land"
