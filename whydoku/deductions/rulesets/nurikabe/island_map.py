"""The islands of a part-shaded grid."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from whydoku.deductions.rulesets.nurikabe.growth import Plot, reaches, unlimited
from whydoku.deductions.rulesets.nurikabe.shores import Shores
from whydoku.deductions.techniques.connectivity.chart import Areas, chart, first
from whydoku.deductions.techniques.connectivity.cuts import linked
from whydoku.grid.geometry import Board, lowest, mask_of
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view
from whydoku.rules.islands import Island


class Numbers:
    """What never changes: where the numbers stand, and how far each could matter."""

    def __init__(self, view: View) -> None:
        grid = self.grid = view.grid
        self.islands: dict[int, Island] = {island.cells[0]: island for island in view.setup.of_kind(Island)}
        self.cells = mask_of(self.islands)
        self.sizes = {cell: island.size or unlimited(grid) for cell, island in self.islands.items()}
        self.scopes = {cell: grid.rings(1 << cell, grid.whole, size)[-1] for cell, size in self.sizes.items()}
        self.pieces = Areas(grid.grow)
        self.linked = linked(view)


numbers_of = per_view(Numbers)


class IslandMap:
    """Some known water and land, read as islands. Each island goes by the cell of its number."""

    def __init__(self, numbers: Numbers, water: Board, land: Board) -> None:
        self.numbers, self.grid = numbers, numbers.grid
        self.water, self.land = water, land | numbers.cells
        self.open = self.grid.whole & ~(water | self.land)
        self.bodies: dict[int, Board] = {}
        self._plots: dict[int, Plot] = {}

    @cached_property
    def owned(self) -> Board:
        """The land that is joined to a number."""
        return self.grid.flood(self.numbers.cells, self.land)

    @cached_property
    def shores(self) -> Shores:
        """What finished islands would do to this water."""
        return Shores(self.grid, self.water, self.land, self._wet, self.numbers.linked)

    def _wet(self, shape: Board) -> Board:
        """What a shape makes water: its shore or, until it is finished, the part beside another island."""
        shore = self.grid.shore(shape)
        if shape.bit_count() == self.numbers.sizes[lowest(shape & self.numbers.cells)]:
            return shore
        return shore & self.grid.grow(self.owned & ~shape)

    def body(self, number: int) -> Board:
        """The land that is joined to one number."""
        if number not in self.bodies:
            self.bodies[number] = self.grid.flood(1 << number, self.land)
        return self.bodies[number]

    def plot(self, number: int) -> Plot:
        """An island and the ground that it could take."""
        if number not in self._plots:
            body = self.body(number)
            room = self.numbers.scopes[number] & self._ground(number) & ~body
            need = self.numbers.sizes[number] - body.bit_count()
            self._plots[number] = Plot(self.grid, body, need, room, room & self.land)
        return self._plots[number]

    @property
    def effort(self) -> int:
        """A measure of the work done on it, the same on any machine: the cells that its plots could add."""
        return sum(1 + min(max(plot.need, 0), plot.room.bit_count()) for plot in self._plots.values())

    def size_to_reach(self, number: int, cells: Board) -> int:
        """The least size at which an island might get to any of some cells that it cannot reach."""
        grid, body, need, _, _ = self.plot(number)
        room = grid.whole & self._ground(number) & ~body
        way = grid.path(body, cells & room, room)
        plot = Plot(grid, body, max(need + 1, way.bit_count()), room, room & self.land)
        while way and not reaches(plot, cells):  # stray land beside the way has to be paid for
            plot = plot._replace(need=plot.need + 1)
        return body.bit_count() + plot.need

    def near(self, cells: Board) -> list[int]:
        """The islands large enough to get to these cells over an empty grid."""
        return [number for number, scope in self.numbers.scopes.items() if scope & cells]

    def reachers(self, cells: Board) -> Iterator[int]:
        """The islands that can reach any of these cells."""
        return (number for number in self.near(cells) if reaches(self.plot(number), cells))

    def reached(self, cells: Board) -> bool:
        """Whether any island can reach any of these cells. The small ones, being quick to try, go first."""
        numbers = sorted(self.near(cells), key=self.numbers.sizes.__getitem__)
        return any(reaches(self.plot(number), cells) for number in numbers)

    def held_back(self, cells: Board) -> list[Island]:
        """The islands that nothing but their size could keep from these cells, nearest first."""
        grid = self.grid
        free = grid.whole & ~(self.water | grid.grow(self.owned))
        doors = grid.grow(grid.flood(cells & free, free)) | cells
        found = [
            island
            for number, island in self.numbers.islands.items()
            if island.size and doors & grid.grow(self.body(number)) & self._ground(number)
        ]
        return sorted(found, key=lambda island: island.cells[0].steps_to(first(grid, cells)))

    def _ground(self, number: int) -> Board:
        """Where an island could go, whatever its size."""
        return ~(self.water | self.grid.grow(self.owned ^ self.body(number)))

    def noun(self, number: int) -> str:
        """How a sentence names an island."""
        return self.numbers.islands[number].noun


class Piece(NamedTuple):
    """A connected piece of known land."""

    number: int
    """The cell of its number, or -1 if it is stray."""
    body: Board
    exits: Board
    """The open cells beside it."""


class Census(NamedTuple):
    """A state's pieces of land, by kind. Finished islands with no open cell beside them are left out."""

    known: IslandMap
    full: list[Piece]
    growing: list[Piece]
    strays: list[Piece]
    broken: list[Piece]
    """Those with two numbers, or more cells than their number."""


@per_state
def census(state: State) -> Census:
    """The pieces of land in a state."""
    _, water, land, _ = chart(state)
    known = IslandMap(numbers := numbers_of(state.view), water, land)
    found = Census(known, [], [], [], [])
    homes, sizes, open_, stray = numbers.cells, numbers.sizes, known.open, 0
    for body, shore in numbers.pieces(known.land):
        held, exits = body & homes, shore & open_
        number = held.bit_length() - 1
        if not held:
            stray |= body
            kind = found.strays
        else:
            known.bodies[number] = body
            need = sizes[number] - body.bit_count()
            if need < 0 or held != 1 << number:
                kind = found.broken
            elif exits or (need and numbers.islands[number].size):
                kind = found.growing if need else found.full
            else:
                continue
        kind.append(Piece(number, body, exits))
    known.owned = known.land ^ stray
    return found


@per_state
def plots(state: State) -> dict[int, Plot]:
    """The plots of the islands that can still grow."""
    found = census(state)
    return {piece.number: found.known.plot(piece.number) for piece in found.growing}
