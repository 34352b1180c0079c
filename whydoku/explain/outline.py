"""A walkthrough as a document: the rules, the guide or the steps, and the outcome."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.support.words import capital, counted, say
from whydoku.explain.document import (
    Block,
    Bullets,
    Document,
    Figure,
    Heading,
    Item,
    Numbered,
    PageBreak,
    Paragraph,
)
from whydoku.explain.guide import Passage, guide_to, lifting
from whydoku.explain.guide.badges import badges as badges_of
from whydoku.explain.guide.weights import is_hard, is_plain
from whydoku.explain.illustrating import passage_picture, step_picture
from whydoku.explain.picture import picture_of
from whydoku.explain.rulebook import rules_in_force
from whydoku.explain.titles import title_of
from whydoku.explain.walkthrough import Walkthrough, WrittenStep, replay
from whydoku.grid.errors import unknown
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import union
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

NAMING = "Cells are named by row and column: r2c5 is in row 2, column 5."
_SHORTHAND = (
    "Brackets give the reason for routine: r2c5=4 (box 2) means that 4 has no other place in box 2, and "
    "with no house 4 is the cell's last mark. After a clue they give its ways, or the marks it uses."
)
DETAILS = ("brief", "normal", "full")

_STEPS_UNDRAWN = 4
"""How many steps may pass without a grid, at full detail."""
_WORDS_UNDRAWN = 80
"""How many words of a guide may pass without a picture."""
_WORDS_BETWEEN_TEXT_GRIDS, _WORDS_WITHOUT_TEXT_GRID = 90, 300
"""A grid of characters fills a screen. So many words pass before a hard idea gets one, or any does."""
_OUTCOMES = {
    "solved": "Solved in {steps}.",
    "stuck": "Stuck after {steps}.",
    "timeout": "Stopped before the end, after {steps}.",
    "several": "The puzzle has several solutions. What is shown here holds in all of them.",
    "none": "The puzzle has no solution.",
}


def document_of(walkthrough: Walkthrough, detail: str = "normal") -> Document:
    """A whole walkthrough. `detail` is `brief`, `normal` or `full`."""
    puzzle, start = walkthrough._puzzle, walkthrough._start
    if detail == "normal":
        told = _guided(puzzle, walkthrough.guide, brief=False, badges=True)
    else:
        told = numbered(puzzle, start, walkthrough.steps, detail)
    blocks: list[Block] = [*opening(puzzle, start)]
    if told:
        shorthand = [Paragraph(_SHORTHAND)] if detail == "normal" and start.view.digits else []
        blocks += [*shorthand, PageBreak(), Heading("Steps"), *told]
    blocks += _ending(walkthrough, len(told))
    return Document(walkthrough.title or "Walkthrough", blocks, puzzle.author and f"by {puzzle.author}")


def opening(puzzle: Puzzle, start: State) -> list[Block]:
    """The blank puzzle and the rules in force."""
    blank = Figure(picture_of(start, marks=False, puzzle=puzzle))
    said = puzzle.data.get("rules_text")
    quoted = [Paragraph(f"In the setter's words: {said}")] if said else []
    return [blank, Heading("Rules"), Bullets(rules_in_force(start.view.setup)), *quoted, Paragraph(NAMING)]


def numbered(
    puzzle: Puzzle, start: State, steps: Sequence[WrittenStep], detail: str = "normal", *, badges: bool = True
) -> list[Numbered]:
    """Steps taken from `start`: the passages of their guide or, at `full`, each with its own number."""
    if detail not in DETAILS:
        raise unknown("detail", detail, DETAILS)
    if detail == "full":
        return list(_one_by_one(puzzle, start, steps, badges))
    passages = guide_to(puzzle, start, [step._found for step in steps])
    return _guided(puzzle, passages, brief=detail == "brief", badges=badges)


def spelt_out(puzzle: Puzzle, start: State, steps: Sequence[WrittenStep]) -> list[Numbered]:
    """A few steps, each told whole."""
    return numbered(puzzle, start, steps, "full", badges=False)


def _one_by_one(
    puzzle: Puzzle, start: State, steps: Sequence[WrittenStep], badges: bool
) -> Iterator[Numbered]:
    """A lifting of the fog is told with the step after it, whose picture shows it."""
    marked = badges_of([(index, step._found) for index, step in enumerate(steps)]) if badges else {}
    earlier, undrawn = start.view, 0
    for index, (state, step) in enumerate(zip(replay(puzzle, start, steps), steps, strict=False)):
        news = lifting.in_full(puzzle, earlier, state.view)
        lifted = earlier.setup.clues != state.view.setup.clues
        drawn = lifted or not is_plain(step._found) or undrawn >= _STEPS_UNDRAWN
        yield Numbered(
            index + 1,
            title_of(step.technique),
            f"{news} {step.text}".lstrip(),
            _items(step),
            badges=[badge for badge, at in marked.items() if at == index],
            picture=step_picture(puzzle, state, step, earlier),
            drawn=drawn,
        )
        earlier, undrawn = state.view, 0 if drawn else undrawn + 1


def _items(step: WrittenStep) -> list[Item]:
    return [Item(line.text, _items(line)) for line in step.substeps]


def _guided(puzzle: Puzzle, passages: Sequence[Passage], *, brief: bool, badges: bool) -> list[Numbered]:
    """Passages as blocks. What is drawn depends on nothing later, as that may be under fog."""
    told = [(beat.number, beat.step) for passage in passages for beat in passage._scene.beats]
    marked = badges_of(told) if badges else {}
    blocks, undrawn, without_text_grid = [], 0, 0
    for number, passage in enumerate(passages, 1):
        start, _, key, earlier, ending = passage._scene
        text, *after = (_summary(puzzle, passage) if brief else passage.text).split("\n")
        won = [badge for badge, index in marked.items() if index in passage.steps]
        words = len(text.split()) + sum(len(more.split()) for more in after)
        undrawn, without_text_grid = undrawn + words, without_text_grid + words
        lifted = earlier.setup.clues != start.view.setup.clues
        overdue = without_text_grid > (_WORDS_UNDRAWN if lifted and not brief else _WORDS_WITHOUT_TEXT_GRID)
        if brief:
            marked_out = bool(won) and "fog" not in start.view.setup.rules
            drawn, as_text = lifted or marked_out, overdue or marked_out
        else:
            # The solution, which follows, is the picture of the finish.
            finish = ending and passage is passages[-1]
            drawn = lifted or (not finish and bool(key or ending or number == 1 or undrawn > _WORDS_UNDRAWN))
            hard = key and is_hard(key.step) and without_text_grid > _WORDS_BETWEEN_TEXT_GRIDS
            as_text = drawn and bool(hard or overdue or (ending and not finish))
        if key and key.step.conclusions == CONTRADICTION:
            drawn = as_text = True
        picture = passage_picture(puzzle, passage)
        blocks.append(Numbered(number, passage.title, text, (), after, won, picture, drawn, as_text))
        undrawn, without_text_grid = undrawn * (not drawn), without_text_grid * (not as_text)
    return blocks


def _summary(puzzle: Puzzle, passage: Passage) -> str:
    """A passage's idea without its working, and what the passage writes in."""
    start, beats, key, earlier, ending = passage._scene
    if ending:
        return passage.text
    view, rest = start.view, union(beat.step.conclusions for beat in beats if beat is not key)
    written = say(view, rest if rest < 0 else rest & moves(view)) or ("" if key else say(view, rest))
    parts = [lifting.in_short(puzzle, earlier, view), reason_for(key.step).text if key else ""]
    return " ".join(filter(None, [*parts, written and f"{capital(written)}."]))


