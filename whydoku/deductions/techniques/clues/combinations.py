"""What every way of filling one clue has in common. It serves any clue, a plug-in's too."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from whydoku.deductions.engine.registry import Technique
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.trials.lookahead import is_plain_variant
from whydoku.deductions.engine.visits import gathers
from whydoku.deductions.support import words
from whydoku.deductions.support.digit_boards import digits_in
from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.tables import Table, table_of, tables
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import a, aside, capital, either, listed, say
from whydoku.deductions.techniques.clues import family, technique
from whydoku.deductions.techniques.clues.claims import unclaimed
from whydoku.deductions.techniques.clues.failing import where_it_fails
from whydoku.deductions.techniques.clues.neighbours import NEIGHBOUR_RULE, chain_steps, chains, is_chain
from whydoku.deductions.techniques.clues.reasoned import reasoned_steps
from whydoku.deductions.techniques.clues.showing import in_outline
from whydoku.deductions.techniques.clues.slots import as_marks, have_slots
from whydoku.grid.clue import Clue, Idea
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Contains, Rising, Run, Scan, Sum
from whydoku.grid.geometry import Cells, bits, mask_of, union
from whydoku.grid.lists import in_order
from whydoku.grid.reasoned import Reasoned
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view
from whydoku.rules.common.sandwiched import Sandwiched

Tell = Callable[[Ways, Facts, Facts], str]
"""Writes what stands between a clue's marks and the conclusions, from the ways, premises and conclusions."""

_MOST_LISTED = 6
_MOST_MARKED = 8

_COMBINATIONS = Idea(
    "clue-combinations",
    2.8,
    "A clue is filled in one of the ways that its cells allow, so a candidate in none of them is false.",
    spelt_out=True,
)


def is_total(view: View, form: Scan) -> bool:
    """Whether a form is a sum that the techniques for sums take."""
    exact = isinstance(form, Sum) and len(form.totals) == 1 and all(form.weights)
    return exact and have_slots(view, form.terms)


def is_named_sum(form: Scan) -> bool:
    """Whether a clue's name says its whole rule, as "the 10 cage" does."""
    return form.clue.names_total and isinstance(form, Sum) and {*form.weights} == {1}


def is_plain_sandwich(view: View, form: Scan) -> bool:
    """Whether a form is a sandwich that the techniques for sandwiches take."""
    if not isinstance(form, Sandwiched) or form.revalued or form.crusts != (view.digits[0], view.digits[-1]):
        return False
    return any(house.board == mask_of(form.cells) for house in view.houses)


@per_view
def _ways(view: View) -> dict[str, list[Ways]]:
    """The ways of the view's scans, by the technique that takes them."""
    found: dict[str, list[Ways]] = {}
    for form in unclaimed(view):
        if is_plain_sandwich(view, form) or (is_total(view, form) and not view.value_mask):
            continue
        names = ["must-hold"] if len(form.terms) > 1 else []
        if not is_total(view, form) and not is_chain(view, form):
            names.append(family.idea_of(form.clue, _COMBINATIONS).name)
        elif view.value_mask or (len(form.terms) > 2 and not isinstance(form, Rising)):
            names.append("no-repeat")
        ways = Ways(view, [form])
        for name in names:
            found.setdefault(name, []).append(ways)
    return found


@per_view
def _unlisted(view: View) -> dict[Idea, list[Reasoned]]:
    """The forms that have their points and no fillings, by the idea that they go by."""
    found: dict[Idea, list[Reasoned]] = {}
    for form in view.forms_of(Reasoned):
        if not isinstance(form, Scan):
            found.setdefault(family.idea_of(form.clue, _COMBINATIONS), []).append(form)
    return found


def steps_from(state: State, some: Iterable[Ways], tell: Tell) -> Iterator[Step]:
    """A step for each of these that shows something new about its own cells."""
    known, possible = state.known, state.possible
    for ways in some:
        if ways.shared(known) & possible and (found := ways.conclusions(state)):
            # A small clue that settles much is the one that catches the eye.
            cost = (possible & ways.scope & ~found).bit_count() if found > 0 else -1
            yield Step(found, _explain, ways, tell, cost=cost)


