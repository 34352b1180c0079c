"""A legal and an illegal picture for each rule.

Those for the first rulesets are written out, and tests put each to the engine. Any other is worked out
from the rule's own forms.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from whydoku import prover
from whydoku.deductions.support.words import capital, listed
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.clue import Clue, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Distinct, Form, Scan
from whydoku.grid.geometry import Cells
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.reasoned import Reasoned
from whydoku.grid.solution import answer_of, completed
from whydoku.grid.state import State
from whydoku.grid.terms import Answer, digit
from whydoku.grid.view import View, view_of
from whydoku.rules import all_kinds, all_rules
from whydoku.rules.sudoku import Sudoku


class Sample(NamedTuple):
    state: State
    caption: str
    cells: Cells
    """The cells that it is about."""


class Specimen(NamedTuple):
    legal: Sample
    illegal: Sample


class _Written(NamedTuple):
    """A puzzle, then facts and a caption for each of the two pictures."""

    puzzle: dict[str, Any]
    legal: tuple[str, str]
    illegal: tuple[str, str]


def _row(row: int, *digits: int) -> str:
    return " ".join(f"r{row}c{column}={entry}" for column, entry in enumerate(digits, 1))


def _shades(*rows: str) -> str:
    signs = {"#": "water", ".": "land"}
    cells = ((r, c, sign) for r, row in enumerate(rows, 1) for c, sign in enumerate(row, 1))
    return " ".join(f"r{r}c{c}={signs[sign]}" for r, c, sign in cells if sign in signs)


def _contracts(*cages: tuple[str, int | None], **more: Any) -> dict[str, Any]:
    listed = [{"cells": cells, "total": total} for cells, total in cages]
    return {"size": 4, "rules": ["sudoku", "contract-killer"], "cages": listed, **more}


_XV = {"size": 9, "digits": "0-8", "rules": ["sudoku", "xv-products"]}
_ISLANDS = {"size": 9, "digits": "0-8", "rules": ["sudoku", "digit-islands"]}
_NUMBERS = {"rules": ["nurikabe"], "islands": "2..1\n....\n.3.."}

WRITTEN: dict[str, list[_Written]] = {
    "sudoku": [
        _Written(
            {"size": 4},
            (f"{_row(1, 1, 2, 3, 4)} {_row(2, 3, 4)}", "A 4x4 grid has 1 to 4, once in each house."),
            (f"{_row(1, 1, 2, 3, 4)} {_row(2, 3, 1)}", "Box 1 holds two 1s."),
        )
    ],
    "cage": [
        _Written(
            {"size": 4, "cages": [{"cells": "r1c2 r1c3 r2c3", "total": 7}]},
            ("r1c2=1 r1c3=4 r2c3=2", "1 + 4 + 2 = 7."),
            ("r1c2=2 r1c3=3 r2c3=2", "2 + 3 + 2 = 7, but the 2 repeats."),
        )
    ],
    "contract-killer": [
        _Written(
            _contracts(("r1c1 r1c2", 5)),
            (f"{_row(1, 2, 3)} r2c3=dead target(r1c1)=r2c3", "The cage reads 2, then 3, so r2c3 is dead."),
            (f"{_row(1, 2, 3)} r3c2=dead r2c3=alive", "The row comes first: r2c3 must die, not r3c2."),
        ),
        _Written(
            _contracts(("r1c1 r1c2", 5), ("r3c1 r3c2 r3c3", 5)),
            (
                f"{_row(1, 3, 2)} {_row(3, 1, 3, 4)} r3c2=dead r1c4=dead target(r1c1)=r3c2 target(r3c1)=r1c4",
                "r3c2 is dead: 1 + 0 + 4 = 5, hitting r1c4.",
            ),
            (f"{_row(3, 1, 3, 4)} r3c1=alive r3c2=alive r3c3=alive", "Three cells of one cage live."),
        ),
        _Written(
            _contracts(("r1c1 r1c2", 5), ("r4c3 r4c4", 5)),
            (
                f"{_row(1, 3, 2)} r4c3=2 r4c4=3 r3c2=dead r2c3=dead target(r1c1)=r3c2 target(r4c3)=r2c3",
                "Two cages, two targets.",
            ),
            (
                f"{_row(1, 3, 2)} r4c3=3 r4c4=2 r3c2=dead target(r1c1)=r3c2 target(r4c3)=r3c2",
                "Both cages hit r3c2.",
            ),
        ),
    ],
    "arrow": [
        _Written(
            {"size": 4, "arrows": ["r1c1 r1c2 r1c3"]},
            (_row(1, 4, 1, 3), "1 + 3 = 4."),
            (_row(1, 4, 2, 3), "2 + 3 is not 4."),
        )
    ],
    "arrow under contract-killer": [
        _Written(
            _contracts(("r4c1 r4c2", 3), arrows=["r1c1 r1c2 r2c3"]),
            ("r1c1=4 r1c2=3 r2c3=4 r4c1=1 r4c2=2 r1c2=dead", "The 3 is dead, so 0 + 4 = 4."),
            ("r1c1=4 r1c2=3 r2c3=1 r4c1=1 r4c2=2 r1c2=dead", "The 3 is dead, and 0 + 1 is not 4."),
        )
    ],
    "nurikabe": [
        _Written(
            _NUMBERS,
            (_shades("..#.", "####", "...#"), "Each island has as many cells as its number."),
            (_shades("..#.", "####", "#..#"), "The island of the 3 has only two cells."),
        ),
        _Written(
            _NUMBERS,
            (_shades("..#.", "####", "#..."), "The water is one area."),
            (_shades("..#.", "##.#", "#..#"), "The water is in three parts: corners do not join it."),
        ),
        _Written(
            _NUMBERS,
            (_shades("..#.", "####", "...#"), "No 2x2 block is all water."),
            (_shades(".##.", ".###", "#..."), "r1c2, r1c3, r2c2 and r2c3 make a pool."),
        ),
    ],
    "digit-islands": [
        _Written(
            _ISLANDS,
            (f"{_row(1, 0, 3, 1)} {_shades('...#', '####')}", "Three cells, and the largest digit is 3."),
            (f"{_row(1, 0, 4, 1)} {_shades('...#', '####')}", "Three cells, but the largest digit is 4."),
        ),
        _Written(
            _ISLANDS,
            (f"r1c3=1 r1c4=3 r2c4=0 {_shades('?#..#', '??#.#', '???#')}", "No digit twice in the island."),
            (f"r1c3=1 r1c4=3 r2c4=1 {_shades('?#..#', '??#.#', '???#')}", "The island holds two 1s."),
        ),
        _Written(
            _ISLANDS,
            (_shades("###", "#.#"), "Water may run in any line."),
            (_shades("###", "##."), "It may not fill a 2x2 block."),
        ),
    ],
    "x under xv-products": [
        _Written(
            _XV | {"x": ["r1c1 r1c2"]},
            (_row(1, 6, 5, 3, 0), "6 x 5 = 30."),
            (_row(1, 4, 8, 0, 3, 2), "4 + 8 is not 10, and 32 must follow at once."),
        ),
        _Written(
            _XV | {"x": ["r1c1 r1c2"], "rules": ["sudoku", "digit-islands", "xv-products"]},
            (f"{_row(1, 3, 7, 4)} {_shades('##.')}", "3 + 7 = 10, and the pair is water."),
            (f"{_row(1, 4, 5, 2, 0)} {_shades('###.')}", "4 x 5 = 20, so all four must share a shade."),
        ),
    ],
    "v under xv-products": [
        _Written(
            _XV | {"v": ["r1c1 r2c1", "r2c1 r3c1"]},
            ("r1c1=6 r2c1=1 r3c1=4", "6 is greater than 1, and 1 + 4 = 5."),
            ("r1c1=6 r2c1=1 r3c1=7", "1 + 7 is not 5, and 1 is not the greater."),
        )
    ],
    "xv-products": [
        _Written(
            _XV,
            (_row(1, 3, 4, 2, 1), "No sum of 5 or 10, and 3 x 4 is not 21."),
            (_row(1, 3, 4, 1, 2), "3 x 4 = 12 would have its X, and 4 + 1 its V."),
        )
    ],
    "water-count": [
        _Written(
            _ISLANDS | {"water_counts": ["left r1"]},
            (f"r1c1=4 {_shades('##..#..#.')}", "Row 1 has four water cells."),
            (f"r1c1=3 {_shades('##..#..#.')}", "The first cell counts too: that makes four, not three."),
        )
    ],
    "land-count": [
        _Written(
            _ISLANDS | {"land_counts": ["left r1"]},
            (f"r1c1=5 {_shades('##..#..#.')}", "Row 1 has five land cells."),
            (f"r1c1=4 {_shades('##..#..#.')}", "Row 1 has five land cells, not four."),
        )
    ],
}

_ENTRIES: list[Any] = [
    ["r2c2 r3c3 r4c4 r4c5"],
    ["r1c1 r1c2"],
    "r2c2",
    [{"cells": "r3c1 r2c2 r1c3", "total": 15}],
    [{"at": "left r1", "total": 12}],
    [{"cells": "r1c1 r1c2 r2c1 r2c2", "digits": [2, 7]}],
    [{"cells": "r1c1 r1c2", "copy": "r4c4 r4c5"}],
]
"""Entries to try under a clue kind's key, until one reads."""


