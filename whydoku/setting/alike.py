"""Puzzles under the rules of another, whatever they are. Its clues are laid afresh; givens do the rest."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from whydoku import prover
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import Board, Cells, Grid, mask_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.solution import answer_of, broken_in, completed
from whydoku.grid.state import State
from whydoku.grid.terms import Answer, Term, digit
from whydoku.grid.view import View, view_of
from whydoku.prover import Formula
from whydoku.prover.cnf import TooHard
from whydoku.rules.own.rule import OwnRule
from whydoku.setting.draft import Data, Draft, lean_at_random, names, picture, shuffled
from whydoku.setting.patterns import Key, Pattern, covering, patterns_of

_TRIES = 60
"""Places tried for a clue in the solution as it stands."""
_SEARCHES = 4
"""Places tried after that, each with a search for a solution to suit."""
_EFFORT = 30
_LEAST = 3
"""Clues of a kind, so that its rule is felt."""

_Laid = tuple[Pattern, Cells, Any]


@dataclass(frozen=True)
class Alike(Draft):
    clued: Data = field(compare=False)
    """The file, less its givens and answers."""
    view: View = field(compare=False)
    answer: Answer = field(compare=False)
    givens: frozenset[Term] = frozenset()
    lights: Board = 0

    offers = 2

    def data(self) -> Data:
        data, view = dict(self.clued), self.view
        if "fog" in view.setup.rules:
            data["lights"] = names(view.grid.cells_of(self.lights))
        for terms, digits, layers in (
            (self.givens, "givens", "given"),
            (self.answer, "solution", "solution"),
        ):
            shown = {term: self.answer[term] for term in terms}
            if found := _pictured(view.grid, shown, "digit", "."):
                data[digits] = found
            pictures = {layer.kind: _pictured(view.grid, shown, layer.kind, "?") for layer in view.layers}
            if any(pictures.values()):
                data[f"{layers}_layers"] = {kind: text for kind, text in pictures.items() if text}
        return data

    def helped(self, stuck: State, rng: Random) -> Alike | None:
        view, known = stuck.view, stuck.answer()
        open_ = [term for term in self.answer if term not in known and term not in self.givens]
        lit = [term for term in open_ if view.lit >> term.cell & 1]
        dark = view.grid.whole & ~view.lit
        if dark and (not lit or rng.random() < 0.4):
            cell = rng.choice(view.grid.cells_of(view.grid.shore(view.lit) or dark))
            return replace(self, lights=self.lights | mask_of([cell, *view.grid.around[cell]]))
        # A digit is the usual help. An option of a layer is given only once the digits are done, and
        # the usual option last of all.
        usual = {layer.kind: layer.usual for layer in view.layers}
        telling = [term for term in lit if self.answer[term] != usual.get(term.kind)]
        wanted = [term for term in lit if term.kind == "digit"] or telling or lit
        return replace(self, givens=self.givens | {rng.choice(wanted)}) if wanted else None

    def shaken(self, rng: Random) -> Alike | None:
        others = [digit(cell) for cell in self.view.grid.cells if digit(cell) not in self.givens]
        return replace(self, givens=self.givens.union(shuffled(others, rng)[:2]))

    def cuts(self, rng: Random) -> Iterator[Callable[[Alike], Alike]]:
        for term in shuffled(sorted(self.givens), rng):
            yield partial(Alike.without, given=term)

    def is_worthy(self) -> bool:
        """It must turn on its rules: without its own, or without all but Sudoku's, it has other solutions."""
        data, setup = self.data(), self.view.setup
        if "own_rules" in data:
            plain = {key: part for key, part in data.items() if key != "own_rules"}
        else:
            plain = {key: data[key] for key in ("size", "digits", "regions", "givens") if key in data}
        classic = not setup.clues and [rule.name for rule in setup.in_force] in (
            ["sudoku"],
            ["sudoku", "fog"],
        )
        return classic or len(prover.solutions(fog.start(build(plain), setup.grid.whole))) > 1

    def without(self, given: Term) -> Alike:
        """The draft less a given."""
        return replace(self, givens=self.givens - {given})


def _pictured(grid: Grid, shown: Answer, kind: str, blank: str) -> str:
    if all(term.kind != kind for term in shown):
        return ""
    return picture(grid, lambda cell: shown.get(Term(kind, cell), blank))


