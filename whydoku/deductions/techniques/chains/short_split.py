"""One split whose cases are each followed for a line or two."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from whydoku.deductions.engine.step import Highlight, Reason, Step
from whydoku.deductions.engine.trials.lines import SHORT_SPLIT, in_brief
from whydoku.deductions.engine.trials.lookahead import (
    AMPLE,
    SHORT_LINES,
    SHORT_ROUNDS,
    Line,
    Lookahead,
    Path,
    has_values,
    is_plain_variant,
    lookahead_of,
    sees_all,
)
from whydoku.deductions.engine.trials.sources import Argued
from whydoku.deductions.engine.trials.splits import Split, splits
from whydoku.deductions.engine.trials.trial import denial
from whydoku.deductions.support.digit_boards import as_eliminations, as_placements
from whydoku.deductions.support.tables import Loose, Table
from whydoku.deductions.support.words import capital, listed, say
from whydoku.deductions.techniques.chains import technique
from whydoku.grid import clock
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Neighbours
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State

_RATING = 5.0
_MOST_EFFORT = 8
_FEW_CASES = 3
_SLIGHT = 2.0
_TRACED = 250
_COMPARED = 8
_WIDENED = 10

_Cases = list[list[Line]]


class _Offer(NamedTuple):
    effort: float
    struck: Facts
    split: Split
    cases: _Cases


def _case(path: Path, struck: Facts) -> list[Line] | None:
    """The fewest lines by which a case rules out some candidates, or fails."""
    if not struck & ~path.start:
        return []
    found = path.lines(struck, SHORT_LINES, SHORT_ROUNDS)
    failing = path.glance(len(found) if found else SHORT_LINES)
    return failing.lines if failing else found


def _cases(lookahead: Lookahead, split: Split, struck: Facts) -> _Cases | None:
    found = []
    for case in split.cases:
        if (lines := _case(lookahead.suppose(case), struck)) is None:
            return None
        found.append(lines)
    return found


def _effort(state: State, split: Split, cases: _Cases) -> float:
    """How much there is to follow. A clue with many open cells takes some working through."""
    effort = 0.5 * sum(map(bool, cases)) + (0.5 + len(cases) / 6) * bool(split.table)
    for line in (line for lines in cases for line in lines):
        if isinstance(line.source, Table | Loose):
            effort += 1 + _work(state, line.source)
        elif isinstance(line.source, Argued):
            effort += 1 + line.source.point.harder + len(line.source.point.words.split()) / 25
        else:
            effort += 0.7 if line.facts >> state.view.size > 0 else 1
    return effort


def _work(state: State, source: Table | Loose) -> float:
    if isinstance(source.form, Neighbours):
        return 0
    unsettled = len(state.view.cells_in(source.scope & state.marks))
    return 0.25 * max(0, unsettled - 3) + 0.5 * max(0, unsettled - 5)


def _uses_a_clue(split: Split, cases: _Cases) -> bool:
    sources = (line.source for lines in cases for line in lines)
    return bool(split.table) or any(isinstance(source, Table | Loose | Argued) for source in sources)


def _is_cell(state: State, split: Split) -> bool:
    return len(state.view.cells_in(union(split.cases))) == 1


def _leads(lookahead: Lookahead, some: Sequence[Split]) -> dict[int, list[tuple[int, Split]]]:
    """For each candidate, the splits that rule it out, with the rounds that their cases take in all."""
    state, found = lookahead.state, dict[int, list[tuple[int, Split]]]()
    for split in some:
        common, paths = state.possible & state.view.plain_mask, []
        for case in split.cases:
            paths.append(lookahead.suppose(case))
            if not (common := common & paths[-1].after(SHORT_ROUNDS)):
                break
        # What a failed case leaves comes first. What follows from that is for easier steps to say.
        alive = [path for path in paths if path.after(SHORT_ROUNDS) != CONTRADICTION] if common else []
        for path in alive if len(alive) < 2 else ():
            common &= path.start
        # A candidate that fails is told under its own cell, and under no other split that it is a case of.
        if not split.table and not _is_cell(state, split):
            common &= ~union(case >> state.view.size for case in split.cases)
        stages = [path.after(n) for path in paths for n in range(SHORT_ROUNDS)] if alive else []
        for candidate in bits(common if alive else 0):
            if 0 < (rounds := sum([not gone >> candidate & 1 for gone in stages])) < _MOST_EFFORT:
                found.setdefault(candidate, []).append((rounds, split))
    return found


def _widened(lookahead: Lookahead, offer: _Offer, others: int) -> _Offer:
    """An offer with all else that it rules out for little more effort."""
    state, split = lookahead.state, offer.split
    most = min(offer.effort + 1.5, _MOST_EFFORT)
    paths = [lookahead.suppose(case) for case in split.cases]
    # What the same lines rule out anyway needs no tracing.
    free = others
    for path, lines in zip(paths, offer.cases, strict=True):
        facts = union(line.facts for line in lines)
        free &= -1 if facts == CONTRADICTION else path.start | state.after(facts).known
    offer = offer._replace(struck=offer.struck | free)
    for candidate in islice(bits(others & ~offer.struck), _WIDENED):
        cases = _cases(lookahead, split, struck := offer.struck | 1 << candidate)
        if cases and (effort := _effort(state, split, cases)) <= most:
            offer = _Offer(effort, struck, split, cases)
    return offer


def _offers(lookahead: Lookahead, among: Sequence[Split]) -> Iterator[_Offer]:
    """The splits that are short enough, those that would open up most first."""
    state, leads, traced = lookahead.state, _leads(lookahead, among), 0
    classic = not any(isinstance(table, Table) for table in lookahead.tables)
    for some in leads.values():
        some.sort(key=lambda lead: lead[0] + bool(lead[1].table))
    done = 0
    for candidate in sorted(leads, key=lambda c: leads[c][0][0] / 3 - lookahead_of(state).gain(1 << c)):
        found = []
        for _, split in leads[candidate][:4] if not done >> candidate & 1 else ():
            clock.check()
            cases, traced = _cases(lookahead, split, 1 << candidate), traced + 1
            if cases and (classic or _uses_a_clue(split, cases)):
                found.append(_Offer(_effort(state, split, cases), 1 << candidate, split, cases))
        if found and (best := min(found, key=lambda offer: offer.effort)).effort <= _MOST_EFFORT:
            others = union(1 << c for c, some in leads.items() if any(s is best.split for _, s in some))
            yield (best := _widened(lookahead, best, others))
            done |= best.struck
        if traced > _TRACED:
            return


@technique(
    SHORT_SPLIT,
    _RATING,
    when=lambda view: is_plain_variant(view) or has_values(view),
    take="run",
    waits=lambda view: has_values(view) and not sees_all(view),
)
def short_split(state: State) -> Iterator[Step]:
    """A cell's digits, a digit's places or a clue's few fillings are the only cases there are. Each is
    followed for a line or two, and what holds in all that do not fail is true."""
    lookahead, every = lookahead_of(state), splits(state)
    # Splits with few cases are the quicker to find, and if one opens up much there is no call for the rest.
    found = list(
        split_steps(lookahead, [split for split in every if len(split.cases) <= _FEW_CASES], _RATING)
    )
    if not found or lookahead.gain(found[0].conclusions) < AMPLE:
        promising = [split for split in every if _is_promising(lookahead, split)]
        found = [*split_steps(lookahead, promising, _RATING)] or [*split_steps(lookahead, every, _RATING)]
    # Where even the best leads nowhere, several will be needed, so those that it leaves alone go with it.
    touched = 0
    for step in found if found and lookahead.gain(found[0].conclusions) < _SLIGHT else found[:1]:
        if not touched & _reads(state, step):
            touched |= state.after(step.conclusions).known & state.possible
            yield step


def _reads(state: State, step: Step) -> int:
    """The candidates that a step's words depend on."""
    split, cases, struck = step.pattern
    own = split.table.scope if split.table else state.view.in_cells(state.view.cells_in(union(split.cases)))
    return union([own, struck, *(line.source.scope for lines in cases for line in lines)])


