"""A SAT solver with guarded clauses, lazy conditions and a short leash."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import combinations, count
from math import inf

from whydoku.grid import clock

TRUE = 1
"""The literal that always holds. `-TRUE` never does."""

SLICE = 100_000
"""Propagations between looks at the clock. Effort is counted in these, so it is the same on any machine."""
_ROUND = 0.2
"""The effort charged for a model that a lazy condition rejects."""
_PAIRWISE = 16
_SEQUENTIAL = 20_000

Lemma = Callable[[Collection[int]], None]
"""Given the literals known to hold, the assumptions first, it adds clauses that follow and may help."""


def known_among(literals: Iterable[int], known: Collection[int]) -> int:
    """A bit for each of these literals that is known."""
    return sum(1 << index for index, literal in enumerate(literals) if literal in known)


class TooHard(Exception):
    """The effort allowed was spent without an answer."""


class Model:
    """An assignment that meets every clause so far. `model[literal]` says whether a literal holds."""

    def __init__(self, cnf: Cnf, assumptions: Sequence[int]) -> None:
        self._cnf, self._assumptions = cnf, assumptions
        self.literals: list[int] = cnf.solver.get_model()

    def __getitem__(self, literal: int) -> bool:
        index = abs(literal) - 1
        return self.literals[index] == literal if index < len(self.literals) else literal < 0

    def mask(self, literals: Iterable[int]) -> int:
        """A bit for each of these that holds: of a literal for each cell, a board."""
        return sum(1 << index for index, literal in enumerate(literals) if self[literal])

    def forced(self, literals: Iterable[int]) -> int:
        """Like `mask`, for those that plainly hold in every model. It may miss some."""
        return known_among(literals, self._forced)

    @cached_property
    def _forced(self) -> Collection[int]:
        return self._cnf.implied(self._assumptions)


class Cnf:
    """Clauses over literals, which are non-zero integers whose negation is their negative."""

    def __init__(self) -> None:
        from pysat.solvers import Glucose4

        self.solver = Glucose4()
        self.solver.add_clause([TRUE])
        self.top = TRUE
        self.spent = 0.0
        """The effort of every search so far."""
        self.cheap_lemmas: list[Lemma] = []
        """Tried before each search."""
        self.dear_lemmas: list[Lemma] = []
        """Tried once a search has stalled."""
        self.standing: list[int] = []
        """Assumed in every search. The solver reports what follows from these, but not from unit clauses."""
        self._guard: tuple[int, ...] = ()
        self._added = 0
        self._lazy: list[tuple[tuple[int, ...], Callable[[Model], None]]] = []

    def new(self) -> int:
        """A fresh literal."""
        self.top += 1
        return self.top

    def add(self, *literals: int) -> None:
        """Require one of these literals, wherever the enclosing `when`s hold."""
        self._added += 1
        self.solver.add_clause(self._guard + literals or (-TRUE,))

    @contextmanager
    def when(self, *literals: int) -> Iterator[None]:
        """Make what is required inside depend on these literals."""
        with self._guarded(self._guard + tuple(-literal for literal in literals if literal != TRUE)):
            yield

    @property
    def conditions(self) -> tuple[int, ...]:
        """The literals of the enclosing `when`s."""
        return tuple(-literal for literal in self._guard)

    @contextmanager
    def always(self) -> Iterator[None]:
        """Set the enclosing `when`s aside, to define literals that several clues share."""
        with self._guarded(()):
            yield

    @contextmanager
    def _guarded(self, guard: tuple[int, ...]) -> Iterator[None]:
        outer, self._guard = self._guard, guard
        try:
            yield
        finally:
            self._guard = outer

    def lazy(self, check: Callable[[Model], None]) -> None:
        """Require a condition too large to write out. `check` adds clauses that a model breaking it fails."""
        self._lazy.append((self._guard, check))

    def at_most_one(self, literals: Sequence[int]) -> None:
        """Require that no two of these hold."""
        if len(literals) <= _PAIRWISE:
            for a, b in combinations(literals, 2):
                self.add(-a, -b)
        else:
            self.between(literals, 0, 1)

    def exactly_one(self, literals: Sequence[int]) -> None:
        """Require that just one of these holds."""
        self.add(*literals)
        self.at_most_one(literals)

    def between(self, literals: Sequence[int], least: int, most: int) -> None:
        """Require that from `least` to `most` of these hold."""
        from pysat.card import CardEnc, EncType

        for some, bound in ((list(literals), most), ([-each for each in literals], len(literals) - least)):
            if bound < 0:
                self.add()
            elif bound < len(some):
                small = bound * (len(some) - bound) <= _SEQUENTIAL
                encoding = EncType.seqcounter if small else EncType.kmtotalizer
                counter = CardEnc.atmost(some, bound, top_id=self.top, encoding=encoding)
                self.top = max(self.top, counter.nv)
                for clause in counter.clauses:
                    self.add(*clause)
                clock.check()

    def prefer(self, literals: Iterable[int]) -> None:
        """Have the next search try these first."""
        self.solver.set_phases(list(literals))

    def implied(self, assumptions: Sequence[int]) -> Collection[int]:
        """The assumptions, in order, and some literals that follow from them without search."""
        return dict.fromkeys([TRUE, *assumptions, *self.solver.propagate(list(assumptions))[1]])

    def solve(self, assumptions: Sequence[int] = (), effort: float = inf) -> Model | None:
        """A model in which the assumptions hold, or None if there is none.

        The solver runs in short slices, so that OutOfTime and Ctrl-C get through. Past `effort`, TooHard.
        """
        assumptions, limit, helped = [*self.standing, *assumptions], self.spent + effort, False
        self.add_lemmas(self.cheap_lemmas, assumptions)
        for tries in count():
            clock.check()
            if self.spent > limit:
                raise TooHard
            self.solver.prop_budget(SLICE)
            # Expecting an interrupt keeps python-sat from putting in a SIGINT handler of its own.
            found = self.solver.solve_limited(assumptions, expect_interrupt=True)
            if found is False:
                break
            if found and self.accepts(model := Model(self, assumptions)):
                return model
            self.spent += _ROUND if found else 1
            if not helped and (not found or tries > 3):
                helped = True
                self.add_lemmas(self.dear_lemmas, assumptions, rounds=1)
        return None

    def add_lemmas(self, lemmas: Sequence[Lemma], assumptions: Sequence[int], rounds: int = 4) -> None:
        """Show lemmas what the assumptions imply, and again while that lets them add more."""
        for _ in range(rounds if lemmas else 0):
            open_, implied = self.solver.propagate(list(assumptions))
            if not open_:
                return
            before, known = self._added, dict.fromkeys([TRUE, *assumptions, *implied])
            with self.always():
                for lemma in lemmas:
                    lemma(known)
            if self._added == before:
                return

    def accepts(self, model: Model) -> bool:
        """Whether a model meets the lazy conditions. If not, it has been cut off."""
        before = self._added
        for guard, check in self._lazy:
            if not any(model[literal] for literal in guard):
                with self._guarded(guard):
                    check(model)
        return self._added == before

    def core(self, kept: Sequence[int], optional: Sequence[int], effort: float = inf) -> list[int]:
        """Given that all these cannot hold, some of `optional` that cannot hold with `kept`.

        None can be spared, unless showing that would take more than `effort`. The first are dropped first.
        """
        needed: list[int] = []
        left = list(optional)
        while left:
            tried = left.pop(0)
            try:
                spare = self.solve([*kept, *needed, *left], effort) is None
            except TooHard:
                spare = False
            if spare:
                used = set(self.solver.get_core() or ())
                left = [literal for literal in left if literal in used]
            else:
                needed.append(tried)
        return needed
