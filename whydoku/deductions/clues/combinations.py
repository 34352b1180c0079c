"""What every way of filling one clue has in common. It serves any clue, a plug-in's too."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from whydoku.deductions.clues.claims import unclaimed
from whydoku.deductions.clues.neighbours import is_chain
from whydoku.deductions.clues.slots import clauses, have_slots, slot_of
from whydoku.deductions.editing import gathers
from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.ways import Ways
from whydoku.deductions.words import a, capital, either, listed, say
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Scan, Sum
from whydoku.grid.geometry import Cells, bits
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

Tell = Callable[[Ways, Facts, Facts], str]
"""Writes what stands between a clue's marks and the conclusions, from the ways, premises and conclusions."""

_OWN_WORDS = {
    "odd": "parity",
    "even": "parity",
    "minimum": "minimum-maximum",
    "maximum": "minimum-maximum",
    "quadruple": "quadruple",
    "renban": "renban",
    "between-line": "between-line",
}


def is_total(view: View, form: Scan) -> bool:
    """Whether a form is a sum that the techniques for sums take."""
    exact = isinstance(form, Sum) and len(form.totals) == 1 and all(form.weights)
    return exact and have_slots(view, form.terms)


def is_plain_sandwich(view: View, form: Scan) -> bool:
    """Whether a form is a sandwich that the techniques for sandwiches take."""
    return form.clue.kind == "sandwich" and not view.value_mask and "sudoku" in view.setup.rules


@per_view
def _ways(view: View) -> dict[str, list[Ways]]:
    """The ways of the view's scans, by the technique that takes them."""
    found: dict[str, list[Ways]] = {}
    for form in unclaimed(view):
        if is_plain_sandwich(view, form) or (is_total(view, form) and not view.value_mask):
            continue
        names = ["must-hold"] if len(form.terms) > 1 else []
        if not is_total(view, form) and not is_chain(view, form):
            names.append(_OWN_WORDS.get(form.clue.kind, "clue-combinations"))
        elif view.value_mask or (len(form.terms) > 2 and form.clue.kind != "thermo"):
            names.append("no-repeat")
        ways = Ways(view, [form])
        for name in names:
            found.setdefault(name, []).append(ways)
    return found


def steps_from(state: State, some: Iterable[Ways], tell: Tell) -> Iterator[Step]:
    """A step for each of these that shows something new about its own cells."""
    known, possible = state.known, state.possible
    for ways in some:
        if ways.shared(known) & possible and (found := ways.conclusions(state)):
            # A small clue that settles much is the one that catches the eye.
            cost = (possible & ways.scope & ~found).bit_count() if found > 0 else -1
            yield Step(found, _explain, ways, tell, cost=cost)


def _support(state: State, conclusions: Facts, ways: Ways) -> tuple[Ways, Facts, list[Clue], str]:
    """`Ways.support`, with the sentences that state the clues and the premises."""
    view, known = state.view, state.known
    needed, premises, clues = ways.support(known, conclusions)
    said, told = [], 0
    for term in ways.terms if have_slots(view, ways.terms) else ():
        slot = slot_of(view, term)
        # A cell that has been narrowed to a digit or two is told as that, not by what it lacks.
        if slot.plain and (gone := slot.full & ~slot.left(premises)):
            gone = slot.natural(slot.left(known), gone)
            premises |= slot.without(known, gone)
            told |= slot.scope
            said.append((slot.cell, slot.holds(slot.full & ~gone)))
    marks = clauses(said) if told else say(view, premises)
    rule = capital(listed(f"{form.clue.noun} {form.says}" for form in ways.forms))
    own = [form.clue for form in ways.forms]
    inside = [g.clue for g in view.groups if g.clue in clues and len(set(g.cells) & set(ways.cells)) > 1]
    nouns = list(dict.fromkeys(clue.noun for clue in inside if clue not in own))
    differ = f", with no repeat in {either(nouns)}" if 0 < len(nouns) < 4 else ""
    return needed, premises, clues, f"{rule}{differ}." + f" {capital(marks)}." * bool(premises)


@gathers
def _explain(state: State, conclusions: Facts, ways: Ways, tell: Tell) -> Reason:
    needed, premises, clues, text = _support(state, conclusions, ways)
    if conclusions == CONTRADICTION:
        unfit = "No run fits." if ways.forms[0].clue.kind == "renban" else "That cannot be done."
        return Reason(f"{text} {unfit}", premises, clues, ways.cells)
    follows = say(state.view, conclusions, needed.shared(premises))
    return Reason(f"{text}{tell(needed, premises, conclusions)} So {follows}.", premises, clues, ways.cells)


