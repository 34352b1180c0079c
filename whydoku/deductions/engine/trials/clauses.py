"""One line of a path, in a few words."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby, islice, permutations
from typing import TypeGuard

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.engine.trials.lookahead import DeadEnd, Line
from whydoku.deductions.engine.trials.sources import Argued, Pair, Places, Quota
from whydoku.deductions.engine.trials.splits import filling, grounds
from whydoku.deductions.support.digit_boards import digits_in
from whydoku.deductions.support.fewest import fewest
from whydoku.deductions.support.tables import Loose, Table
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import a, capital, counted, either, is_run, joined, listed, say
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Scan, Sum
from whydoku.grid.geometry import Cell, bits, lowest, union
from whydoku.grid.lists import in_order
from whydoku.grid.state import State

_FEW_WAYS = 3
_MOST_CELLS_TOLD = 7


def _seeing(state: State, places: int, struck: int) -> list[Clue]:
    """The groups by which some candidates see others."""
    view = state.view
    pairs = [
        (view.cell_of(a), view.cell_of(b)) for a in bits(places) for b in bits(view.conflicts[a] & struck)
    ]
    return [group.clue for a, b in pairs if a != b and (group := view.shared(a, b))]


def _of_places(state: State, facts: Facts, places: Places) -> Reason:
    view, first, left = state.view, lowest(places.scope), places.scope & state.possible
    digit, house = view.option_of[first], places.house
    if facts == CONTRADICTION:
        text = (
            f"{house.noun} has no place for its {digit}"
            if house
            else f"{view.cell_of(first)} has no digit left"
        )
        return Reason(text, places.scope, [house] if house else [])
    if not house:
        text = f"{view.cell_of(first)} is left with {view.option_of[lowest(left)]}"
    elif facts >> view.size:
        text = f"the {digit} of {house.noun} goes in {view.cell_of(lowest(left))}"
    else:
        text = f"the {digit} of {house.noun} is in {either(view.cells_in(left))}, so {say(view, facts)}"
    clues = [*([house] if house else []), *_seeing(state, left, facts & view.all)]
    return Reason(text, state.gone(places.scope), clues, view.cells_in(left))


def _of_pair(state: State, facts: Facts, pair: Pair) -> Reason:
    view, both = state.view, sum(pair.digits)
    cells = view.cells_in(both)
    text = f"{listed(cells)} are {listed(digits_in(view, both))}, so {say(view, facts)}"
    return Reason(text, pair.scope & ~both, _seeing(state, both, facts | both), cells)


def _of_quota(state: State, facts: Facts, quota: Quota) -> Reason:
    view, noun = state.view, quota.house.noun
    sure, able = map(view.cells_in, quota.cells(state.known))
    crowded = len(sure) >= quota.size
    held = f"{listed(sure)} are {quota.name}" if crowded else f"only {listed(able)} can be {quota.name}"
    if facts == CONTRADICTION:
        text = f"in {noun}, {held}, but it has {counted(quota.size, 'such digit')}"
    else:
        rest = view.cells_in(facts)
        text = f"in {noun}, {held}, so {listed(rest)} {'are' if rest[1:] else 'is'}{' not' * crowded}"
    return Reason(text, state.gone(quota.scope), [quota.house], sure if crowded else able)


def _noun(source: Table | Loose) -> str:
    """A clue's noun. If this is but one of its sums, as a zipper has many, the noun says which."""
    form = source.form
    if not _is_balance(form) or {*source.cells} >= {*form.clue.cells}:
        return source.noun
    return f"{'='.join(_added(form, side) for side in _sides(form))} on {source.noun}"


def _is_balance(form: Scan) -> TypeGuard[Sum]:
    """Whether it says that some cells make as much as some others."""
    return isinstance(form, Sum) and {*form.weights} == {1, -1} and form.totals == range(1)