def _sample(puzzle: Mapping[str, Any], facts: str, caption: str) -> Sample:
    state = fog.start(build(puzzle))
    known = state.view.read(facts.split())
    return Sample(state.after(known), caption, state.view.cells_in(known))


def written(name: str, rules: tuple[str, ...]) -> list[Specimen]:
    """The specimens written for a rule or a clue kind, as it is under these rules."""
    keys = [f"{name} under {rule}" for rule in rules] + [name]
    entries = next((WRITTEN[key] for key in keys if key in WRITTEN), [])
    return [
        Specimen(_sample(each.puzzle, *each.legal), _sample(each.puzzle, *each.illegal)) for each in entries
    ]


def with_each_entry(kind: type[Clue]) -> Iterator[Puzzle]:
    """Empty Sudokus with a clue of this kind: its own example, then each usual entry that reads."""
    for entry in [*filter(None, [kind.example]), *_ENTRIES] if hasattr(kind, "key") else ():
        with suppress(PuzzleError):
            if (puzzle := build({"size": 9, kind.key: entry})).setup.clues:
                yield puzzle


def _with_clue(kind: type[Clue]) -> Puzzle | None:
    return next(with_each_entry(kind), None)


def _with_rule(name: str) -> Puzzle | None:
    with suppress(PuzzleError):
        return build({"size": 9, "rules": ["sudoku", name]})
    return None


