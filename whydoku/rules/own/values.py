"""What an expression can stand for while the grid is unknown: numbers, cells, options and lists."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import NamedTuple

from whydoku.grid.clue import Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import Cell, Cells, Grid
from whydoku.grid.terms import Layer, Term, digit, value
from whydoku.rules.common.partly_lit import worths
from whydoku.rules.own import limits
from whydoku.rules.own.algebra import Algebra, Node

_KNIGHT = [(down, right) for down in (-2, -1, 1, 2) for right in (-2, -1, 1, 2) if abs(down) != abs(right)]


class World(NamedTuple):
    """All that an expression may know of its puzzle."""

    grid: Grid
    digits: range
    boxes: tuple[Cells, ...]
    layers: tuple[Layer, ...]
    worths: tuple[int, ...]

    @classmethod
    def of(cls, setup: Setup) -> World:
        """The world of a setup."""
        boxes = setup.grid.boxes if setup.regions is None else setup.regions
        return cls(setup.grid, setup.digits, boxes if setup.digits else (), setup.layers, (*worths(setup),))

    @property
    def revalued(self) -> bool:
        """Whether a cell's value can differ from its digit."""
        return any(layer.revalue for layer in self.layers)

    @property
    def options(self) -> list[str]:
        """The options of all its layers. In arithmetic each is its position here."""
        return list(dict.fromkeys(option for layer in self.layers for option in layer.options))

    def readings(self, term: Term) -> Sequence[int] | Sequence[str]:
        """What a term can read."""
        if term.kind in ("digit", "value"):
            return self.digits if term.kind == "digit" else self.worths
        return next(layer.options for layer in self.layers if layer.kind == term.kind)


class Spot(NamedTuple):
    """A cell: the one of `cells` that `which` picks."""

    which: Node
    cells: Cells


class Option(NamedTuple):
    """An option of a layer, one of `names`."""

    code: Node
    names: tuple[str, ...]


class Items(NamedTuple):
    """A list. Each entry has the truth that it is there at all."""

    entries: list[tuple[Node, Value]]
    packed: bool = True
    """Whether an entry can only be there if all before it are, so that its position is known."""
    closed: bool = False
    """Whether it is a loop, on which the first entry comes after the last."""


Value = Node | Spot | Option | Items


class Stop(Exception):
    """Reading cannot go on along this path: it went off the end of a list whatever the digits."""


def called(thing: Value) -> str:
    """What sort of thing it is, for a message."""
    return {Node: "a number", Spot: "a cell", Option: "an option", Items: "a list"}[type(thing)]


