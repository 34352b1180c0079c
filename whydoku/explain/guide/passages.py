"""Passages: steps put in order, trimmed, told and titled."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from whydoku.deductions.engine.course import after_all
from whydoku.deductions.engine.step import Step
from whydoku.explain.guide import lifting
from whydoku.explain.guide.beats import Beat, length, prose, whole
from whydoku.explain.guide.clauses import plural, sources_of
from whydoku.explain.guide.cutting import cut
from whydoku.explain.guide.order import in_telling_order
from whydoku.explain.guide.pointing import Pointer, place_of
from whydoku.explain.guide.telling import Teller
from whydoku.explain.guide.trimming import trimmed
from whydoku.explain.guide.weights import is_hard, is_move, is_plain, is_single
from whydoku.explain.titles import name_of, title_of
from whydoku.grid import fog
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import union
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.grid.view import View

_TOLD_AT_LEAST, _TOLD_WITHOUT_AN_IDEA = 0.25, 0.45
"""The share of a solve's moves that are told before routine other than singles is left to the reader."""
_LEAST_ENDING = 4
_ROOM_TO_SPARE = 40
"""In a passage of fewer words, the chief step is told whole even if its like has been told before."""


class Scene(NamedTuple):
    """What a passage's picture is made from."""

    start: State
    """The reader's grid as the passage starts, with only the pencil marks that the guide has told."""
    beats: Sequence[Beat]
    key: Beat | None
    """The idea that it is about."""
    earlier: View
    """The view of the passage before, which differs if the fog has lifted since."""
    ending: bool = False
    """Whether it is the routine at the end, which is shown by its outcome."""


@dataclass(frozen=True)
class Passage:
    """An idea and its payoff, or a stretch of routine."""

    title: str
    text: str
    """All of its words. A line break parts paragraphs."""
    steps: list[int]
    """Indexes of the walkthrough's steps. One that nothing turns out to need is not in `text`."""
    _scene: Scene = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The passage as JSON data."""
        return {"title": self.title, "text": self.text, "steps": self.steps}


def guide_to(puzzle: Puzzle, start: State, steps: Sequence[Step]) -> list[Passage]:
    """The guide to some steps taken from any position.

    Each stretch between two liftings of the fog is told without a look at the next.
    """
    teller, passages, earlier, first = Teller(), list[Passage](), start.view, 0
    for stop, step in enumerate(steps, 1):
        lights = fog.lights_of(step.state, step.conclusions)
        if lights or stop == len(steps):
            broken = step.conclusions == CONTRADICTION
            end = start if broken else after_all(start, steps[first:stop])
            stretch = _Stretch(teller, start, steps[first:stop], first, open_ended=bool(lights) or broken)
            news = lifting.in_short(puzzle, earlier, start.view)
            passages += stretch.passages(news, earlier, finished=end.filled)
            earlier, start, first = start.view, fog.lift(puzzle, end, lights), stop
    return passages


class _Stretch:
    """Steps under one view. If `open_ended`, the last lifts the fog or breaks the grid."""

    def __init__(
        self, teller: Teller, start: State, steps: Sequence[Step], first: int, open_ended: bool
    ) -> None:
        self.teller, self.start, self.first, self.open_ended = teller, start, first, open_ended
        order = in_telling_order(steps, last_stays=open_ended)
        self.numbers, self.steps = [first + index for index in order], [steps[index] for index in order]

    def passages(self, news: str, earlier: View, *, finished: bool) -> Iterator[Passage]:
        finished &= not self.open_ended
        kept = trimmed(self.start, self.steps) if finished else self.steps
        told = [(number, step) for number, step in zip(self.numbers, kept, strict=True) if step]
        stop = _ending_at([step for _, step in told], self.first > 0) if finished else len(told)
        state, done, latest, pointer = self.start, 0, 0, Pointer()
        position = {number: at for at, number in enumerate(self.numbers, 1)}
        for beats in map(_headed, cut(self.teller.beats(self.start, told[:stop]))):
            key = max((beat for beat in beats if beat.idea), key=_weight, default=None)
            later = (step for number, step in told if key and position[number] > position[key.number])
            opening = news or (pointer.opening(state, beats, key, latest, later) if key else "")
            reached = len(self.numbers) if beats[-1].number == told[-1][0] else position[beats[-1].number]
            text = f"{opening} ".lstrip() + "\n".join(prose(beats))
            scene = Scene(state, beats, key, earlier)
            yield Passage(_title(key, beats), text, sorted(self.numbers[done:reached]), scene)
            latest = union(beat.step.conclusions for beat in beats)
            state, done, news, earlier = state.after(max(latest, 0)), reached, "", state.view
        if done < len(self.numbers):
            beats = [Beat(number, step, "silent") for number, step in told[stop:]]
            text = f"{news} {_ending([beat.step for beat in beats])}".lstrip()
            scene = Scene(state, beats, None, earlier, ending=True)
            yield Passage("The finish", text, sorted(self.numbers[done:]), scene)


def _headed(beats: list[Beat]) -> list[Beat]:
    """A short passage of routine, with its chief step in its own words."""
    if length(beats) >= _ROOM_TO_SPARE or any(beat.form in ("whole", "repeat", "silent") for beat in beats):
        return beats
    chief = max((beat for beat in beats if beat.form == "clause"), key=_weight, default=None)
    return [whole(beat.number, beat.step) if beat is chief else beat for beat in beats]


def _weight(beat: Beat) -> tuple[bool, bool, float]:
    return beat.form == "whole", is_hard(beat.step), beat.step.rating


def _ending_at(steps: Sequence[Step], after_fog: bool) -> int:
    """Where the routine that can be left to the reader starts. The last idea keeps its payoff."""

    def last_run(test: Callable[[Step], bool]) -> int:
        return next((at for at in range(len(steps), 0, -1) if not test(steps[at - 1])), 0)

    routine, made = last_run(is_plain), [at + 1 for at, step in enumerate(steps) if is_move(step)]
    if made and not after_fog:
        enough = made[int(len(made) * (_TOLD_AT_LEAST if routine else _TOLD_WITHOUT_AN_IDEA))]
        routine = max(routine, min(last_run(is_single) or enough, enough))
    stop = next((at for at in made if at >= routine), len(steps)) if routine else 0
    return stop if len(steps) - stop >= _LEAST_ENDING else len(steps)


def _ending(steps: Sequence[Step]) -> str:
    others = [step for step in steps if not is_single(step)]
    if not others:
        return "Only singles are left, and they fill the grid as shown."
    kinds: dict[str, list[Clue]] = {}
    names = dict.fromkeys(["singles"] * (len(others) < len(steps)))
    for step in others:
        if sources := sources_of(step):
            kinds.setdefault(sources[0].kind, []).extend(sources)
        else:
            names[name_of(step.technique.name)] = None
    direct = [plural(clues) if len({*clues}) > 1 else clues[0].noun for clues in kinds.values()]
    return f"Only routine is left ({', '.join([*names, *direct])}), and it fills the grid as shown."


def _title(key: Beat | None, beats: Sequence[Beat]) -> str:
    chief = key or max(beats, key=lambda beat: (not is_single(beat.step), beat.step.rating))
    if is_single(chief.step):
        return "Singles" if len(beats) > 1 else title_of(chief.step.technique.name)
    place = place_of(chief.step)
    return title_of(chief.step.technique.name) + f": {place}" * bool(place)
