"""A small puzzle walked through, with each idea introduced where it is first needed."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from whydoku.deductions.engine.course import Course, after_all, moves
from whydoku.deductions.engine.registry import Choice, Technique
from whydoku.deductions.support.words import listed
from whydoku.explain.document import Block, Figure, Heading, Numbered, Paragraph
from whydoku.explain.guide import Passage, guide_to, lifting
from whydoku.explain.guide.beats import Beat, length, prose, whole
from whydoku.explain.guide.endings import sentence
from whydoku.explain.guide.passages import Scene
from whydoku.explain.guide.weights import is_single
from whydoku.explain.illustrating import passage_picture
from whydoku.explain.lessons.sections import small_grid, why
from whydoku.explain.picture import picture_of
from whydoku.explain.titles import name_of, title_of
from whydoku.grid import clock
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

_FEW_IDEAS = 7
"""With no more than these each has a picture to itself, and otherwise two may share one."""
_WORDS_OF_AN_ASIDE = 25
_WORDS_UNDRAWN = 70
_WORDS_BESIDE = 120
"""So many words take no more room than the picture beside them."""


def is_new(technique: Technique, met: Collection[Technique]) -> bool:
    """Whether a technique needs introducing. A cell's last pencil mark speaks for itself."""
    return technique not in met and technique.name != "last-mark"


def _unabridged(beats: Sequence[Beat]) -> list[Beat]:
    """Beats with the routine in its own words, if there is room: to a newcomer it is not yet routine."""
    full = [
        beat if beat.form in ("whole", "single") or is_single(beat.step) else whole(beat.number, beat.step)
        for beat in beats
    ]
    return full if length(full) <= _WORDS_BESIDE else [*beats]


def _written_in(state: State) -> int:
    return (state.known & moves(state.view)).bit_count()


