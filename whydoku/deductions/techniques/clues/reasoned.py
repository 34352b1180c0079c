"""Steps from the points that a `Reasoned` form makes, each with the fewest premises that it needs."""

from __future__ import annotations

from collections.abc import Iterator, Set
from functools import partial
from typing import Any

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.digit_boards import as_eliminations, as_placements
from whydoku.deductions.support.fewest import one_by_one, pared
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.words import capital, either, say
from whydoku.deductions.techniques.clues.slots import as_marks, have_slots, slot_of, upshot
from whydoku.grid.clue import Clue, Idea
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Scan
from whydoku.grid.geometry import mask_of, union
from whydoku.grid.reasoned import BROKEN, Apart, Point, Reasoned, Standing
from whydoku.grid.state import State
from whydoku.grid.terms import Term
from whydoku.grid.view import View, per_view

_MOST_POINTS = 3
_MANY = 12
_MOST_RECITED = 20
"""The most words spent on the marks of a form with many cells. The picture shows them better."""


class _Term:
    """A digit, a value or a layer's option, as the candidates behind each thing that it can read."""

    def __init__(self, view: View, term: Term) -> None:
        self.readings = [
            (reads, needs, sum(each.mask for each in view.variables_in(needs)) & ~needs)
            for reads, needs in view.readings(term)
        ]
        self.scope = union(needs | rivals for _, needs, rivals in self.readings)
        self.left = Memory[Facts, frozenset[Any]](
            512, lambda known: frozenset(reads for reads, needs, _ in self.readings if not needs & known)
        )

    def ruled_out(self, known: Facts, kept: Set[Any]) -> Facts:
        """What is false if it reads one of these; CONTRADICTION if it cannot."""
        gone = CONTRADICTION
        for reads, needs, rivals in self.readings:
            if reads in kept and not needs & known:
                gone &= rivals
        return gone


@per_view
def _terms(view: View) -> Memory[Term, _Term]:
    return Memory(10_000, partial(_Term, view))


class _Reasoner:
    def __init__(self, view: View, form: Reasoned) -> None:
        self.view, self.form = view, form
        self.terms = [_terms(view)[term] for term in form.terms]
        self.scope = union(term.scope for term in self.terms)
        self.every = sorted(self.terms[0].left[0])
        self.reads_digits = not self.scope & ~view.digit_mask
        self.groups: dict[Apart, Clue] = {}
        for group in view.groups if self.reads_digits else ():
            inside = tuple(at for at, term in enumerate(form.terms) if group.board >> term.cell & 1)
            if len(inside) == len({form.terms[at] for at in inside}) > 1:
                self.groups.setdefault(inside, group.clue)
        self.nouns = {cells: clue.noun for cells, clue in self.groups.items()}
        self.shown = Memory[Facts, list[tuple[Facts, Point]]](2000, lambda known: list(self._show(known)))
        """From the facts in its scope, each point with all that it rules out."""

    def _show(self, known: Facts) -> Iterator[tuple[Facts, Point]]:
        view, form = self.view, self.form
        left = [term.left[known & term.scope] for term in self.terms]
        if not all(left):
            if not self.reads_digits:
                at = left.index(frozenset())
                yield CONTRADICTION, Point(BROKEN, f"That leaves {form.named([at])} no value.")
            return
        for point in form.points(Standing(left, self.every, self.nouns)):
            gone = union(self.terms[at].ruled_out(known, kept) for at, kept in point.follows.items())
            for number, places in point.one_of if self.reads_digits else ():
                candidates = union(view.digit(form.terms[at].cell, number) for at in places)
                gone |= sight(view, candidates) & view.of_digit[number]
            if gone & ~known:
                yield gone, point
        # A scan's fillings tell better where it breaks.
        settled = not isinstance(form, Scan) and all(len(options) == 1 for options in left)
        if settled and not form.holds({term: min(one) for term, one in zip(form.terms, left, strict=True)}):
            yield CONTRADICTION, Point(BROKEN, "That breaks it.", harder=1)

    def news(self, state: State, gone: Facts) -> Facts:
        if gone == CONTRADICTION or not (found := gone & state.possible):
            return min(gone, 0)
        if found & self.view.value_mask:
            # A value that the digits and layers rule out anyway needs no note.
            plain = state.known | found & self.view.plain_mask
            found &= self.view.plain_mask | union(
                needs for term in self.terms for _, needs, _ in term.readings if not needs & plain
            )
        return found & ~self.scope | as_placements(state, found & self.scope)


