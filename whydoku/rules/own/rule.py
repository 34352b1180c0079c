"""An own rule, and the clues that it makes: its places, their pairs, and the places seen to be unmarked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Board, Cells, Grid, mask_of
from whydoku.grid.lists import plural
from whydoku.grid.shapes import Shape
from whydoku.rules.own import meaning
from whydoku.rules.own.drawing import Draw
from whydoku.rules.own.meaning import Meaning, Numbers, Site
from whydoku.rules.own.syntax import Expression
from whydoku.rules.own.values import World

_ALL_PAIRS = 12
"""With more places than this, each is said to be the same as the next only."""


@dataclass(frozen=True)
class OwnRule(Rule):
    """What a file says of a rule, apart from where its places are: those may be under fog."""

    name: str  # type: ignore[misc]
    """As the first word of its clues' names."""
    called: str
    says: str
    draw: Draw
    each: str = ""
    holds: Expression | None = None
    same: Expression | None = None
    different: Expression | None = None
    together: Expression | None = None
    unmarked: str = ""
    """If all are given, where `holds` is false: at a "cell", a "domino", or a domino read "both ways"."""

    has_digits = False

    def meaning(self, setup: Setup) -> str:
        return self.says

    def places(self, setup: Setup) -> list[Place]:
        """Those that are wholly in sight."""
        return [clue for clue in setup.of_kind(Place) if clue.of == self]

    def clues(self, setup: Setup) -> Iterator[OwnClue]:
        places = self.places(setup)
        if self.same:
            for a, b in combinations(places, 2) if len(places) <= _ALL_PAIRS else pairwise(places):
                yield Compared(a.cells + b.cells, self, a, b, same=True)
        if self.different:
            for a, b in combinations(places, 2):
                yield Compared(a.cells + b.cells, self, a, b, same=False)
        if self.together and (self.each or self.draw.shape == "outside" or setup.lit == setup.grid.whole):
            cells = tuple(dict.fromkeys(cell for each in places for cell in each.cells))
            yield Together(cells, self, tuple(each.site for each in places))
        if self.unmarked:
            yield from self._unmarked(setup, places)

    def _unmarked(self, setup: Setup, places: list[Place]) -> Iterator[Unmarked]:
        grid, marked = setup.grid, {mask_of(each.cells) for each in places}
        numbers = tuple(dict.fromkeys(each.numbers for each in places)) or ((),)
        if self.holds and not places and self.holds.names - {"cells", "cell", "size"}:
            return
        spots: Iterable[Cells] = ((cell,) for cell in grid.cells) if self.unmarked == "cell" else grid.edges
        for cells in spots:
            if mask_of(cells) not in marked and self.shows(cells, setup.lit):
                yield Unmarked(cells, self, numbers)

    def shows(self, cells: Cells, lit: Board) -> bool:
        """Whether a place on these cells would be seen whole."""
        if self.each or self.draw.shape in ("outside", "none"):
            return True
        return bool(lit & mask_of(cells)) if self.draw.is_amid(cells) else not mask_of(cells) & ~lit


@dataclass(frozen=True)
class OwnClue(Clue):
    """Anything that an own rule requires."""

    of: OwnRule = field(repr=False)

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.of.name

    @property
    def called(self) -> str:
        return self.of.called

    @property
    def quote(self) -> str:
        return self.of.says

    def meaning(self, setup: Setup) -> str:
        return self.of.says

    def meanings(self, world: World) -> Iterator[Meaning]:
        """What it requires."""
        raise NotImplementedError

    def forms(self, setup: Setup) -> Iterator[Form]:
        return (part() for found in self.meanings(World.of(setup)) for part in found.parts)


@dataclass(frozen=True)
class Place(OwnClue):
    """One of a rule's places."""

    numbers: Numbers = ()
    label: str = ""
    where: str = ""
    """For a place of `each`, how a sentence says which: "in row 2"."""
    closed: bool = False

    @property
    def site(self) -> Site:
        """Where its expressions are read."""
        return Site(self.cells, self.numbers, self.closed)

    @property
    def name(self) -> str:
        house = self.where.removeprefix("in ")
        return f"{self.kind} {house}" if house != self.where else super().name

    @property
    def short_noun(self) -> str:
        called = self.called.removeprefix("the ").removeprefix("The ")
        if self.of.each:
            return f"the {called}" if called.lower().endswith("rule") else f"the {called} rule"
        return f"the {self.label} {called}" if self.label[-1:].isdigit() else f"the {called}"

    @property
    def noun(self) -> str:
        if self.where:
            return f"{self.short_noun} {self.where}"
        if len(self.cells) == 2 and (self.of.each or self.of.draw.is_amid(self.cells)):
            return f"{self.short_noun} between {self.cells[0]} and {self.cells[1]}"
        return f"{self.short_noun} at {self.cells[0]}"

    def meanings(self, world: World) -> Iterator[Meaning]:
        if self.of.holds:
            yield meaning.holding(world, self.of.holds, self.site)
        for number in (self.of.same, self.of.different):
            if number:
                yield meaning.numbered(world, number, self.site)

    def draw(self) -> Iterator[Shape]:
        return self.of.draw.shapes(self.cells + self.cells[: self.closed], self.label)

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        from whydoku.rules.own.fog import pieces

        return iter([self]) if self.of.shows(self.cells, lit) else pieces(self, lit, grid)


@dataclass(frozen=True)
class Compared(OwnClue):
    """Two places, which share a number or do not."""

    one: Place
    other: Place
    same: bool

    @property
    def name(self) -> str:
        return f"{self.one.name} {'and' if self.same else 'against'} {self.other.name.partition(' ')[2]}"

    @property
    def short_noun(self) -> str:
        return f"the pair of {plural(self.called)}"

    @property
    def noun(self) -> str:
        return f"{self.one.noun}, with the one{self.other.noun.removeprefix(self.other.short_noun)},"

    def meanings(self, world: World) -> Iterator[Meaning]:
        if number := self.of.same if self.same else self.of.different:
            yield meaning.compared(world, number, self.one.site, self.other.site, self.same)


@dataclass(frozen=True)
class Together(OwnClue):
    """All of a rule's places at once."""

    sites: tuple[Site, ...]

    @property
    def name(self) -> str:
        return f"{self.kind} together"

    @property
    def short_noun(self) -> str:
        return self.noun

    @property
    def noun(self) -> str:
        return f"the {self.called} rule"

    def meanings(self, world: World) -> Iterator[Meaning]:
        if self.of.together:
            yield meaning.holding_together(world, self.of.together, *self.sites)


@dataclass(frozen=True)
class Unmarked(OwnClue):
    """A cell or an edge seen to lack a mark, where all are given."""

    numbers: tuple[Numbers, ...]
    """Those of the marks in sight. It holds with none of them."""

    @property
    def name(self) -> str:
        return f"no-{super().name}"

    @property
    def short_noun(self) -> str:
        return f"the lack of {'an' if self.called[0].lower() in 'aeiou' else 'a'} {self.called}"

    @property
    def noun(self) -> str:
        where = f"between {self.cells[0]} and {self.cells[1]}" if self.cells[1:] else f"at {self.cells[0]}"
        return f"{self.short_noun} {where}"

    def meanings(self, world: World) -> Iterator[Meaning]:
        ways = [self.cells, self.cells[::-1]] if self.of.unmarked == "both ways" else [self.cells]
        if self.of.holds:
            sites = (Site(cells, numbers) for cells in ways for numbers in self.numbers)
            yield meaning.failing(world, self.of.holds, *sites)
