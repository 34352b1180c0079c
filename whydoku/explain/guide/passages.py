"""Passages: steps put in order, trimmed, told and titled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from whydoku.deductions.engine.course import after_all
from whydoku.deductions.engine.step import Step
from whydoku.explain.guide import lifting
from whydoku.explain.guide.beats import Beat, length, prose, whole
from whydoku.explain.guide.cutting import cut
from whydoku.explain.guide.detours import without_detours
from whydoku.explain.guide.endings import endings, sentence
from whydoku.explain.guide.order import in_telling_order
from whydoku.explain.guide.pointing import Pointer, place_of
from whydoku.explain.guide.refreshing import refreshed
from whydoku.explain.guide.teller import Teller
from whydoku.explain.guide.trimming import trimmed
from whydoku.explain.guide.weights import AT_A_GLANCE, is_hard, is_single
from whydoku.explain.titles import title_of
from whydoku.grid import fog
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import union
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.grid.view import View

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
    """Whether it is routine left to the reader, which is shown by its outcome."""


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
            finished = end.filled and not broken
            route = _to_tell(start, steps[first:stop], finished, broken or (bool(lights) and not finished))
            told = [(first + at, each) for at, each in route]
            stretch = _Stretch(start, earlier, lifting.in_short(puzzle, earlier, start.view))
            passages += _with_every_step(list(stretch.passages(teller, told, finished)), range(first, stop))
            earlier, start, first = start.view, fog.lift(puzzle, end, lights), stop
    return passages


def _to_tell(start: State, steps: Sequence[Step], finished: bool, last_stays: bool) -> list[tuple[int, Step]]:
    """Numbered steps in the order of telling. Nothing is dropped unless they finish the puzzle."""
    route = without_detours(start, steps) if finished else list(enumerate(steps))
    order = in_telling_order(start, [step for _, step in route], last_stays=last_stays)
    ordered = [route[at][1] for at in order]
    kept = refreshed(start, trimmed(start, ordered) if finished else ordered)
    return [(route[at][0], step) for at, step in zip(order, kept, strict=True) if step]


def _with_every_step(passages: list[Passage], numbers: range) -> list[Passage]:
    """A step belongs to the passage that tells it. One that is dropped goes with the next that is not."""
    home = {beat.number: passage for passage in passages for beat in passage._scene.beats}
    passage = passages[-1]
    for number in reversed(numbers):
        passage = home.get(number, passage)
        passage.steps.insert(0, number)
    return passages


class _Stretch:
    """The telling of the steps under one view. `news` comes first."""

    def __init__(self, start: State, earlier: View, news: str) -> None:
        self.state, self.earlier, self.news = start, earlier, news
        self.pointer = Pointer()
        self.latest: Facts = 0

    def passages(self, teller: Teller, told: list[tuple[int, Step]], finished: bool) -> Iterator[Passage]:
        """Nothing is left to the reader unless the steps finish the puzzle."""
        after_fog = self.earlier is not self.state.view
        runs = endings([step for _, step in told], after_fog=after_fog) if finished else []
        uses = Counter(step.technique.name for _, step in told)
        once, at = {name for name, times in uses.items() if times == 1 and finished}, 0
        for run in (*runs, range(len(told), len(told))):
            for beats in cut(teller.beats(self.state, told[at : run.start], once)):
                yield self._told(_headed(beats))
            if run:
                beats = [Beat(number, step, "silent") for number, step in told[run.start : run.stop]]
                last = run.stop == len(told)
                text = sentence([beat.step for beat in beats], teller.used, last=last)
                teller.used.update(beat.step.technique.name for beat in beats)
                scene = Scene(self.state, beats, None, self.earlier, ending=True)
                yield self._passage("The finish" if last else "The last digits", self.news, text, scene)
            at = run.stop

    def _told(self, beats: list[Beat]) -> Passage:
        key, opening = max((beat for beat in beats if beat.idea), key=_weight, default=None), self.news
        if key and not opening:
            opening = self.pointer.opening(self.state, beats, key, self.latest)
        scene = Scene(self.state, beats, key, self.earlier)
        # An opening that says where to look leaves the title nothing to add.
        pointed = key is not None and bool(place := place_of(key.step)) and place in opening
        title = title_of(key.step.technique.name) if key and pointed else _title(key, beats)
        return self._passage(title, opening, "\n".join(prose(beats)), scene)

    def _passage(self, title: str, opening: str, text: str, scene: Scene) -> Passage:
        self.latest = max(union(beat.step.conclusions for beat in scene.beats), 0)
        self.state, self.earlier, self.news = self.state.after(self.latest), self.state.view, ""
        return Passage(title, f"{opening} {text}".lstrip(), [], scene)


def _headed(beats: list[Beat]) -> list[Beat]:
    """A short passage of routine, with its chief step in its own words if that takes some working."""
    chief = _chief(beats)
    if chief.form != "clause" or any(beat.idea or beat.form == "silent" for beat in beats):
        return beats
    if chief.step.rating <= AT_A_GLANCE or length(beats) >= _ROOM_TO_SPARE:
        return beats
    return [whole(chief.number, chief.step) if beat is chief else beat for beat in beats]


def _chief(beats: Sequence[Beat]) -> Beat:
    """The step that a passage of routine is named for: one whose working is set out, if there is any."""
    others = [beat for beat in beats if not is_single(beat.step)]
    worked = [beat for beat in others if beat.form == "whole" and beat.step.rating > AT_A_GLANCE]
    return max(worked or others or beats, key=lambda beat: beat.step.rating)


def _weight(beat: Beat) -> tuple[bool, bool, float]:
    return beat.form == "whole", is_hard(beat.step), beat.step.rating


def _title(key: Beat | None, beats: Sequence[Beat]) -> str:
    chief = key or _chief(beats)
    if is_single(chief.step):
        return "Singles" if len(beats) > 1 else title_of(chief.step.technique.name)
    place, changed = place_of(chief.step), chief.step.state.view.cells_in(chief.step.conclusions)
    if not key and changed and length(beats) < _ROOM_TO_SPARE:
        # So few words name their clue soon enough.
        place = str(changed[0])
    return title_of(chief.step.technique.name) + f": {place}" * bool(place)