@per_view
def _reasoners(view: View) -> Memory[Reasoned, _Reasoner]:
    return Memory(100_000, partial(_Reasoner, view))


def reasoned_steps(state: State, form: Reasoned, idea: Idea) -> Iterator[Step]:
    """A step for each of a form's points that shows something new."""
    reasoner = _reasoners(state.view)[form]
    for gone, point in reasoner.shown[state.known & reasoner.scope]:
        if found := reasoner.news(state, gone):
            cost = -1 if found == CONTRADICTION else 1 / found.bit_count()
            rating = round(idea.rating + point.harder, 1)
            yield Step(found, _explain, reasoner, point, cost=cost, rating=rating)


def points_for(view: View, form: Reasoned, premises: Facts, conclusions: Facts) -> str:
    """The words of a few points that between them show some conclusions with no group's help; or nothing."""
    reasoner, wanted, said = _reasoners(view)[form], as_eliminations(view, conclusions) & ~premises, []
    for gone, point in reasoner.shown[premises & reasoner.scope]:
        if gone > 0 and gone & wanted and not point.apart and not point.one_of:
            wanted &= ~gone
            said.append(capital(point.words))
    return "" if wanted or len(said) > _MOST_POINTS else " ".join(said)


def _explain(state: State, conclusions: Facts, reasoner: _Reasoner, found: Point) -> Reason:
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
    clues = [
        form.clue,
        *(reasoner.groups[cells] for cells in point.apart),
        *_sights(view, form, point, wanted),
    ]
    cells = [term.cell for term in form.terms] if form.clue.name else view.cells_in(premises)
    text = " ".join(map(capital, filter(None, sentences)))
    return Reason(
        text, premises | own, [c for c in dict.fromkeys(clues) if c.name], list(dict.fromkeys(cells))
    )


def _upshot(view: View, reasoner: _Reasoner, point: Point, known: Facts, found: Facts, gone: Facts) -> str:
    if found != CONTRADICTION:
        follows = say(view, found, gone)
        if point.in_short and reasoner.reads_digits and len(follows.split()) > _MOST_RECITED:
            placed = found >> view.size << view.size
            follows = point.in_short + (f", and {say(view, placed)}" if placed else "")
        return f"So {follows}."
    if empty := [at for at, kept in point.follows.items() if not kept]:
        return "" if point.follows == BROKEN else f"So nothing fits {reasoner.form.named(empty[:1])}."
    at = next(at for at, kept in point.follows.items() if reasoner.terms[at].ruled_out(known, kept) < 0)
    return f"So {reasoner.form.named([at])} would be {either(sorted(point.follows[at]))}, which is ruled out."


def _sights(view: View, form: Reasoned, point: Point, wanted: Facts) -> Iterator[Clue]:
    """The groups through which the struck cells see every place of a digit."""
    for number, some in point.one_of if wanted > 0 and view.of_digit else ():
        places = [form.terms[at].cell for at in some]
        seen = sight(view, view.in_cells(places) & view.of_digit.get(number, 0))
        for cell in view.cells_in(wanted & seen):
            whole = [group for group in view.groups_at[cell] if not mask_of(places) & ~group.board]
            each = filter(None, (view.shared(cell, place) for place in places))
            yield from (group.clue for group in whole[:1] or each)
