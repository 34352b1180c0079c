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
from whydoku.explain.hints import faults, pointing, routes
from whydoku.explain.hints.retelling import without_retelling
from whydoku.explain.hints.standing import is_insoluble, standing
from whydoku.explain.titles import title_of
from whydoku.explain.walkthrough import WrittenStep
from whydoku.grid import clock
from whydoku.grid.errors import PuzzleError, abridged
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

LEVELS = range(1, 5)
_REFUTED = 5
"""Past this many mistakes, the rest are only named."""
_NAMED = 10


@dataclass(frozen=True, eq=False)
class Hint:
    """What to do next. Fields that its level keeps back are empty."""

    title: str
    status: str
    """`hint`, `mistake`, `done`, `stuck`, `none` or `timeout`."""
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
    suspects: list[str] = field(default_factory=list)
    """Where there is no solution, the givens most likely to have been mistyped."""
    _route: Sequence[Step] = field(default=(), repr=False)
    _move: Facts = field(default=0, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The hint as JSON data."""
        keys = ("title", "status", "level", "text", "look", "technique", "mistakes", "suspects")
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
    """The hint for a player who knows these facts. `lit` is as for `standing`."""
    if level not in LEVELS:
        raise PuzzleError(f"level: choose from 1 to 4, not {level!r}")
    blank = Hint(puzzle.title, "stuck", "", puzzle, standing(puzzle, (), lit).state, level)
    try:
        with clock.limit(timeout):
            state, mistakes = standing(puzzle, facts, lit)
            blank = replace(blank, _state=state)
            goal = _goal(state, why) if why else None
            if is_insoluble(puzzle):
                return _insoluble(blank)
            if mistakes:
                return mistaken(blank, mistakes)
            if goal:
                return _answer(blank, choice, goal)
            return _next(blank, choice, every)
    except clock.OutOfTime:
        return replace(blank, status="timeout", text="No move was found in the time allowed.")


def _insoluble(blank: Hint) -> Hint:
    advice, suspects = faults.mistyped(blank._puzzle, blank._state)
    look = _cells_of(blank._state, suspects)
    return replace(
        blank, status="none", text=f"This grid has no solution. {advice}", look=look, suspects=suspects
    )


def _cells_of(state: State, facts: Sequence[str]) -> list[str]:
    return [str(cell) for cell in state.view.cells_in(state.view.read(facts))]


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
        return replace(
            blank, status="none", text="The puzzle's own clues contradict each other.", steps=shown
        )
    first, *others = routes.on_offer(steps, choice) if every else [leading_to(steps)]
    hint = _at_level(blank, first)
    # At the lower levels, different moves can make the same hint.
    different = {other.text: other for other in (_at_level(blank, route) for route in others)}
    return replace(hint, others=[other for text, other in different.items() if text != hint.text])


def _is_note(state: State, text: str) -> bool:
    return "(" in text and not text.startswith(tuple(f"{each.kind.lower()}(" for each in state.view.layers))


def mistaken(blank: Hint, mistakes: list[str]) -> Hint:
    """The hint that names some mistakes, and first the rule that they break, if they plainly break one."""
    state, view = blank._state, blank._state.view
    claims = {text: view.read([text]) for text in mistakes if not _is_note(state, text)}
    verb = "is a mistake" if len(mistakes) == 1 else "are mistakes"
    text, look = f"{listed(abridged(mistakes, _NAMED))} {verb}.", _cells_of(state, list(claims))
    if any((claim & view.digit_mask).bit_count() > 1 for claim in claims.values()):
        text += " Pencil marks are wrong if they leave out their cell's digit."
    steps: list[Step] = []
    if broken := faults.broken_rule(
        state, [claim for claim in claims.values() if not claim & view.digit_mask]
    ):
        reason = reason_for(broken)
        text, look = f"{reason.text} {text}", [str(cell) for cell in view.cells_in(reason.premises)]
        claims = {text: claim for text, claim in claims.items() if claim & reason.premises}
        # Where two wrong entries clash, neither refutes the other.
        steps, claims = ([broken], {}) if len(claims) > 1 else ([], claims)
    if blank.level > 2:
        steps += filter(None, (routes.refutation(state, claim) for claim in list(claims.values())[:_REFUTED]))
    shown = [WrittenStep(step) for step in steps if blank.level > 2]
    return replace(blank, status="mistake", text=text, look=look, mistakes=mistakes, steps=shown)


def _goal(state: State, why: str) -> Callable[[State], Facts]:
    """A test for the answer to a question about a cell or a fact: the fact, or else its opposite."""
    view, asked = state.view, re.sub(r"\s", "", why.lower())
    if "=" in asked:
        if _is_note(state, asked) or re.search("[,|]", asked):
            raise PuzzleError(f"why: ask about one cell or one fact, such as r4c5 or r4c5!=3, not {why!r}")
        opposite = asked.replace("!=", "=") if "!=" in asked else asked.replace("=", "!=")
        texts = [asked, opposite]
    else:
        ways = [[f"{asked}={digit}" for digit in view.digits]] if view.digits else []
        ways += [[f"{layer.kind}({asked})={option}" for option in layer.options] for layer in view.layers]
        texts = ways[0]
    try:
        view.read(texts)
    except PuzzleError as error:
        raise PuzzleError(f"why: {str(error).replace(texts[0], asked)}") from None
    if "=" not in asked:  # the cell's digit or, once that is known, its first open layer
        texts = next((way for way in ways if all(view.read([text]) & ~state.known for text in way)), texts)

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


def at_level(hint: Hint, level: int) -> Hint:
    """The same move, with more or less of it given away."""
    return _at_level(replace(hint, level=level, technique=None, steps=[]), hint._route, hint._move)


def _at_level(blank: Hint, route: Sequence[Step], move: Facts = 0) -> Hint:
    route = without_retelling(blank._state, route)
    idea, last = pointing.main_idea(route), route[-1]
    view = last.state.view
    move = move or last.conclusions & moves(view) or last.conclusions
    noun, cells = pointing.area(route, move)
    look = [str(cell) for cell in cells]
    hint = replace(blank, status="hint", text=f"Look at {noun}.", look=look, _route=route, _move=move)
    if hint.level == 1:
        return hint
    said = f'The idea is "{title_of(idea.technique.name)}". {pointing.gist(idea)}'
    if len(route) > 1:
        said += f" A move is {counted(len(route), 'step')} away."
    hint = replace(hint, text=f"{hint.text} {said}", technique=idea.technique.name)
    if hint.level == 2:
        return hint
    steps = [WrittenStep(step) for step in route]
    if hint.level == 3:
        return replace(hint, text=pointing.reasoning(route), steps=steps[:-1])
    return replace(hint, text=f"{capital(say(view, move))}.", steps=steps)
