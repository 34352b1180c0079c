"""The parts of a lesson for rules that a puzzle states for itself."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from whydoku import prover
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import a, capital, listed, say
from whydoku.deductions.techniques.clues.outset import at_the_outset
from whydoku.explain.lessons.specimens import Sample, Specimen
from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.forms import Connected, Distinct, Form, No2x2, Scan
from whydoku.grid.geometry import Cells, mask_of
from whydoku.grid.reasoned import Reasoned
from whydoku.grid.solution import answer_of, completed
from whydoku.grid.state import State
from whydoku.grid.terms import Answer, digit, value
from whydoku.grid.view import View, view_of
from whydoku.prover.cnf import TooHard
from whydoku.rules.own.layers import OwnLayer
from whydoku.rules.own.rule import Compared, OwnClue, OwnRule, Place, Together, Unmarked
from whydoku.rules.sudoku import Sudoku
from whydoku.setting.draft import lean_at_random

_EFFORT = 30
_SHAPES = 3
"""How many sorts of place of one rule get their consequences told."""


def is_own(owner: Rule | Clue) -> bool:
    """Whether a rule or a clue comes from a file's `own_rules` or `layers`."""
    return isinstance(owner, OwnRule | OwnLayer | OwnClue)


def _alone(setup: Setup, rule: Rule, places: list[Place]) -> View:
    """An empty grid with just these places of a rule, and the layers that it may read."""
    layered = [each for each in setup.in_force if each.layer and each != rule]
    houses = [Sudoku()] if "sudoku" in setup.rules else []
    names = tuple(each.name for each in (*houses, *layered) if not is_own(each))
    in_force = (*houses, *layered, rule)
    return view_of(setup._replace(rules=names, clues=tuple(places), lit=setup.grid.whole, in_force=in_force))


def specimens_of(setup: Setup, name: str) -> Iterator[Specimen]:
    """A legal and an illegal picture for each thing that a rule says, on places from this setup."""
    rule = next((each for each in setup.in_force if is_own(each) and each.name == name), None)
    if isinstance(rule, OwnLayer):
        yield from _of_layer(setup, rule)
    if not isinstance(rule, OwnRule):
        return
    places = sorted(rule.places(setup), key=lambda each: (abs(len(each.cells) - 4), max(each.cells)))
    for sort, needed in ((Place, 1), (Compared, 2), (Unmarked, 1), (Together, len(places))):
        some = places if rule.together or (rule.unmarked and sort is Unmarked) else places[:needed]
        view = _alone(setup, rule, some)
        clues = (clue for clue in view.clues if isinstance(clue, sort))
        for clue in [clue for clue in clues if any(form.clue is clue for form in view.forms)][:12]:
            if found := _specimen(view, clue, [form for form in view.forms if form.clue is clue]):
                yield found
                break


def _solution(view: View) -> Answer | None:
    formula = prover.Formula(view)
    lean_at_random(formula, Random(0))
    try:
        model = formula.solve(effort=_EFFORT)
    except TooHard:
        return None
    return answer_of(view, formula.plain(model)) if model else None


def _read_by(form: Form) -> Cells:
    if isinstance(form, Scan | Reasoned):
        return tuple(term.cell for term in form.terms)
    return getattr(form, "cells", ())


def _sample(view: View, answer: Answer, cells: Cells, caption: str) -> Sample:
    mask = sum(view.variables[term].bit[option] for term, option in answer.items() if term.cell in cells)
    return Sample(State(view).after(view.true(mask)), caption, cells)


def _demand(clue: Clue, form: Form) -> str:
    return f"{capital(clue.noun)} {form.says if isinstance(form, Scan | Reasoned) else 'allows no repeat'}"


