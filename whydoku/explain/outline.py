"""A walkthrough as a document: the rules, the edited steps and the outcome."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from whydoku.deductions.words import capital, counted, listed, say
from whydoku.explain import editing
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
from whydoku.explain.picture import picture_of
from whydoku.explain.walkthrough import Step, Walkthrough, replay
from whydoku.grid import fog
from whydoku.grid.clue import RULES, Setup
from whydoku.grid.errors import unknown
from whydoku.grid.geometry import bits
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

DETAILS = ("brief", "normal", "full")

_WORTH_A_PICTURE = 4.0
"""The rating from which a step is hard to follow without its grid."""
_UNDRAWN = {"brief": 10**6, "normal": 6, "full": 4}
"""How many numbers may pass without a grid."""
_INITIALS = re.compile(r"\b(x|v|w|l|xv|xy|xyz|wxyz|xz|als|aic|bug)\b")
_OUTCOMES = {
    "solved": "Solved in {steps}.",
    "stuck": "Stuck after {steps}: none of the allowed techniques finds another.",
    "timeout": "Stopped after {steps}, before the end.",
    "several": "The puzzle has several solutions. What is shown here holds in all of them.",
    "none": "The puzzle has no solution.",
}


def document_of(walkthrough: Walkthrough, detail: str = "normal") -> Document:
    """A whole walkthrough. `detail` is `brief`, `normal` or `full`."""
    puzzle, start = walkthrough._puzzle, walkthrough._start
    steps = numbered(puzzle, start, walkthrough.steps, detail)
    blocks: list[Block] = [*opening(puzzle, start)]
    if steps:
        blocks += [PageBreak(), Heading("Steps"), *steps]
    blocks += _ending(walkthrough, len(steps))
    return Document(walkthrough.title or "Walkthrough", blocks, puzzle.author and f"by {puzzle.author}")


def opening(puzzle: Puzzle, start: State) -> list[Block]:
    """The blank puzzle and the rules in force."""
    blank = Figure(picture_of(start, marks=False, puzzle=puzzle))
    naming = Paragraph("Cells are named by row and column: r2c5 is in row 2, column 5.")
    return [blank, Heading("Rules"), Bullets(rules_in_force(start.view.setup)), naming]


def rules_in_force(setup: Setup) -> list[str]:
    """What the rules and the visible kinds of clue mean."""
    texts = [RULES[name].meaning(setup) for name in setup.rules]
    texts += [clue.meaning(setup) for clue in setup.clues]
    return [text for text in dict.fromkeys(texts) if text]


def title_of(technique: str) -> str:
    """A technique's name as a heading: "Hidden single", "XY-wing"."""
    if technique == "what-if":
        return "What-if"
    words = _INITIALS.sub(lambda match: match[0].upper(), technique.replace("-", " "))
    return capital(re.sub(r"(?<=[A-Z]) (?=wing|chain)", "-", words))


def numbered(
    puzzle: Puzzle, start: State, steps: Sequence[Step], detail: str = "normal", *, badges: bool = True
) -> list[Numbered]:
    """Steps taken from `start`, edited for reading. At `full`, each has its own number."""
    if detail not in DETAILS:
        raise unknown("detail", detail, DETAILS)
    states = replay(puzzle, start, steps)
    marked = editing.badges(steps) if badges else {}
    passages = (
        [editing.Passage(index, index + 1) for index in range(len(steps))]
        if detail == "full"
        else editing.passages(steps, states, spell_out_first=detail == "normal")
    )
    blocks: list[Numbered] = []
    undrawn, stale = 0, False
    for number, (first, stop, folded) in enumerate(passages, 1):
        state, told = states[first], steps[first:stop]
        if folded:
            block = _run(number, state, told, detail)
            picture = picture_of(state, then=told, marks=False, puzzle=puzzle)
        else:
            items = () if detail == "brief" else _items(told[0])
            sequel = [f"Then {_uncapital(step.text)}" for step in told[1:]]
            block = Numbered(number, title_of(told[0].technique), told[0].text, items, sequel)
            then = () if told[0].substeps else told[1:]
            picture = picture_of(state, told[0], then=then, marks=_needs_marks(told[0]), puzzle=puzzle)
        idea = not editing.is_routine(told[0])
        helps = detail != "brief" and idea and (stale or detail == "full" or _is_hard(told[0]))
        drawn = first in marked or helps or (undrawn >= _UNDRAWN[detail] and stop < len(steps))
        after = [*block.after, *revealed(puzzle, state, states[stop])]
        blocks.append(block._replace(after=after, badges=marked.get(first, ()), picture=picture, drawn=drawn))
        undrawn = 0 if drawn else undrawn + 1
        stale = (stale and not drawn) or states[stop].view.setup.clues != state.view.setup.clues
    return blocks


