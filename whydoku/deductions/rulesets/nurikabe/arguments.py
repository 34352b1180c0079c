"""Sorting the shapes that go against a claim into a few cases, each with one flaw."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from whydoku.deductions.rulesets.nurikabe.claims import Claim, Shows
from whydoku.deductions.rulesets.nurikabe.cornering import DeadEnd, cornered
from whydoku.deductions.rulesets.nurikabe.endings import Shapes
from whydoku.deductions.rulesets.nurikabe.flaws import Flaw, Harm, Hurt, Inquest
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap
from whydoku.deductions.rulesets.nurikabe.requirements import DUTIES, Requirement, ShapesLeft, argued
from whydoku.grid import clock
from whydoku.grid.geometry import Board

FEW_SHAPES = 4
"""As many as can be told cell by cell."""
MOST_DRAWN = 24
"""The most shapes of one island that a reader is asked to draw. To go through more is a search."""
_WORDS_A_DUTY, _WORDS_A_FLAW, _WORDS_AN_EXIT, _WORDS_AN_ISLAND = 11, 15, 8, 22


class Case(NamedTuple):
    """Some shapes of an island that share a flaw."""

    number: int
    flaw: Flaw
    shapes: Shapes
    turn: int
    """The index of the ban that they break."""


class Argument(NamedTuple):
    """All that a reader must be told for a claim to follow from some requirements."""

    left: ShapesLeft
    groundwork: list[Case]
    """The shapes to rule out beforehand, because a later duty or flaw takes it that they are gone."""
    cases: dict[int, list[Case]]
    """For each island that the claim is about, its shapes that go against it."""

    @property
    def flaws(self) -> list[Flaw]:
        """Those that are told."""
        return [case.flaw for cases in (self.groundwork, *self.cases.values()) for case in cases]

    @property
    def harms(self) -> list[Harm]:
        """All that is told to go wrong."""
        return [each.harm for flaw in self.flaws for each in (flaw, *flaw.pushed)]

    def dead_ends(self, claim: Claim, number: int) -> list[DeadEnd] | None:
        """Why an island that goes against the claim falls into one of its cases, if a few counts show it."""
        return cornered(self.left[number], claim, [case.flaw.cause for case in self.cases[number]])

    def labour(self, claim: Claim) -> int:
        """The most shapes of one island that a reader has to draw, to see that the cases cover them."""
        counts = [harm.size for harm in self.harms if harm.hurt == Hurt.BLOCK]
        for number, cases in self.cases.items():
            # With no shape against the claim, it is the others that have to be gone through.
            shapes = sum(len(case.shapes) for case in cases) or len(self.left[number].drawn or ())
            plain = not cases and claim.shows not in (Shows.COVERED, Shows.BORDERED)
            if shapes > FEW_SHAPES and not plain and self.dead_ends(claim, number) is None:
                counts.append(shapes)
        return max(counts, default=0)

    @property
    def words(self) -> int:
        """About how many words it takes to tell."""
        duties = sum(asked.must in DUTIES for asked in self.left.requirements)
        frame = _WORDS_A_DUTY * duties + _WORDS_AN_ISLAND * len(self.cases) + 4 * len(self.groundwork)
        return frame + sum(map(_words, self.flaws))


def _words(flaw: Flaw) -> int:
    cells = sum(part.bit_count() + 2 for part in flaw.cause[:3] if part)
    cells += flaw.cause.unfilled and flaw.cause.unfilled.bit_count() + 6
    exits = _WORDS_AN_EXIT * len({each.water for each in flaw.exits}) + len(flaw.exits)
    return _WORDS_A_FLAW + cells + exits + sum(map(_words, flaw.pushed))


def argue(known: IslandMap, required: Sequence[Requirement], claim: Claim) -> Argument:
    """The argument for a claim that follows from some requirements."""
    stages = [stage for turn in range(len(required) + 1) if (stage := argued(known, required[:turn]))]
    left = stages[-1]
    cases = {
        number: _sorted_out(stages, number, claim.against(left, number)) for number in claim.islands(known)
    }
    # Each entry is some shapes that must be gone by a turn. Ruling them out can call for earlier ones.
    wanted = [(case.turn, *spoilt) for each in cases.values() for case in each for spoilt in case.flaw.spoilt]
    for turn, asked in enumerate(required):
        for number in known.reachers(asked.place) if asked.must in DUTIES else ():
            if number != asked.number:
                wanted.append(
                    (turn, number, tuple(s for s in stages[turn][number].drawn or () if s & asked.place))
                )
    groundwork: list[Case] = []
    while wanted:
        turn, number, shapes = wanted.pop()
        told = [case.flaw.cause for case in groundwork if case.number == number and case.turn < turn]
        new = [shape for shape in shapes if not any(cause.fits(known.shores, shape) for cause in told)]
        for case in _sorted_out(stages[: turn + 1], number, new):
            groundwork.append(case)
            wanted += [(case.turn, *spoilt) for spoilt in case.flaw.spoilt]
    return Argument(left, sorted(groundwork, key=lambda case: case.turn), cases)


def _sorted_out(stages: Sequence[ShapesLeft], number: int, shapes: Sequence[Board]) -> list[Case]:
    """Cases for some shapes that each break a ban, the widest first."""
    shores, alike = stages[0].known.shores, tuple(shapes)
    bans = [
        (turn, asked, stages[turn].fault(asked))
        for turn, asked in enumerate(stages[-1].requirements)
        if asked.number == number and asked.must not in DUTIES
    ]
    offers: list[Case] = []
    for turn, ban, fault in bans:
        met: set[Board] = set()
        for shape in alike:
            clock.check()
            if shape not in met and fault(shape):
                for flaw in Inquest(stages[turn], alike, shape).flaws(ban):
                    fitting = tuple(other for other in alike if flaw.cause.fits(shores, other))
                    offers.append(Case(number, flaw, fitting, turn))
                    met.update(fitting)
    cases, rest = [], set(alike)
    while rest:
        best = max(offers, key=lambda case: len(rest.intersection(case.shapes)) / _words(case.flaw))
        offers.remove(best)
        cases.append(best._replace(shapes=tuple(shape for shape in best.shapes if shape in rest)))
        rest.difference_update(best.shapes)
    return cases
