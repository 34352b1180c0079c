"""Reading what a sentence says of cells, and checking it against a grid.

This is the one place where prose is parsed. A clause that only supposes is skipped, and so is the rest of its
sentence; the lines of a what-if are checked one by one, each in the grid that it supposes.
"""

import re
from itertools import permutations

from tests.proof import fault_in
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


def _denied(variable, said):
    """The candidates of a digit or a value that some words deny: "not 3 or 4", "at least 5", "1 to 4"."""
    numbers = _numbers(said)
    if said.startswith("at least"):
        numbers = {n for n in variable.bit if n >= min(numbers)}
    elif said.startswith("at most"):
        numbers = {n for n in variable.bit if n <= max(numbers)}
    named = sum(bit for number, bit in variable.bit.items() if number in numbers)
    return named if said.startswith("not") else variable.mask & ~named


def _subjects(view, text, predicate):
    """Each match of a predicate, with each cell that it is said of."""
    for match in re.finditer(rf"({CELLS}),? (?:which )?(?:{predicate})", text):
        cells, before = _cells(view, match[1]), text[: match.start()]
        if len(cells) > 1 and not re.match(r",? (?:which )?(are|live\b)", text[match.end(1) :]):
            cells = [] if before.endswith("between ") else cells[-1:]
        elif _NOT_A_SUBJECT.search(before) and "which" not in match[0]:
            continue
        yield from ((match, cell) for cell in cells)


def _of_layers(view, text):
    options = "|".join(map(re.escape, view.offset)) or "(?!)"
    for match, cell in _subjects(
        view, text, rf"(?:is|are) (not )?({options})\b(?!(?: or|,) (?:{options})\b)"
    ):
        yield match[0], 1 << view.offset[match[3]] + cell if match[2] else view.are(1 << cell, match[3])
    for match in re.finditer(rf"\b({options}) (?:such as|at) ({CELL})", text):
        yield match[0], view.are(1 << _cells(view, match[2])[0], match[1])
    for match, cell in _subjects(view, text, r"lives?\b|is a living") if "alive" in view.offset else ():
        yield match[0], view.are(1 << cell, "alive")


def _of_digits(state, text):
    view, amount = state.view, rf"(?:not |at least |at most )?{NUMBERS}"
    digits = view.digit_variables

    def worth(cell, said):
        variable = view.variables.get(value(cell), digits[cell])
        return _denied(variable, said) & sum(variable.bit[each] for each in state.options(value(cell)))

    verb = r"(?:(?:lives and )?is(?: a living| a dead| left with)?|are|can only be)"
    for match, cell in _subjects(view, text, rf"{verb} ({amount})"):
        # Arithmetic may speak of a value as "at most 3".
        as_value = match[2].startswith("at ") and not worth(cell, match[2])
        yield match[0], 0 if as_value else _denied(digits[cell], match[2])
    for match, cell in _subjects(view, text, rf"cannot be ({NUMBERS})"):
        yield match[0], _denied(digits[cell], f"not {match[2]}")
    for match, cell in _subjects(view, text, rf"(?:is|are) (not )?worth ({amount})(?![\d, ort]*together)"):
        yield match[0], worth(cell, (match[2] or "") + match[3])
    for match in re.finditer(rf"\b[Tt]he (\d+)(s?) in ({CELLS})", text):
        for cell in _cells(view, match[3])[: None if match[2] else 1]:
            yield match[0], _denied(digits[cell], match[1])
    for match in re.finditer(rf"The (\d+) of (\w+ \d+) is in ({CELL}(?:(?:, | or ){CELL})*)", text):
        house = union(house.mask for house in view.houses if house.clue.noun == match[2])
        yield match[0], house & view.of_digit[int(match[1])] & ~view.in_cells(_cells(view, match[3]))
    for match in re.finditer(rf"({CELL})=(\d+)", text):
        yield match[0], _denied(digits[_cells(view, match[1])[0]], match[2])


def _claims(state, text):
    """Each thing that some words assert of a cell, with the candidates that it denies."""
    for part in _asserted(text):
        yield from _of_layers(state.view, part)
        yield from _of_digits(state, part) if state.view.digits else ()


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


def unfounded(text, after, before=None, follows=lambda facts: False):
    """What some text says of cells that a grid does not bear out, and that `follows` does not accept."""
    lacking = ((said, denied & after.possible) for said, denied in _claims(after, text))
    found = [said for said, facts in lacking if facts and not follows(facts)]
    found += [said for said, holds in _alibis(before or after, text) if not holds]
    return list(dict.fromkeys(found))


def count(text, state):
    """How many claims are checked in some text."""
    return sum(1 for _ in _claims(state, text))


def in_step(step):
    """The unfounded claims of a step and of its lines, each with its technique and text.

    A step may say more than it concludes, if the audit can prove that from the same premises and clues.
    """
    reason, state, view = reason_for(step), step.state, step.state.view
    broken = step.conclusions == CONTRADICTION

    def follows(facts):
        more = step.narrowed(facts)
        more.settled = reason
        return not broken and fault_in(more) is None

    found = unfounded(reason.text, state if broken else state.after(step.conclusions), state, follows)
    notes = reason.premises & view.all & ~view.cell_mask
    if notes and "pencil marks" in reason.text and not re.search(r"target|\bhit", reason.text):
        found.append("pencil marks, for a note that none shows")
    faults = [(step.technique.name, said, reason.text) for said in found]
    return faults + [fault for line in reason.substeps for fault in in_step(line)]


def in_passage(passage):
    """The same for a passage, in a grid with only the pencil marks that the guide has told."""
    start, beats = passage._scene.start, passage._scene.beats
    facts = union(beat.step.conclusions for beat in beats if beat.step.conclusions != CONTRADICTION)
    after = State(start.view, start.known).after(facts)
    text, found = passage.text, []
    for beat in beats:
        if beat.form == "whole":  # its own words may say more of a cell than the guide goes on to use
            found += in_step(beat.step)
            for words in (beat.words, *beat.lines):
                text = text.replace(words, "")
    return found + [(passage.title, said, passage.text) for said in unfounded(text, after)]
