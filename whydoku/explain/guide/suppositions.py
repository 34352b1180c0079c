"""The lines of a what-if, and the cases of a split, as running text."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import capital, say
from whydoku.explain.guide.beats import single
from whydoku.explain.guide.clauses import clause
from whydoku.explain.guide.weights import is_plain, is_single
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State


def without_padding(step: Step) -> Step:
    """A what-if less the lines which only say that a cell with one digit has no other."""
    reason = reason_for(step)
    if not reason.substeps:
        return step
    lines = [line for line in reason.substeps[:-1] if not _is_padding(line)]
    copy = step.narrowed(step.conclusions)
    copy.settled = reason._replace(substeps=[*map(without_padding, (*lines, reason.substeps[-1]))])
    return copy


def _is_padding(line: Step) -> bool:
    view, reason = line.state.view, reason_for(line)
    filled = union(view.variable_of[c].mask for c in bits(reason.premises >> view.size))
    return line.conclusions != CONTRADICTION and not reason.substeps and not line.conclusions & ~filled


def paragraphs(step: Step, is_new: Callable[[Step], bool]) -> Iterator[str]:
    """A what-if's lines, numbered as in its picture; or a paragraph for each case of a split.

    A case of one line is left out if a named step's own words have been through the cases.
    """
    reason = reason_for(step)
    lines = reason.substeps
    if reason.assume and lines:
        yield " ".join(f"({n}) {_line(line, n == len(lines), is_new)}" for n, line in enumerate(lines, 1))
    else:
        summed_up = step.technique.tier == "named" and step.technique.family != "chains"
        long = (case for case in lines if not summed_up or len(reason_for(case).substeps) > 1)
        yield from (_line(case, True, is_new) for case in long)


def _line(line: Step, last: bool, is_new: Callable[[Step], bool]) -> str:
    reason, view = reason_for(line), line.state.view
    if lines := reason.substeps:
        if reason.assume and _is_padding(lines[-1]) and len(lines) == 1:
            return reason.text
        needed = lines[:-1] if reason.assume and _is_padding(lines[-1]) else lines
        told = " ".join(_line(each, each is lines[-1], is_new) for each in needed)
        if not reason.assume:
            return f"{reason.text} {told}"
        failed = lines[-1].conclusions == CONTRADICTION and line.conclusions != CONTRADICTION
        return f"Suppose {say(view, reason.assume)}. {told}" + f" So {say(view, line.conclusions)}." * failed
    if is_single(line):
        beat = single(0, line, {})
        return f"{beat.words} ({beat.house or 'last mark'})."
    known = not last and is_plain(line) and not is_new(line)
    if known and (words := clause(State(view).after(reason.premises), [line])):
        return min(reason.text, f"{capital(words)}.", key=len)
    return reason.text