def _stated(form: Scan) -> str:
    return f"take {form.clue.noun}" if is_named_sum(form) else f"{form.clue.noun} {form.says}"


def _support(state: State, conclusions: Facts, ways: Ways) -> tuple[Ways, Facts, list[Clue], str]:
    """`Ways.support`, with the sentences that state the clues and the premises."""
    view = state.view
    needed, premises, clues = ways.support(state.known, conclusions)
    premises, marks = as_marks(state, ways.terms, premises)
    rule = capital(listed(map(_stated, ways.forms)))
    own = [form.clue for form in ways.forms]
    inside = [g.clue for g in view.groups if g.clue in clues and len(set(g.cells) & set(needed.cells)) > 1]
    differ = aside(words.no_repeat(clue for clue in inside if clue not in own))
    return needed, premises, clues, f"{rule}{differ}." + f" {capital(marks)}." * bool(premises)


@gathers
def _explain(state: State, conclusions: Facts, ways: Ways, tell: Tell) -> Reason:
    needed, premises, clues, text = _support(state, conclusions, ways)
    if conclusions == CONTRADICTION:
        fails = "no run fits" if isinstance(ways.forms[0], Run) else where_it_fails(needed, premises)
        unfit = f"So {fails}." if fails else "No choice of those keeps to it."
        return Reason(f"{text} {unfit}", premises, clues, needed.cells)
    middle = tell(needed, premises, conclusions)
    # The fewest premises may leave too many ways to list, where the reader's marks do not.
    unargued = tell is tell_plainly and not middle and len(ways.terms) > 2 and _has_choice(needed, premises)
    if unargued and (listing := _as_marked(state, ways)):
        return _by_marks(state, ways, clues, f"{listing} So {say(state.view, conclusions)}.")
    follows = say(state.view, conclusions, needed.shared(premises))
    return Reason(f"{text}{middle} So {follows}.", premises, clues, needed.cells)


def _by_marks(state: State, ways: Ways, clues: list[Clue], text: str) -> Reason:
    """A reason that rests on all of a clue's pencil marks, and every repeat among its cells."""
    groups = [group.clue for group in ways.joining(mask_of(ways.cells))]
    text = f"{capital(_stated(ways.forms[0]))}. {text}"
    return Reason(text, state.known & ways.scope, [*clues, *groups], ways.cells)


def _has_choice(ways: Ways, premises: Facts) -> bool:
    return len(list(islice(ways.each(premises), 2))) > 1


def _as_marked(state: State, ways: Ways) -> str:
    """The ways that the pencil marks leave to a clue's open cells, if they are few."""
    view = state.view
    if ways.scope & ~view.digit_mask or len(ways.terms) != len(ways.cells):
        return ""
    open_ = [at for at, cell in enumerate(ways.cells) if state.digit_at(cell) is None]
    found = [[way[at] for at in open_] for way in islice(ways.each(state.known), _MOST_MARKED + 1)]
    if len(found) > _MOST_MARKED or len(found) * len(open_) > 4 * _MOST_MARKED:
        return ""
    fillings = either(map(in_order, found))
    return f"The pencil marks leave {fillings} for {listed(ways.cells[at] for at in open_)}."


def _nothing_more(ways: Ways, premises: Facts, conclusions: Facts) -> str:
    return ""


