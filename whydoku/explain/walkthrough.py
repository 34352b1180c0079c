"""A walkthrough as data: what `solve` returns and `--json` prints."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Reason, Step
from whydoku.explain.highlights import highlights_of
from whydoku.grid import fog
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import bits
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

if TYPE_CHECKING:
    from whydoku.explain.guide import Passage

FORMAT = 1


class WrittenStep:
    """One step, with the fields of its JSON. Each is worked out when first read."""

    def __init__(self, found: Step, *, nested: bool = False) -> None:
        self._found, self._nested = found, nested

    @property
    def _reason(self) -> Reason:
        return reason_for(self._found)

    @property
    def technique(self) -> str:
        return self._found.technique.name

    @property
    def tier(self) -> str:
        """`named`, `what-if` or `cases`."""
        return self._found.technique.tier

    @property
    def rating(self) -> float:
        """How hard it is, on Sudoku Explainer's scale."""
        return self._found.rating

    @property
    def text(self) -> str:
        """Its argument, after the setter's own sentence for any rule of theirs that it uses."""
        reason = reason_for(self._found)
        quotes = {clue.quote: None for clue in reason.clues if clue.quote}
        if self._nested or not 0 < len(quotes) < 3:
            return reason.text
        return " ".join([*(f"“{quote}”" for quote in quotes), reason.text])

    @property
    def conclusions(self) -> list[str]:
        return self._found.state.view.write(self._found.conclusions)

    @property
    def premises(self) -> list[str]:
        return self._found.state.view.write(reason_for(self._found).premises)

    @property
    def clues(self) -> list[str]:
        return [clue.name for clue in self._reason.clues]

    @property
    def assume(self) -> list[str]:
        """The facts that its substeps suppose."""
        return self._found.state.view.write(self._reason.assume)

    @property
    def lit(self) -> list[str]:
        """The cells that it brings out of the fog."""
        state = self._found.state
        lights = 0 if self._nested else fog.lights_of(state, self._found.conclusions)
        return [cell.name for cell in state.view.grid.cells_of(lights)] if lights else []

    @property
    def highlights(self) -> list[dict[str, Any]]:
        """What its picture marks: a `role`, `cells` and `facts` for each part."""
        return highlights_of(self._found)

    @property
    def links(self) -> list[dict[str, Any]]:
        """A chain's links. Of the candidates at `from` and `to`, one must hold if `strong`; else not both."""
        view = self._found.state.view

        def end(mask: int) -> list[str]:
            return [text for candidate in bits(mask) for text in view.write(view.true(1 << candidate))]

        return [{"from": end(a), "to": end(b), "strong": strong} for a, b, strong in self._reason.links]

    @cached_property
    def substeps(self) -> list[WrittenStep]:
        return [WrittenStep(found, nested=True) for found in self._reason.substeps]

    def to_dict(self) -> dict[str, Any]:
        """The step as JSON data."""
        found, reason = self._found, reason_for(self._found)
        data: dict[str, Any] = {
            "technique": found.technique.name,
            "tier": found.technique.tier,
            "rating": found.rating,
            "text": self.text,
            "conclusions": self.conclusions,
            "premises": self.premises,
            "clues": self.clues,
            "lit": self.lit,
            "highlights": self.highlights,
            "links": self.links if reason.links else [],
        }
        if reason.assume:
            data["assume"] = self.assume
        if reason.tallies:
            data["tallies"] = [tally.to_dict() for tally in reason.tallies]
        data["substeps"] = [step.to_dict() for step in self.substeps] if reason.substeps else []
        return data

    def __repr__(self) -> str:
        return f"<Step {self.technique}: {self.text}>"


@dataclass(frozen=True, eq=False)
class Walkthrough:
    """The steps of a solve and where they end. A field that the puzzle has no use for is None."""

    title: str
    status: str
    """`solved`, `stuck`, `timeout`, `several` or `none`."""
    steps: list[WrittenStep] = field(repr=False)
    notes: list[str]
    """Sentences on the outcome: where solutions differ, or how the stored answer disagrees."""
    _puzzle: Puzzle = field(repr=False)
    _start: State = field(repr=False)
    _end: State = field(repr=False)
    format: int = FORMAT
    _disagreements: list[str] = field(default_factory=list, repr=False)
    """Those of the notes that find fault with the stored answer."""
    _interrupted: bool = field(default=False, repr=False)

    @cached_property
    def guide(self) -> list[Passage]:
        """The steps retold as passages, each with a `title`, its `text` and the indexes of its `steps`."""
        from whydoku.explain.guide import guide_to

        return guide_to(self._puzzle, self._start, [step._found for step in self.steps])

    @cached_property
    def _pictures(self) -> dict[str, Any]:
        return self._end.pictures()

    @property
    def digits(self) -> str | None:
        """A picture of the digits, with `.` for an open cell."""
        return self._pictures.get("digits")

    @property
    def shading(self) -> str | None:
        """A picture: `#` water, `.` land, `?` open."""
        return self._pictures.get("shading")

    @property
    def dead(self) -> str | None:
        """The dead cells."""
        return self._pictures.get("dead")

    @property
    def layers(self) -> dict[str, str] | None:
        """A picture of each other layer, by its name, with `?` for an open cell."""
        return self._pictures.get("layers")

    @property
    def code(self) -> str | None:
        """The solution code, once all its digits are known."""
        digits = [self._end.digit_at(cell) for cell in self._puzzle.code if self._end.view.digits]
        return "".join(map(str, digits)) if digits and None not in digits else None

    def to_dict(self) -> dict[str, Any]:
        """The walkthrough as JSON data."""
        data = {"format": self.format, "title": self.title, "status": self.status, **self._pictures}
        data |= {key: entry for key in ("code", "notes") if (entry := getattr(self, key)) is not None}
        data["steps"] = [step.to_dict() for step in self.steps]
        return data | {"guide": [passage.to_dict() for passage in self.guide]}


def replay(puzzle: Puzzle, start: State, steps: Iterable[WrittenStep]) -> list[State]:
    """The grid as a reader has it before each step, and after the last."""
    states = [start]
    for step in steps:
        state, facts = states[-1], step._found.conclusions
        if facts != CONTRADICTION:
            state = fog.lift(puzzle, state.after(facts), fog.lights_of(state, facts))
        states.append(state)
    return states