class Values(Algebra):
    """The operations on values. What must be so for them to make sense is gathered in `needs`."""

    def __init__(self, world: World) -> None:
        super().__init__(limits.READING)
        self.world = world
        self.terms: list[Term] = []
        """What each unknown stands for."""
        self.listings: dict[object, int] = {}
        """The work of each listing of fillings that was asked for."""
        self.needs: list[tuple[list[Node], Node]] = []
        self.path: list[Node] = []
        """The truths under which the part being read is reached."""
        self._read: dict[Term, Node] = {}

    def need(self, truth: Node) -> None:
        """Note that the rule is false if this part is reached and a truth fails."""
        if truth is not self.true:
            self.spend(len(self.path))
            self.needs.append(([*self.path], truth))
        if truth is self.false:
            raise Stop

    def needed(self, sure: Node) -> Node:
        """That all needs are met, for use where some truth holds."""
        paths = dict.fromkeys(step for path, _ in self.needs for step in path)
        avoided = {step: self.false if self.all([sure, step]) is sure else self.no(step) for step in paths}
        return self.all([self.any([*map(avoided.__getitem__, path), truth]) for path, truth in self.needs])

    @contextmanager
    def given(self, *truths: Node) -> Iterator[None]:
        """Read a part that is only reached if these hold. If it stops, the rest goes on."""
        depth = len(self.path)
        self.path += truths
        try:
            yield
        except Stop:
            pass
        finally:
            del self.path[depth:]

    def read(self, term: Term) -> Node:
        """The unknown for a term."""
        if term not in self._read:
            if not (readings := self.world.readings(term)):
                raise PuzzleError("this puzzle has no digits")
            options = self.world.options
            self._read[term] = self.unknown(
                (*(options.index(r) if isinstance(r, str) else r for r in readings),)
            )
            self.terms.append(term)
        return self._read[term]

    # One sort of thing as another

    def number(self, thing: Value) -> Node:
        """A number, or the value of a cell."""
        if isinstance(thing, Spot):
            return self.pick(thing.which, [self.read(value(cell)) for cell in thing.cells])
        if not isinstance(thing, Node):
            raise PuzzleError(f"expected a number, not {called(thing)}")
        return thing

    def constant(self, thing: Value, what: str) -> int:
        """A number that the grid has no say in."""
        if (node := self.number(thing)).reads:
            raise PuzzleError(f"{what} cannot depend on a digit")
        return node.low

    def holds(self, thing: Value) -> Node:
        """Whether a thing counts as true."""
        if isinstance(thing, Items):
            return self.any(there for there, _ in thing.entries)
        if isinstance(thing, Option):
            raise PuzzleError(f"an option is not true or false; compare it, as in == {thing.names[-1]!r}")
        return self.truth(self.number(thing))

    def items(self, thing: Value) -> Items:
        """A thing that must be a list."""
        if not isinstance(thing, Items):
            raise PuzzleError(f"expected a list, not {called(thing)}")
        self.spend(len(thing.entries))
        return thing

    def listing(self, entries: Iterable[tuple[Node, Value]], *, packed: bool = False) -> Items:
        """A list of the entries that may be there."""
        kept = [entry for entry in entries if entry[0] is not self.false]
        self.spend(len(kept))
        if len(kept) > limits.LIST:
            raise PuzzleError(f"this list is too long: the limit is {limits.LIST:,} things")
        return Items(kept, packed or all(there is self.true for there, _ in kept[:-1]))

    def whole(self, things: Iterable[Value]) -> Items:
        """A list of things that are all there."""
        return self.listing((self.true, thing) for thing in things)

    def spots(self, cells: Iterable[Cell]) -> Items:
        """A list of known cells."""
        return self.whole(Spot(self.false, (cell,)) for cell in cells)

    # Choices

    def choose(self, which: Node, things: Sequence[Value]) -> Value:
        """One of some things, counting from 0."""
        self.spend(len(things))
        if not which.reads:
            return things[min(max(which.low, 0), len(things) - 1)]
        if len(spots := [each for each in things if isinstance(each, Spot)]) == len(things):
            cells = tuple(dict.fromkeys(cell for spot in spots for cell in spot.cells))
            if cells == tuple(spot.cells[0] for spot in spots) and not any(s.which.reads for s in spots):
                return Spot(which, cells)
            place = {cell: self.known(index) for index, cell in enumerate(cells)}
            inner = [self.pick(spot.which, [place[cell] for cell in spot.cells]) for spot in spots]
            return Spot(self.pick(which, inner), cells)
        if len(options := [each for each in things if isinstance(each, Option)]) == len(things):
            names = tuple(dict.fromkeys(name for option in options for name in option.names))
            return Option(self.pick(which, [option.code for option in options]), names)
        if len(lists := [self.packed(each).entries for each in things if isinstance(each, Items)]) == len(
            things
        ):
            longest = max(lists, key=len)
            padded = [[*some, *((self.false, thing) for _, thing in longest[len(some) :])] for some in lists]
            merged = (
                (
                    self.pick(which, [there for there, _ in row]),
                    self.choose(which, [thing for _, thing in row]),
                )
                for row in zip(*padded, strict=True)
            )
            return self.listing(merged, packed=True)
        return self.pick(which, [self.number(thing) for thing in things])

    def length(self, some: Items) -> Node:
        """How many things a list has."""
        return self.add(there for there, _ in some.entries)

    def packed(self, some: Items) -> Items:
        """A list with its gaps closed up."""
        if some.packed:
            return some
        counts = list(accumulate((there for there, _ in some.entries), lambda a, b: self.add([a, b])))
        things, entries = [thing for _, thing in some.entries], []
        for position in range(len(things)):
            passed = [self.at_most(count, position) for count in counts[position:]]
            entries.append((self.no(passed[-1]), self.choose(self.add(passed[:-1]), things[position:])))
        return self.listing(entries, packed=True)

    def _from_start(self, index: Node, length: Node) -> Node:
        return self.pick(self.at_most(index, -1), [index, self.add([index, length])])

    def index(self, some: Items, index: Node) -> Value:
        """`some[index]`."""
        if index.high < 0 and not some.packed:
            return self.index(Items(some.entries[::-1], packed=False), self.sum([(index, -1)], -1))
        length = self.length(some)
        index = self._from_start(index, length)
        inside = [self.no(self.at_most(index, -1)), self.at_most(self.minus(index, length), -1)]
        self.need(self.all(inside) if some.entries else self.false)
        return self.choose(index, [thing for _, thing in self.packed(some).entries])

    def slice(self, some: Items, start: Node | None, stop: Node | None, step: int) -> Items:
        """`some[start:stop:step]`."""
        if not step:
            raise PuzzleError("a step cannot be 0")
        length = self.length(some)
        if not length.reads and not any(end and end.reads for end in (start, stop)):
            low, high = (end.low if end else None for end in (start, stop))
            return Items(self.packed(some).entries[: length.low][low:high:step])
        if step < 0:
            start, stop = (end and self.sum([(end, -1)], -1) for end in (start, stop))
            return self.slice(Items(some.entries[::-1], not length.reads and some.packed), start, stop, -step)
        if (start, stop, step) == (None, None, 1):
            return some
        first = self.extreme("max", [self._from_start(start or self.false, length), self.false])
        last = self.extreme("min", [self._from_start(stop or length, length), length])
        things = [thing for _, thing in self.packed(some).entries]
        if first.reads and step == 1:
            return self.listing(
                (self.all([self.at_most(first, at), self.no(self.at_most(last, at))]), thing)
                for at, thing in enumerate(things)
            )
        places = [self.add([first], offset) for offset in range(0, len(things), step)]
        entries = ((self.at_most(self.minus(at, last), -1), self.choose(at, things)) for at in places)
        return self.listing(entries, packed=True)

    # Comparing

    def same(self, a: Value, b: Value) -> Node:
        """`a == b`."""
        self.spend(1)
        if isinstance(a, Option) and isinstance(b, Option):
            if set(a.names).isdisjoint(b.names) and (a.code.reads or b.code.reads):
                few, many = sorted((a.names, b.names), key=len)
                raise PuzzleError(f"{few[0]!r} is not an option of that layer; choose from {', '.join(many)}")
            return self.equal(a.code, b.code)
        if isinstance(a, Items) and isinstance(b, Items):
            rows = zip(self.packed(a).entries, self.packed(b).entries, strict=False)
            alike = [self.any([self.no(there), self.same(x, y)]) for (there, x), (_, y) in rows]
            return self.all([self.equal(self.length(a), self.length(b)), *alike])
        if isinstance(a, Items | Option) or isinstance(b, Items | Option):
            raise PuzzleError(f"{called(a)} cannot be compared with {called(b)}")
        return self.equal(self.number(a), self.number(b))

    def contains(self, some: Items, thing: Value) -> Node:
        """`thing in some`."""
        numbers = [
            e.low for there, e in some.entries if there is self.true and isinstance(e, Node) and not e.reads
        ]
        if len(numbers) == len(some.entries) and isinstance(thing, Node | Spot):
            return self.among(self.number(thing), numbers)
        return self.any([self.all([there, self.same(thing, each)]) for there, each in some.entries])

    # Cells

    def part(self, thing: Value, name: str, step: tuple[int, int] = (0, 0)) -> Value:
        """`thing.name`; for a ray, with its step."""
        if not isinstance(thing, Spot):
            raise PuzzleError(f"only a cell has {name!r}, and this is {called(thing)}")
        return self.choose(thing.which, [self._part(cell, name, step) for cell in thing.cells])

    def _part(self, cell: Cell, name: str, step: tuple[int, int]) -> Value:
        world, grid = self.world, self.world.grid
        match name:
            case "digit" | "value":
                return self.read(digit(cell) if name == "digit" and world.revalued else value(cell))
            case "row" | "column":
                return self.known(1 + (cell.row if name == "row" else cell.column))
            case "box":
                if not world.boxes:
                    raise PuzzleError("this grid has no boxes")
                return self.known(next((n for n, box in enumerate(world.boxes, 1) if cell in box), 0))
            case "beside" | "around":
                return self.spots((grid.adjacent if name == "beside" else grid.around)[cell])
            case "knights":
                return self.spots(grid.near(cell, _KNIGHT))
            case "ray":
                if step == (0, 0):
                    raise PuzzleError("a ray needs a direction, as in ray(0, 1) for rightward")
                far = range(1, max(grid.height, grid.width))
                along = (grid.at(cell.row + n * step[0], cell.column + n * step[1]) for n in far)
                return self.spots(each for each in along if each is not None)
        return Option(
            self.read(Term(name, cell)), next(each.options for each in world.layers if each.kind == name)
        )