def tell_plainly(ways: Ways, premises: Facts, conclusions: Facts) -> str:
    """The ways themselves, if they are few; else an outline, or what the last step could not find."""
    found = list(dict.fromkeys(islice(ways.each(premises), 100)))
    if len(ways.terms) == 1 or len(found) == 1 or type(found[0][0]) is not int:
        return ""
    if len(found) <= _MOST_LISTED and len(found) * len(ways.terms) <= 24:
        start, end = ways.cells[0], ways.cells[-1]
        order = f" from {start} to {end}" if len(ways.cells) > 2 else f" for {listed(ways.cells)}"
        return f" That leaves {either(map(in_order, found))}{order}."
    view, struck = ways.view, list(bits(conclusions & ways.view.digit_mask))
    if isinstance(ways.forms[0], Sum) and len(found) < 100 and (sums := _as_sums(ways.forms[0], found)):
        return f" That leaves {sums}."
    if conclusions and (outline := in_outline(ways, premises, conclusions)):
        return f" {outline}"
    if len(struck) == 1:
        tried = f"{view.cell_of(struck[0])} is {view.option_of[struck[0]]}"
        placed = premises | view.variable_of[struck[0]].mask & ~(1 << struck[0])
        fails = where_it_fails(ways, placed) if ways.shared(placed) == CONTRADICTION else ""
        return f" If {tried}, {fails}." * bool(fails)
    return ""


def _as_sums(form: Sum, ways: list[tuple[int, ...]]) -> str:
    """Some ways in no order, if that makes them few: "1+4=5 or 2+3=5"."""
    sums = set()
    for way in ways:
        sides = ([n for n, weight in zip(way, form.weights, strict=True) if weight == s] for s in (1, -1))
        sums.add("=".join("+".join(map(str, sorted(side))) for side in sides if side))
    return either(sorted(sums)) if len(sums) <= _MOST_LISTED and set(form.weights) <= {1, -1} else ""


def _tell_runs(ways: Ways, premises: Facts, conclusions: Facts) -> str:
    view, size = ways.view, len(ways.cells)
    if view.value_mask:
        return tell_plainly(ways, premises, conclusions)
    runs = []
    for low in view.digits[: len(view.digits) - size + 1]:
        outside = sum(mask for digit, mask in view.of_digit.items() if not low <= digit < low + size)
        if ways.shared(premises | outside) != CONTRADICTION:
            runs.append(range(low, low + size))
    if len(runs) > 4 and runs[-1][0] - runs[0][0] < len(runs):
        return f" Its lowest run is {runs[0][0]}-{runs[0][-1]} and its highest {runs[-1][0]}-{runs[-1][-1]}."
    text = f" That leaves the run {either(f'{run[0]}-{run[-1]}' for run in runs)}"
    placed = [view.option_of[candidate] for candidate in bits(conclusions >> view.size)]
    needs = [digit for digit in placed if all(digit in run for run in runs)]
    return f"{text}, which needs {listed(map(a, needs))}." if needs else f"{text}."


def _technique(idea: Idea) -> Technique:
    """The technique of a kind's idea: sweeps along its chains, and its other forms' points or else ways."""

    def find(state: State) -> Iterator[Step]:
        yield from chain_steps(state, idea)
        for unlisted in _unlisted(state.view).get(idea, ()):
            yield from reasoned_steps(state, unlisted, idea)
        for ways in _ways(state.view).get(idea.name, ()):
            form = ways.forms[0]
            if isinstance(form, Reasoned) and (own := list(reasoned_steps(state, form, idea))):
                yield from own
                continue
            plainly = tell_plainly if idea.spelt_out else _nothing_more
            yield from steps_from(state, [ways], _tell_runs if isinstance(form, Run) else plainly)

    def used(view: View) -> bool:
        return idea in chains(view) or idea.name in _ways(view) or idea in _unlisted(view)

    find.__doc__ = idea.why
    return Technique(idea.name, find, idea.rating, family.name, quick=1, when=used)


family.for_ideas(_technique, NEIGHBOUR_RULE, _COMBINATIONS)


@technique("no-repeat", 3.9, quick=2, when=lambda view: "no-repeat" in _ways(view))
def no_repeat(state: State) -> Iterator[Step]:
    """A candidate on a line is false if it forces one digit into two cells that see each other."""
    return steps_from(state, _ways(state.view).get("no-repeat", ()), tell_plainly)


def _is_argued(ways: Ways, known: Facts, conclusions: Facts) -> bool:
    """Whether a clue with many ways has a short argument. If not, a split will find one."""
    return conclusions == CONTRADICTION or bool(in_outline(ways, known, conclusions))