class Tutorial:
    """A puzzle's guide, cut so that no step brings in more than a couple of ideas."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.course = puzzle, Course(puzzle, Choice()).run()
        clock.check()  # half a solve is no tutorial
        self.ideas: list[Technique] = []
        """The techniques that it introduces, in that order."""
        self.steps: list[Numbered] = []
        self._a_picture = 1 + (len({step.technique for step in self.course.steps}) > _FEW_IDEAS)
        self._undrawn, self._shows_the_end = 0, False
        for passage in guide_to(puzzle, self.course.start, self.course.steps):
            for part in self._with_ideas_told(passage):
                self._tell(part)
        if not (last := self.steps[-1]).drawn:
            solved = picture_of(self.course.state, puzzle=puzzle)
            self.steps[-1] = last._replace(title="The finish", picture=solved, drawn=True)
            self._shows_the_end = True

    def blocks(self) -> Iterator[Block]:
        """Its section of a lesson."""
        puzzle, course = self.puzzle, self.course
        yield Heading("A tutorial puzzle")
        yield Paragraph(
            f"{small_grid(puzzle.setup)} Follow it with a pencil: each idea comes when it is needed."
        )
        yield Figure(picture_of(course.start, marks=False, puzzle=puzzle), small=True)
        yield from self.steps
        if not self._shows_the_end:
            yield Heading("The solution", 2, "ending")
            yield Figure(picture_of(course.state, puzzle=puzzle), small=True)

    def _firsts(self, beats: Sequence[Beat]) -> list[int]:
        """Where each idea that is new to the reader first comes."""
        first = {beat.step.technique: at for at, beat in reversed([*enumerate(beats)])}
        return sorted(at for technique, at in first.items() if is_new(technique, self.ideas))

    def _with_ideas_told(self, passage: Passage) -> Iterator[Passage]:
        """What a guide leaves to the reader as routine is told, as far as the last idea that is new here."""
        scene = passage._scene
        if not scene.ending or not (firsts := self._firsts(scene.beats)):
            yield passage
            return
        told, rest = [beat.step for beat in scene.beats[: firsts[-1] + 1]], scene.beats[firsts[-1] + 1 :]
        yield from guide_to(self.puzzle, scene.start, told)
        if rest:
            start = after_all(scene.start, told)
            steps = [beat.step for beat in rest]
            text = sentence(
                steps, {step.technique.name for step in steps}, last=after_all(start, steps).filled
            )
            yield replace(
                passage, text=text, _scene=scene._replace(start=start, beats=rest, earlier=start.view)
            )

    def _tell(self, passage: Passage) -> None:
        scene = passage._scene
        heard = [beat for beat in scene.beats if beat.form != "silent"]
        firsts = [scene.beats.index(heard[at]) for at in self._firsts(heard)]
        if not firsts:
            self._undrawn += len(passage.text.split())
            lifted = scene.earlier.setup.clues != scene.start.view.setup.clues
            news = lifted and not all(is_single(beat.step) for beat in scene.beats)
            drawn = bool(scene.ending or scene.key or news or self._undrawn > _WORDS_UNDRAWN)
            paragraphs = passage.text.split("\n")
            if not scene.ending and not self._firsts(scene.beats):
                first, *more = prose(_unabridged(scene.beats))
                paragraphs = [f"{self._news(scene)} {first}".lstrip(), *more]
            if self.steps and not drawn and len(passage.text.split()) <= _WORDS_OF_AN_ASIDE:
                self.steps[-1] = self.steps[-1]._replace(after=[*self.steps[-1].after, *paragraphs])
            else:
                self._add(passage, passage.title, paragraphs, drawn=drawn)
            return
        cuts = [0, *firsts[self._a_picture :: self._a_picture], len(scene.beats)]
        for start, stop in pairwise(cuts):
            state = after_all(scene.start, (beat.step for beat in scene.beats[:start]))
            part = scene._replace(start=state, beats=scene.beats[start:stop])
            part = part._replace(earlier=state.view) if start else part
            self._introduce(
                replace(passage, _scene=part), [at - start for at in firsts if start <= at < stop]
            )

    def _introduce(self, passage: Passage, firsts: list[int]) -> None:
        """Each new idea is stated, and then used in its own words."""
        scene = passage._scene
        beats = [
            whole(beat.number, beat.step) if at in firsts and beat.form != "whole" else beat
            for at, beat in enumerate(scene.beats)
        ]
        beats = _unabridged(beats)
        paragraphs = [" ".join([self._news(scene), *prose(beats[: firsts[0]])]).strip()]
        for start, stop in zip(firsts, [*firsts[1:], len(beats)], strict=True):
            self.ideas.append(idea := beats[start].step.technique)
            here, *more = prose(beats[start:stop])
            paragraphs += [f"New idea: {name_of(idea.name)}. {why(idea)}", f"Here: {here}", *more]
        key = max((beats[at] for at in firsts), key=lambda beat: beat.step.rating)
        first, *others = (beats[at].step.technique.name for at in firsts)
        passage = replace(passage, _scene=scene._replace(beats=beats, key=key))
        self._add(passage, listed([title_of(first), *map(name_of, others)]), paragraphs, drawn=True)

    def _news(self, scene: Scene) -> str:
        return lifting.in_short(self.puzzle, scene.earlier, scene.start.view)

    def _add(self, passage: Passage, title: str, paragraphs: list[str], *, drawn: bool) -> None:
        text, *after = filter(None, paragraphs)
        picture = passage_picture(self.puzzle, passage)
        self.steps.append(Numbered(len(self.steps) + 1, title, text, (), after, (), picture, drawn))
        scene = passage._scene
        # With no idea to stop at, a picture shows all that its passage finds.
        end = after_all(scene.start, (beat.step for beat in scene.beats))
        fills = not scene.key and _written_in(end) == _written_in(self.course.state)
        self._undrawn, self._shows_the_end = self._undrawn * (not drawn), scene.ending or fills