def _nothing_more(ways: Ways, premises: Facts, conclusions: Facts) -> str:
    return ""


def tell_plainly(ways: Ways, premises: Facts, conclusions: Facts) -> str:
    """The ways themselves, if they are few; else what the last step could not find."""
    found = list(dict.fromkeys(islice(ways.each(premises), 100)))
    if len(ways.terms) == 1 or len(found) == 1 or type(found[0][0]) is not int:
        return ""
    if len(found) < 7 and len(found) * len(ways.terms) <= 24:
        start, end = ways.cells[0], ways.cells[-1]
        order = f" from {start} to {end}" if len(ways.cells) > 2 else f" for {listed(ways.cells)}"
        return f" That leaves {either('-'.join(map(str, way)) for way in found)}{order}."
    view, struck = ways.view, list(bits(conclusions & ways.view.digit_mask))
    if len(struck) == 1:
        return f" No way of filling it has {a(view.option_of[struck[0]])} in {view.cell_of(struck[0])}."
    return ""


def _tell_runs(ways: Ways, premises: Facts, conclusions: Facts) -> str:
    view, size = ways.view, len(ways.cells)
    if view.value_mask:
        return tell_plainly(ways, premises, conclusions)
    runs = []
    for low in view.digits[: len(view.digits) - size + 1]:
        outside = sum(mask for digit, mask in view.of_digit.items() if not low <= digit < low + size)
        if ways.shared(premises | outside) != CONTRADICTION:
            runs.append(range(low, low + size))
    if len(runs) > 4:
        return ""
    text = f" That leaves the run {either(f'{run[0]}-{run[-1]}' for run in runs)}"
    placed = [view.option_of[candidate] for candidate in bits(conclusions >> view.size)]
    needs = [digit for digit in placed if all(digit in run for run in runs)]
    return f"{text}, which needs {listed(map(a, needs))}." if needs else f"{text}."


def _register(name: str, rating: float, tell: Tell, why: str, quick: int = 1) -> None:
    def find(state: State) -> Iterator[Step]:
        return steps_from(state, _ways(state.view).get(name, ()), tell)

    find.__doc__ = why
    technique(name, rating, quick=quick, when=lambda view: name in _ways(view))(find)


_register("parity", 1.6, _nothing_more, "A cell marked odd holds no even digit, and one marked even no odd.")
_register(
    "minimum-maximum",
    2.4,
    _nothing_more,
    "A minimum is below the most that each neighbour can be, and they are above the least that it can be. A "
    "maximum is the reverse.",
)
_register(
    "quadruple",
    2.2,
    _nothing_more,
    "Each digit of a quadruple needs one of its four cells, so a candidate that leaves it none is false.",
)
_register(
    "renban",
    2.6,
    _tell_runs,
    "A renban is one of a few runs of consecutive digits, so a candidate that fits none of them is false.",
)
_register(
    "between-line",
    2.6,
    _nothing_more,
    "One circle of a between line is below all of the line and the other above, with room for it between.",
)
_register(
    "clue-combinations",
    2.8,
    tell_plainly,
    "A clue is filled in one of the ways that its cells allow, so a candidate in none of them is false.",
)
_register(
    "no-repeat",
    3.9,
    tell_plainly,
    "A candidate on a line is false if it forces one digit into two cells that see each other.",
    quick=2,
)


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


def _held(state: State, conclusions: Facts, ways: Ways) -> Reason:
    view = state.view
    needed, premises, clues, text = _support(state, conclusions, ways)
    digits = sorted({view.option_of[candidate] for candidate in bits(conclusions)})
    tell = {"renban": _tell_runs, "quadruple": _nothing_more}.get(ways.forms[0].clue.kind, tell_plainly)
    few = tell(needed, premises, 0)
    sight = 0
    for candidate in bits(conclusions):
        sight |= view.conflicts[candidate]
    places = view.cells_in(sight & ways.scope & ~premises & ~needed.shared(premises))
    holds = f"It always has {listed(map(a, digits))} in {either(places)}"
    return Reason(f"{text}{few} {holds}, so {say(view, conclusions)}.", premises, clues, ways.cells)