@technique("whole-clue", 4.5, when=is_plain_variant)
def whole_clue(state: State) -> Iterator[Step]:
    """A long clue is filled in one of the ways that keep its cells apart in every house. Going through them
    all can show more than its totals or its neighbours do."""
    known, marks = state.known, state.marks
    for table in tables(state):
        if isinstance(table, Table) and (found := table.shows(known) & marks):
            ways, cost = Ways(state.view, [table.form]), table.left(known).bit_count()
            if inside := ways.conclusions(state) if found & table.scope else 0:
                if _as_marked(state, ways) or _is_argued(ways, known, inside):
                    yield Step(inside, _explain, ways, tell_plainly, cost=cost)
            elif ways.shared(known) & found:
                digit = digits_in(state.view, found)[0]
                yield Step(found & state.view.of_digit[digit], _held, ways, cost=cost)


@technique("must-hold", 3.2, quick=2, when=lambda view: "must-hold" in _ways(view))
def must_hold(state: State) -> Iterator[Step]:
    """If every way of filling a clue puts a digit in sight of some cell, that cell is not that digit."""
    view, known, possible = state.view, state.known, state.possible
    for ways in _ways(view).get("must-hold", ()):
        shared = ways.shared(known)
        if shared != CONTRADICTION and (found := shared & possible & ~ways.scope & view.digit_mask):
            alike: dict[Cells, int] = {}
            for candidate in bits(found):
                places = view.cells_in(view.conflicts[candidate] & ways.scope & possible & ~shared)
                alike[places] = alike.get(places, 0) | 1 << candidate
            for places, struck in alike.items():
                yield Step(struck, _held, ways, cost=len(places))


def _by_cases(ways: Ways, premises: Facts, places: int) -> str:
    """Why a clue takes one of some candidates: its sets of digits, or else how it fails without them."""
    view = ways.view
    table = None if view.value_mask or ways.scope & ~view.digit_mask else table_of(ways, premises)
    if table and (parts := table.by_digits(table.every, _MOST_LISTED)):
        return f" That leaves it the digits {either(table.digits_of(part) for part in parts)}."
    digit = digits_in(view, places)[0]
    without = premises | places & view.of_digit[digit]
    if ways.shared(without) != CONTRADICTION:
        return ""
    fails = where_it_fails(ways, without) or "no choice of those keeps to it"
    return f" If there is no {digit} in {either(view.cells_in(places))}, {fails}."


def _held(state: State, conclusions: Facts, ways: Ways) -> Reason:
    view = state.view
    needed, premises, clues, text = _support(state, conclusions, ways)
    digits = digits_in(view, conclusions)
    tell = {Run: _tell_runs, Contains: _nothing_more}.get(type(ways.forms[0]), tell_plainly)
    few = tell(needed, premises, 0)
    open_ = needed.scope & ~premises & ~needed.shared(premises)
    places = union(view.conflicts[candidate] for candidate in bits(conclusions)) & open_
    # Paring may open a place that only some of the struck cells see, and naming that would mislead.
    seen = [sight(view, conclusions & view.of_digit[digit]) & open_ for digit in digits]
    if union(seen) != places and all(needed.shared(premises | some) == CONTRADICTION for some in seen):
        places = union(seen)
    # A set of digits does not show where in a long clue one of them goes.
    vague = (
        tell is tell_plainly
        and len(ways.cells) > 4
        and len(view.cells_in(places)) < len(view.cells_in(open_))
    )
    if vague and (listing := _as_marked(state, ways)):
        seeing = either(view.cells_in(places & state.possible))
        ending = f"Each has {listed(map(a, digits))} in {seeing}, so {say(view, conclusions)}."
        return _by_marks(state, ways, clues, f"{listing} {ending}")
    if not few and tell is tell_plainly:
        few = _by_cases(needed, premises, places)
    where = either(view.cells_in(places))
    if view.cells_in(places) != view.cells_in(union(seen)):
        where = f"sight of each of {listed(view.cells_in(conclusions))}"
    holds = f"It always has {listed(map(a, digits))} in {where}"
    return Reason(f"{text}{few} {holds}, so {say(view, conclusions)}.", premises, clues, needed.cells)