def _sides(form: Sum) -> list[list[int]]:
    return [
        [at for at, weight in enumerate(form.weights) if weight == sign]
        for sign in (form.weights[0], -form.weights[0])
    ]


def _added(form: Sum, side: list[int]) -> str:
    return "+".join(str(form.terms[at].cell) for at in side)


def _ways_left(state: State, table: Table) -> str:
    """A clue's fillings or else its sets of digits, if they are few and say more than the outcome does."""
    view, left = state.view, table.left(state.known)
    if table.scope & ~view.digit_mask or len(view.cells_in(table.scope & state.marks)) < 2 or not left:
        return ""
    if left.bit_count() <= _FEW_WAYS:
        return either(filling(state, table, 1 << way) for way in bits(left))
    parts = table.by_digits(left, _FEW_WAYS) if len(table.cells) < len(view.digits) else []
    return either(table.digits_of(part) for part in parts)


def _out_of_reach(form: Sum, noun: str, left: list[list[int]]) -> str:
    """How a total, or one side of an equal sum, is too high or too low; nothing if that is not plain."""
    if set(form.weights) == {1}:
        least, most = sum(map(min, left)), sum(map(max, left))
        if most < form.totals.start:
            return f"{noun} makes at most {most}"
        return f"{noun} makes at least {least}" * (least >= form.totals.stop)
    if _is_balance(form):
        for high, low in permutations(_sides(form)):
            least, most = sum(left[at][0] for at in high), sum(left[at][-1] for at in low)
            if least > most:
                one, other = _added(form, high), _added(form, low)
                return f"on {noun}, {one} is at least {least} and {other} at most {most}"
    return ""