def _ending(walkthrough: Walkthrough, numbers: int) -> Iterator[Block]:
    solved, steps = walkthrough.status == "solved", len(walkthrough.steps)
    yield Heading("Solution" if solved else "Outcome", role="ending")
    count = counted(steps, "step") if steps else "0 steps"
    count += f", told here in {counted(numbers, 'passage')}" if numbers < steps else ""
    yield Paragraph(_OUTCOMES[walkthrough.status].format(steps=count))
    yield from map(Paragraph, walkthrough.notes)
    if solved or (steps and walkthrough.status != "none"):
        puzzle, end = walkthrough._puzzle, walkthrough._end
        last = walkthrough.steps[-1]._found.state.view if steps and not solved else end.view
        if news := lifting.in_full(puzzle, last, end.view):
            yield Paragraph(news)
        picture = picture_of(end, puzzle=puzzle, since=last)
        yield Figure(
            picture, "" if solved else "The grid so far.", small=solved and end.view.grid.width <= 10
        )
    if walkthrough.code:
        yield Paragraph(f"Solution code: {walkthrough.code}")
        yield Paragraph(f"It is the digits of {_code_places(walkthrough._puzzle)}.")


def _code_places(puzzle: Puzzle) -> str:
    ways = {"r": "row {} from the left", "c": "column {} from the top"}
    words = str(puzzle.data["solution_code"]).lower().replace(",", " ").split()
    return ", then ".join(ways[word[0]].format(word[1:]) if word[1:].isdigit() else word for word in words)
