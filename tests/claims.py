"""Reading what a sentence says of cells, and checking it against a grid.

This is the one place where prose is parsed. A clause that only supposes is skipped, and so is the rest of its
sentence; the lines of a what-if are checked one by one, each in the grid that it supposes.
"""

import re
from itertools import permutations

from whydoku.deductions.engine.premises import reason_for
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import union
from whydoku.grid.state import State
from whydoku.grid.terms import value
from whydoku.rules.contract_killer import Contract

CELL = r"r\d+c\d+"
CELLS = rf"{CELL}(?:(?:, | and ){CELL})*"
NUMBERS = (
    r"\d+(?:(?:, | or | to )\d+)*(?![\d+x-]| [+x] | (?:cells?|more|less|apart|or more|or less|steps?)\b)"
)
_SUPPOSES = re.compile(
    r"\b(if|unless|were|would|suppos\w+|else|otherwise|either|whichever|when|whether|none|neither|one of|"
    r"with (?:an? )?\d+(?:(?:, | or )\d+)* in|with r\d+c\d+ \w+,|in (?:each|that|every) case)\b",
    re.IGNORECASE,
)
_NOT_A_SUBJECT = re.compile(
    rf"(?:\b(?:or|at|in|of|from|to|between|beside|through|than|for|on|with|toward|as well as|sees?|hit)|"
    rf"[-+x=]|\bbetween {CELL} and) ?$",
    re.IGNORECASE,
)


def _numbers(text):
    if match := re.fullmatch(r"(\d+) to (\d+)", text):
        return set(range(int(match[1]), int(match[2]) + 1))
    return {int(number) for number in re.findall(r"\d+", text)}


