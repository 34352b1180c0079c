"""Just what is wrong with a shape: the few cells of it that are to blame, and the harm that they do."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from whydoku.deductions.rulesets.nurikabe.endings import Endings, Shapes
from whydoku.deductions.rulesets.nurikabe.growth import Plot, cramped, reach, space
from whydoku.deductions.rulesets.nurikabe.requirements import Must, Requirement, ShapesLeft
from whydoku.deductions.rulesets.nurikabe.shores import Shores
from whydoku.deductions.support.fewest import pared
from whydoku.deductions.techniques.connectivity.chart import divide, nearest
from whydoku.grid.geometry import Board, bits, union


class Cause(NamedTuple):
    """What a shape does to some cells. Any other shape that does the same does the same harm."""

    takes: Board = 0
    borders: Board = 0
    """These it makes water."""
    denies: Board = 0
    """These it takes or borders, so that no other island can have them."""
    avoids: Board = 0
    unfilled: Board = 0
    """It does not take all of these."""

    def plus(self, other: Cause) -> Cause:
        """This and another."""
        return Cause(*(mine | theirs for mine, theirs in zip(self, other, strict=True)))

    def fits(self, shores: Shores, shape: Board) -> bool:
        """Whether a shape does all this."""
        if self.takes & ~shape or self.avoids & shape or (self.unfilled and not self.unfilled & ~shape):
            return False
        return not (self.borders & ~shores.wet(shape) or self.denies & ~shores.grid.grow(shape))


class Hurt(IntEnum):
    """The kinds of harm."""

    POOL = auto()
    """The place is a block of water."""
    WALL = auto()
    """The place is water, or holds some, that is cut off."""
    CRAMP = auto()
    """The island has room for only so many cells."""
    BAR = auto()
    """The island cannot get to the place, as it must."""
    BLOCK = auto()
    """The island has only so many shapes, and those are ruled out."""
    STRAND = auto()
    """The islands, which are all that could, cannot get to the place."""
    PUSH = auto()
    """The island has only so many shapes, and each then has a flaw."""
    DRAIN = auto()
    """No harm, but the place is water, which is all that was claimed."""


class Harm(NamedTuple):
    """What goes wrong, where and for whom."""

    hurt: Hurt
    place: Board = 0
    islands: tuple[int, ...] = ()
    size: int = 0
    room: Board = 0
    """The cells of the room, or of the shapes, that `size` counts."""


class Exit(NamedTuple):
    """A cell of water, and a cell that it cannot get out without."""

    water: Board
    gap: Board


class Flaw(NamedTuple):
    """A cause, the water that it forces out, and the harm that those do."""

    cause: Cause
    harm: Harm
    exits: tuple[Exit, ...] = ()
    walls: tuple[tuple[Board, Board, Board], ...] = ()
    """Two cells of water, and the cells that it takes, besides known land, to part them."""
    spoilt: tuple[tuple[int, Shapes], ...] = ()
    """The shapes of other islands that would escape the harm, had they not flaws of their own."""
    pushed: tuple[Flaw, ...] = ()

    def plus(self, other: Flaw) -> Flaw:
        """This, with all that another rests on."""
        more = (self.exits + other.exits, self.walls + other.walls, self.spoilt + other.spoilt)
        return Flaw(self.cause.plus(other.cause), self.harm, *more, self.pushed)

    def rests_on(self, shores: Shores) -> Board:
        """The cells of its pools and walls."""
        cells = self.harm.place if self.harm.hurt == Hurt.POOL else 0
        for one, other, wall in self.walls:
            cells |= one | other | divide(shores.grid, one, other, shores.land | wall).wall
        return cells | union(flaw.rests_on(shores) for flaw in self.pushed)


class Inquest:
    """Finds the flaws of one shape, or of two neighbours' shapes together.

    Where there is a choice it blames the cells that most `alike` shapes share, so that few flaws serve all.
    """

    def __init__(self, left: ShapesLeft, alike: Shapes, *shapes: Board) -> None:
        self.left, self.alike, self.shapes = left, alike, shapes
        self.shores, self.grid, self.taken = left.known.shores, left.known.grid, union(shapes)
        self.wet = union(map(self.shores.wet, shapes))
        self.near = self.grid.grow(self.taken)

    @cached_property
    def _exits(self) -> dict[Board, tuple[Board, Board]]:
        found = (each for shape in self.shapes for each in self.shores.exits(shape))
        return {gap: (one, other) for gap, one, other in found if not gap & (self.wet | self.taken)}

    def flaws(self, ban: Requirement) -> Iterator[Flaw]:
        """Ways to tell how the shape breaks a ban, as it must."""
        left, forcing = self.left, ban.must >= Must.NOT_SPILL
        gaps = union(self._exits) if forcing else 0
        match ban.must:
            case Must.NOT_POOL | Must.NOT_SPILL:
                yield self._pool(gaps)
            case Must.NOT_WALL:
                yield from self._walls()
            case Must.NOT_SQUEEZE if ban.others == (ban.number,):
                own = left[ban.number]
                yield self._crowding(ban.number, own, own.plot.taking(self.taken), self.wet | gaps)
            case Must.NOT_CROWD | Must.NOT_SQUEEZE:
                other = left[ban.others[0]]
                yield self._crowding(ban.others[0], other, other.plot, self.near | gaps)
            case Must.NOT_DRAIN:
                yield self._losing(Harm(Hurt.DRAIN, ban.place), wet=ban.place)
            case Must.NOT_STRAND:
                yield self._stranding(ban, gaps)
            case _:
                yield self._pushing(ban, gaps)

    def _by_rarity(self, cells: Board, of: Callable[[Board], Board]) -> list[Board]:
        boards = [*map(of, self.alike)]
        return sorted((1 << cell for cell in bits(cells)), key=lambda c: sum(bool(c & b) for b in boards))

    def _fewest(self, cells: Board, enough: Callable[[Board], bool]) -> Board:
        """As few lost cells as will do. Exits go first, since they take a clause to tell."""
        order = [cells & ~self.near, *(1 << cell for cell in bits(cells & ~self.near))]
        return pared(cells, order + self._by_rarity(cells & self.near, self.grid.grow), enough)

    def _parting(self, one: Board, other: Board, gap: Board = 0) -> Flaw:
        """The wall between two waters, less its gap."""
        grid, land, water = self.grid, self.shores.land | gap, self.shores.water

        def parts(wall: Board) -> bool:
            return not grid.rings(one, ~(land | wall), until=other)[-1] & other

        new = self.taken & ~land
        wall = pared(new, self._by_rarity(new, int), parts)
        cause = Cause(wall, (one | other) & ~water)
        return Flaw(cause, Harm(Hurt.WALL, one), walls=((one, other, wall | gap),))

    def _spring(self, side: Board, start: Board) -> Board:
        """A cell of water on one side of a wall: one that is known, if there is any."""
        if known := side & self.shores.water:
            return nearest(self.grid, start, known)
        return self._by_rarity(side & self.wet, self.shores.wet)[-1]

    def _walls(self) -> Iterator[Flaw]:
        grid, water = self.grid, self.shores.water
        free = grid.whole & ~(self.shores.land | self.taken)
        sides = sorted((side for side in grid.areas(free) if side & (water | self.wet)), key=int.bit_count)
        for side in sides[:-1]:
            one = self._spring(side, self.taken)
            yield (flaw := self._parting(one, other := self._spring(sides[-1], one)))
            pocket = grid.flood(one, ~(self.shores.land | flaw.cause.takes))
            if flaw.cause.takes and pocket != one and not pocket & water:
                cause = Cause(flaw.cause.takes, other & ~water, unfilled=pocket)
                yield flaw._replace(cause=cause, harm=Harm(Hurt.WALL, pocket))

    def _losing(self, harm: Harm, *, wet: Board = 0, lost: Board = 0) -> Flaw:
        """A harm that comes of some cells being water, and others being lost to a neighbour."""
        flaw = Flaw(Cause(borders=wet & self.wet, denies=lost & self.near), harm)
        for gap in (1 << cell for cell in bits(wet & ~self.wet | lost & ~self.near)):
            through = self.grid.whole & ~(self.shores.land | self.taken | gap)
            sides = sorted((self.grid.flood(cell, through) for cell in self._exits[gap]), key=int.bit_count)
            one, other = (self._spring(side, self.taken if side == sides[0] else gap) for side in sides)
            parting = self._parting(one, other, gap)
            cause = parting.cause._replace(avoids=gap)
            flaw = flaw.plus(parting._replace(cause=cause, exits=(Exit(one, gap),)))
        return flaw

    def _pool(self, gaps: Board) -> Flaw:
        block = self.shores.pool_with(self.wet) or self.shores.pool_with(self.wet | gaps)
        return self._losing(Harm(Hurt.POOL, block), wet=block & ~self.shores.water)

    def _crowding(self, number: int, other: Endings, plot: Plot, lost: Board) -> Flaw:
        lost &= plot.room
        if cramped(plot.without(lost)):
            lost = self._fewest(lost, lambda some: cramped(plot.without(some)))
            room = space(plot.without(lost)) | plot.body
            harm = Harm(Hurt.CRAMP, 0, (number,), room.bit_count(), room)
        elif barred := [t for t in other.targets if not (reach(plot.without(lost)) | plot.body) & t]:
            lost = self._fewest(lost, lambda some: not reach(plot.without(some)) & barred[0])
            duties = (asked for asked in self.left.requirements if asked.number == number)
            place = next(a.place for a in duties if a.must <= Must.ENTER_BLOCK and a.place & barred[0])
            harm = Harm(Hurt.BAR, place, (number,))
        else:
            lost, spared = self._sparing(other, lost)
            flaw = self._losing(Harm(Hurt.BLOCK, 0, (number,), len(spared), union(spared)), lost=lost)
            return flaw._replace(spoilt=((number, spared),))
        own = plot.body & self.taken
        return self._losing(harm, wet=lost) if own else self._losing(harm, lost=lost)

    def _sparing(self, other: Endings, lost: Board) -> tuple[Board, Shapes]:
        """The shapes that some lost cells leave to an island, and the fewest cells that leave no more."""
        shapes = other.drawn or ()
        blocked = [shape for shape in shapes if shape & lost]
        lost = self._fewest(lost & union(shapes), lambda some: all(shape & some for shape in blocked))
        return lost, tuple(shape for shape in shapes if not shape & lost)

    def _stranding(self, ban: Requirement, gaps: Board) -> Flaw:
        left, place, own = self.left, ban.place, self.left[ban.number].plot.taking(self.taken)
        rivals = [number for number in left.known.reachers(place) if number != ban.number]

        def stranded(lost: Board) -> bool:
            return not any(left[number].can_meet(place, lost) for number in rivals)

        lost = self._fewest(self.near & ~left.known.water | gaps, stranded)
        wet = self._fewest(self.wet & own.room | gaps, lambda some: not reach(own.without(some)) & place)
        harm = Harm(Hurt.STRAND, place, (*rivals, *[ban.number] * bool(own.need)))
        flaw = self._losing(harm, wet=wet, lost=lost)
        spoilt = [
            (number, tuple(shape for shape in left[number].drawn or () if shape & place and not shape & lost))
            for number in rivals
        ]
        return flaw.plus(Flaw(Cause(avoids=place), harm, spoilt=tuple(spoilt)))

    def _pushing(self, ban: Requirement, gaps: Board) -> Flaw:
        left, number = self.left, ban.others[0]
        lost, spared = self._sparing(left[number], self.near | gaps)
        sound = tuple(shape for shape in spared if shape in (left[number].shapes or ()))
        harm, pushed = Harm(Hurt.PUSH, 0, (number,), len(sound), union(sound)), list[Flaw]()
        flaw = self._losing(harm, lost=lost)
        for shape in sound:
            if any(earlier.cause.fits(self.shores, shape) for earlier in pushed):
                continue
            both = Inquest(left, sound, self.taken, shape)
            forced = union(both._exits)
            if third := ban.others[1:]:
                then = both._crowding(third[0], left[third[0]], left[third[0]].plot, both.near | forced)
            else:
                then = next(both._walls(), None) or both._pool(forced)
            takes, borders, denies, avoids, _ = then.cause
            theirs = Cause(takes & shape, borders & self.shores.wet(shape), denies & self.grid.grow(shape))
            ours = Cause(takes ^ theirs.takes, borders ^ theirs.borders, denies ^ theirs.denies, avoids)
            flaw = flaw.plus(Flaw(ours, harm, spoilt=then.spoilt))
            pushed.append(then._replace(cause=theirs._replace(avoids=avoids)))
        spoilt = (number, tuple(shape for shape in spared if shape not in sound))
        return flaw._replace(spoilt=(*flaw.spoilt, spoilt), pushed=tuple(pushed))
