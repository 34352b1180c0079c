"""How each step is told: whole if it is an idea or new to the reader, and else in a clause."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable, Sequence
from itertools import takewhile

from whydoku.deductions.engine.course import after_all
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import capital, either
from whydoku.explain.guide.beats import Beat, single, whole
from whydoku.explain.guide.clauses import clause, findings, is_confinement, label_of, source_of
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
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Scan
from whydoku.grid.geometry import Cell, union
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

_WORTH_SAVING = 2
"""A clause replaces a step's own words only if it is shorter by this many."""
_STEPS_IN_A_CLAUSE = 8
_SHORT_RULE = 6

_Told = tuple[int, Step]


class Teller:
    """Words steps in the order of telling, and remembers what the reader has met."""

    def __init__(self) -> None:
        self.used: set[str] = set()
        """The names of the techniques so far."""
        self._met: set[Hashable] = set()
        self._named: set[str] = set()
        self._last_idea: Step | None = None
        self._latest: Clue | None = None
        self._colouring = ""
        self._thinned: dict[Cell, str] = {}
        """For each cell, how a clue last left its pencil marks."""

    def beats(self, state: State, told: Iterable[_Told], once: Container[str]) -> list[Beat]:
        """Numbered steps under one view, taken from the reader's grid. `once` names techniques that are known
        not to come again."""
        waiting, beats, outright = _gathered(told), list[Beat](), 0
        while len(beats) < len(waiting):
            number, step = waiting[len(beats)]
            if is_single(step):
                run = takewhile(lambda each: is_single(each[1]), waiting[len(beats) :])
                taken = [self._single(*each, outright) for each in run]
            else:
                taken = self._in_a_clause(state, waiting[len(beats) :]) or [self._whole(number, step, once)]
            beats += taken
            self.used.update(beat.step.technique.name for beat in taken)
            # A passage may end after an idea or a move, and the next must name its clue afresh.
            ends = any(beat.idea or is_move(beat.step) for beat in taken)
            self._latest = None if ends else source_of(taken[-1].step)
            if step.conclusions != CONTRADICTION:
                state = after_all(state, (beat.step for beat in taken))
                self._note_marks(state, taken)
                facts = union(beat.step.conclusions for beat in taken)
                outright |= _last_marks(state, facts) if taken[0].form == "clause" else 0
        return beats

    def _single(self, number: int, step: Step, outright: int) -> Beat:
        """`outright` has the digits that a clause has already said."""
        view = step.state.view
        if step.conclusions >> view.size & outright:
            return Beat(number, step, "silent")
        new = step.technique.name not in self._met
        self._met.add(step.technique.name)
        # Where there are clues to think about, nobody needs singles explained.
        return whole(number, step) if new and not view.setup.clues else single(number, step, self._thinned)

    def _note_marks(self, state: State, beats: Sequence[Beat]) -> None:
        for step in (beat.step for beat in beats if not is_single(beat.step)):
            clue = source_of(step) if len(clues_of(step)[0]) == 1 else None
            for cell in state.view.cells_in(step.conclusions & state.view.digit_mask):
                self._thinned[cell] = f"{clue.noun} left it {either(state.digits(cell))}" if clue else ""

    def _in_a_clause(self, state: State, waiting: Sequence[_Told]) -> list[Beat]:
        """As many of the next steps as one clause can tell. The first of them carries it."""
        (number, first), label = waiting[0], label_of(waiting[0][1])
        # A step is no stranger if the words before or after it set the same clue out.
        about_to = any(not is_plain(step) and on_same_clues(first, step) for _, step in waiting[1:2])
        just_shown = self._latest is not None and source_of(first) == self._latest and not is_plain(first)
        familiar = _kind_of(first) in self._met or just_shown or (about_to and is_plain(first))
        if label is None or not (familiar or is_confinement(first)):
            return []
        alike = takewhile(lambda each: self._can_join(each[1], label), waiting[1:_STEPS_IN_A_CLAUSE])
        group = [waiting[0], *alike]
        while group and not (words := clause(state, [step for _, step in group], self._latest)):
            group.pop()
        if not group or not words:
            return []
        beat = Beat(number, first, "clause", words)
        if is_confinement(first) and first.technique.name not in self._named:
            # Its clause is the whole argument, and lacks only the name.
            self._named.add(first.technique.name)
            beat = beat._replace(words=f"{words} ({name_of(first.technique.name)})")
        if len(group) == 1 and (own := whole(number, first)).length < beat.length + _WORTH_SAVING:
            return [own]
        return [beat, *(Beat(*each, "silent") for each in group[1:])]

    def _can_join(self, step: Step, label: Hashable) -> bool:
        return label_of(step) == label and (is_plain(step) or _kind_of(step) in self._met)

    def _is_new(self, step: Step) -> bool:
        new = _kind_of(step) not in self._met
        self._met.add(_kind_of(step))
        return new

    def _repeats(self, step: Step) -> Step | None:
        """The last idea, if a step only makes its argument again."""
        return self._last_idea if self._last_idea and is_repeat(self._last_idea, step) else None

    def _whole(self, number: int, step: Step, once: Container[str]) -> Beat:
        new = self._is_new(step)
        if is_plain(step) or (is_light(step) and not new and not self._repeats(step)):
            return self._quoting(self._introduced(self._ruled_once(whole(number, step)), once))
        last, self._last_idea = self._repeats(step), step
        if last:
            return Beat(number, step, "repeat", _repeat(last, step), idea=True)
        step = without_padding(step)
        beat = whole(number, step)._replace(idea=True, lines=list(paragraphs(step, self._is_new)))
        return self._quoting(self._introduced(self._ruled_once(self._coloured_once(beat)), once))

    def _coloured_once(self, beat: Beat) -> Beat:
        """A colouring is set out once, however much is drawn from it."""
        colouring = reason_for(beat.step).colouring
        if colouring and colouring == self._colouring:
            return beat._replace(words=f"Keep those colours.{beat.words.removeprefix(colouring)}")
        self._colouring = colouring or self._colouring
        return beat

    def _ruled_once(self, beat: Beat) -> Beat:
        """A long rule that all the clues of a kind share is stated once. Later a clue is just named."""
        for clue in clues_of(beat.step)[0][:1]:
            rule, stated = _shared_rules(beat.step.state.view).get(clue.kind), capital(clue.noun)
            if rule and beat.words.startswith((f"{stated} {rule}.", f"{stated} {rule}, with ")):
                if (clue.kind, rule) in self._met:
                    rest = beat.words.removeprefix(f"{stated} {rule}")
                    return beat._replace(words=f"Take {clue.noun}{rest}")
                self._met.add((clue.kind, rule))
        return beat

    def _quoting(self, beat: Beat) -> Beat:
        """The first step that is told whole about a setter's own rule starts with their sentence."""
        quotes = dict.fromkeys(clue.quote for clue in reason_for(beat.step).clues)
        new = [quote for quote in quotes if quote and quote not in self._met]
        self._met.update(new)
        return beat._replace(words=" ".join([*(f"“{quote}”" for quote in new), beat.words]))

    def _introduced(self, beat: Beat, once: Container[str]) -> Beat:
        """The first telling of a technique gets the name that later words will give in its stead."""
        step, name = beat.step, beat.step.technique.name
        if name in once or name in self._named or source_of(step) or label_of(step) is None:
            return beat
        self._named.add(name)
        return beat._replace(words=f"{beat.words.removesuffix('.')} ({name_of(name)}).")


