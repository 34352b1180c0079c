"""All that is checked of one random puzzle. benchmarks/soundness.py runs this on any range of seeds."""

import random
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from functools import cache
from itertools import islice
from json import dumps, loads

from tests.plain import brute
from tests.plain.puzzles import a_draft
from whydoku import prover
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import Choice, all_techniques, techniques_for
from whydoku.explain.auditing import assuming_uniqueness
from whydoku.explain.outline import document_of
from whydoku.explain.solving import walk
from whydoku.explain.walkthrough import WrittenStep
from whydoku.formats.building import build
from whydoku.grid import clock, fog
from whydoku.grid.errors import PuzzleError
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import bits
from whydoku.grid.solution import answer_of, broken_clues
from whydoku.grid.terms import Term
from whydoku.prover.audit import verdicts
from whydoku.prover.formula import Formula
from whydoku.prover.judge import Fault, Judge
from whydoku.prover.lines import read_line, read_walkthrough
from whydoku.rules import all_kinds, all_rules

PARTS = ("set", "relabel", "compare", "solve", "scramble")
MOST_ANSWERS = 30
GUESSES = 120
STEPS_EACH = 16
"""How many of a technique's steps are judged on one scrambled position."""
THOROUGH = 12
"""One seed in so many also gets the techniques that search for seconds."""
FOCUS = {7: ("nurikabe",), 13: ("sudoku", "digit-islands", "xv-products"), 17: ("nurikabe",)}
FOCUS_EVERY = 20
"""Seeds with these remainders get a ruleset by itself, since chance seldom sets up its harder techniques."""


class OverBudget(BaseException):
    """A part of a trial used up its processor time."""


@cache
def available():
    return frozenset([*all_kinds(), *all_rules()])


@cache
def _unique():
    return assuming_uniqueness()


@cache
def _costly():
    return frozenset(
        each.name for each in all_techniques() if each.family == "counting" or each.tier == "cases"
    )


