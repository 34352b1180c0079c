"""Going through the ways to fill a mark, striking out those that spoil something nearby."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.marks import technique
from whydoku.deductions.rulesets.xv_nurikabe.marks.clashes import clashes, gathered, harms
from whydoku.deductions.rulesets.xv_nurikabe.marks.fillings import (
    Fillings,
    Way,
    all_left,
    choices,
    names,
    reads_digits,
    ruling_out,
)
from whydoku.deductions.rulesets.xv_nurikabe.marks.flaws import (
    Flaw,
    Harm,
    Objection,
    Test,
    any_mark,
    crowding,
    like_mark,
    missing_mark,
    overlapping_mark,
    unshadable,
)
from whydoku.deductions.rulesets.xv_nurikabe.marks.mark_text import FEW, candidates, denied
from whydoku.deductions.support.digit_boards import as_placements
from whydoku.deductions.support.words import a, capital, either, listed, say
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import bits, lowest
from whydoku.grid.state import State

_MOST_FLAWS = 3
"""The most different objections that one step makes."""


def _sift(state: State, kinds: str, *tests: Test) -> Iterator[Step]:
    for fillings, (ways, shared, filled, _) in all_left(state).items():
        # What a mark shows by itself comes first.
        if fillings.mark.kind not in kinds or len(ways) < 2 or shared & filled & state.possible:
            continue
        flaws: dict[Way, Flaw] = {}
        for way in ways:
            for test in tests:
                if flaw := test(state, fillings, way):
                    flaws[way] = flaw
                    break
        if flaws:
            yield from _without(state, fillings, ways, flaws)


def _without(state: State, fillings: Fillings, ways: list[Way], flaws: dict[Way, Flaw]) -> Iterator[Step]:
    """What follows once the flawed ways are struck out, in pieces small enough to tell."""
    sound = fillings.among([way for way in ways if way not in flaws])
    if len(names(ways)) <= FEW and len(set(flaws.values())) <= _MOST_FLAWS:
        if not sound.ways:
            yield Step(CONTRADICTION, _explain, fillings, flaws)
        elif found := sound.shared & sound.filled & state.marks:
            yield Step(as_placements(state, found), _explain, fillings, flaws, cost=len(names(flaws)))
        elif found := _outside(state, sound.ways) & ~_outside(state, ways):
            found &= state.view.of_digit[state.view.option_of[lowest(found)]]
            yield Step(found, _explain, fillings, flaws, cost=FEW + len(names(flaws)))
        return
    for variable in state.view.variables_in(sound.shared & fillings.pair & state.marks):
        found, struck = 0, dict[Way, Flaw]()
        for candidate in bits(variable.mask & sound.shared & state.marks):
            more = struck | {way: flaw for way, flaw in flaws.items() if way.needs >> candidate & 1}
            if len(names(more)) <= FEW and len(set(more.values())) <= _MOST_FLAWS:
                found, struck = found | 1 << candidate, more
        if found:
            yield Step(found, _explain, fillings, struck, cost=len(names(struck)))


def _outside(state: State, ways: Iterable[Way]) -> int:
    """The pencil marks that every one of these ways rules out."""
    return clashes(state).swept_by_all(ways, state.marks)


def _clauses(objections: dict[Way, Objection]) -> list[tuple[str, str]]:
    """The ways that fail alike, and what they would do."""
    alike: dict[Harm, list[Way]] = {}
    for way, objection in objections.items():
        alike.setdefault(objection.harm, []).append(way)
    kinds = [clue.kind for clue in {clue for each in objections.values() for clue in each.why.clues}]
    clauses, named = [], set[Clue | None]()
    for (start, mark, end), ways in alike.items():
        if mark and mark in named and kinds.count(mark.kind) == 1:
            noun = f"that {mark.kind.upper()}"
        else:
            noun = mark.noun if mark else ""
        named.add(mark)
        clauses.append((choices(ways), f"would {start}{noun}{end}"))
    return clauses


def _explain(state: State, conclusions: Facts, fillings: Fillings, flaws: dict[Way, Flaw]) -> Reason:
    """Why the flawed ways fail and what follows."""
    view, known, mark = state.view, state.known, fillings.mark
    ways, closed, cited = fillings.left(known).ways, fillings.closed(known), Reason("")
    sound = fillings.among([way for way in ways if way not in flaws])
    # One cell's digits are told by the ways that have them; anything else, by all the ways.
    tried = conclusions > 0 and not conclusions & ~fillings.pair and len(view.cells_in(conclusions)) == 1
    if tried:
        against = denied(fillings, conclusions)
        closed = [way for way in closed if way in against]
        flaws = {way: flaws[way] for way in against if way in ways}
        ending = f" So {say(view, conclusions)}."
    elif conclusions > 0 and conclusions & view.digit_mask & ~sound.filled:
        cited = _in_sight(state, conclusions, sound.ways)
        ending = f" That leaves {choices(sound.ways)}. {cited.text}"
    elif sound.ways:
        ending = f" That leaves {choices(sound.ways)}, so {say(view, conclusions, sound.shared)}."
    else:
        ending = ""
    premises = ruling_out(view, known, closed)
    objections = {way: flaw.explain(state, way, *flaw.pattern) for way, flaw in flaws.items()}
    clauses = _clauses(objections)
    if tried:
        start = f"{candidates(view, conclusions)} makes {mark.noun} read {choices(flaws)}"
    else:
        start = f"{mark.noun} is {choices(ways)}"
    if tried and len(clauses) == 1:
        subject = "That" if len(names(flaws)) == 1 else "Each"
        rest = f"{subject} {clauses[0][1]}, so {say(view, conclusions)}."
    else:
        rest = f"But {'; '.join(map(' '.join, clauses))}.{ending}"
    text = f"{_by_marks(start, premises)} {rest}"
    why = gathered([cited, *(each.why for each in objections.values())])
    cells = dict.fromkeys([*fillings.run[: max(len(way.digits) for way in ways)], *why.cells])
    return Reason(text, premises | why.premises, [mark, fillings.line, *why.clues], list(cells))


def _by_marks(clause: str, premises: Facts) -> str:
    """A clause as a sentence, which points to the pencil marks if it rests on any."""
    return f"By the pencil marks, {clause}." if premises else f"{capital(clause)}."


def _in_sight(state: State, conclusions: Facts, ways: list[Way]) -> Reason:
    """Why each of some ways rules out one digit in other cells."""
    view = state.view
    digit, cells = view.option_of[lowest(conclusions)], view.cells_in(conclusions)
    why = gathered([clashes(state).why(state, way.needs, conclusions) for way in ways])
    result = say(view, conclusions)
    briefly = f"none of those is {digit}" if len(cells) > 2 else result
    subject = "That" if len(names(ways)) == 1 else "Each"
    if any(way.needs & view.in_cells(cells) for way in ways):
        spoil = f", or makes {a(digit)} there {either(harms(why))}" if harms(why) else ""
        where = "the cell" if cells[1:] else cells[0].name
        text = f"{subject} needs {where} for another digit{spoil}, so {result}."
    elif all(not conclusions & ~way.rules_out for way in ways):
        text = f"{subject} puts {a(digit)} in sight of {listed(cells)}, so {briefly}."
    else:
        text = f"In each case {candidates(view, conclusions)} would {either(harms(why))}, so {briefly}."
    return why._replace(text=text)


@technique("mark-must-hold", 3.1, when=reads_digits, quick=2)
def mark_must_hold(state: State) -> Iterator[Step]:
    """What every way of filling an X or V rules out nearby is false, whichever way it turns out to be."""
    view = state.view
    for fillings, (ways, _, filled, _) in all_left(state).items():
        if 1 < len(ways) <= 3 * FEW and (found := _outside(state, ways) & ~filled):
            for everywhere in view.of_digit.values() if len(names(ways)) <= 2 * FEW else ():
                if found & everywhere:
                    yield Step(found & everywhere, _holds, fillings, cost=len(ways))


def _holds(state: State, conclusions: Facts, fillings: Fillings) -> Reason:
    ways = fillings.left(state.known).ways
    premises = ruling_out(state.view, state.known, fillings.closed(state.known))
    start = _by_marks(f"{fillings.mark.noun} is {choices(ways)}", premises)
    ending = _in_sight(state, conclusions, ways)
    clues = [fillings.mark, fillings.line, *ending.clues]
    return Reason(f"{start} {ending.text}", premises | ending.premises, clues, fillings.run)


@technique("product-chain", 3.0, when=reads_digits, quick=2)
def product_chain(state: State) -> Iterator[Step]:
    """A product writes a chain of three or four digits, and any two neighbours in it that make 5 or 10 need
    their own mark. So 3x4=12 needs a V between the 4 and the 1, and 4x2=8 an X between the 2 and the 8."""
    return _sift(state, "x", missing_mark)


@technique("v-run", 3.6, when=reads_digits)
def v_run(state: State) -> Iterator[Step]:
    """Vs that share a cell must be filled together, with no digit repeated: a 5 cannot have a 0 each side."""
    return _sift(state, "v", like_mark)


@technique("product-shade", 3.8, when=lambda view: reads_digits(view) and "digit-islands" in view.setup.rules)
def product_shade(state: State) -> Iterator[Step]:
    """A product gives all its cells one shade, so none lies where water would pool and land be too big."""
    return _sift(state, "x", missing_mark, unshadable)


@technique("overlapping-products", 3.9, when=reads_digits)
def overlapping_products(state: State) -> Iterator[Step]:
    """One X's digits may be the next one's factors, so a sum or product that the next cannot use is false."""
    return _sift(state, "x", missing_mark, like_mark)


@technique("linked-marks", 4.2, when=reads_digits)
def linked_marks(state: State) -> Iterator[Step]:
    """A way of filling a mark is false if it leaves none for another mark that shares a cell with it."""
    return _sift(state, "xv", missing_mark, overlapping_mark)


@technique("crowding-mark", 4.6, when=reads_digits)
def crowding_mark(state: State) -> Iterator[Step]:
    """A way of filling a mark is false if it leaves a cell no digit, a house no place for a digit, or another
    mark no way to be filled."""
    return _sift(state, "xv", missing_mark, overlapping_mark, unshadable, crowding, any_mark)