@per_view
def _shared_rules(view: View) -> dict[str, str]:
    """For each kind whose clues all say one long thing, that thing."""
    rules: dict[str, set[str]] = {}
    for form in view.forms_of(Scan):
        rules.setdefault(form.clue.kind, set()).add(form.says)
    alike = {kind: min(some) for kind, some in rules.items() if len(some) == 1}
    return {kind: rule for kind, rule in alike.items() if len(rule.split()) > _SHORT_RULE}


def _kind_of(step: Step) -> Hashable:
    """What a reader must have seen once to follow a step from a clause. All routine on a sum is one kind."""
    clue = source_of(step) if is_plain(step) else None
    return ("sums", clue.kind) if clue and step.technique.family == "sums" else step.technique.name


def _repeat(last: Step, step: Step) -> str:
    found, place = findings(State(step.state.view), step.conclusions), place_of(step)
    named = place in map(str, step.state.view.cells_in(step.conclusions))
    return found if named or not place or on_same_clues(last, step) else f"{found} ({place})"


def _last_marks(state: State, facts: Facts) -> int:
    """The digits that some facts have left as their cells' last marks. A clause says those outright."""
    marks = (each.mask & state.possible for each in state.view.variables_in(facts & state.view.digit_mask))
    return union(mask for mask in marks if mask.bit_count() == 1)


def _gathered(told: Iterable[_Told]) -> list[_Told]:
    """Steps with those that may share a clause side by side. Pencil marks pass no move, idea or premise."""
    order: list[_Told] = []
    for number, step in told:
        label, place = label_of(step), len(order)
        for at in reversed(range(len(order))) if label and is_plain(step) and not is_move(step) else ():
            other = order[at][1]
            if label_of(other) == label:
                place = at + 1
                break
            if is_move(other) or not is_plain(other) or other.conclusions & reason_for(step).premises:
                break
        order.insert(place, (number, step))
    return order