def _uncapital(text: str) -> str:
    return text[0].lower() + text[1:] if text[1:2].islower() or text[:2] == "A " else text


def _is_hard(step: Step) -> bool:
    return step.rating >= _WORTH_A_PICTURE or bool(step._reason.links or step._reason.substeps)


def _needs_marks(step: Step) -> bool:
    """Cross-hatching and routine shading are easier to see in a grid without pencil marks."""
    return not editing.is_routine(step) or step.technique == "naked-single" or "pencil" in step.text


def _items(step: Step) -> list[Item]:
    return [Item(line.text, _items(line)) for line in step.substeps]


def _run(number: int, state: State, steps: Sequence[Step], detail: str) -> Numbered:
    """A run of routine steps, as one."""
    singles = all(map(editing.is_single, steps))
    title = "Singles" if singles else "Routine steps"
    if detail == "brief":
        return Numbered(number, title, f"{capital(say(state.view, _conclusions(steps)))}.")
    parts = [_alike(state, list(alike)) for _, alike in groupby(steps, lambda step: step.technique)]
    if len(parts) == 1:
        return Numbered(number, parts[0][0], f"{capital(parts[0][1])}.")
    text = f"{capital(counted(len(steps), 'single' if singles else 'routine step'))} follow, in this order."
    return Numbered(number, title, text, [Item(f"{name}: {facts}.") for name, facts in parts])


def _alike(state: State, steps: Sequence[Step]) -> tuple[str, str]:
    """The title and the findings of steps by one technique."""
    name = title_of(steps[0].technique)
    if not editing.is_single(steps[0]):
        return name, "; ".join(_finding(state, step) for step in steps)
    return name + "s" * (len(steps) > 1), ", ".join(_finding(state, step) for step in steps)


def _finding(state: State, step: Step) -> str:
    """What a routine step concludes, and the house or the clue to look at."""
    view, clues = state.view, step._reason.clues
    facts = step._found.conclusions & ~view.value_mask or step._found.conclusions
    placed = step.technique == "hidden-single" or (len(clues) == 1 and not editing.is_single(step))
    return say(view, facts) + (f" ({clues[0].noun})" if clues and placed else "")


def _conclusions(steps: Sequence[Step]) -> int:
    facts = 0
    for step in steps:
        facts |= step._found.conclusions
    return facts


def revealed(puzzle: Puzzle, before: State, after: State) -> Iterator[str]:
    """What the fog gives up between two states, and the rule for any new kind of clue."""
    old, new = before.view, after.view
    cells = new.grid.cells_of(new.lit & ~old.lit)
    if not cells:
        return
    sights = [clue.noun for clue in new.setup.clues if clue not in old.setup.clues]
    givens = (fog.visible_givens(puzzle, new) >> new.size) & ~before.placed
    shown = [c for c in bits(givens) if new.cell_of(c) in cells]
    sights += [f"the given {new.option_of[c]} in {new.cell_of(c)}" for c in shown]
    showing = f"It shows {listed(dict.fromkeys(sights))}." if sights else "It hid no new clue."
    yield f"The fog lifts from {listed(cells)}. {showing}"
    known = rules_in_force(old.setup)
    yield from (f"A new kind of clue. {text}" for text in rules_in_force(new.setup) if text not in known)


def _ending(walkthrough: Walkthrough, numbers: int) -> Iterator[Block]:
    solved, steps = walkthrough.status == "solved", len(walkthrough.steps)
    yield Heading("Solution" if solved else "Outcome")
    count = counted(steps, "step") + (f", told here as {numbers}" if numbers < steps else "")
    yield Paragraph(_OUTCOMES[walkthrough.status].format(steps=count))
    yield from map(Paragraph, walkthrough.notes)
    if solved or (steps and walkthrough.status != "none"):
        picture = picture_of(walkthrough._end, puzzle=walkthrough._puzzle)
        yield Figure(picture, "" if solved else "The grid so far.")
    if walkthrough.code:
        yield Paragraph(f"Solution code: {walkthrough.code}")
