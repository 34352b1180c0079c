"""A clue that holds in one of a few ways, of which some are already out."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import capital, say
from whydoku.deductions.techniques.clues import technique
from whydoku.deductions.techniques.clues.combinations import tell_plainly
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Either
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view


@per_view
def _cases(view: View) -> list[tuple[Either, list[Ways]]]:
    found = []
    for form in view.forms_of(Either):
        for case in form.cases:
            case.clue = form.clue
        found.append((form, [Ways(view, [case]) for case in form.cases]))
    return found


@technique("last-case", 2.7, when=lambda view: bool(_cases(view)))
def last_case(state: State) -> Iterator[Step]:
    """If a clue must hold in one of a few ways, and all but one cannot be done, then that one holds."""
    for form, cases in _cases(state.view):
        open_ = [ways for ways in cases if ways.shared(state.known) != CONTRADICTION]
        if len(open_) == 1 and (found := open_[0].conclusions(state)):
            yield Step(found, _explain, form, open_[0], [ways for ways in cases if ways is not open_[0]])


def _explain(state: State, conclusions: Facts, form: Either, last: Ways, out: list[Ways]) -> Reason:
    view = state.view
    needed, own, clues = last.support(state.known, conclusions)
    sentences, premises = [f"{form.clue.noun} {form.says}."], own
    for ways in out:
        _, used, cited = ways.support(state.known, CONTRADICTION)
        because = say(view, used) if used else "no digits fit"
        sentences.append(f"It cannot be that {ways.forms[0].says}, as {because}.")
        premises, clues = premises | used, clues + cited
    marks = f" {capital(say(view, own))}." if own else ""
    sentences.append(f"So {last.forms[0].says}.{marks}{tell_plainly(needed, own, conclusions)}")
    sentences.append(f"Then {say(view, conclusions, needed.shared(own))}.")
    return Reason(" ".join(map(capital, sentences)), premises, clues, [term.cell for term in form.terms])
