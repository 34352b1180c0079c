"""A digit's few places in a house, or a cell's few digits, each followed through one mark."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.marks import technique
from whydoku.deductions.rulesets.xv_nurikabe.marks.clashes import Clash, clashes, gathered
from whydoku.deductions.rulesets.xv_nurikabe.marks.fillings import (
    Fillings,
    all_left,
    choices,
    names,
    reads_digits,
    ruling_out,
)
from whydoku.deductions.rulesets.xv_nurikabe.marks.mark_text import candidates
from whydoku.deductions.support.one_ofs import OneOf, of_cells, of_houses
from whydoku.deductions.support.words import a, capital, either, listed, say
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, first_few
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View

_MOST_OPTIONS = 4
_MOST_WAYS = 4
_MOST_MARKS = _MOST_STRUCK = 2


@per_state
def _through_marks(state: State) -> dict[int, list[tuple[Fillings, int]]]:
    """For each candidate beside a mark that leaves the mark few ways, what all of those rule out."""
    clash, marks = clashes(state), state.marks
    found: dict[int, list[tuple[Fillings, int]]] = {}
    for fillings, left in all_left(state).items():
        for candidate in bits(fillings.pair & marks):
            ways = [way for way in left.ways if way.needs >> candidate & 1]
            if 0 < len(names(ways)) <= _MOST_WAYS:
                found.setdefault(candidate, []).append((fillings, clash.swept_by_all(ways, marks)))
    return found


@technique("mark-fork", 5.0, when=reads_digits)
def mark_fork(state: State) -> Iterator[Step]:
    """A digit goes in one of its places in a house, and a cell takes one of its digits. What each choice
    rules out, by itself or by what it makes of an X or V beside it, is false."""
    marks, direct, through = state.marks, clashes(state).of, _through_marks(state)
    for one in of_cells(state.view) + of_houses(state.view):
        whole = one.mask
        if not 1 < (whole & marks).bit_count() <= _MOST_OPTIONS:
            continue
        common, options = marks & ~whole, list(bits(whole & marks))
        for option in options:
            reach = direct[option]
            for _, more in through.get(option, ()):
                reach |= more
            common &= reach
        routes: dict[tuple[Fillings | None, ...], int] = {}
        for candidate in bits(common):
            bit = 1 << candidate
            route = tuple(
                None if direct[option] & bit else next(mark for mark, more in through[option] if more & bit)
                for option in options
            )
            routes[route] = routes.get(route, 0) | bit
        for route, found in routes.items():
            used = len(route) - route.count(None)
            if len({*route} - {None}) <= _MOST_MARKS and used <= _MOST_MARKS + 1:
                yield Step(first_few(found, _MOST_STRUCK), _explain, one, route, cost=used + len(route))


def _directly(state: State, option: int, struck: int) -> str:
    """What one digit does to some candidates, as a predicate."""
    view, alike = state.view, dict[Clash, int]()
    for candidate in bits(struck):
        how, _ = clashes(state).witness(1 << option, candidate)
        alike[how] = alike.get(how, 0) | 1 << candidate
    return ", and ".join(_effect(view, how, view.option_of[option], alike[how]) for how in sorted(alike))


def _effect(view: View, how: Clash, digit: int, struck: int) -> str:
    digits = sorted({view.option_of[each] for each in bits(struck)})
    if how == Clash.CELL:
        return f"takes the place of {a(*digits)}"
    if how == Clash.SUM:
        totals = either(digit + each for each in digits)
        return f"would make an unmarked {totals} with {candidates(view, struck)}"
    return f"{'sees' if how == Clash.SIGHT else 'is on the island of'} {listed(view.cells_in(struck))}"


def _through(state: State, ways: list[int], struck: int) -> str:
    """What some candidates would run into, whichever of a mark's ways holds."""
    alike: dict[str, int] = {}
    for candidate in bits(struck):
        harm = clashes(state).meeting(ways, candidate)
        alike[harm] = alike.get(harm, 0) | 1 << candidate
    return "; and ".join(f"{candidates(state.view, some)} would {harm}" for harm, some in alike.items())


def _explain(state: State, conclusions: Facts, one: OneOf, route: tuple[Fillings | None, ...]) -> Reason:
    view, known, clash = state.view, state.known, clashes(state)
    options = list(bits(one.mask & state.possible))
    premises, clues, cells = state.gone(one.mask), one.clues, dict.fromkeys(map(view.cell_of, options))
    direct: dict[str, int] = {}
    cases, sentences = list[int](), []
    for option, fillings in zip(options, route, strict=True):
        if fillings is None:
            cases.append(1 << option)
            effect = _directly(state, option, conclusions)
            direct[effect] = direct.get(effect, 0) | 1 << option
            continue
        ways = [way for way in fillings.left(known).ways if way.needs >> option & 1]
        premises |= ruling_out(
            view, known, (way for way in fillings.closed(known) if way.needs >> option & 1)
        )
        clues += [fillings.mark, fillings.line]
        cells |= dict.fromkeys(fillings.mark.cells)
        cases += (made := [way.needs & view.digit_mask for way in ways])
        reads = f"{candidates(view, 1 << option)} makes {fillings.mark.noun} read {choices(ways)}"
        sentences.append(f"{reads}, so {_through(state, made, conclusions)}")
    sentences[:0] = (f"{candidates(view, some)} {effect}" for effect, some in direct.items())
    sentences.append(f"{'either way' if len(options) == 2 else 'whichever it is'}, {say(view, conclusions)}")
    why = gathered([clash.why(state, case, conclusions) for case in cases])
    text = " ".join([one.stated(state), *(f"{capital(sentence)}." for sentence in sentences)])
    return Reason(text, premises | why.premises, [*clues, *why.clues], list(cells))
