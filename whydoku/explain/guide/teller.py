"""How each step is told: whole if it is an idea or new to the reader, and else in a clause."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable
from itertools import pairwise

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.explain.guide.beats import Beat, single, whole
from whydoku.explain.guide.clauses import clause, findings, fits_a_clause, label_of, sources_of
from whydoku.explain.guide.pointing import place_of
from whydoku.explain.guide.suppositions import paragraphs, without_padding
from whydoku.explain.guide.weights import (
    clues_of,
    is_light,
    is_move,
    is_plain,
    is_repeat,
    is_single,
    on_same_clues,
)
from whydoku.explain.titles import name_of
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import union
from whydoku.grid.state import State

_WORTH_SAVING = 6
"""A clause replaces a step's own words only if it is shorter by this many."""
_STEPS_IN_A_CLAUSE = 4


class Teller:
    """Words steps in the order of telling, and remembers what the reader has met."""

    def __init__(self) -> None:
        self._met: set[Hashable] = set()
        self._named: set[str] = set()
        self._last_idea: Step | None = None

    def beats(self, start: State, told: Iterable[tuple[int, Step]], once: Container[str]) -> list[Beat]:
        """Numbered steps under one view, taken from the reader's grid. `once` names techniques that are known
        not to come again."""
        beats = [self._beat(number, step) for number, step in told]
        for index, (beat, following) in enumerate(pairwise(beats)):
            # The idea that follows is about to set the same clue out.
            overlap = following.idea and beat.form == "whole" and on_same_clues(beat.step, following.step)
            if overlap and not beat.idea and fits_a_clause(beat.step):
                beats[index] = Beat(beat.number, beat.step, "clause")
        return [self._quoting(self._introduced(beat, once)) for beat in _worded(start, beats)]

    def _quoting(self, beat: Beat) -> Beat:
        """The first step that is told whole about a setter's own rule starts with their sentence."""
        clues = reason_for(beat.step).clues if beat.form == "whole" else ()
        new = [quote for quote in dict.fromkeys(c.quote for c in clues) if quote and quote not in self._met]
        self._met.update(new)
        return beat._replace(words=" ".join([*(f"“{quote}”" for quote in new), beat.words]))

    def _introduced(self, beat: Beat, once: Container[str]) -> Beat:
        """The first telling of a technique gets the name that later clauses will give in its stead."""
        step, name = beat.step, beat.step.technique.name
        if beat.form != "whole" or name in once or name in self._named or is_single(step) or sources_of(step):
            return beat
        if not (is_plain(step) or is_light(step)) or not fits_a_clause(step):
            return beat
        self._named.add(name)
        return beat._replace(words=f"{beat.words.removesuffix('.')} ({name_of(name)}).")

    def _is_new(self, step: Step) -> bool:
        kind = (step.technique.name, *(clue.kind for clue in clues_of(step)[0][:1] if is_plain(step)))
        new = kind not in self._met
        self._met.add(kind)
        return new

    def _beat(self, number: int, step: Step) -> Beat:
        if is_single(step):
            # Where there are clues to think about, nobody needs singles explained.
            new = not step.state.view.setup.clues and step.technique.name not in self._met
            self._met.add(step.technique.name)
            return whole(number, step) if new else single(number, step)
        new = self._is_new(step)
        if not new and (is_plain(step) or is_light(step)) and fits_a_clause(step):
            return Beat(number, step, "clause")
        if is_plain(step):
            return whole(number, step)
        last, self._last_idea = self._last_idea, step
        if last and is_repeat(last, step):
            return Beat(number, step, "repeat", _repeat(last, step), idea=True)
        step = without_padding(step)
        return whole(number, step)._replace(idea=True, lines=list(paragraphs(step, self._is_new)))


def _repeat(last: Step, step: Step) -> str:
    found, place = findings(State(step.state.view), step.conclusions), place_of(step)
    named = place in map(str, step.state.view.cells_in(step.conclusions))
    return found if named or not place or on_same_clues(last, step) else f"{found} ({place})"


def _worded(start: State, beats: list[Beat]) -> list[Beat]:
    """The beats with their clauses written. The first of those that share one carries it."""
    groups: dict[int, list[Step]] = {}
    for index, beat in enumerate(beats):
        if beat.form == "clause":
            head = _head_for(beats, groups, index)
            groups.setdefault(head, []).append(beat.step)
            beats[index] = beat if head == index else beat._replace(form="silent")
    state, done, settled = start, 0, 0
    for index, beat in enumerate(beats):
        if steps := groups.get(index):
            state, done = state.after(union(each.step.conclusions for each in beats[done:index])), index
            beats[index] = beat._replace(words=clause(state, steps))
            if len(steps) == 1 and whole(*beat[:2]).length < beats[index].length + _WORTH_SAVING:
                beats[index] = whole(*beat[:2])
            else:
                settled |= _last_marks(state, union(step.conclusions for step in steps))
        elif beat.form == "single" and beat.step.conclusions >> start.view.size & settled:
            beats[index] = Beat(beat.number, beat.step, "silent")
    return beats


def _last_marks(state: State, facts: Facts) -> int:
    """The digits that some facts leave as their cells' last marks. A clause says those outright."""
    left = state.after(facts).possible
    marks = (variable.mask & left for variable in state.view.variables_in(facts & state.view.digit_mask))
    return union(mask for mask in marks if mask.bit_count() == 1)


def _head_for(beats: list[Beat], groups: dict[int, list[Step]], index: int) -> int:
    """An earlier clause that a step can join without getting ahead of its premises; or else its own."""
    step = beats[index].step
    label, premises, passed = label_of(step), reason_for(step).premises, False
    for at in range(index - 1, -1, -1):
        if beats[at].form == "silent":
            continue
        others = groups.get(at, [beats[at].step])
        moved = any(map(is_move, others))
        room = at in groups and (len(others) < _STEPS_IN_A_CLAUSE or on_same_clues(others[-1], step))
        if room and label_of(others[0]) == label and (not moved or (is_move(step) and not passed)):
            return at
        if moved or beats[at].idea or any(other.conclusions & premises for other in others):
            break
        passed = True
    return index
