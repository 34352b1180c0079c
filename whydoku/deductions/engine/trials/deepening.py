"""Taking a path further once it stalls, by the dead ends along it."""

from __future__ import annotations

from itertools import islice
from sys import maxsize

from whydoku.deductions.engine.trials.lookahead import DeadEnd, Path
from whydoku.deductions.support.forks import forks_among
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import bits, union

_MOST_RIVALS = 3
_ENOUGH = 6
"""So many dead ends are taken before looking for more."""


def suspects(path: Path) -> list[int]:
    """The candidates at a path's end that have few rivals, those with fewest first."""
    view, gone = path.lookahead.view, path.after()
    left = [mask for each in view.digit_variables if (mask := each.mask & ~gone) & mask - 1]
    paired = union(fork.whole for fork in forks_among(view, ~gone, [2])) & ~gone
    most = max(_MOST_RIVALS, min(map(int.bit_count, left), default=0))
    few = [mask for mask in sorted(left, key=int.bit_count) if mask.bit_count() <= most]
    return [*(candidate for mask in few for candidate in bits(mask)), *bits(paired & ~union(few))]


def breaks(path: Path, most: int = maxsize) -> bool:
    """Follow a path, with what-ifs and cases inside it, until it breaks or fills the grid.

    It is also left unbroken once its lookahead has done `most` work.
    """
    while (gone := path.after()) != CONTRADICTION:
        branches = {candidate: path.branch(candidate) for candidate in suspects(path)}
        if not branches or path.lookahead.work > most:
            return False
        failing = (DeadEnd(c, branch) for c, branch in branches.items() if branch.after() == CONTRADICTION)
        if not (ends := list(islice(failing, _ENOUGH))):
            candidate = likeliest(path, branches, gone)
            if not breaks(branches[candidate], most):
                return False
            ends = [DeadEnd(candidate, branches[candidate])]
        path.take([(end, 1 << end.candidate) for end in ends])
    return True


def work_left(reaches: list[int], keenness: float = 0.7) -> float:
    """How much a split leaves to do, from how many candidates each of its cases strikes."""
    return float(sum((1 + reach) ** -keenness for reach in reaches))


def likeliest(path: Path, branches: dict[int, Path], gone: int) -> int:
    """Of the fork whose cases settle most, the case that settles most, and so is likeliest to break."""
    view, tried = path.lookahead.view, sum(1 << candidate for candidate in branches)
    reach = {candidate: (branch.after() & ~gone).bit_count() for candidate, branch in branches.items()}
    forks = (fork.whole & ~gone for fork in forks_among(view, ~gone, range(2, len(view.digits) + 1)))
    best = min((f for f in forks if not f & ~tried), key=lambda f: work_left([reach[c] for c in bits(f)]))
    return max(bits(best), key=reach.__getitem__)
