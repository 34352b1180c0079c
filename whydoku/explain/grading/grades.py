"""A grade as data: what `grade` returns and `--json` prints."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple


class Band(NamedTuple):
    """A plain name for the ratings from `low` up to, but not including, `high`."""

    name: str
    low: float
    high: float


BANDS = (
    Band("easy", 0, 1.6),
    Band("medium", 1.6, 2.9),
    Band("hard", 2.9, 4.5),
    Band("expert", 4.5, 7.5),
    Band("extreme", 7.5, inf),
)

_BARS = "▁▂▃▄▅▆▇█"
_BAR_LIMITS = (1.6, 2.4, 2.9, 4.0, 5.0, 7.0, 8.0)


def band_of(rating: float) -> str:
    """The name of the band that a rating is in."""
    return next(band.name for band in BANDS if rating < band.high)


@dataclass(frozen=True)
class Bottleneck:
    """The hardest step of a solve; of equals, the first."""

    technique: str
    rating: float
    move: int
    """The index, in the profile, of the move that it leads to."""
    conclusions: tuple[str, ...]


@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is. Unless it was solved, it has no band, rating or effort."""

    title: str
    status: str
    """`solved`, `stuck`, `timeout`, `several` or `none`."""
    band: str | None
    rating: float | None
    """The hardest step needed, on Sudoku Explainer's scale."""
    effort: int | None
    """The predicted solving time, in seconds."""
    techniques: dict[str, int] = field(hash=False)
    """How many steps each technique took, easiest first."""
    bottleneck: Bottleneck | None
    profile: tuple[float, ...] = field(repr=False)
    """For each digit, shade or dead cell written, the rating of the hardest step since the one before."""

    def plot(self, width: int = 30) -> str:
        """The profile as a row of at most `width` bars, on one scale for all puzzles."""
        moves = len(self.profile)
        count = min(width, moves)
        peaks = (max(self.profile[bar * moves // count : (bar + 1) * moves // count]) for bar in range(count))
        return "".join(_BARS[sum(peak >= limit for limit in _BAR_LIMITS)] for peak in peaks)

    def to_dict(self) -> dict[str, Any]:
        """The grade as JSON data."""
        neck = self.bottleneck
        return vars(self) | {
            "techniques": dict(self.techniques),
            "bottleneck": neck and vars(neck) | {"conclusions": list(neck.conclusions)},
            "profile": list(self.profile),
        }
