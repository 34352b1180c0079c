"""Where one passage ends and the next begins."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.explain.guide.beats import Beat, length
from whydoku.explain.guide.weights import is_hard, is_move, on_same_clues

_LONGEST = 150
"""The most words that one picture serves, unless a single idea needs more."""
_SHORTEST = 25
"""Routine of fewer words than this stays with what it follows from."""


def cut(beats: Sequence[Beat]) -> list[list[Beat]]:
    """Beats as passages: an idea with the marks that it needs and what it leads to, or some routine."""
    passages: list[list[Beat]] = []
    for scene in _scenes(beats):
        if passages and _belong_together(passages[-1], scene):
            passages[-1] += scene
        else:
            passages.append(scene)
    if len(passages) > 1 and length(passages[-1]) < _SHORTEST and not any(b.idea for b in passages[-1]):
        passages[-2:] = [passages[-2] + passages[-1]]
    return passages


def _scenes(beats: Sequence[Beat]) -> Iterator[list[Beat]]:
    """The least parts: each ends with an idea or a move, and has the marks for it."""
    scene: list[Beat] = []
    for beat in beats:
        scene.append(beat)
        if beat.idea or is_move(beat.step):
            yield scene
            scene = []
    if scene:
        yield scene


def _belong_together(passage: list[Beat], scene: list[Beat]) -> bool:
    ideas, last, words = [beat for beat in passage if beat.idea], scene[-1], length(passage) + length(scene)
    if scene[0].form == "silent" or (last.form == "repeat" and ideas):
        return True
    if not last.idea:
        unpaid = bool(ideas) and not any(is_move(beat.step) for beat in passage)
        return words <= _LONGEST + _SHORTEST * (unpaid or last.form == "single")
    if words > _LONGEST:
        return False
    if ideas and on_same_clues(ideas[-1].step, last.step) and not last.lines and not ideas[-1].lines:
        return True
    if is_hard(last.step) and any(is_hard(beat.step) for beat in ideas):
        return False
    if is_hard(last.step) and any(is_move(beat.step) for beat in passage) and length(passage) > _SHORTEST:
        return False
    if not ideas:
        return length(passage) <= _LONGEST / 2
    alike = last.step.technique is ideas[-1].step.technique
    return alike or not any(is_move(beat.step) for beat in passage) or length(passage) <= _LONGEST / 2