class Trial:
    """The puzzle of a seed, put through every check.

    `faults` says what went wrong, `audited` counts the steps and substeps proved by technique, and `counts`
    and `seconds` have the rest. Each part is given up after `budget` seconds of processor time.
    """

    def __init__(self, seed, size=None, budget=float("inf")):
        self.seed, self.size, self.budget, self.rng = seed, size, budget, random.Random(seed)
        self.faults, self.audited, self.counts, self.seconds = [], Counter(), Counter(), Counter()
        self.data = self.puzzle = None
        focus = FOCUS.get(seed % FOCUS_EVERY, ())
        self.focus = focus if available().issuperset(focus) else ()
        self.left_out = _costly() if seed % THOROUGH else frozenset()

    def run(self, parts=PARTS):
        for part in parts:
            with self._guarded(part):
                getattr(self, part)()
            if not self.puzzle:
                break
        return self

    @contextmanager
    def _guarded(self, name):
        began = time.process_time()

        def watch():
            if time.process_time() - began > self.budget:
                raise OverBudget

        try:
            with clock.watched(watch):
                yield
        except OverBudget:
            self.counts[f"{name}: given up"] += 1
        except Exception:
            self.faults.append(f"crash in {name}: {traceback.format_exc(-4)}")
        self.seconds[name] += time.process_time() - began

    # Between plain answers and masks of candidates

    def _mask(self, answer):
        """Its digits and options, and the values that the plain rules give them."""
        view, draft = self.whole, self.draft
        if view.value_mask and len(answer) == len(draft.answer):
            values = brute.filled(draft.frame, answer, draft.worths).value
            answer = answer | {("value", cell): worth for cell, worth in values.items()}
        terms = ((Term(kind, view.grid.at(*cell)), option) for (kind, cell), option in answer.items())
        return sum(view.variables[term].bit[option] for term, option in terms)

    def _plain(self, true):
        found = answer_of(self.whole, true)
        return {(term.kind, (term.cell.row, term.cell.column)): option for term, option in found.items()}

    # The parts

    def set(self):
        """Draw a puzzle, and add givens until it has one answer or, now and then, a few."""
        self.draft = draft = a_draft(self.rng, available(), self.size, self.focus)
        self.data = draft.data
        try:
            self.bare = build(draft.data)
        except PuzzleError as error:
            if "own_rules" in str(error) and "limit" in str(error):
                self.counts["refused as past a limit"] += 1
                return
            raise
        self.whole = view = fog.look(self.bare, self.bare.setup.grid.whole)
        self.truth = self._mask(draft.answer)
        answer = answer_of(view, self.truth)
        if broken := broken_clues(self.bare, answer):
            self.faults.append(f"too strict: {broken[0].noun} denies {self._shown(self.truth)}")
            return
        formula, given = Formula(view), []
        formula.add(*(-literal for literal in formula.of(self.truth & view.plain_mask)))
        while model := formula.solve(formula.of(sum(given))):
            other = formula.plain(model)
            if not draft.allows(self._plain(other)):
                self.faults.append(f"too lax: the forms allow {self._shown(other)}")
                return
            apart = self.truth & view.plain_mask & ~other
            given.append(1 << self.rng.choice([*bits(apart & view.digit_mask or apart)]))
        for each in given[: len(given) * self.rng.randrange(3) // 2]:
            if not formula.solve(formula.of(sum(given) - each)):
                given.remove(each)
        draft.givens = self._plain(sum(given[self.rng.random() < 0.15 :]))
        if self.rng.random() < 0.5:  # so few givens often call for what-ifs, which are slow
            draft.givens |= self.rng.sample(sorted(draft.answer.items()), len(draft.answer) // 10)
        self.data = draft.with_givens()
        self.puzzle = build(self.data)
        self.answers = [self.truth]
        self.counts["puzzles"] += 1

    def _shown(self, true):
        return " ".join(self.whole.write(self.whole.true(true & self.whole.plain_mask)))

    def relabel(self):
        """A clue's forms and its plain test agree on the answer with its digits renamed."""
        draft, rng = self.draft, self.rng
        digits, grid = draft.frame.digits, self.whole.grid
        frame = {
            key: self.data[key]
            for key in ("size", "digits", "regions", "rules", "layers")
            if key in self.data
        }
        for keys, test in rng.sample(draft.clues, min(4, len(draft.clues))):
            setup = build(frame | keys).setup
            forms = [form for clue in setup.clues for form in clue.forms(setup)]
            for _ in range(10):
                renamed = dict(zip(digits, rng.sample(digits, len(digits)), strict=True))
                answer = {term: renamed.get(option, option) for term, option in draft.answer.items()}
                plain = brute.filled(draft.frame, answer, draft.worths)
                answer |= {("value", cell): worth for cell, worth in plain.value.items()}
                terms = {Term(kind, grid.at(*cell)): option for (kind, cell), option in answer.items()}
                self.counts["clues compared"] += 1
                if (kept := all(form.holds(terms) for form in forms)) != bool(test(plain)):
                    self.faults.append(
                        f"too {'lax' if kept else 'strict'}: {keys} on values {[*plain.value.values()]}"
                    )

    def compare(self):
        """The prover and the brute force find the same answers, with a given fewer or, if need be, more."""
        draft, view = self.draft, self.whole
        fixed = dict([*draft.givens.items()][1:])
        hidden = self.rng.sample(sorted(draft.answer), len(draft.answer))
        while True:
            try:
                found = draft.answers(fixed, MOST_ANSWERS + 1, GUESSES)
                if len(found) <= MOST_ANSWERS:
                    break
            except brute.TooLong:
                pass
            fixed |= {term: draft.answer[term] for term in hidden[: len(draft.answer) // 7]}
            del hidden[: len(draft.answer) // 7]
        start = fog.start(self.bare, view.grid.whole)
        state = start.after(view.true(self._mask(fixed) & view.plain_mask))
        proved = set(prover.solutions(state, MOST_ANSWERS + 1))
        masks = [self._mask(answer) for answer in found]
        for true in sorted(proved ^ {each & view.plain_mask for each in masks})[:1]:
            self.faults.append(
                f"only the {'prover' if true in proved else 'brute force'} finds {self._shown(true)}"
            )
        given = self._mask(draft.givens) & view.plain_mask
        self.answers = [true for true in masks if not given & ~true] or [self.truth]
        self.counts["answers compared"] += len(found)

    def solve(self):
        """The walkthrough is written in every form, denies no answer, and is proved."""
        choice = Choice(without=self.left_out, assume_unique=self.seed % 5 == 0)
        end = time.process_time() + self.budget / 3

        def progress(state):
            if time.process_time() > end:
                raise clock.OutOfTime  # the steps so far are still worth judging

        told = walk(self.puzzle, choice, progress=progress)
        lines = read_walkthrough(loads(dumps(told.to_dict())))
        document_of(told, self.rng.choice(["brief", "normal", "normal", "full"]))
        self.counts[f"walkthroughs that end {told.status}"] += 1
        if told.status == "none" or (told.status == "solved" and len(self.answers) > 1):
            self.faults.append(f"it ends {told.status}, with {len(self.answers)} answers")
        for step, verdict in zip(told.steps, verdicts(self.puzzle, lines, _unique()), strict=True):
            self._record(step._found, verdict.line, verdict.fault, self.answers, "walkthrough")
        judges = cache(lambda view: Judge(view, _unique()))
        for beat in (beat for passage in told.guide for beat in passage._scene.beats):
            if beat.step.state is not told.steps[beat.number]._found.state:
                self._judge(judges(beat.step.state.view), beat.step, self.answers, "retold")

    def scramble(self):
        """Every named technique, on positions that lack some false candidates; the last, true ones too."""
        rng, foggy = self.rng, "fog" in self.data["rules"]
        cells = len(self.whole.grid.cells)
        start = fog.start(self.bare, rng.getrandbits(cells) | rng.getrandbits(cells) if foggy else None)
        view, judge = start.view, Judge(start.view)
        chosen = [t for t in techniques_for(view) if t.tier == "named" and not t.unique]
        sparse = (
            ((0.05, 0), (0.12, 0), (0.93, 0))
            if "nurikabe" in self.focus
            else ((0.4, 0), (0.85, 0), (0.8, 0.1)) * bool(self.focus)
        )
        for share, wrong in ((0.25, 0), (0.5, 0), (0.7, 0), (0.55, 0.15), *sparse):
            pool = view.cell_mask if rng.random() < 0.3 else view.plain_mask
            struck = sum(
                1 << c for c in bits(pool) if rng.random() < (wrong if self.truth >> c & 1 else share)
            )
            placed = sum(
                1 << c for c in bits(self.truth & view.digit_mask & ~struck) if rng.random() < share / 4
            )
            state = start.after(struck | view.true(placed))
            if any(not each.mask & state.possible for each in view.variables.values()):
                continue
            answers = [] if struck & self.truth else [self.truth]
            for technique in filter(self._is_fired, chosen):
                for step in islice(technique.steps(state), STEPS_EACH):
                    self._judge(judge, step, answers, "scrambled")
                    # Guides and what-ifs cut steps down, and a part needs its own premises.
                    if step.conclusions > 0 and (facts := [*bits(step.conclusions)])[1:]:
                        self._judge(judge, step.narrowed(1 << rng.choice(facts)), answers, "narrowed")

    def _judge(self, judge, step, answers, where):
        line, fault = read_line(WrittenStep(step).to_dict()), None
        try:
            judge.judge(line, step.state)
        except Fault as found:
            fault = found
        self._record(step, line, fault, answers, where)

    def _is_fired(self, technique):
        """Long searches take turns, so that the time goes to more puzzles."""
        share = 0.08 if technique.family == "chains" else 0.4 if technique.rating > 4 else 1
        if self.focus and technique.family in ("nurikabe", "digit-islands", "xv"):
            return True
        return technique.name not in self.left_out and self.rng.random() < share

    def _record(self, step, line, fault, answers, where):
        if fault and fault.undecided:
            self.counts["steps undecided"] += 1
        elif fault:
            at = fault.line
            self.faults.append(
                f"unproved {at.technique} ({where}): {at.text}\n  {fault}\n  premises {' '.join(at.premises)}"
                f"\n  clues {', '.join(at.clues)}\n  lit {step.state.view.lit}"
            )
        elif not _assumes_unique(line):
            self._count(line, f"{where} steps")
        if not _assumes_unique(line) and (wrong := _denial(step, answers)):
            self.faults.append(f"false {wrong.technique.name} ({where}): {reason_for(wrong).text}")

    def _count(self, line, what):
        self.audited[line.technique] += 1
        self.counts[what] += 1
        for substep in line.substeps:
            self._count(substep, "substeps")


def _assumes_unique(line):
    return line.technique in _unique() or any(map(_assumes_unique, line.substeps))


def _meets(view, true, facts):
    return facts != CONTRADICTION and not facts & true and not facts >> view.size & ~true


def _denial(step, answers):
    """A step that denies one of these answers, or a substep that denies one which meets its premises."""
    view = step.state.view
    if not all(_meets(view, true, step.conclusions) for true in answers):
        return step
    for substep in reason_for(step).substeps:
        given = reason_for(substep).premises | reason_for(substep).assume
        # The plain rules know nothing of the notes that clues keep, so those are left to the audit.
        fitting = [] if given & view.all & ~view.cell_mask else [t for t in answers if _meets(view, t, given)]
        if wrong := _denial(substep, fitting):
            return wrong
    return None