def _specimen(view: View, clue: Clue, forms: list[Form]) -> Specimen | None:
    cells = tuple(dict.fromkeys([*clue.cells, *(cell for form in forms for cell in _read_by(form))]))
    if not (answer := _solution(view)):
        return None
    houses = [Distinct(cell for cell in house.cells if cell in cells) for house in view.houses]
    terms = [term for term in reversed(list(answer)) if term.cell in cells]
    changes = [{term: option} for term in terms for option in view.variables[term].bit]
    changes += [
        {digit(x): answer[digit(y)], digit(y): answer[digit(x)]} for x in cells for y in cells if x < y
    ]
    for change in changes:
        if all(house.holds({**answer, **change}) for house in houses):
            full = completed(view, {**answer, **change})
            if broken := next((form for form in forms if not form.holds(full)), None):
                what = listed(f"{term.cell} is {option}" for term, option in change.items())
                kept = f"{_demand(clue, broken)}{_worths(completed(view, answer), broken)}."
                fails = f"If {what}, that fails{_worths(full, broken)}."
                return Specimen(
                    _sample(view, answer, cells, kept), _sample(view, {**answer, **change}, cells, fails)
                )
    return None


def _worths(full: Answer, form: Form) -> str:
    """The values that differ from their digits, which a picture does not show."""
    cells = [cell for cell in dict.fromkeys(_read_by(form)) if full.get(value(cell)) != full.get(digit(cell))]
    return (
        f"; {listed(f'{cell} is worth {full[value(cell)]}' for cell in cells)}" if 0 < len(cells) < 5 else ""
    )


def _of_layer(setup: Setup, rule: OwnLayer) -> Iterator[Specimen]:
    view, layer, grid = _alone(setup, rule, []), rule.layer, setup.grid
    corner = grid.near(grid.cells[0], [(down, right) for down in range(3) for right in range(3)])

    def sample(option: str, taken: list[int], caption: str) -> Sample:
        other = next(each for each in layer.options if each != option)
        shown = {layer(cell): option if at in taken else other for at, cell in enumerate(corner)}
        return _sample(view, shown, corner, caption)

    for form in view.forms:
        if isinstance(form, Connected) and form.layer == layer and form.option == rule.connected[-1]:
            yield Specimen(
                sample(form.option, [0, 1, 4], f"The {form.option} cells are joined by their sides."),
                sample(form.option, [0, 4], f"r1c1 is cut off: corners do not join {form.option} cells."),
            )
        if isinstance(form, No2x2) and form.layer == layer and form.option == rule.no_2x2[-1]:
            yield Specimen(
                sample(form.option, [1, 3, 4, 5, 7], f"No 2x2 block is all {form.option}."),
                sample(form.option, [0, 1, 3, 4], f"The block at r1c1 is all {form.option}."),
            )


def consequences(setup: Setup) -> list[str]:
    """What each own rule implies before any digit is known, for the sorts of place that a setup has."""
    found: list[str] = []
    for rule in (each for each in setup.in_force if isinstance(each, OwnRule)):
        sorts = {(len(each.cells), each.numbers): each for each in reversed(rule.places(setup))}
        told = []
        for place in sorted(sorts.values(), key=lambda each: len(each.cells)):
            view = _alone(setup, rule, [place])
            lost = at_the_outset(view, place)
            if lost != CONTRADICTION and (words := _implied(view, place, lost)):
                told.append(f"For {place.noun}: {words}.")
            if len(told) == _SHAPES:
                break
        none = (
            f"For {next(iter(sorts.values())).short_noun}: nothing, until some digits are known."
            if sorts
            else ""
        )
        found += told or [none] * bool(none)
    return found


def _implied(view: View, place: Place, lost: int) -> str:
    own = (
        lost
        & view.plain_mask
        & sum(each.mask for each in view.variables.values() if each.cell in place.cells)
    )
    clauses = [say(view, own)] if own else []
    scans = [form for form in view.forms_of(Scan) if form.clue == place]
    if (
        scans
        and len(place.cells) > 1
        and not any(mask_of(place.cells) == house.board for house in view.houses)
    ):
        inside, ways = view.in_cells(place.cells), [Ways(view, [form]) for form in scans]
        held = [
            number
            for number, mask in view.of_digit.items()
            if any(each.shared(own | mask & inside) == CONTRADICTION for each in ways)
        ]
        if held:
            clauses.append(f"it always holds {listed(map(a, held))}")
    return "; ".join(clauses)
