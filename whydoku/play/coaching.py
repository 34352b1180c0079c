"""What the board's buttons ask of the engine. Every answer stops where the fog would lift."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from whydoku.deductions.engine.course import moves, steps_from
from whydoku.deductions.engine.premises import reason_for, resting
from whydoku.deductions.engine.registry import Choice, named
from whydoku.deductions.engine.step import Reason, Step
from whydoku.explain.document import Numbered
from whydoku.explain.hints.hint import LEVELS, Hint, at_level, hint_for, mistaken
from whydoku.explain.hints.standing import is_insoluble, standing
from whydoku.explain.outline import numbered, spelt_out
from whydoku.explain.picture import Picture, picture_of
from whydoku.explain.titles import title_of
from whydoku.explain.walkthrough import WrittenStep
from whydoku.grid import fog
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import union
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.solution import broken_in, is_whole
from whydoku.grid.state import State
from whydoku.play import scenes
from whydoku.play.scenes import Json


def view(puzzle: Puzzle, facts: Sequence[str]) -> Json:
    """What a player with these facts can see, and whether they have finished."""
    lit = puzzle.lights
    if lit != puzzle.setup.grid.whole:
        lit = standing(puzzle, facts).state.view.lit
    return scenes.sight(puzzle, fog.start(puzzle, lit)) | {"solved": _solved(puzzle, facts)}


def _solved(puzzle: Puzzle, facts: Sequence[str]) -> bool:
    """A finished grid needs no mark for what goes without saying, such as the land between the water."""
    whole = fog.start(puzzle, puzzle.setup.grid.whole)
    sight = whole.view
    layers = tuple(f"{layer.kind.lower()}(" for layer in sight.layers)
    end = whole.after(sight.read(text for text in facts if "(" not in text or text.startswith(layers)))
    implied = {layer(c): layer.usual or layer.options[-1] for layer in sight.layers for c in sight.grid.cells}
    answer = implied | end.answer()
    return not end.placed & ~end.possible and is_whole(sight, answer) and not broken_in(sight, answer)


def hint(puzzle: Puzzle, facts: Sequence[str], choice: Choice, why: str | None = None) -> Json:
    """Every level of the next hint at once, so that climbing them takes no time."""
    found = hint_for(puzzle, facts, choice, why=why)
    if found.status != "hint":
        return _verdict(found)
    route = _until_fog_lifts(found._route)
    if cut := len(route) < len(found._route):
        found = replace(found, _route=route, _move=0)
    levels = [at_level(found, level) for level in LEVELS]
    texts = [each.text for each in levels]
    if cut:
        texts[-1] += " This lifts fog that the answer needs: write it in, and ask again."
    steps = spelt_out(puzzle, found._state, levels[-1].steps)
    technique = levels[-1].technique or ""
    return (
        {
            "status": "hint",
            "levels": texts,
            "look": levels[0].look,
            "prompt": scenes.scene(_prompt(puzzle, route)),
        }
        | {"technique": technique, "idea": title_of(technique), "writes": _writes(found._state, route)}
        | _told(steps)
    )


def check(puzzle: Puzzle, facts: Sequence[str], choice: Choice) -> Json:
    """The player's mistakes, and nothing of the next move."""
    state, mistakes = standing(puzzle, facts)
    if is_insoluble(puzzle):
        return hint(puzzle, facts, choice)
    blank = Hint(puzzle.title, "right", "No mistakes so far.", puzzle, state)
    return _verdict(mistaken(blank, mistakes) if mistakes else blank)


def guide(puzzle: Puzzle, facts: Sequence[str], choice: Choice, report: Callable[[float], None]) -> Json:
    """The walkthrough from the player's position. `report` is told how far it has come, from 0 to 1."""
    start, mistakes = standing(puzzle, facts)
    if mistakes or start.filled or is_insoluble(puzzle):
        return hint(puzzle, facts, choice)
    found: list[Step] = []
    plain, end = start.view.plain_mask, start
    spare = (start.possible & plain).bit_count() - len(list(start.view.variables_in(plain)))
    for step, end in steps_from(start, choice):
        if step.conclusions == CONTRADICTION:
            return hint(puzzle, facts, choice)
        found.append(step)
        report((start.possible & ~end.possible & plain).bit_count() / max(spare, 1))
        if fog.lights_of(start, step.conclusions):
            break
    if not (route := resting(found, moves(start.view))):
        return hint(puzzle, facts, choice)
    if lifts := bool(fog.lights_of(start, route[-1].conclusions)):
        text = "The guide goes as far as the next lifting of the fog."
    else:
        text = "The guide goes to the end." if end.filled else "The guide goes as far as the techniques can."
    steps = numbered(puzzle, start, [WrittenStep(step) for step in route])
    return {"status": "guide", "levels": [text], "lifts": lifts, "writes": _writes(start, route)} | _told(
        steps
    )


def lesson(technique: str) -> Json:
    """The lesson on a technique, without its exercise."""
    from whydoku.explain import lessons

    document = lessons.on_technique(named(technique), exercise=False)
    key = scenes.key(scenes.pictures_in(document.blocks))
    return {"title": document.title, "blocks": scenes.blocks(document.blocks), "key": key}


def _verdict(found: Hint) -> Json:
    state, steps = found._state, found.steps if found.status == "mistake" else []
    clash = [step for step in steps if step._found.conclusions == CONTRADICTION]
    told = [spelt_out(found._puzzle, state, [step])[0] for step in steps if step not in clash]
    numbers = [block._replace(number=number) for number, block in enumerate(told, 1)]
    wrong = [str(cell) for cell in state.view.cells_in(state.view.read(found.mistakes))]
    verdict = {"status": found.status, "levels": [found.text], "look": found.look}
    return verdict | {"mistakes": found.mistakes, "wrong": wrong} | _told(numbers)


def _until_fog_lifts(route: Sequence[Step]) -> Sequence[Step]:
    lifting = (at for at, step in enumerate(route, 1) if fog.lights_of(step.state, step.conclusions))
    return route[: next(lifting, len(route))]


def _told(steps: list[Numbered]) -> Json:
    return {"steps": scenes.blocks(steps), "key": scenes.key(scenes.pictures_in(steps))}


def _writes(start: State, route: Sequence[Step]) -> Json:
    return scenes.marks(start.view, union(step.conclusions for step in route), start)


def _prompt(puzzle: Puzzle, route: Sequence[Step]) -> Picture:
    """What the last step works from, with no sign of what it concludes."""
    last = route[-1]
    reason, bare = reason_for(last), last.narrowed(0)
    cells = last.state.view.cells_in(reason.assume) or reason.cells
    bare.settled = Reason("", reason.premises, reason.clues, cells, reason.links)
    return picture_of(last.state, WrittenStep(bare), marks=False, puzzle=puzzle)