def _is_promising(lookahead: Lookahead, split: Split) -> bool:
    """A cell with many digits is worth trying sooner if it is on a clue."""
    marks = union(split.cases) >> lookahead.view.size
    return (
        len(split.cases) <= _FEW_CASES + 1
        or bool(split.table)
        or any(t.scope & marks for t in lookahead.tables)
    )


def split_steps(lookahead: Lookahead, among: Sequence[Split], rating: float) -> Iterator[Step]:
    """The steps from those of some splits that are short enough, the most rewarding first."""
    state, gain = lookahead.state, lookahead_of(lookahead.state).gain
    offers = islice(_offers(lookahead, among), _COMPARED)
    for effort, struck, split, cases in sorted(offers, key=lambda each: each.effort / 2 - gain(each.struck)):
        hard = round(rating + effort / 4, 1)
        yield Step(as_placements(state, struck), _explain, split, cases, struck, rating=hard)


def _any_of(names: list[str]) -> str:
    """Cases that differ in their last word as one: "r1c1 is 4, 5 or 6"."""
    starts, ends = zip(*(name.rsplit(" ", 1) for name in names), strict=True)
    return f"{starts[0]} {listed(ends, 'or')}" if len(set(starts)) == 1 else listed(names, "or")


def _undrawn_rules(cases: _Cases, opening: str) -> str:
    """Sentences for the rules between neighbours that the cases use, where no mark shows the reader one."""
    rules: dict[str, str] = {}
    for form in (line.source.form for lines in cases for line in lines if isinstance(line.source, Table)):
        if len(form.clue.cells) == 2 and form.says not in opening and not any(form.clue.draw()):
            rules.setdefault(form.says, f"{capital(form.clue.noun)} {form.says}. ")
    return "".join(rules.values())


