"""Auditing a walkthrough, ours or anyone's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from whydoku.deductions.engine.registry import Choice, all_techniques
from whydoku.explain.checking import disagreement
from whydoku.explain.solving import walk
from whydoku.grid import clock, fog
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.prover.audit import verdicts
from whydoku.prover.judge import Fault
from whydoku.prover.lines import read_walkthrough


@dataclass(frozen=True)
class Audit:
    """Whether each step of a walkthrough follows from its own premises and clues."""

    title: str
    status: str
    """`proved`, `refuted`, or `timeout` if none was refuted but the time or the search gave out."""
    failed: list[int]
    """The refuted steps, counting from 0."""
    reasons: list[str]
    """Why each of them fails."""
    proved: int
    """How many steps were proved."""
    by_uniqueness: list[int]
    """The steps that assume one solution. No premises prove them; they were compared with that solution."""
    notes: list[str]
    """Sentences on the rest: a claim to be solved that the steps fall short of, a stored answer at odds."""
    _faults: list[Fault] = field(repr=False, compare=False)
    """For each failed step, the line at fault and any counter-example."""

    def to_dict(self) -> dict[str, Any]:
        """The audit as JSON data."""
        return {key: entry for key, entry in vars(self).items() if key[0] != "_"}


def assuming_uniqueness() -> frozenset[str]:
    """The names of the techniques that take it that there is one solution."""
    return frozenset(entry.name for entry in all_techniques() if entry.unique)


def audit_own(puzzle: Puzzle, choice: Choice) -> Audit:
    """Judge the puzzle's own walkthrough. One that time cut short is not proved, whatever its steps are."""
    walkthrough = walk(puzzle, choice)
    with clock.finishing():
        data = walkthrough.to_dict()
    found = audit(puzzle, data)
    return replace(found, status="timeout") if walkthrough.status == "timeout" and not found.failed else found


def audit(puzzle: Puzzle, data: Mapping[str, Any], timeout: float | None = None) -> Audit:
    """Judge a walkthrough's JSON data. Data that is not a walkthrough of this grid raises PuzzleError."""
    lines = read_walkthrough(data)
    faults: dict[int, Fault] = {}
    by_uniqueness: list[int] = []
    undecided: list[str] = []
    with clock.finishing():
        judged, end = 0, fog.start(puzzle)
    try:
        with clock.limit(timeout):
            for index, verdict in enumerate(verdicts(puzzle, lines, assuming_uniqueness())):
                judged, end = index + 1, verdict.after
                if verdict.fault and verdict.fault.undecided:
                    undecided.append(f"The step at index {index}: {verdict.fault}.")
                elif verdict.fault:
                    faults[index] = verdict.fault
                elif verdict.judge.assumes_unique(verdict.line):
                    by_uniqueness.append(index)
    except clock.OutOfTime:
        notes = [f"Time ran out after {judged} of the {len(lines)} steps."]
    else:
        notes = _shortfall(end) if data.get("status") == "solved" else []
    if cut_short := data.get("status") == "timeout":
        notes.append("Time ran out before the walkthrough was finished.")
    notes += undecided + disagreement(puzzle, end.answer(), "the walkthrough")
    whole = judged == len(lines) and not undecided and (bool(lines) or not cut_short)
    status = "refuted" if faults else "proved" if whole else "timeout"
    proved = judged - len(faults) - len(by_uniqueness) - len(undecided)
    reasons = [str(fault) for fault in faults.values()]
    return Audit(
        puzzle.title, status, list(faults), reasons, proved, by_uniqueness, notes, [*faults.values()]
    )


def _shortfall(end: State) -> list[str]:
    view, answer = end.view, end.answer()
    unsaid = {layer.kind for layer in view.layers if layer.usual}
    variables = view.variables_in(view.plain_mask)
    left = {each.cell for each in variables if each.term not in answer and each.kind not in unsaid}
    return [f"It claims to be solved, but its steps leave {len(left)} of the cells open."] if left else []
