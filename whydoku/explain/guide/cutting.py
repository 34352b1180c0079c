"""Where one passage ends and the next begins."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.explain.guide.beats import Beat, length
from whydoku.explain.guide.weights import is_hard, is_move, on_same_clues

_LONGEST = 150
"""The most words that one picture serves, unless a single idea needs more."""
_SHORT, _SHORTEST = 60, 25
"""An easy idea of so few words needs no picture of its own; and routine of so few, no passage."""


def cut(beats: Sequence[Beat]) -> list[list[Beat]]:
    """Beats as passages: an idea with the marks that it needs and what it leads to, or some routine."""
    passages: list[list[Beat]] = []
    words = 0
    for scene in _scenes(beats):
        more = length(scene)
        if passages and _belong_together(passages[-1], words, scene, more):
            passages[-1] += scene
        else:
            passages.append(scene)
            words = 0
        words += more
    if len(passages) > 1:
        ideas = [beat.step for beat in passages[-1] if beat.idea]
        if words < (_SHORT if ideas else _SHORTEST) and not any(map(is_hard, ideas)):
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


def _belong_together(passage: list[Beat], words: int, scene: list[Beat], more: int) -> bool:
    """Whether a passage of so many words goes on with a scene of so many more."""
    ideas, last = [beat for beat in passage if beat.idea], scene[-1]
    if scene[0].form == "silent" or (last.form == "repeat" and ideas):
        return True
    paid = not ideas or any(is_move(beat.step) for beat in passage)
    if not last.idea:
        return words + more <= _LONGEST + _SHORTEST * (not paid or last.form == "single")
    if words + more > _LONGEST:
        return False
    if ideas and on_same_clues(ideas[-1].step, last.step) and not last.lines and not ideas[-1].lines:
        return True
    if is_hard(last.step):
        return not any(is_hard(beat.step) for beat in ideas) and (not paid or words <= _SHORT)
    alike = bool(ideas) and last.step.technique is ideas[-1].step.technique
    return alike or not paid or min(words, more) <= _SHORT