def _marks(numbers: list[int]) -> str:
    """A cell's marks in one word: "1/3/5..9"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]))
    return "/".join(f"{run[0]}..{run[-1]}" if is_run(run) else "/".join(map(str, run)) for run in runs)


def _unfillable(state: State, source: Table | Loose) -> str:
    """Why a clue has no way left: a total that is out of reach, or else what its cells have come to."""
    form, noun = source.form, _noun(source)
    left = [sorted(state.options(term)) for term in form.terms]
    numbers = all(term.kind in ("digit", "value") for term in form.terms)
    if not numbers or not all(left) or len(left) > _MOST_CELLS_TOLD:
        return f"{noun} has no way left to be filled"
    if isinstance(form, Sum) and (gap := _out_of_reach(form, source.noun, left)):
        return gap
    view, blind = state.view, Ways(state.view, [form], [])
    for digit in view.digits if isinstance(source, Table) and not source.scope & ~view.digit_mask else ():
        absent = all(digit not in some for some in left)
        if absent and Ways(view, [form]).shared(view.of_digit[digit]) == CONTRADICTION:
            return f"{noun} always has {a(digit)}, and now has no place for one"
    if blind.shared(state.known) != CONTRADICTION:
        if len(ways := list(islice(blind.each(state.known), _FEW_WAYS + 1))) > _FEW_WAYS:
            return f"{noun} cannot avoid a repeat with {_marked(form, left, range(len(left)))}"
        cells = listed(term.cell for term in blind.terms)
        return f"{noun} could only have {cells} as {either(map(in_order, ways))}, with a repeat"

    def fails(some: list[int]) -> bool:
        scope = union(needs for at in some for _, needs in view.readings(form.terms[at]))
        return blind.shared(state.known & scope) == CONTRADICTION

    guilty = sorted(fewest(sorted(range(len(left)), key=lambda at: -len(left[at])), fails))
    return f"{noun} cannot have {_marked(form, left, guilty or range(len(left)))}"


def _marked(form: Scan, left: list[list[int]], places: Iterable[int]) -> str:
    """Some terms with their marks: "1/2 in r1c1 and r1c2, and 5 in r1c3"."""
    alike: dict[str, list[Cell]] = {}
    for at in places:
        alike.setdefault(_marks(left[at]), []).append(form.terms[at].cell)
    return joined(f"{marks} in {listed(cells)}" for marks, cells in alike.items())


def _needed(state: State, facts: Facts, table: Table, *, ways_told: bool) -> str:
    """Where a clue must have each digit that it takes from cells outside it.

    If its ways are told, they show a digit that may be in any of its open cells.
    """
    view, left = state.view, table.left(state.known)
    outside, needs = facts & view.digit_mask & ~table.scope, []
    for digit in digits_in(view, outside) if not table.scope & ~view.digit_mask else ():
        struck = outside & view.of_digit[digit]
        uses = [use for some in table.uses for use in some if use.reads == digit and use.ways & left]
        seeing = [use for use in uses if not struck & ~use.rules_out]
        if seeing and not left & ~union(use.ways for use in seeing):
            places = view.cells_in(union(use.needs for use in seeing))
            if not ways_told or places != view.cells_in(table.scope & state.marks):
                needs.append(f"{a(digit)} in {either(places)}")
    return joined(needs)


def _outcome(state: State, facts: Facts, shown: Facts) -> str:
    """Some facts. Where that lists what is left of a cell, it leaves out all else that has been `shown`."""
    return say(state.view, facts, state.known | max(shown, 0))


def _of_clue(state: State, facts: Facts, source: Table | Loose) -> Reason:
    view, noun = state.view, _noun(source)
    premises, clues = grounds(state, source, max(facts, 0))
    if facts == CONTRADICTION:
        text = _unfillable(state, source)
    else:
        ways, needs, outcome = "", "", _outcome(state, facts, source.shows(state.known))
        if isinstance(source, Table) and facts & view.all:
            ways = _ways_left(state, source)
            needs = _needed(state, facts, source, ways_told=bool(ways))
        if ways:
            text = f"{noun} takes {ways}{f', with {needs}' * bool(needs)}, so {outcome}"
        elif needs:
            text = f"{noun} needs {needs}, so {outcome}"
        else:
            text = f"by {noun}, {outcome}"
    return Reason(text, premises, clues, source.cells)


def _of_point(state: State, facts: Facts, argued: Argued) -> Reason:
    view, reasoner, point = state.view, argued.reasoner, argued.point
    clue, words = reasoner.form.clue, [each[:1].lower() + each[1:] for each in point.words.split(". ")]
    said = [f"by {clue.noun}"] * bool(clue.cells or not point.words)
    said += [", and ".join(words).rstrip(".")] * bool(point.words)
    if facts != CONTRADICTION:
        said.append("so " * bool(point.words) + _outcome(state, facts, argued.shown))
    elif why := reasoner.clash(point, argued.gone):
        said.append(f"so {why}")
    cells = clue.cells or view.cells_in(max(facts, 0))
    return Reason(", ".join(said), argued.gone, [clue, *reasoner.relied_on(point, facts)], cells)


def clause(state: State, facts: Facts, line: Line) -> Reason:
    """Why a line gives these facts, with a clause for its text."""
    if isinstance(line.source, Places):
        return _of_places(state, facts, line.source)
    if isinstance(line.source, Pair):
        return _of_pair(state, facts, line.source)
    if isinstance(line.source, Quota):
        return _of_quota(state, facts, line.source)
    if isinstance(line.source, Argued):
        return _of_point(state, facts, line.source)
    assert not isinstance(line.source, DeadEnd)
    return _of_clue(state, facts, line.source)


def sentence(state: State, facts: Facts, line: Line) -> Reason:
    """As `clause`, but standing alone, with its clue's rule."""
    reason, source = clause(state, facts, line), line.source
    rule = f"{capital(source.noun)} {source.form.says}. " if isinstance(source, Table | Loose) else ""
    if isinstance(source, Argued) and (form := source.reasoner.form).says:
        rule = f"{capital(form.clue.noun)} {form.says}. "
    return reason._replace(text=f"{rule}{capital(reason.text)}.")