def _cells(view, text):
    return [view.grid.at(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", text)]


def _fits(left, said):
    """Whether all the numbers left are as said: "not 3 or 4", "at least 5", "1 to 4"."""
    numbers = _numbers(said)
    if said.startswith("not"):
        return not numbers & {*left}
    if said.startswith("at least"):
        return min(left, default=99) >= min(numbers)
    if said.startswith("at most"):
        return max(left, default=0) <= max(numbers)
    return {*left} <= numbers


def _claims(state, text):
    """Each thing that some words say of a cell, with whether the grid bears it out."""
    view = state.view
    options = "|".join(map(re.escape, view.offset)) or "(?!)"
    amount = rf"(?:not |at least |at most )?{NUMBERS}"

    def takes(cell, option):
        return bool(state.sure(option) >> cell & 1)

    def subjects(predicate):
        for match in re.finditer(rf"({CELLS}),? (?:which )?(?:{predicate})", text):
            cells = _cells(view, match[1])
            plural = re.match(r",? (?:which )?(are|live\b)", text[match.end(1) :])
            if not plural and len(cells) > 1:
                cells = cells[-1:] * ("between" not in text[: match.start()][-9:])
            elif _NOT_A_SUBJECT.search(text[: match.start()]) and "which" not in match[0]:
                continue
            yield from ((match, cell) for cell in cells)

    for match, cell in subjects(rf"(?:is|are) (not )?({options})\b(?! or (?:{options})\b|, (?:{options})\b)"):
        yield match[0], not state.maybe(match[3]) >> cell & 1 if match[2] else takes(cell, match[3])
    for match in re.finditer(rf"\b({options}) (?:such as|at) ({CELL})", text, re.IGNORECASE):
        yield match[0], takes(_cells(view, match[2])[0], match[1].lower())
    if "alive" in view.offset:
        for match, cell in subjects(r"lives?\b|is a living"):
            yield match[0], takes(cell, "alive")
    if not view.digits:
        return
    verb = r"(?:(?:lives and )?is(?: a living| a dead| left with)?|are|can only be)"
    for match, cell in subjects(rf"{verb} ({amount})"):
        yield match[0], _fits(state.digits(cell), match[2]) or _worth(state, cell, match[2])
    for match, cell in subjects(rf"cannot be ({NUMBERS})"):
        yield match[0], _fits(state.digits(cell), f"not {match[2]}")
    for match, cell in subjects(rf"(?:is|are) (not )?worth ({amount})(?![\d, ort]*together)"):
        yield match[0], _fits(state.options(value(cell)), (match[2] or "") + match[3])
    for match in re.finditer(rf"\b[Tt]he (\d+)s? in ({CELLS})", text):
        cells = _cells(view, match[2]) if "s in" in match[0] else _cells(view, match[2])[:1]
        yield match[0], all(state.digits(cell) == [int(match[1])] for cell in cells)
    for match in re.finditer(rf"The (\d+) of (\w+ \d+) is in ({CELL}(?:(?:, | or ){CELL})*)", text):
        cells = (cell for house in view.houses if house.clue.noun == match[2] for cell in house.cells)
        yield match[0], {c for c in cells if int(match[1]) in state.digits(c)} <= {*_cells(view, match[3])}
    for match in re.finditer(rf"({CELL})=(\d+)", text):
        yield match[0], state.digits(_cells(view, match[1])[0]) == [int(match[2])]


def _worth(state, cell, said):
    """Arithmetic may speak of a value as "at most 3"."""
    return said.startswith("at ") and _fits(state.options(value(cell)), said)


def _asserted(text):
    """The stretches of some text that suppose nothing."""
    supposing = False
    for sentence in re.split(r"(?<=\.) |\n", re.sub("“.*?”", "", text)):
        # "Then" and "That" carry on a supposition of the sentence before.
        supposing &= not re.match(r"So\b|But\b|By\b|Either way", sentence)
        if match := _SUPPOSES.search(sentence):
            yield "" if supposing else sentence[: match.start()]
            ending = re.search(r", so (?!that)(.*)", sentence[match.end() :])
            is_open = (
                match[0].lower() in ("if", "suppose", "supposing", "were") or match[0].lower()[:4] == "with"
            )
            if ending and not is_open and not supposing and not _SUPPOSES.search(ending[1]):
                yield ending[1]
            supposing |= is_open
        elif not supposing:
            yield sentence


def _could_hit(state, contract, cell):
    """Whether the digits and signs that a picture draws leave a cage some way to name a cell."""
    for first, second in permutations(contract.cells, 2):
        others = [each for each in contract.cells if each not in (first, second)]
        if (
            first < second
            and cell.row + 1 in state.digits(first)
            and cell.column + 1 in state.digits(second)
            and all(state.maybe("alive") >> each & 1 for each in (first, second))
            and all(state.maybe("dead") >> each & 1 for each in others)
            and all({*state.digits(each)} - {cell.row + 1, cell.column + 1} for each in others)
            and cell.row + 1 in state.options(value(first))
            and cell.column + 1 in state.options(value(second))
        ):
            return True
    return False


def _alibis(state, text):
    """Each cage that "the pencil marks rule out", with whether they do."""
    view = state.view
    pattern = rf"({CELL})(?: is dead, so some| a) cage [^.]*\.[^.]*?pencil marks rule out ([^.;]*)"
    for match in re.finditer(pattern, text):
        (victim,), named = _cells(view, match[1]), _cells(view, match[2])
        for clue in view.clues:
            if isinstance(clue, Contract) and clue.cells[0] in named:
                yield f"the pencil marks rule out {clue.noun}", not _could_hit(state, clue, victim)


def unfounded(text, after, before=None):
    """What some text says of cells that a grid does not bear out. It may speak of the grid `before`."""
    claims = [claim for part in _asserted(text) for claim in _claims(after, part)]
    claims += _alibis(before or after, text)
    return list(dict.fromkeys(said for said, holds in claims if not holds))


def count(text, state):
    """How many claims are checked in some text."""
    return sum(1 for part in _asserted(text) for _ in _claims(state, part))


def in_step(step, shown=0):
    """The unfounded claims of a step and of its lines, each with its technique and text.

    `shown` is what else its argument shows, if it has been cut down.
    """
    reason, state = reason_for(step), step.state
    after = state if step.conclusions == CONTRADICTION else state.after(step.conclusions | shown)
    found = [(step.technique.name, said, reason.text) for said in unfounded(reason.text, after, state)]
    view = state.view
    notes = reason.premises & view.all & ~view.cell_mask
    if notes and "pencil marks" in reason.text and not re.search(r"target|\bhit", reason.text):
        found.append((step.technique.name, "pencil marks, for a note that none shows", reason.text))
    return found + [fault for line in reason.substeps for fault in in_step(line)]


def in_passage(passage, steps):
    """The same for a passage, in a grid with only the pencil marks that the guide has told."""
    start, beats = passage._scene.start, passage._scene.beats
    facts = union(beat.step.conclusions for beat in beats if beat.step.conclusions != CONTRADICTION)
    after = State(start.view, start.known).after(facts)
    text, found = passage.text, []
    for beat in beats:
        if beat.form == "whole":  # its own words may say more of a cell than the guide goes on to use
            found += in_step(beat.step, steps[beat.number]._found.conclusions)
            for words in (beat.words, *beat.lines):
                text = text.replace(words, "")
    return found + [(passage.title, said, passage.text) for said in unfounded(text, after)]
