"""A hint, and how much of it each level gives away."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from whydoku.deductions.engine.course import after_all, moves
from whydoku.deductions.engine.premises import leading_to, reason_for
from whydoku.deductions.engine.registry import Choice
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import capital, counted, listed, say
from whydoku.explain.hints import routes
from whydoku.explain.hints.standing import standing
from whydoku.explain.titles import title_of
from whydoku.explain.walkthrough import WrittenStep
from whydoku.grid import clock
from whydoku.grid.errors import PuzzleError
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cells, lowest
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

LEVELS = range(1, 5)
_REFUTED = 5
"""Past this many mistakes, the rest are only named."""


@dataclass(frozen=True, eq=False)
class Hint:
    """What to do next. Fields that its level keeps back are empty."""

    title: str
    status: str
    """`hint`, `mistake`, `done` or `stuck`."""
    text: str
    _puzzle: Puzzle = field(repr=False)
    _state: State = field(repr=False)
    level: int = 4
    look: list[str] = field(default_factory=list)
    """The cells of the area to look at."""
    technique: str | None = None
    steps: list[WrittenStep] = field(default_factory=list)
    """At level 4 they end in the move; at level 3 they stop just short of it."""
    mistakes: list[str] = field(default_factory=list)
    others: list[Hint] = field(default_factory=list)
    """The other moves on offer, if they were asked for."""

    def to_dict(self) -> dict[str, Any]:
        """The hint as JSON data."""
        keys = ("title", "status", "level", "text", "look", "technique", "mistakes")
        return {key: getattr(self, key) for key in keys} | {
            "steps": [step.to_dict() for step in self.steps],
            "others": [other.to_dict() for other in self.others],
        }


def hint_for(
    puzzle: Puzzle,
    facts: Sequence[str],
    choice: Choice,
    *,
    level: int = 4,
    every: bool = False,
    why: str | None = None,
    lit: Board = 0,
    timeout: float | None = None,
) -> Hint:
    """The hint for a player who knows these facts."""
    if level not in LEVELS:
        raise PuzzleError(f"level: choose from 1 to 4, not {level!r}")
    blank = Hint(puzzle.title, "stuck", "", puzzle, standing(puzzle, (), lit).state, level)
    try:
        with clock.limit(timeout):
            state, mistakes = standing(puzzle, facts, lit)
            blank = replace(blank, _state=state)
            goal = _goal(state, why) if why else None
            if mistakes:
                return _mistaken(blank, mistakes)
            if goal:
                return _answer(blank, choice, goal)
            hint = _next(blank, choice, every)
            if hint.status == "stuck" and state.view.lit != state.view.grid.whole:
                brighter = standing(puzzle, facts, lit, generous=True).state
                if brighter.view.lit != state.view.lit:
                    return _next(replace(blank, _state=brighter), choice, every)
            return hint
    except clock.OutOfTime:
        return replace(blank, text="No move was found in the time allowed.")


def _next(blank: Hint, choice: Choice, every: bool) -> Hint:
    steps, end = routes.to_next_move(blank._state, choice)
    if not steps and end.filled:
        return replace(blank, status="done", text="The puzzle is finished.")
    if not steps:
        return replace(
            blank, text="The techniques allowed find no move. `whydoku check` says if there is one solution."
        )
    if steps[-1].conclusions == CONTRADICTION:
        shown = [WrittenStep(step) for step in leading_to(steps)]
        return replace(blank, text="The puzzle's own clues contradict each other.", steps=shown)
    first, *others = routes.on_offer(steps, choice) if every else [leading_to(steps)]
    hint = _at_level(blank, first)
    # At the lower levels, different moves can make the same hint.
    different = {other.text: other for other in (_at_level(blank, route) for route in others)}
    return replace(hint, others=[other for text, other in different.items() if text != hint.text])


def _is_note(state: State, text: str) -> bool:
    return "(" in text and not text.startswith(tuple(f"{each.kind.lower()}(" for each in state.view.layers))


def _mistaken(blank: Hint, mistakes: list[str]) -> Hint:
    state, steps = blank._state, []
    for text in [text for text in mistakes if not _is_note(state, text) and blank.level > 2][:_REFUTED]:
        if step := routes.refutation(state, state.view.read([text])):
            steps.append(WrittenStep(step))
    verb = "is a mistake" if len(mistakes) == 1 else "are mistakes"
    return replace(
        blank, status="mistake", text=f"{listed(mistakes)} {verb}.", mistakes=mistakes, steps=steps
    )


def _goal(state: State, why: str) -> Callable[[State], Facts]:
    """A test for the answer to a question about a cell or a fact: the fact, or else its opposite."""
    view, asked = state.view, re.sub(r"\s", "", why.lower())
    if "=" in asked:
        if _is_note(state, asked) or re.search("[,|]", asked):
            raise PuzzleError(f"why: ask about one cell or one fact, such as r4c5 or r4c5!=3, not {why!r}")
        opposite = asked.replace("!=", "=") if "!=" in asked else asked.replace("=", "!=")
        texts = [asked, opposite]
    else:
        subject = asked if view.digits else f"{view.layers[0].kind}({asked})"
        texts = [f"{subject}={option}" for option in view.digits or view.layers[0].options]
    try:
        view.read(texts)
    except PuzzleError as error:
        raise PuzzleError(f"why: {str(error).replace(texts[0], asked)}") from None

    def reached(now: State) -> Facts:
        return next((fact for text in texts if not (fact := now.view.read([text])) & ~now.known), 0)

    return reached


def _answer(blank: Hint, choice: Choice, goal: Callable[[State], Facts]) -> Hint:
    state = blank._state
    route = routes.to_fact(blank._puzzle, state, choice, goal)
    if route is None:
        return replace(blank, text="That cannot be settled from what can be seen.")
    if not route:
        return replace(blank, status="done", text=f"It is already known that {say(state.view, goal(state))}.")
    last = route[-1]
    end = after_all(last.state, (step for step in route if step.state.view is last.state.view))
    return _at_level(blank, route, goal(end))


def _area(step: Step) -> tuple[str, Cells]:
    """Somewhere to look that takes in a step's pattern but does not point at its cell."""
    view, reason = step.state.view, reason_for(step)
    grid = view.grid
    if reason.clues and len(reason.clues[0].cells) > 1 and not reason.assume:
        return reason.clues[0].noun, reason.clues[0].cells
    cell = (reason.cells or view.cells_in(step.conclusions))[0]
    if view.groups_at[cell]:
        return view.groups_at[cell][0].clue.noun, view.groups_at[cell][0].cells
    # Fixed blocks, since a window centred on the cell would give it away.
    top, left = (
        max(0, min(at // 4 * 4, size - 4))
        for at, size in ((cell.row, grid.height), (cell.column, grid.width))
    )
    cells = tuple(cell for row in grid.rows[top : top + 4] for cell in row[left : left + 4])
    last = cells[-1]
    return f"rows {top + 1} to {last.row + 1}, columns {left + 1} to {last.column + 1}", cells


def _at_level(blank: Hint, route: list[Step], move: Facts = 0) -> Hint:
    first, last = route[0], route[-1]
    view = last.state.view
    noun, cells = _area(first)
    hint = replace(blank, status="hint", text=f"Look at {noun}.", look=[str(cell) for cell in cells])
    if hint.level == 1:
        return hint
    idea = f'The idea is "{title_of(first.technique.name)}". {_gist(first)}'
    if len(route) > 1:
        idea += f" A move is {counted(len(route), 'step')} away."
    hint = replace(hint, text=f"{hint.text} {idea}", technique=first.technique.name)
    if hint.level == 2:
        return hint
    steps = [WrittenStep(step) for step in route]
    if hint.level == 3:
        return replace(hint, text=_reasoning(route), look=[*map(str, _area(last)[1])], steps=steps[:-1])
    text = f"{capital(say(view, move or last.conclusions & moves(view) or last.conclusions))}."
    return replace(hint, text=text, steps=steps)


def _gist(step: Step) -> str:
    return " ".join(step.technique.why.split("\n\n")[0].split())


def _reasoning(route: list[Step]) -> str:
    """What the last step works from, without what it concludes."""
    last = route[-1]
    view, reason = last.state.view, reason_for(last)
    start = "After the steps given, look" if len(route) > 1 else "Look"
    if reason.assume:
        subject = view.variable_of[lowest(reason.assume & view.all or reason.assume >> view.size)].subject
        return f"{start} at {subject}: try each thing that it can be, and follow it until a rule breaks."
    # Premises about the cells that it settles can spell the move, so those cells are only pointed to.
    settled = view.cells_in(last.conclusions)
    own = sum(v.mask for v in view.variables.values() if v.cell in settled) & view.all
    others = reason.premises & ~own
    nouns = listed([clue.noun for clue in reason.clues][:4]) or listed(settled[:4])
    known = f", given that {say(view, others)}" if others and len(view.write(others)) < 13 else ""
    return f"{start} at {nouns}{known}. {_gist(last)} What does that settle?"
