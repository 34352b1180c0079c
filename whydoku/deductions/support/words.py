"""Phrases that techniques build their sentences from."""

from __future__ import annotations

from collections.abc import Iterable
from contextvars import ContextVar

from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts, Variable
from whydoku.grid.geometry import Cell, bits
from whydoku.grid.lists import NUMBERS
from whydoku.grid.lists import either as either
from whydoku.grid.lists import is_run as is_run
from whydoku.grid.lists import listed as listed
from whydoku.grid.lists import plural as plural
from whydoku.grid.terms import Layer, Look, value
from whydoku.grid.view import View

_Clause = tuple[object, str]
"""A subject and what is said of it."""


in_sight: ContextVar[int] = ContextVar("in_sight", default=0)
"""The candidates that placed digits rule out on the reader's grid, which a list of what is left
should omit."""


def joined(clauses: Iterable[str], lists: tuple[str, ...] = (",", " and ", " or ")) -> str:
    """Clauses as one, less the empty. Commas part them if any has a list of its own, shown by `lists`."""
    parts = [clause for clause in clauses if clause]
    if len(parts) < 2 or not any(sign in part for part in parts for sign in lists):
        return listed(parts)
    comma = "; " if len(parts) > 2 and any("," in part for part in parts) else ", "
    return f"{comma.join(parts[:-1])}{comma}and {parts[-1]}"


def counted(number: int, noun: str, several: str = "") -> str:
    """A number with its noun: "one cell", "three cells", "12 cells"."""
    word = NUMBERS[number] if 0 <= number < len(NUMBERS) else number
    return f"{word} {noun if number == 1 else several or plural(noun)}"


def a(number: int, *others: int) -> str:
    """A number with its article, and any alternatives: "a 6", "an 8 or 9"."""
    article = "an" if number in (8, 11, 18) or 80 <= number < 90 else "a"
    return f"{article} {either([number, *others]) if others else number}"


def capital(text: str) -> str:
    """Text with its first letter raised, unless it starts with a cell's name."""
    return text if text[:1] == "r" and text[1:2].isdigit() else text[:1].upper() + text[1:]


def digit_set(digits: Iterable[int], *, repeats: bool = False) -> str:
    """Some digits in no order, as solvers write them: "{145}"."""
    given = sorted(digits if repeats else set(digits))
    return "{" + ("," if given[-1] > 9 else "").join(map(str, given)) + "}"


def no_repeat(clues: Iterable[Clue], most: int = 3) -> str:
    """The groups that an argument uses, as "with no repeat in row 1 or box 2"; empty if there are none."""
    wheres = {clue.noun: clue.no_repeat_where for clue in clues}
    if len(wheres) > most:
        return "with no repeats where they see each other"
    inside = either(noun for noun, where in wheres.items() if not where)
    places = filter(None, [inside and f"in {inside}", *wheres.values()])
    return f"with no repeat {' or '.join(places)}" * bool(wheres)


def aside(phrase: str) -> str:
    """A phrase after a comma, unless it is empty."""
    return phrase and f", {phrase}"


def say(view: View, facts: Facts, given: Facts = 0) -> str:
    """Facts as a clause: "r1c1 is 5, and r1c2 and r1c3 are not 4".

    What is left of a cell is said in place of what is gone when that is shorter, taking `given` as gone too.
    """
    if facts == CONTRADICTION:
        return "there is no solution"
    return joined(f"{subject} {said}" for subject, said in _clauses(view, facts, given))


def say_of_cell(view: View, facts: Facts) -> str:
    """Facts about one cell, without its name: "lives and is not 4"."""
    return joined(said for _, said in _clauses(view, facts, 0))


def _clauses(view: View, facts: Facts, given: Facts) -> list[_Clause]:
    clauses: list[_Clause] = []
    for layer in view.layers:
        for option, look in layer.looks.items():
            if look.adjective and view.digits:
                more, facts = _with_digits(view, layer, option, facts, given)
                clauses += more
    clauses += [(view.cell_of(c), f"is {view.option_of[c]}") for c in bits(facts >> view.size)]
    alike: dict[tuple[str, str], list[Cell]] = {}
    for variable in view.variables_in(facts & view.all):
        if variable.mask & view.cell_mask:
            alike.setdefault(predicate(view, variable, facts, given), []).append(variable.cell)
        else:
            clauses.append((variable.subject, predicate(view, variable, facts, given)[0]))
    return clauses + [(listed(sorted(cells)), verbs[len(cells) > 1]) for verbs, cells in alike.items()]


def _with_digits(
    view: View, layer: Layer, option: str, facts: Facts, given: Facts
) -> tuple[list[_Clause], Facts]:
    """One clause for each cell said both to take an option and to have some digits; and the facts left."""
    clauses, name, look = list[_Clause](), view.name(layer, option), layer.look(option)
    changers = [(each, each.revalue) for each in view.layers if each.revalue]
    at_face = all(
        each is layer and revalue(d, option) == d for each, revalue in changers for d in view.digits
    )
    for cell in view.grid.cells_of(view.taking(facts, name) & ~view.board(facts, name)):
        digits = view.digit_variables[cell]
        placed, gone = facts >> view.size & digits.mask, facts & digits.mask
        said = digits.mask << view.size | digits.mask | view.are(1 << cell, name)
        if at_face and (worths := view.variables.get(value(cell))):
            gone |= sum(digits.bit.get(worth, 0) for worth in worths.options(facts))
            said |= worths.mask
        if placed or gone:
            positive, options = _told(view, digits, digits.mask & ~placed if placed else gone, given)
            takes = look.verbs[0] if look.verbs else f"is {name}"
            both = f"is a {look.adjective} {options}" if positive else f"{takes} and is not {options}"
            clauses.append((cell, both))
            facts &= ~said
    return clauses, facts


def _told(view: View, variable: Variable, facts: Facts, given: Facts) -> tuple[bool, str]:
    """Whether to tell what facts leave of a variable, rather than what they rule out; and those options."""

    def among(mask: int) -> list[object]:
        return [view.option_of[candidate] for candidate in bits(variable.mask & mask)]

    gone, left, plain = among(facts), among(~(facts | given)), among(~(facts | given | in_sight.get()))
    # A long list of what is left would name candidates that the reader struck out before.
    few = len(left) <= (len(gone) if given & variable.mask else min(len(gone), 3))
    positive = left and (few or (len(gone) > 3 and is_run(left)))
    return bool(positive), either((plain or left) if positive else gone)


def predicate(view: View, variable: Variable, facts: Facts, given: Facts) -> tuple[str, str]:
    """What facts say of a variable, with a singular verb and with a plural one."""
    positive, options = _told(view, variable, facts, given)
    if positive and variable.mask & view.plain_mask and (verbs := view.looks.get(options, Look()).verbs):
        return verbs
    words = "not " * (not positive) + "worth " * (variable.kind == "value") + options
    return f"is {words}", f"are {words}"