def _explain(state: State, conclusions: Facts, split: Split, cases: _Cases, struck: Facts) -> Reason:
    view, struck = state.view, struck & as_eliminations(state.view, conclusions)
    opening, names = split.opening()
    told = [
        in_brief(state, case, lines, struck, case & split.unsaid)
        for case, lines in zip(split.cases, cases, strict=True)
    ]
    alike: dict[str, list[str]] = {}
    for name, reason in zip(names, told, strict=True):
        if reason.text:
            alike.setdefault(reason.text, []).append(name)
    followed = " ".join(f"If {_any_of(some)}, then {text}." for text, some in alike.items())
    followed = _undrawn_rules(cases, opening.text) + followed
    failed = [case for case, lines in zip(split.cases, cases, strict=True) if lines and lines[-1].facts < 0]
    follows = say(view, conclusions)
    denied = union(denial(view, case) for case in failed)
    if not split.table and struck == denied and len(failed) == sum(map(bool, cases)):
        told, opening = [reason for reason in told if reason.text], Reason("", cells=view.cells_in(struck))
        text = f"{followed} So {follows}."
    else:
        rest = [name for name, lines in zip(names, cases, strict=True) if not lines]
        if len(cases) - len(failed) == 1:
            ending = f"So {rest[0]}, and" if rest and (split.table or not conclusions >> view.size) else "So"
        else:
            followed += f" Otherwise {_any_of(rest)}." if rest else ""
            ending = "Either way," if len(cases) - len(failed) == 2 else "Whichever it is,"
        text = f"{opening.text} {followed} {ending} {follows}."
    parts = [opening, *told]
    passed = [cell for cell in dict.fromkeys(c for r in told for c in r.cells) if cell not in opening.cells]
    highlights = [
        *(opening.highlights or [Highlight("cases", opening.cells)]),
        Highlight("what follows", passed),
    ]
    # What a case supposes, and what that rules out at once, is no premise of the step.
    premises = union(part.premises for part in parts) & state.known
    return Reason(
        text,
        premises | state.gone(as_eliminations(view, conclusions)),
        [clue for part in parts for clue in part.clues],
        [*opening.cells, *passed],
        highlights=[each for each in highlights if each.cells],
        colouring=opening.colouring,
    )
