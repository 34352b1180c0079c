"""The exact solver against plain enumeration, which knows only each form's `holds`."""

import random
import signal
from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations, permutations
from operator import or_

import pytest

from whydoku import prover
from whydoku.formats.building import build
from whydoku.grid import clock, fog
from whydoku.grid.clue import Clue
from whydoku.grid.forms import Form
from whydoku.grid.geometry import grid_of
from whydoku.grid.solution import broken_in
from whydoku.grid.state import State
from whydoku.grid.terms import digit
from whydoku.grid.view import view_of
from whydoku.prover import islands, scans
from whydoku.prover.cnf import Cnf, TooHard
from whydoku.rules.common.layers import life, shade
from whydoku.rules.digit_islands import SizedByDigits

GRID = grid_of(4, 4)


@cache
def sudokus(first):
    """All 288 filled 4x4 grids."""
    grids = [()]
    for _ in range(4):
        grids = [grid + row for grid in grids for row in permutations(range(first, first + 4))]
        houses = [[cell for cell in house if cell < len(grids[0])] for house in GRID.columns + GRID.boxes]
        grids = [grid for grid in grids if all(len({grid[c] for c in h}) == len(h) for h in houses)]
    return [dict(zip(map(digit, GRID.cells), grid, strict=True)) for grid in grids]


@cache
def seas(grid):
    """Every shading with connected water and no pool."""

    def dry(water):
        pairs = water & water >> 1 & grid.not_right
        return not pairs & pairs >> grid.width

    waters = (w for w in range(grid.whole + 1) if dry(w) and grid.flood(w & -w, w) == w)
    terms = [shade(cell) for cell in grid.cells]
    return [{term: "water" if water >> term.cell & 1 else "land" for term in terms} for water in waters]


def agreed(state, answers):
    """How many of these answers are solutions, having checked that the solver finds just those."""
    view = state.view
    masks = [(sum(view.variables[term].bit[option] for term, option in a.items()), a) for a in answers]
    expected = sorted(
        mask for mask, answer in masks if not mask & state.known and not broken_in(view, answer)
    )
    assert sorted(prover.solutions(state, len(expected) + 1)) == expected
    assert prover.viable(state) == reduce(or_, expected, 0)
    return len(expected)


def names(cells):
    return " ".join(map(str, cells))


def path(rng, length, steps=GRID.around):
    cells = [rng.choice(GRID.cells)]
    while len(cells) < length and (free := [cell for cell in steps[cells[-1]] if cell not in cells]):
        cells.append(rng.choice(free))
    return cells


def test_classic_and_killer_grids():
    counts = []
    for seed in range(8):
        rng = random.Random(seed)
        data = {
            "size": 4,
            "cages": [{"cells": names(path(rng, 3, GRID.adjacent)), "total": rng.randint(6, 9)}],
        }
        data[rng.choice(["arrows", "thermos", "between_lines"])] = [names(path(rng, 3))]
        counts.append(agreed(fog.start(build(data)), sudokus(1)))
    assert agreed(fog.start(build({"size": 4})), sudokus(1)) == 288
    assert max(counts) > 1


def test_contracts():
    counts = []
    for seed in range(3):
        rng = random.Random(seed)
        first = path(rng, 3, GRID.adjacent)
        second = rng.choice([edge for edge in GRID.edges if not set(edge) & set(first)])
        cages = [{"cells": names(first)}, {"cells": names(second), "total": rng.choice([None, 5])}]
        data = {"size": 4, "rules": ["sudoku", "contract-killer"], "cages": cages}
        state = fog.start(build(data | {"arrows": [names(path(rng, 3))] * (seed % 2)}))
        state = state.after(state.view.read([f"r1c1={seed + 1}"]))
        lives = [
            {life(cell): "dead" if cell in dead else "alive" for cell in GRID.cells}
            for dead in combinations(GRID.cells, 2)
            if len(set(dead) & set(first)) == 1 and not set(dead) & set(second)
        ]
        counts.append(agreed(state, [grid | some for grid in sudokus(1)[72 * seed :][:72] for some in lives]))
    assert max(counts) > 1


@pytest.mark.parametrize("lazily", [False, True])
def test_nurikabe(lazily, monkeypatch):
    monkeypatch.setattr(islands, "_MOST_STEPS", 0 if lazily else 10_000)
    grid, counts = grid_of(3, 4), []
    for seed in range(14):
        rng = random.Random(seed)
        signs = {cell: rng.choice("??12345") for cell in rng.sample(grid.cells, rng.randint(1, 3))}
        picture = "\n".join(" ".join(signs.get(cell, ".") for cell in row) for row in grid.rows)
        counts.append(agreed(fog.start(build({"rules": ["nurikabe"], "islands": picture})), seas(grid)))
    assert min(counts) == 0 < max(counts)


@pytest.mark.parametrize("first", [0, 1])
def test_digit_islands_with_products_and_counts(first):
    counts = []
    for seed in range(3):
        grid = random.Random(seed).choice(sudokus(first))
        data = {"size": 4, "digits": f"{first}-{first + 3}", "rules": ["sudoku", "digit-islands"]}
        if seed == 2:
            sums = {n: [names(e) for e in GRID.edges if sum(grid[digit(c)] for c in e) == n] for n in (5, 10)}
            data |= {"rules": [*data["rules"], "xv-products"], "v": sums[5]}
        if seed == 1:
            data["water_counts"] = ["left r2"]
        state = fog.start(build(data))
        state = state.after(sum(state.view.fact(term, number) for term, number in grid.items()))
        state = state.after(state.view.read(["r2c2=water"]))
        wet = [sea for sea in seas(GRID) if sea[shade(GRID.cells[5])] == "water"]
        answers = [answer for sea in wet if SizedByDigits(GRID).holds(answer := grid | sea)]
        counts.append(agreed(state, answers))
    assert max(counts) > 1


class OddProduct(Form):
    def __init__(self, cells):
        self.cells = cells

    def holds(self, answer):
        return all(answer[digit(cell)] % 2 for cell in self.cells)


@dataclass(frozen=True)
class Oddity(Clue):
    kind = "oddity"

    def forms(self, setup):
        yield OddProduct(self.cells)


def test_a_form_with_no_encoding_is_checked_lazily():
    setup = build({"size": 4}).setup._replace(clues=(Oddity(GRID.cells[:2]),))
    assert agreed(State(view_of(setup)), sudokus(1)) == 48


def test_a_scan_too_large_to_unroll_is_checked_lazily(monkeypatch):
    monkeypatch.setattr(scans, "_MOST_MOVES", 1)
    assert agreed(fog.start(build({"size": 4, "thermos": ["r1c1 r1c2 r1c3"]})), sudokus(1)) == 48


def pigeonholes():
    """A formula that no solver finishes."""
    cnf = Cnf()
    pigeons = [[cnf.new() for _ in range(15)] for _ in range(16)]
    for pigeon in pigeons:
        cnf.add(*pigeon)
    for hole in zip(*pigeons, strict=True):
        cnf.at_most_one(hole)
    return cnf


def test_a_time_limit_stops_the_solver():
    with pytest.raises(clock.OutOfTime), clock.limit(0.05):
        pigeonholes().solve()


def test_a_limit_on_effort_stops_the_solver():
    with pytest.raises(TooHard):
        pigeonholes().solve(effort=0.5)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_ctrl_c_stops_the_solver():
    cnf = pigeonholes()
    before = signal.signal(signal.SIGVTALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
            cnf.solve()
    finally:
        signal.signal(signal.SIGVTALRM, before)
        signal.signal(signal.SIGINT, usual)
