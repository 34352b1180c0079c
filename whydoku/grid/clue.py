"""Clues and rules: the two things that a puzzle is made of, and that a plug-in can add."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar

from whydoku.grid.forms import Form
from whydoku.grid.geometry import Board, Cells, Grid, mask_of
from whydoku.grid.plugged import Plugged
from whydoku.grid.shapes import Shape
from whydoku.grid.terms import Answer, Layer, Note

if TYPE_CHECKING:
    from whydoku.grid.entries import Reader
    from whydoku.grid.spelling import Spelling

PLUGGED_KINDS: Plugged[type[Clue]] = Plugged("key")
PLUGGED_RULES: Plugged[Rule] = Plugged("rule")

C = TypeVar("C", bound="Clue")


class Setup(NamedTuple):
    """What a player can see of a puzzle, apart from its givens."""

    grid: Grid
    digits: range
    """Empty in a puzzle without digits."""
    rules: tuple[str, ...]
    clues: tuple[Clue, ...]
    lit: Board
    regions: tuple[Cells, ...] | None = None
    """Irregular regions, which replace the boxes."""
    in_force: tuple[Rule, ...] = ()
    """The rules that `rules` names."""

    @property
    def layers(self) -> tuple[Layer, ...]:
        """The layers of the rules in force."""
        return layers_of(self.in_force)

    def of_kind(self, kind: type[C]) -> list[C]:
        """The visible clues of one class."""
        return [clue for clue in self.clues if isinstance(clue, kind)]


class Idea(NamedTuple):
    """The technique that a kind's own steps go by."""

    name: str
    rating: float
    """On Sudoku Explainer's scale."""
    why: str
    """Why its steps are valid."""
    spelt_out: bool = False
    """Whether a step lists the partners or the fillings that are left."""
    family: str = "clues"
    """Which techniques work it out: "clues" for any form, or "sums" for a sum with one total."""


@dataclass(frozen=True)
class Clue:
    """Something that constrains the grid. A subclass that sets `key` can be used in puzzle files."""

    cells: Cells

    kind: ClassVar[str]
    """The first word of its name in a step's `clues`."""
    key: ClassVar[str]
    rule: ClassVar[str] = ""
    """What clues of this kind mean, for the rules in force."""
    idea: ClassVar[Idea | None] = None
    """Without one, its steps go by a general technique's name."""
    names_total: ClassVar[bool] = False
    """Whether its noun gives the total of its sum, so that a sentence need not."""
    spelling: ClassVar[Spelling | None] = None
    """How links and rules texts have it. Not inherited. Without one, only our own links can hold it."""
    example: ClassVar[Any] = None
    """What to write under `key` for one such clue on an empty 9x9, if no usual entry would show it well."""

    def __init_subclass__(cls) -> None:
        if "key" in cls.__dict__ and not _is_ours(cls):
            PLUGGED_KINDS.add(cls.key, cls, cls.__module__)

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        """One entry of the list under `key`."""
        return cls(reader.cells(entry))

    @classmethod
    def read_all(cls, entries: Any, reader: Reader) -> Iterable[Self]:
        """Everything under `key`."""
        return reader.each(entries, lambda entry: cls.read(entry, reader))

    @property
    def name(self) -> str:
        """How a step cites it. Empty for a rule with no place on the grid, which is never cited."""
        return " ".join([self.kind, *map(str, self.cells)])

    @property
    def called(self) -> str:
        """How a sentence names its kind."""
        return self.kind.replace("-", " ")

    @property
    def short_noun(self) -> str:
        """Its noun without its place, for a sentence that names its cells anyway."""
        return f"the {self.called}"

    @property
    def noun(self) -> str:
        """How a sentence names it."""
        return f"{self.short_noun} at {self.cells[0]}"

    @property
    def no_repeat_where(self) -> str:
        """What follows "no repeat" in a sentence, if that is not "in" and its noun."""
        return ""

    @property
    def quote(self) -> str:
        """The setter's own sentence, if a step that cites it should repeat that."""
        return ""

    @property
    def givens(self) -> Answer:
        """What it shows outright, as a number in Nurikabe shows land."""
        return {}

    def meaning(self, setup: Setup) -> str:
        """`rule`, for a kind whose wording depends on the puzzle."""
        return self.rule

    def forms(self, setup: Setup) -> Iterable[Form]:
        """What it requires."""
        raise NotImplementedError

    def notes(self, setup: Setup) -> Iterable[Note]:
        """The unknowns of its own that its forms read."""
        return ()

    def draw(self) -> Iterable[Shape]:
        """What it looks like."""
        return ()

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        """What shows of it under fog. Unless a kind says more, nothing until all of it is lit."""
        if not mask_of(self.cells) & ~lit:
            yield self


@dataclass(frozen=True)
class Everywhere(Clue):
    """A rule's demand on the whole grid. It has no cells and holds without being cited."""

    cells: Cells = ()

    @property
    def name(self) -> str:
        return ""


class Rule:
    """An entry of a puzzle's `rules`. A subclass that sets `name` can be used in puzzle files."""

    name: ClassVar[str]
    text: ClassVar[str]
    """For the rules in force."""
    layer: ClassVar[Layer | None] = None
    has_digits: ClassVar[bool] = True
    spelling: ClassVar[Spelling | None] = None
    """As for a clue."""

    def __init_subclass__(cls) -> None:
        if "name" in cls.__dict__ and not _is_ours(cls):
            PLUGGED_RULES.add(cls.name, cls(), cls.__module__)

    def meaning(self, setup: Setup) -> str:
        """`text`, for a rule whose wording depends on the puzzle."""
        return self.text

    def validate(self, setup: Setup) -> None:
        """Raise PuzzleError if the rule cannot apply to this puzzle."""

    def clues(self, setup: Setup) -> Iterable[Clue]:
        """The undrawn clues that it adds, given what is visible: houses, unmarked edges and the like."""
        return ()


def _is_ours(cls: type) -> bool:
    return cls.__module__.startswith("whydoku.")


def layers_of(rules: Iterable[Rule]) -> tuple[Layer, ...]:
    """The layers that these rules bring, each once."""
    return tuple(dict.fromkeys(rule.layer for rule in rules if rule.layer))


def in_order(clues: Iterable[Clue]) -> tuple[Clue, ...]:
    """Clues in an order that depends only on how they look, each once."""
    return tuple(sorted(set(clues), key=lambda clue: (clue.kind, clue.cells, repr(clue))))
