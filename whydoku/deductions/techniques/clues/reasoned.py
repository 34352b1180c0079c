"""Steps from the points that a `Reasoned` form makes, each with the fewest premises that it needs."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.digit_boards import as_eliminations
from whydoku.deductions.support.fewest import one_by_one, pared
from whydoku.deductions.support.reasoners import Reasoner, reasoners
from whydoku.deductions.support.words import capital, say
from whydoku.deductions.techniques.clues.slots import as_marks, have_slots, slot_of, upshot
from whydoku.grid.clue import Idea
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Scan
from whydoku.grid.geometry import mask_of
from whydoku.grid.reasoned import Point, Reasoned
from whydoku.grid.state import State
from whydoku.grid.view import View

_MOST_POINTS = 3
_MANY = 12
_MOST_RECITED = 20
"""The most words spent on the marks of a form with many cells. The picture shows them better."""


def reasoned_steps(state: State, form: Reasoned, idea: Idea) -> Iterator[Step]:
    """A step for each of a form's points that shows something new."""
    reasoner = reasoners(state.view)[form]
    for gone, point in reasoner.shown[state.known & reasoner.scope]:
        if found := reasoner.news(state, gone):
            cost = -1 if found == CONTRADICTION else 1 / found.bit_count()
            rating = round(idea.rating + point.harder, 1)
            yield Step(found, _explain, reasoner, point, cost=cost, rating=rating)


def points_for(view: View, form: Reasoned, premises: Facts, conclusions: Facts) -> str:
    """The words of a few points that between them show some conclusions with no group's help; or nothing."""
    reasoner, wanted, said = reasoners(view)[form], as_eliminations(view, conclusions) & ~premises, []
    for gone, point in reasoner.shown[premises & reasoner.scope]:
        if gone > 0 and gone & wanted and not point.apart and not point.one_of:
            wanted &= ~gone
            said.append(capital(point.words))
    return "" if wanted or len(said) > _MOST_POINTS else " ".join(said)


def _explain(state: State, conclusions: Facts, reasoner: Reasoner, found: Point) -> Reason:
    view, form = state.view, reasoner.form
    # A scan's few cells are told as a solver sees them: each with its marks, and what that leaves it.
    terms = form.terms if isinstance(form, Scan) and have_slots(view, form.terms) else ()
    wanted = as_eliminations(view, conclusions)
    wanted &= ~state.known if terms and wanted > 0 else -1

    def made_from(facts: Facts) -> tuple[Facts, Point] | None:
        fitting = (
            (gone, point)
            for gone, point in reasoner.shown[facts]
            if point.harder <= found.harder and (gone < 0) == (wanted < 0) and not wanted & ~gone & ~facts
        )
        return min(fitting, key=lambda each: each[1].harder, default=None)

    premises = state.known & reasoner.scope
    # Notes go first, so that plain facts are what remains if either would do.
    variables = list(view.variables_in(premises))[::-1]
    masks = [each.mask for each in variables]
    if many := len(form.terms) > _MANY and not terms:
        # A point about so many cells is mostly about one digit.
        unsettled = ~view.whole_cells(state.placed)
        masks = [*(everywhere & unsettled for everywhere in view.of_digit.values()), *masks]
    masks += [] if terms else [mask for each in variables for mask in one_by_one(each, premises)]
    premises = pared(premises, masks, lambda facts: made_from(facts) is not None)
    gone, point = made_from(premises) or (wanted, found)
    if terms and wanted > 0:
        slots = [(slot_of(view, terms[at]), kept) for at, kept in point.follows.items()]
        follows, own = upshot(state, conclusions, [(s, s.full & ~mask_of(kept)) for s, kept in slots])
        ending = f"So {follows}."
    else:
        ending, own = _upshot(view, reasoner, point, premises, conclusions, gone), 0
    premises, marks = as_marks(state, terms, premises)
    if many and len(marks.split()) > _MOST_RECITED:
        marks = "go by the pencil marks of its cells"
    sentences = [f"{form.clue.noun} {form.says}." * bool(form.says), f"{marks}." * bool(premises)]
    sentences += [point.words, ending]
    clues = [form.clue, *reasoner.relied_on(point, wanted)]
    cells = [term.cell for term in form.terms] if form.clue.name else view.cells_in(premises)
    text = " ".join(map(capital, filter(None, sentences)))
    return Reason(
        text, premises | own, [c for c in dict.fromkeys(clues) if c.name], list(dict.fromkeys(cells))
    )


def _upshot(view: View, reasoner: Reasoner, point: Point, known: Facts, found: Facts, gone: Facts) -> str:
    if found != CONTRADICTION:
        follows = say(view, found, gone)
        if (
            point.in_short
            and reasoner.reads_digits
            and len(follows.split()) > len(point.in_short.split()) + 6
        ):
            placed = found >> view.size << view.size
            follows = point.in_short + (f", and {say(view, placed)}" if placed else "")
        return f"So {follows}."
    return f"So {clash}." if (clash := reasoner.clash(point, known)) else ""
