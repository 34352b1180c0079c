"""The `layers` of a puzzle file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from keyword import iskeyword
from typing import Any

from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.entries import Reader, as_text, place, shown
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.forms import Connected, Form, No2x2
from whydoku.grid.terms import Layer
from whydoku.rules.own import limits
from whydoku.rules.own.reading import read_number
from whydoku.rules.own.syntax import PARTS, parse
from whydoku.rules.own.values import Values, World


@dataclass(frozen=True)
class Revalue:
    """For each option that changes values, each value so far and what it becomes."""

    changes: tuple[tuple[tuple[int, str], int], ...]
    _table: dict[tuple[int, str], int] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_table", dict(self.changes))

    def __call__(self, worth: int, option: str) -> int:
        return self._table.get((worth, option), worth)


@dataclass(frozen=True)
class Areas(Everywhere):
    """Where in the grid a layer's options may lie."""

    of: OwnLayer = field(kw_only=True)

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.of.name

    @property
    def noun(self) -> str:
        return f"the rule that {' and '.join(self.of.demands)}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield from (Connected(setup.grid, self.of.layer, option) for option in self.of.connected)
        yield from (No2x2(setup.grid, self.of.layer, option) for option in self.of.no_2x2)


@dataclass(frozen=True)
class OwnLayer(Rule):
    """A layer that a file states, as a rule in force."""

    name: str  # type: ignore[misc]
    layer: Layer = field()  # type: ignore[misc]
    says: str
    worth: tuple[tuple[str, str], ...]
    """The options that change a value, each with its expression."""
    connected: tuple[str, ...]
    no_2x2: tuple[str, ...]

    has_digits = False

    @property
    def demands(self) -> list[str]:
        """Clauses for what it says of areas."""
        return [f"the {option} cells form one area" for option in self.connected] + [
            f"no 2x2 block is all {option}" for option in self.no_2x2
        ]

    def meaning(self, setup: Setup) -> str:
        *most, last = self.layer.options
        worths = [f"if it is {option}, its value is {text}" for option, text in self.worth]
        clauses = [f"each cell is {', '.join(most)} or {last}", *worths, *self.demands]
        return self.says or " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in clauses)

    def clues(self, setup: Setup) -> Iterator[Clue]:
        if self.demands:
            yield Areas(of=self)


def one_line(entry: Any, most: int = limits.TEXT) -> str:
    """A setter's words, with nothing in them that a terminal would obey."""
    text = " ".join("".join(sign if sign.isprintable() else " " for sign in as_text(entry)).split())
    if len(text) > most:
        raise PuzzleError(f"this has {len(text):,} characters, and the limit is {most:,}")
    return text


def read_layer(entry: Any, reader: Reader, world: World) -> OwnLayer:
    """One entry, to be added to a world."""
    table = reader.table(entry, "name", "options", optional=["value", "connected", "no_2x2", "says"])
    with place("name"):
        name = as_text(table["name"])
        if not (name.isascii() and name.isidentifier()) or iskeyword(name) or len(name) > 40:
            raise PuzzleError(f"a layer's name is one word, as in cell.charge, not {shown(name)}")
        if name.lower() in (*PARTS, *(layer.kind.lower() for layer in world.layers)):
            raise PuzzleError(f"a cell already has {name!r}; choose another name")
    with place("options"):
        options = tuple(reader.each(table["options"], _option))
        if len(options) > limits.OPTIONS:
            raise PuzzleError(f"a layer has at most {limits.OPTIONS} options, not {len(options)}")
        Layer(name, options)
    areas = []
    for key in ("connected", "no_2x2"):
        with place(key):
            named = table.get(key, [])
            named = [named] if isinstance(named, str) else named
            areas.append(tuple(dict.fromkeys(reader.each(named, lambda each: _one_of(options, each)))))
    with place("value"):
        worth = table.get("value") or {}
        if not isinstance(worth, dict):
            raise PuzzleError(
                f'expected a table such as {{ {options[-1]} = "2 * digit" }}, not {shown(worth)}'
            )
        texts = {_one_of(options, option): _formula(text) for option, text in worth.items()}
        revalue = _revalue(texts, world) if texts else None
    with place("says"):
        says = one_line(table.get("says", ""))
    layer = Layer(name, options, revalue, options[0])
    return OwnLayer(name, layer, says, tuple((o, one_line(text)) for o, text in texts.items()), *areas)


def _option(entry: Any) -> str:
    if not re.fullmatch(r"[^\W\d_][\w-]{0,39}", as_text(entry)):
        raise PuzzleError(f"an option is one word that starts with a letter, not {shown(entry)}")
    return as_text(entry)


def _one_of(options: Sequence[str], entry: Any) -> str:
    if entry not in options:
        raise unknown("option", entry, options)
    return as_text(entry)


def _formula(entry: Any) -> str:
    return str(entry) if type(entry) is int else as_text(entry)


def _revalue(texts: dict[str, str], world: World) -> Revalue:
    if not world.digits:
        raise PuzzleError("this puzzle has no digits")
    changes, values = {}, Values(world._replace(layers=()))
    for option, text in texts.items():
        with place(option):
            expression = parse(text, ["digit", "value", "size"])
            for worth in sorted({*world.worths, *world.digits}):
                names = {"digit": worth, "value": worth, "size": world.grid.width}
                defined, number = read_number(values, expression, names)
                if not defined.low or number.reads or abs(number.low) > 9999:
                    raise PuzzleError(f"for the digit {worth} this must be a number of at most four figures")
                changes[worth, option] = number.low
    if len({*changes.values(), *world.worths}) > limits.VALUES:
        raise PuzzleError(f"layers may give at most {limits.VALUES} different values")
    return Revalue(tuple(changes.items()))
