"""Beats: steps as the guide words them, and how they join into paragraphs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import capital, joined, listed
from whydoku.explain.guide.weights import clues_of
from whydoku.explain.titles import name_of
from whydoku.grid.geometry import Cell, lowest

Form = Literal["whole", "repeat", "clause", "single", "silent"]
_LONGEST_SENTENCE, _LONG_PARAGRAPH = 26, 45


class Beat(NamedTuple):
    """A step as the guide tells it. One that is `silent` is told by the words of another."""

    number: int
    """Its index in the walkthrough."""
    step: Step
    """Cut down to what is told."""
    form: Form
    words: str = ""
    idea: bool = False
    house: str = ""
    """Where a hidden single is seen, and any clue that a single needs."""
    origin: str = ""
    """Where the pencil marks of a naked single came from, for a reader who has not just been told."""
    lines: Sequence[str] = ()
    """The paragraphs of a what-if."""

    @property
    def length(self) -> int:
        text = " ".join(filter(None, (self.words, *self.lines))) if self.lines else self.words
        return text.count(" ") + bool(text) + bool(self.house)


def whole(number: int, step: Step) -> Beat:
    """A step in its own words."""
    return Beat(number, step, "whole", reason_for(step).text)


def single(number: int, step: Step, origins: Mapping[Cell, str]) -> Beat:
    """A single, as its cell and its digit."""
    view = step.state.view
    candidate = lowest(step.conclusions >> view.size)
    clues = reason_for(step).clues if step.technique.name == "hidden-single" else ()
    cell, house = view.cell_of(candidate), clues[0].noun if clues else ""
    words = f"{cell.name}={view.option_of[candidate]}"
    # A digit that is seen only through a cage or a line is easily missed.
    if links := [clue.noun for clue in clues_of(step)[0] if clue in view.setup.clues and clue.noun != house]:
        house = f"{house}{', ' * bool(house)}given {listed(dict.fromkeys(links))}"
    return Beat(number, step, "single", words, house=house, origin=origins.get(cell, ""))


def length(beats: Sequence[Beat]) -> int:
    """About how many words some beats take."""
    return sum(beat.length for beat in beats)


def prose(beats: Sequence[Beat]) -> list[str]:
    """Beats as paragraphs. An idea starts one, which runs on to what follows from it."""
    paragraphs: list[list[str]] = [[]]
    heard = [beat for beat in beats if beat.form != "silent"]
    last = None
    for form, group in groupby(heard, lambda beat: beat.form):
        run = list(group)
        if form == "whole":
            for beat in run:
                paragraphs += [[]] * beat.idea
                paragraphs[-1].append(beat.words)
                paragraphs += [*([line] for line in beat.lines), []] if beat.lines else []
        else:
            paragraphs[-1] += _sentences(form, run, last)
        # Digits written in end a thread, so a long paragraph can pause there.
        if form == "single" and sum(text.count(" ") + 1 for text in paragraphs[-1]) > _LONG_PARAGRAPH:
            paragraphs.append([])
        last = run[-1]
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _sentences(form: Form, run: list[Beat], before: Beat | None) -> Iterator[str]:
    words, follows = [beat.words for beat in run], before and before.idea
    if form == "repeat":
        lead = "In the same way" if follows else f"By the same {name_of(run[0].step.technique.name)} argument"
        yield f"{lead}, {joined(words)}."
    elif form == "single":
        words = [beat.words + f" ({beat.house})" * bool(beat.house) for beat in run]
        if not before and not run[0].house:
            words[0] += f" ({run[0].origin or 'its last mark'})"
        lead = "Then" if before else "Singles give" if len(run) > 1 else "A single gives"
        yield f"{lead} {listed(words)}."
    else:
        sentence: list[Beat] = []
        for beat in run:
            if sentence and length([*sentence, beat]) > _LONGEST_SENTENCE:
                yield _clauses(sentence)
                sentence = []
            sentence.append(beat)
        yield _clauses(sentence)


def _clauses(beats: list[Beat]) -> str:
    return f"{capital('; '.join(beat.words for beat in beats))}."
