"""Judging one step under one view."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from whydoku.grid.errors import PuzzleError
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import mask_of
from whydoku.grid.state import State
from whydoku.grid.view import View
from whydoku.prover.citing import Citations
from whydoku.prover.cnf import TRUE, Model, TooHard
from whydoku.prover.formula import Formula
from whydoku.prover.lines import Line
from whydoku.prover.search import solutions
from whydoku.prover.tallies import Counting, Miscount

EFFORT = 1500
"""The most that one conclusion gets: up to a minute or so."""
_EFFORT_TO_SPARE = 5
_CELL_FACT = re.compile(r"r\d+c\d+!?=", re.ASCII)


@dataclass
class Fault(Exception):
    """Why a step is not proved."""

    cause: str
    line: Line
    """The step or substep at fault."""
    path: tuple[int, ...] = ()
    """The indexes that lead down to it through `substeps`."""
    example: State | None = None
    """A grid that meets its premises and clues but not its conclusions."""
    undecided: bool = False
    """Whether the search gave out, so that the step may yet be right."""

    def __str__(self) -> str:
        where = f"substep {'.'.join(str(index + 1) for index in self.path)}: " if self.path else ""
        return where + self.cause


class _Claim(NamedTuple):
    """A fact as written, as bits and as literals."""

    text: str
    facts: Facts
    literals: list[int]


class Judge:
    """Proves steps under a view. `unique` names the techniques that assume a single solution."""

    def __init__(self, view: View, unique: Collection[str] = ()) -> None:
        self.view, self.unique = view, unique
        self.citations = Citations(view)
        self._read: dict[str, _Claim] = {}

    @cached_property
    def formula(self) -> Formula:
        return Formula(self.view, switched=True)

    def assumes_unique(self, line: Line) -> bool:
        """Whether a step or any of its substeps takes it that there is one solution."""
        return line.technique in self.unique or any(map(self.assumes_unique, line.substeps))

    def judge(self, line: Line, state: State) -> None:
        """Raise Fault unless a step is proved, with what a state knows."""
        self._judge(line, state, nested=False)
        if self.assumes_unique(line):
            self._compare_with_the_solution(line, state)

    def _judge(self, line: Line, state: State, *, nested: bool) -> Facts:
        """Returns what the lines after it may take as known."""
        assumed, premises = self._claims(line, line.assume), self._claims(line, line.premises)
        conclusions, names = self._claims(line, line.conclusions), self._names(line)
        if not conclusions:
            raise Fault("it concludes nothing", line)
        if any(claim.facts == CONTRADICTION for claim in assumed + premises):
            raise Fault("it takes a contradiction for granted", line)
        if nested and line.lit:
            raise Fault("no fog lifts inside a what-if", line)
        ending = line.substeps[-1].conclusions if line.substeps else line.conclusions
        carried = set(line.conclusions) <= set(ending)
        if assumed and not carried and "contradiction" not in ending:
            raise Fault("its substeps end in neither a contradiction nor its conclusion", line)
        # One case of a split holds only under its assumption; the step round it must cover every case.
        case = assumed if nested and carried else []
        inside, supposed = state.after(_facts(assumed)), _facts(assumed)
        if unknown := [c.text for c in premises if c.facts & ~(state.known | supposed * bool(case))]:
            raise Fault(f"not known by then: {', '.join(unknown)}", line)
        for index, substep in enumerate(line.substeps):
            try:
                inside = inside.after(self._judge(substep, inside, nested=True))
            except Fault as fault:
                fault.path = (index, *fault.path)
                raise
        if not self.assumes_unique(line):
            self._prove(line, names, premises + case, conclusions, keep=nested)
        if _facts(conclusions) == CONTRADICTION:
            return self._denial(supposed) if case else 0
        return 0 if case else _facts(conclusions)

    def _denial(self, supposed: Facts) -> Facts:
        """What is known once a supposition has failed, if facts can say it."""
        view = self.view
        if supposed.bit_count() != 1:
            return 0
        if supposed >> view.size:
            return supposed >> view.size
        return view.true(supposed)

    def _claims(self, line: Line, texts: Sequence[str]) -> list[_Claim]:
        return [self._read.get(text) or self._claim(line, text) for text in texts]

    def _claim(self, line: Line, text: str) -> _Claim:
        try:
            facts = self.view.read([text])
        except PuzzleError:
            if _CELL_FACT.match(text):
                raise
            raise Fault(f"{text!r} is not a fact about anything visible then", line) from None
        claim = self._read[text] = _Claim(text, facts, self._literals(text, facts))
        return claim

    def _literals(self, text: str, facts: Facts) -> list[int]:
        if facts == CONTRADICTION:
            return [-TRUE]
        literals = self.formula.stating(facts)
        if "(" in text and "!=" not in text:
            subject = text.partition("=")[0]
            notes = self.formula.unlisted.items()
            literals += [-literal for note, literal in notes if f"{note.kind}({note.cell})" == subject]
        return literals

    def _names(self, line: Line) -> list[str]:
        names = []
        for cited in line.clues:
            found = self.citations.resolve(cited)
            if found is None:
                dark = " visible then" * (self.view.lit != self.view.grid.whole)
                raise Fault(f"{cited!r} is no clue{dark or ' of this puzzle'}", line)
            names += found
        return names

    def _prove(
        self, line: Line, names: list[str], premises: list[_Claim], conclusions: list[_Claim], *, keep: bool
    ) -> None:
        formula, given = self.formula, [literal for claim in premises for literal in claim.literals]
        on, off = formula.citing(names)
        spare = self.citations.implied
        about = _facts([claim for claim in premises + conclusions if claim.facts != CONTRADICTION])
        formula.focus = self.view.grid.grow(mask_of(self.view.cells_in(about)))
        counted = self._counted(line, names + spare, given)
        if counted:
            (on, off), spare = formula.citing(names + spare), []
        for claim in conclusions:
            for literal in claim.literals:
                try:
                    # Most steps need none of the implied clues, which are many and slow to encode.
                    if spare and not self._follows_quickly([*on, *counted, *given, -literal, *off]):
                        (on, off), spare = formula.citing(names + spare), []
                    model = formula.solve([*on, *counted, *given, -literal, *off], EFFORT)
                except TooHard:
                    cause = f"{claim.text} could be neither proved nor disproved"
                    raise Fault(cause, line, undecided=True) from None
                if model:
                    raise self._counter_example(line, claim, model)
                if keep:  # the step round it then follows by propagation
                    formula.add(literal, *(-each for each in (*on, *given)))
                given.append(literal)  # one conclusion often helps with the next

    def _counted(self, line: Line, names: list[str], given: list[int]) -> list[int]:
        """Literals for what a step's tallies prove."""
        if not line.tallies:
            return []
        on, off = self.formula.citing(names)
        assumptions = [*on, *given, *off]
        try:
            return [Counting(self.formula, each, names, assumptions).lemmas(EFFORT) for each in line.tallies]
        except Miscount as miscount:
            raise Fault(str(miscount), line) from None
        except TooHard:
            raise Fault("its tally could be neither proved nor disproved", line, undecided=True) from None

    def _follows_quickly(self, assumptions: list[int]) -> bool:
        try:
            return self.formula.solve(assumptions, _EFFORT_TO_SPARE) is None
        except TooHard:
            return False

    def _counter_example(self, line: Line, claim: _Claim, model: Model) -> Fault:
        view = self.view
        example = State(view, view.true(self.formula.plain(model)))
        if claim.facts == CONTRADICTION:
            return Fault("its premises and clues can all hold", line, example=example)
        touched = claim.facts & view.all | claim.facts >> view.size
        true = model.mask(self.formula.literals) & sum(each.mask for each in view.variables_in(touched))
        instead = ", ".join(view.write(view.true(true))) or "something else"
        cause = f"{claim.text} does not follow: its premises and clues allow {instead}"
        return Fault(cause, line, example=example)

    def _compare_with_the_solution(self, line: Line, state: State) -> None:
        """No premises prove such a step. It stands if there is indeed one solution, and it agrees."""
        found = solutions(state)
        if len(found) != 1:
            raise Fault(f"it assumes one solution, and there {'are several' if found else 'is none'}", line)
        view = self.view
        false = found[0] | (view.digit_mask & ~found[0]) << view.size
        for claim in self._claims(line, line.conclusions):
            if claim.facts & false:
                example = State(view, view.true(found[0]))
                raise Fault(f"{claim.text} is false in the only solution", line, example=example)

    def unneeded(self, line: Line) -> list[str]:
        """Premises and clues that a proved step could do without, all at once."""
        formula, names = self.formula, self._names(line)
        on, off = formula.citing(names + self.citations.implied)
        premises = {formula.new(): claim for claim in self._claims(line, line.premises)}
        for marker, claim in premises.items():
            for literal in claim.literals:
                formula.add(-marker, literal)
        denied = formula.new()
        formula.add(-denied, *(-each for c in self._claims(line, line.conclusions) for each in c.literals))
        optional = {marker: claim.text for marker, claim in premises.items()}
        optional |= {formula.switch(name): name for name in names if name not in self.citations.implied}
        kept = [denied, *(switch for switch in on if switch not in optional), *off]
        core = formula.core(kept, list(optional), _EFFORT_TO_SPARE)
        return [text for literal, text in optional.items() if literal not in core]


def _facts(claims: Sequence[_Claim]) -> Facts:
    facts = 0
    for claim in claims:
        facts |= claim.facts
    return facts
