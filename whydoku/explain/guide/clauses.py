"""Routine of a kind that has been told before, as clauses: where to look, the numbers, and what they give."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.digit_boards import as_eliminations, digits_in
from whydoku.deductions.support.words import digit_set, joined, listed, predicate, say
from whydoku.explain.guide.weights import AT_A_GLANCE, clues_of, is_hard, is_light, is_plain, is_single
from whydoku.explain.guide.working import arithmetic
from whydoku.explain.titles import name_of
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.forms import Neighbours, Scan, Sum
from whydoku.grid.geometry import Cell, Cells, bits, union
from whydoku.grid.lists import plural
from whydoku.grid.lookups import Lookup
from whydoku.grid.reasoned import Reasoned
from whydoku.grid.state import State
from whydoku.grid.view import View

_MOST_LISTED = 2
"""More cells than these that lose a locked digit are not named one by one."""
_MOST_RECITED = 14
"""The most words that a clause spends on the marks that it reads."""


def source_of(step: Step) -> Clue | None:
    """The drawn clue that a step in a grid of digits argues from, unless it is a basic, which needs none."""
    view = step.state.view
    if not view.digits or step.technique.family == "basics":
        return None
    return next((clue for clue in clues_of(step)[0] if clue in view.setup.clues), None)


def label_of(step: Step) -> Hashable:
    """Steps with one label may share a clause. It is None for a step that cannot be told in one."""
    if is_single(step) or is_hard(step):
        return None
    if clue := source_of(step):
        return clue.short_noun if len(clue.cells) <= 2 else clue.name
    if is_confinement(step):
        return step.technique.name, reason_for(step).clues[0].name, _cover(step)
    return (step.technique.name, _aside(step)) if is_plain(step) or is_light(step) else None


def clause(state: State, steps: Sequence[Step], latest: Clue | None = None) -> str | None:
    """Steps that share a label, from the reader's grid; None if a clause would leave out part of the reason.

    `latest` is the clue that the words before were about.
    """
    facts = union(step.conclusions for step in steps) & ~state.known
    if not facts or label_of(steps[0]) is None:
        return None
    if source_of(steps[0]):
        return _by_clue(state, steps, facts, latest)
    if is_confinement(steps[0]):
        return _confined(state, steps, facts)
    return f"{', then '.join(_in_turn(state, steps))} ({_aside(steps[0])})"


def findings(state: State, facts: Facts, pair: Cells = ()) -> str:
    """Facts as a clause, less the notes and values that follow from the rest of them.

    `pair` is the cells of a two-cell clue that the words before have named.
    """
    view = state.view
    filled = union(view.variable_of[c].mask for c in bits(facts >> view.size))
    usual = union(
        view.are(view.grid.whole, view.name(each, each.usual)) for each in view.layers if each.usual
    )
    plain = facts & (view.plain_mask | ~view.all) & ~filled
    for worth in view.variables_in(facts & view.value_mask):
        plain |= facts & worth.mask if worth.cell not in view.cells_in(plain) else 0
    rest, ordinary = (plain or facts) & ~usual, plain & usual
    cells = view.cells_in(ordinary)
    named = cells == view.cells_in(rest) or (len(cells) == 2 and {*cells} == {*pair})
    if rest and named and len(layers := [*view.variables_in(ordinary)]) == len(cells):
        # The cells have just been named: "r1c1 and r1c2 are 8 or 9, and both live".
        verbs = {predicate(view, variable, ordinary, state.known) for variable in layers}
        if len(verbs) == 1:
            verb, said = verbs.pop()[len(cells) > 1], say(view, rest, state.known)
            if not {*view.cells_in(rest)} <= {*cells}:  # after another cell, "both" would seem to include it
                return joined([f"both its cells {verb}", said])
            return f"{said}, and {'it' if len(cells) == 1 else 'both' if len(cells) == 2 else 'all'} {verb}"
    if {*cells} <= {*view.cells_in(rest)}:
        return say(view, rest | ordinary, state.known)
    return joined(say(view, part, state.known) for part in (rest, ordinary))


def _in_turn(state: State, steps: Sequence[Step], pair: Cells = ()) -> list[str]:
    """The findings of some steps, parted where one rests on those before."""
    parts = [0]
    for step in steps:
        parts += [0] * bool(reason_for(step).premises & parts[-1])
        parts[-1] |= step.conclusions
    found = []
    for facts in parts:
        new, state = facts & ~state.known, state.after(facts)
        found += [findings(state, new, pair)] if new else []
    return found


def _by_clue(state: State, steps: Sequence[Step], facts: Facts, latest: Clue | None) -> str | None:
    view, clues = state.view, list(dict.fromkeys(filter(None, map(source_of, steps))))
    first, read = clues[0], _read(state, steps, facts)
    recited = None if read is None else findings(state, read) if read else ""
    if recited and recited.count(" ") >= _MOST_RECITED:
        recited = None
    named = {*view.cells_in(facts | (read or 0))}
    gists = [*dict.fromkeys(filter(None, (reason_for(step).gist for step in steps)))]
    if len(clues) > 1:
        # Several clues share a clause only if each is in plain sight and gives its part by itself.
        alone = not any(reason_for(a).premises & b.conclusions for a in steps for b in steps)
        plain = alone and not gists and recited == "" and all({*clue.cells} <= named for clue in clues)
        return f"by {together(clues)}, {findings(state.after(facts), facts)}" if plain else None
    if recited == "" and not _is_local(view, first):
        recited = _own_numbers(view, first)
    if (numbers := arithmetic(state, first, facts) if recited is None else recited) is None:
        return None
    found = [findings(state.after(facts), facts)] if recited is None else _in_turn(state, steps, first.cells)
    noun, numbers = _named(first, named, latest), "; ".join(filter(None, (numbers, *gists)))
    # After a place, a comma would run it into the list of cells.
    link = f" ({numbers})," if numbers else ":" if noun == first.noun else ","
    way = "cell by cell along" if _is_far(view, first, read or 0, facts) else "by"
    return f"{way} {noun}{link} {', so '.join(found)}"


def _is_far(view: View, line: Clue, read: Facts, facts: Facts) -> bool:
    """Whether a line passes something on through cells of which nothing is said."""
    places = [{at for at, cell in enumerate(line.cells) if cell in view.cells_in(f)} for f in (read, facts)]
    named = places[0] | places[1]
    return bool(places[0]) and _is_local(view, line) and any(not {at - 1, at + 1} & named for at in places[1])


def _own_numbers(view: View, clue: Clue) -> str | None:
    """What a clue says, for when that is all that there is to check. A sum has its working instead."""
    forms = [form for form in view.forms if form.clue == clue and isinstance(form, Scan | Reasoned)]
    stated = len(forms) == 1 and not isinstance(forms[0], Sum) and forms[0].says
    return f"it {stated}" if stated else None


def _named(clue: Clue, cells: set[Cell], latest: Clue | None) -> str:
    """A clue, less its place if the cells that its clause names are its own or if it has just been named."""
    kind = clue.short_noun.removeprefix("the")
    if kind not in clue.noun:
        return clue.noun
    # "The 9 cage" would be taken for the one just named.
    twin = clue.names_total and latest is not None and latest != clue and latest.short_noun == clue.short_noun
    if len(clue.cells) <= 2 and {*clue.cells} <= cells and not twin:
        return clue.short_noun
    return f"that{kind}" if clue == latest else clue.noun


def _is_local(view: View, clue: Clue) -> bool:
    """Whether a clue works between two cells at a time."""
    forms = (form for form in view.forms if isinstance(form, Neighbours | Lookup))
    return len(clue.cells) <= 2 or any(form.clue == clue for form in forms)


def _read(state: State, steps: Sequence[Step], facts: Facts) -> Facts | None:
    """The marks that some steps read, besides those of a cell that they change; None if the marks and the
    clue's rule are not the whole of the argument."""
    view, premises = state.view, 0
    for step in steps:
        clue, *others = clues_of(step)[0]
        simple = step.rating <= AT_A_GLANCE and step.technique.family != "sums"
        if others or not is_plain(step) or not (simple or _is_local(view, clue)):
            return None
        own = reason_for(step).premises
        # A clue in one cell is about others by its nature.
        if len(clue.cells) > 1 and not {*view.cells_in(own)} <= {*clue.cells}:
            return None
        # Along a line, or in a lone cell, the marks that are left show which ones mattered.
        along = len(clue.cells) > 2 and _is_local(view, clue)
        if along or len(view.cells_in(step.conclusions)) == 1:
            changed = view.variables_in(as_eliminations(view, step.conclusions))
            own &= ~union(variable.mask for variable in changed)
        premises |= own
    return premises & ~facts & state.known