class Like:
    """Deals drafts under a puzzle's rules, on a grid of its own size or another."""

    def __init__(self, puzzle: Puzzle, grid: Grid) -> None:
        setup, data = puzzle.setup, puzzle.data
        if not setup.digits:
            raise PuzzleError("only a puzzle with digits, or a plain Nurikabe, can be followed")
        self.grid, self.patterns = grid, patterns_of(puzzle)
        self.scale = len(grid.cells) / len(setup.grid.cells)
        self.bare: Data = {"size": grid.width, "rules": list(setup.rules)}
        if setup.digits.start != 1:
            self.bare["digits"] = f"{setup.digits.start}-{setup.digits.start + grid.width - 1}"
        kept = ["layers"] + ["regions"] * (grid is setup.grid or not setup.regions)
        self.bare |= {key: data[key] for key in kept if data.get(key) is not None}
        self.strings = {key for key, entries in data.items() if isinstance(entries, str)}
        own = [rule for rule in setup.in_force if isinstance(rule, OwnRule)]
        self.own = list(zip(own, data.get("own_rules") or (), strict=True))
        marks = any(isinstance(each.key, str) and each.is_mark() for each in self.patterns)
        self.negative = [r.name for r in setup.in_force if marks and r.spelling and r.spelling.all_given]

    def data(self, laid: list[_Laid], *, whole: bool = True) -> Data:
        """The file with these clues. Unless `whole`, it leaves out what a rule says once all are there."""
        under: dict[Key, list[Any]] = {}
        for pattern, _, entry in sorted(laid, key=lambda each: each[1]):
            under.setdefault(pattern.key, []).append(entry)
        data = self.bare | {"rules": [r for r in self.bare["rules"] if whole or r not in self.negative]}
        for key, entries in under.items():
            if isinstance(key, str):
                data[key] = " ".join(entries) if key in self.strings else entries
        rules = []
        for number, (rule, table) in enumerate(self.own):
            entry = {
                key: part for key, part in table.items() if whole or key not in ("all_given", "together")
            }
            if not rule.each:
                entry |= {"draw": str(rule.draw), "at": under.get(number, [])}
            if entry.get("all_given") and rule.unmarked != "cell":
                entry["all_given"] = "reading order" if rule.unmarked == "domino" else rule.unmarked
            if whole or ((rule.holds or rule.same or rule.different) and (rule.each or entry["at"])):
                rules.append(entry)
        return data | ({"own_rules": rules} if rules else {})

    def __call__(self, rng: Random) -> Alike | None:
        laid: list[_Laid] = []
        view = view_of(build(self.data(laid, whole=False)).setup)
        answer = _solution(view, rng, scattered=True)
        for pattern in self._wanted(rng) if answer else ():
            assert answer is not None
            laid, view, answer = self._lay(pattern, laid, view, answer, rng)
        if not answer or {pattern.key for pattern, *_ in laid} != {pattern.key for pattern in self.patterns}:
            return None
        laid = self._all_marked(laid, answer, rng)
        view = view_of(build(data := self.data(laid)).setup)
        if broken_in(view, answer) and not (answer := _solution(view, rng)):
            return None
        middle = rng.choice(rng.choice(laid)[1] if laid else self.grid.cells)
        return Alike(data, view, answer, lights=mask_of([middle, *self.grid.around[middle]]))

    def _wanted(self, rng: Random) -> list[Pattern]:
        """About as many of each kind as the grid has room for, the largest first."""
        found = []
        for key, count in Counter(pattern.key for pattern in self.patterns).items():
            some = [pattern for pattern in self.patterns if pattern.key == key]
            small = [each for each in some if any(islice(each.offers(self.grid, rng), 8))]
            exact = isinstance(key, int) and self.own[key][0].together
            found += (shuffled(small, rng) * _LEAST)[
                : count if exact else max(round(count * self.scale), _LEAST)
            ]
        return sorted(found, key=lambda pattern: -len(pattern.cells))

    def _lay(
        self, pattern: Pattern, laid: list[_Laid], view: View, answer: Answer, rng: Random
    ) -> tuple[list[_Laid], View, Answer]:
        """One more clue, if a place is found for it: true of this solution if may be, else of another."""
        taken = mask_of(cell for other, cells, _ in laid if not other.across for cell in cells)
        alike = [cells for other, cells, _ in laid if other.key == pattern.key]
        crossing = pattern.across or covering([each for each in self.patterns if each.key == pattern.key])
        barred = 0 if crossing else mask_of(cell for cells in alike for cell in cells)
        used = {frozenset(cells) for _, cells, _ in laid}
        offers = [
            cells
            for cells in dict.fromkeys(islice(pattern.offers(self.grid, rng), _TRIES))
            if cells and not mask_of(cells) & barred and frozenset(cells) not in used
        ]
        offers.sort(key=lambda cells: not pattern.across and (mask_of(cells) & taken).bit_count())
        full = completed(view, answer)
        fits = ((cells, pattern.fitted(cells, view.setup, full, rng)) for cells in offers)
        true = islice(((cells, entry) for cells, entry in fits if entry is not None), _SEARCHES)
        for tries in (true, ((cells, pattern.entry(cells)) for cells in offers[:_SEARCHES])):
            for cells, entry in tries:
                more = [*laid, (pattern, cells, entry)]
                try:
                    fuller = view_of(build(self.data(more, whole=False)).setup)
                except PuzzleError:
                    continue
                if found := _solution(fuller, rng) if broken_in(fuller, answer) else answer:
                    return more, fuller, found
        return laid, view, answer

    def _all_marked(self, laid: list[_Laid], answer: Answer, rng: Random) -> list[_Laid]:
        """With a mark wherever the lack of one would break a rule."""
        view = view_of(build(self.data(laid)).setup)
        full, marks = completed(view, answer), [each for each in self.patterns if each.is_mark()]
        for clue in broken_in(view, answer):
            for pattern in marks:
                own = self.own[pattern.key][0] if isinstance(pattern.key, int) else None
                if len(pattern.cells) == len(clue.cells) and getattr(clue, "of", None) == own:
                    ways = (clue.cells, clue.cells[::-1])
                    if entry := next(
                        filter(None, (pattern.fitted(w, view.setup, full, rng) for w in ways)), None
                    ):
                        laid = [*laid, (pattern, clue.cells, entry)]
                        break
        return laid


def _solution(view: View, rng: Random, *, scattered: bool = False) -> Answer | None:
    """A solution at random, if one is found soon."""
    formula, kept = Formula(view), list[int]()
    try:
        # Scattered digits keep the solver from filling in a pattern of its own.
        for cell in shuffled(view.grid.cells, rng)[: view.grid.width * scattered]:
            wish = formula.literal(digit(cell), rng.choice(view.digits))
            kept += [wish] if formula.solve([*kept, wish], _EFFORT) else []
        lean_at_random(formula, rng)
        model = formula.solve(kept, _EFFORT)
    except TooHard:
        return None
    return answer_of(view, formula.plain(model)) if model else None
