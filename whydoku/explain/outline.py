"""A walkthrough as a document: the rules, the edited steps and the outcome."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from whydoku.deductions.support.words import capital, counted, listed, say
from whydoku.explain import folding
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
from whydoku.explain.titles import title_of
from whydoku.explain.walkthrough import Walkthrough, WrittenStep, replay
from whydoku.grid import fog
from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.errors import unknown
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

NAMING = "Cells are named by row and column: r2c5 is in row 2, column 5."
DETAILS = ("brief", "normal", "full")
_TOLD_FIRST = ("sudoku", "nurikabe", "digit-islands", "water-count", "land-count", "cage", "x", "v")

_UNDRAWN = {"brief": 14, "normal": 6, "full": 4}
"""How many numbers may pass without a grid. A long one counts as several."""
_PLACES = re.compile(r"r\d+c\d+((, | and )r\d+c\d+)*( is| are)?|(row|column|box) \d+", re.IGNORECASE)
"""Only for seeing that a sentence is said again. Steps with like facts may still argue differently."""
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
    steps = numbered(puzzle, start, walkthrough.steps, detail)
    blocks: list[Block] = [*opening(puzzle, start)]
    if steps:
        blocks += [PageBreak(), Heading("Steps"), *steps]
    blocks += _ending(walkthrough, len(steps))
    return Document(walkthrough.title or "Walkthrough", blocks, puzzle.author and f"by {puzzle.author}")


def opening(puzzle: Puzzle, start: State) -> list[Block]:
    """The blank puzzle and the rules in force."""
    blank = Figure(picture_of(start, marks=False, puzzle=puzzle))
    said = puzzle.data.get("rules_text")
    quoted = [Paragraph(f"In the setter's words: {said}")] if said else []
    return [blank, Heading("Rules"), Bullets(rules_in_force(start.view.setup)), *quoted, Paragraph(NAMING)]


def rules_in_force(setup: Setup) -> list[str]:
    """What the rules and the visible kinds of clue mean."""
    texts = (owner.meaning(setup) for _, owner in in_teaching_order(setup))
    return [text for text in dict.fromkeys(texts) if text]


def in_teaching_order(setup: Setup) -> list[tuple[str, Rule | Clue]]:
    """The rules and the visible clues, by name and kind, with each thing told before the rules about it."""
    found: list[tuple[str, Rule | Clue]] = [(rule.name, rule) for rule in setup.in_force]
    found += [(clue.kind, clue) for clue in setup.clues]
    return sorted(found, key=lambda entry: (*_TOLD_FIRST, entry[0]).index(entry[0]))


def numbered(
    puzzle: Puzzle, start: State, steps: Sequence[WrittenStep], detail: str = "normal", *, badges: bool = True
) -> list[Numbered]:
    """Steps taken from `start`, edited for reading. At `full`, each has its own number."""
    if detail not in DETAILS:
        raise unknown("detail", detail, DETAILS)
    states = replay(puzzle, start, steps)
    marked = folding.badges(steps) if badges else {}
    passages = (
        [folding.Passage(index, index + 1) for index in range(len(steps))]
        if detail == "full"
        else folding.passages(steps, states, spell_out_first=detail == "normal")
    )
    blocks: list[Numbered] = []
    fogged = "fog" in start.view.setup.rules
    undrawn, stale = 0, fogged
    for number, passage in enumerate(passages, 1):
        start_at, stop = passage[:2]
        before, after, first = states[start_at], states[stop], steps[start_at]
        block = _told(number, puzzle, before, steps[start_at:stop], passage, detail)
        won = [badge for badge, index in marked.items() if start_at <= index < stop]
        undrawn += 1 + (stop - start_at) // 5
        idea = not folding.is_routine(first)
        helps = detail != "brief" and idea and (stale or detail == "full" or folding.is_hard(first))
        # Under fog, what is drawn may depend on no later lifting, and so not on the badges.
        can_wait = after.view.lit == before.view.lit and (stop == len(steps) or folding.is_hard(steps[stop]))
        overdue = undrawn > _UNDRAWN[detail] and (fogged or detail != "brief") and not can_wait
        drawn = helps or overdue or (bool(won) and not fogged)
        sequel = [*block.after, *revealed(puzzle, before, after)]
        blocks.append(block._replace(after=sequel, badges=won, drawn=drawn))
        undrawn = 0 if drawn else undrawn
        # Once the fog has given up a clue, the last grid no longer serves.
        stale = (stale and not drawn) or after.view.setup.clues != before.view.setup.clues
    return blocks


def spelt_out(puzzle: Puzzle, start: State, steps: Sequence[WrittenStep]) -> list[Numbered]:
    """A few steps, each told whole."""
    return numbered(puzzle, start, steps, "full", badges=False)


def _told(
    number: int,
    puzzle: Puzzle,
    state: State,
    steps: Sequence[WrittenStep],
    passage: folding.Passage,
    detail: str,
) -> Numbered:
    """One passage, with its picture."""
    if passage.form == "run":
        picture = picture_of(state, then=steps, marks=False, puzzle=puzzle)
        return _run(number, state, steps, detail)._replace(picture=picture)
    first, title = steps[0], title_of(steps[0].technique)
    sequel = [f"Then {_uncapital(steps[-1].text)}"] if passage.sequel else []
    if passage.form == "series":
        items = list(_series(state, steps[: len(steps) - passage.sequel]))
        text = f"The same idea applies {'twice' if len(items) == 2 else counted(len(items), 'time')}."
        cells = [cell for step in steps[: len(items)] for cell in picture_of(state, step).look]
        picture = picture_of(state, then=steps, highlight=cells, puzzle=puzzle)
        return Numbered(number, title, text, items, sequel, picture=picture)
    # The move that follows an argument would cover the marks that the argument uses.
    then = () if folding.is_hard(first) else steps[1:]
    picture = picture_of(state, first, then=then, marks=_needs_marks(first), puzzle=puzzle)
    items = [] if detail == "brief" else _items(first)
    return Numbered(number, title, first.text, items, sequel, picture=picture)


def _series(state: State, steps: Sequence[WrittenStep]) -> Iterator[Item]:
    """Steps by one technique. One that only repeats the last in another place is cut short."""
    last = ""
    for step in steps:
        wording, clues = _PLACES.sub("", step.text), step._reason.clues
        short = f"Likewise for {clues[0].noun}: {say(state.view, _conclusions([step]))}." if clues else ""
        whole = step._found.conclusions == _conclusions([step])
        yield Item(min(step.text, short, key=len) if short and whole and wording == last else step.text)
        last = wording


def _uncapital(text: str) -> str:
    return text[0].lower() + text[1:] if text[1:2].islower() or text[:2] == "A " else text


def _needs_marks(step: WrittenStep) -> bool:
    """Cross-hatching and routine shading are easier to see in a grid without pencil marks."""
    if not folding.is_routine(step) or step.technique == "naked-single":
        return True
    state = step._found.state
    in_sight = State(state.view).after(state.view.true(state.placed)).known
    return bool(step._reason.premises & state.view.digit_mask & ~in_sight)


def _items(step: WrittenStep) -> list[Item]:
    return [Item(line.text, _items(line)) for line in step.substeps]


def _run(number: int, state: State, steps: Sequence[WrittenStep], detail: str) -> Numbered:
    """A run of routine steps, as one."""
    singles = all(map(folding.is_single, steps))
    title = "Singles" if singles else "Routine steps"
    if detail == "brief":
        return Numbered(number, title, f"{capital(say(state.view, _conclusions(steps)))}.")
    parts = [_alike(state, list(alike)) for _, alike in groupby(steps, lambda step: step.technique)]
    if len(parts) == 1:
        return Numbered(number, parts[0][0], f"{capital(parts[0][1])}.")
    text = f"{capital(counted(len(steps), 'single' if singles else 'routine step'))} follow, in this order."
    return Numbered(number, title, text, [Item(f"{name}: {facts}.") for name, facts in parts])


def _alike(state: State, steps: Sequence[WrittenStep]) -> tuple[str, str]:
    """The title and the findings of steps by one technique."""
    name = title_of(steps[0].technique)
    if not folding.is_single(steps[0]):
        if all(len(step._reason.clues) == 1 for step in steps) and not state.view.digits:
            return name, "; ".join(_finding(state, step) for step in steps)
        # With no one clue to point at, or digits in play, only the sentence says where it comes from.
        return name, " ".join(step.text for step in steps).removesuffix(".")
    return name + "s" * (len(steps) > 1), ", ".join(_finding(state, step) for step in steps)


def _finding(state: State, step: WrittenStep) -> str:
    """What a routine step concludes, and the house or the clue to look at."""
    view, clues = state.view, step._reason.clues
    placed = step.technique == "hidden-single" or (len(clues) == 1 and not folding.is_single(step))
    return say(view, _conclusions([step])) + (f" ({clues[0].noun})" if clues and placed else "")


def _conclusions(steps: Sequence[WrittenStep]) -> Facts:
    """What routine steps conclude, less the values, which follow."""
    facts = 0
    for step in steps:
        facts |= step._found.conclusions & ~step._found.state.view.value_mask
    return facts


def revealed(puzzle: Puzzle, before: State, after: State) -> Iterator[str]:
    """What the fog gives up between two states, and the rule for any new kind of clue."""
    old, new = before.view, after.view
    cells = new.grid.cells_of(new.lit & ~old.lit)
    if not cells:
        return
    named = {clue.noun for clue in old.setup.clues}
    fresh = [clue.noun for clue in new.setup.clues if clue not in old.setup.clues]
    sights = [f"more of {noun}" if noun in named else noun for noun in fresh]
    givens = (fog.visible_givens(puzzle, new) >> new.size) & ~before.placed
    shown = [c for c in bits(givens) if new.cell_of(c) in cells]
    sights += [f"the given {new.option_of[c]} in {new.cell_of(c)}" for c in shown]
    showing = f"It shows {listed(dict.fromkeys(sights))}." if sights else "It shows no new clue."
    yield f"The fog lifts from {listed(cells)}. {showing}"
    known = rules_in_force(old.setup)
    yield from (f"A new kind of clue. {text}" for text in rules_in_force(new.setup) if text not in known)


def _ending(walkthrough: Walkthrough, numbers: int) -> Iterator[Block]:
    solved, steps = walkthrough.status == "solved", len(walkthrough.steps)
    yield Heading("Solution" if solved else "Outcome")
    count = counted(steps, "step") if steps else "0 steps"
    count += f", told here as {numbers}" if numbers < steps else ""
    yield Paragraph(_OUTCOMES[walkthrough.status].format(steps=count))
    yield from map(Paragraph, walkthrough.notes)
    if solved or (steps and walkthrough.status != "none"):
        picture = picture_of(walkthrough._end, puzzle=walkthrough._puzzle)
        yield Figure(picture, "" if solved else "The grid so far.")
    if walkthrough.code:
        yield Paragraph(f"Solution code: {walkthrough.code}")