def together(clues: Sequence[Clue]) -> str:
    """Clues of one kind together: "the Xs", "the sandwiches"."""
    nouns = {clue.short_noun for clue in clues}
    return plural(nouns.pop() if len(nouns) == 1 else f"the {clues[0].called}")


def is_confinement(step: Step) -> bool:
    """Whether a step says that a house keeps a digit to a few places."""
    return step.technique.name == "locked-candidates"


def _cover(step: Step) -> str:
    """The house or cage that has both a digit's places and the cells that lose it, if there is one."""
    reason, view = reason_for(step), step.state.view
    cells = {*reason.cells, *view.cells_in(step.conclusions)}
    groups = (clue for clue in reason.clues if len(clue.cells) <= len(view.digits))
    return next((clue.noun for clue in groups if cells <= {*clue.cells}), "")


def _confined(state: State, steps: Sequence[Step], facts: Facts) -> str:
    house, digits = reason_for(steps[0]).clues[0].noun, listed(digits_in(state.view, facts))
    if cover := _cover(steps[0]):
        after, cells = state.after(facts), state.view.cells_in(facts)
        many = (
            len(cells) > _MOST_LISTED
            and not clues_of(steps[0])[0]
            and all(len(after.digits(cell)) > 1 for cell in cells)
        )
        rest = f"clearing the rest of {cover}" if many else f"so {findings(after, facts)}"
        return f"{house} has its {digits} in {cover}, {rest}"
    # A cell may see a place only by way of a line, a cage or a rule, which is easily missed.
    links = listed(dict.fromkeys(c.noun for step in steps for c in clues_of(step)[0] if c.noun != house))
    given = f", given {links}" if links else ""
    return f"{say(state.view, facts)}, or {house} would have no place for it{given}"


def _aside(step: Step) -> str:
    """A technique's name, with what a reader needs to find the pattern: its digits and its place."""
    (clues, houses), reason, view = clues_of(step), reason_for(step), step.state.view
    name, nouns = name_of(step.technique.name), [clue.noun for clue in (*clues, *houses)]
    if reason.gist:
        return f"{name}: {reason.gist}"
    if not view.digits:
        return f"{name} for {nouns[0]}" if len(nouns) == 1 else name
    if not step.conclusions & (view.digit_mask | ~view.all):
        return name
    if marks := union(part.facts >> view.size for part in reason.highlights):
        name += f" {digit_set(digits_in(view, marks))}"
    changed = view.cells_in(step.conclusions)
    others = [cell for cell in view.cells_in(reason.premises) if cell not in changed]
    if 0 < len(others) <= 2 and clues and not marks:
        return f"{name} from {listed(others)}"
    return f"{name} in {reason.clues[0].noun}" if nouns else name
