"""The rulesets that can be set."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial
from random import Random
from typing import NamedTuple

from whydoku.grid.geometry import Grid
from whydoku.grid.puzzle import Puzzle
from whydoku.setting import foggy, killer, nurikabe, sudoku, xv_nurikabe
from whydoku.setting.draft import Draft


class Ruleset(NamedTuple):
    """How to begin a puzzle of one kind."""

    title: str
    deal: Callable[[Grid, Random], Draft | None]
    """A first draft; None if this try came to nothing."""
    usual_size: int
    sizes: range
    ideas: tuple[frozenset[str], ...] = ()
    """What the rules are for: groups of techniques, of each of which a worthy solve uses one."""


def unused(ideas: Iterable[frozenset[str]], used: Iterable[str]) -> list[frozenset[str]]:
    """The ideas that a solve by these techniques does without."""
    names = set(used)
    return [group for group in ideas if not group & names]


def _groups(*names: str) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(group.split()) for group in names)


_CONTRACTS = _groups(
    "cage-target",
    "living-cells living-digits",
    "only-suspect living-target out-of-reach taken-target own-target shared-suspects either-suspect",
)
"""From a cage to its target, within a cage, and from a cell back to the cages."""
_PRODUCTS_AND_ISLANDS = _groups(
    "x-product sum-or-product product-chain",
    "count-met count-range count-own-digit two-counts",
    "island-size island-growth island-complete island-largest",
)
_TOTALS = _groups("digit-sets cage-combinations", "rule-of-45 innies-and-outies")
_SHORES = _groups("island-exit island-room", "pool", "water-exit bottleneck", "unreachable")
_IN_THE_DARK = _groups("cage-so-far cage-remainder cage-goes-on arrow-so-far arrow-goes-on")

RULESETS = {
    "assassins": Ruleset("Assassins rules", partial(foggy.deal, contracts=True), 9, range(4, 10), _CONTRACTS),
    "xv-nurikabe": Ruleset("XV Nurikabe VX rules", xv_nurikabe.deal, 9, range(6, 10), _PRODUCTS_AND_ISLANDS),
    "killer": Ruleset("Killer Sudoku", killer.deal, 9, range(4, 13), _TOTALS),
    "sudoku": Ruleset("Sudoku", sudoku.deal, 9, range(4, 17)),
    "nurikabe": Ruleset("Nurikabe", nurikabe.deal, 10, range(4, 21), _SHORES),
    "fog": Ruleset(
        "Cages and arrows in fog", partial(foggy.deal, contracts=False), 9, range(4, 10), _IN_THE_DARK
    ),
}

_KNOWN_BY = {
    "assassins": {"sudoku", "fog", "contract-killer", "cages", "arrows"},
    "xv-nurikabe": {"sudoku", "digit-islands", "xv-products", "x", "v", "water_counts", "land_counts"},
    "nurikabe": {"nurikabe", "islands"},
    "sudoku": {"sudoku"},
}
"""The rules and keys of the rulesets that have a better setter than the one for any rules."""


def ruleset_like(puzzle: Puzzle) -> Ruleset:
    """How to begin a puzzle under the same rules as another."""
    from whydoku.rules import kind_under
    from whydoku.setting.alike import Like

    setup, title = puzzle.setup, f"Like {puzzle.title}" if puzzle.title else "New puzzle"
    keys = {key for key, part in puzzle.data.items() if part and kind_under(key)}
    rules = {rule.name for rule in setup.in_force}
    usual = setup.regions is None and len(rules) == len(setup.rules)
    for name, known in _KNOWN_BY.items():
        kind, starts = RULESETS[name], setup.digits.start == (name != "xv-nurikabe") or not setup.digits
        lacking = {each for each in known - rules - keys if not kind_under(each)}
        if usual and starts and rules | keys <= known and not lacking and setup.grid.width in kind.sizes:
            return kind._replace(title=title, usual_size=setup.grid.width)
    like = cache(partial(Like, puzzle))
    like(setup.grid)
    return Ruleset(title, lambda grid, rng: like(grid)(rng), setup.grid.width, range(4, 17))