def lone_clue(kind: type[Clue]) -> Setup | None:
    """An empty Sudoku with one clue of this kind, if any usual entry makes one."""
    return puzzle.setup if (puzzle := _with_clue(kind)) else None


def lone_rule(name: str) -> Setup | None:
    """An empty Sudoku with one more rule."""
    return puzzle.setup if (puzzle := _with_rule(name)) else None


def lone_puzzles() -> dict[str, Puzzle]:
    """For each kind of clue and each rule that can be added to a Sudoku, an empty one with that alone."""
    found = {kind.kind: _with_clue(kind) for kind in all_kinds().values()}
    found |= {name: _with_rule(name) for name in all_rules()}
    return {name: puzzle for name, puzzle in found.items() if puzzle}


def worked_out(setup: Setup) -> list[Specimen]:
    """For the clue or rule that a setup adds to Sudoku: a filling from a solution, and one a single change
    away."""
    view = view_of(setup)
    houses = set(Sudoku().clues(setup))
    forms = [form for form in view.forms if form.clue not in houses and _cells(form)]
    for solution in prover.solutions(State(view), 1) if forms else ():
        answer = answer_of(view, solution)
        # In a rule about pairs, the first pair that is not in one house anyway says most.
        for form in forms[:40]:
            cells = _cells(form)
            for changed in _changes(view, answer, cells):
                if not form.holds(completed(view, changed)):
                    noun = capital(form.clue.noun)
                    rule = (
                        (form.says or "is kept") if isinstance(form, Scan | Reasoned) else "allows no repeat"
                    )
                    legal = _shown(view, answer, cells, f"{noun} {rule}.")
                    what = listed(f"{t.cell} is {now}" for t, now in changed.items() if now != answer[t])
                    return [Specimen(legal, _shown(view, changed, cells, f"If {what}, that fails."))]
    return []


def _cells(form: Form) -> Cells:
    if isinstance(form, Scan | Reasoned):
        return tuple(dict.fromkeys(term.cell for term in form.terms))
    return form.cells if isinstance(form, Distinct) else ()


def _changes(view: View, answer: Answer, cells: Cells) -> Iterator[Answer]:
    """Answers that differ in these cells by one option or one swap, with no digit twice in a row, column or
    box."""
    plain = [variable for variable in view.variables_in(view.plain_mask) if variable.cell in cells]
    found = [{**answer, each.term: option} for each in reversed(plain) for option in each.bit]
    found += [
        {**answer, digit(a): answer[digit(b)], digit(b): answer[digit(a)]}
        for a in cells
        for b in cells
        if a < b
    ]
    houses = [[cell for cell in house.cells if cell in cells] for house in Sudoku().clues(view.setup)]
    return (each for each in found if all(Distinct(house).holds(each) for house in houses))


def _shown(view: View, answer: Answer, cells: Cells, caption: str) -> Sample:
    mask = sum(view.variables[term].bit[option] for term, option in answer.items() if term.cell in cells)
    return Sample(State(view).after(view.true(mask)), caption, cells)
