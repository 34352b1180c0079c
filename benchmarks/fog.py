"""Fog puzzles that need their partly lit cages and arrows: how many the engine finishes, and how.

Each is set at random, then given lights or givens one by one until the exact solver can just finish it.

python benchmarks/fog.py [--count N] [--first SEED] [--show]
"""

import argparse
import random
import time
from collections import Counter

from shares import denies, show

from whydoku import prover
from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.registry import Choice
from whydoku.formats.building import build
from whydoku.grid import clock, fog
from whydoku.grid.geometry import grid_of
from whydoku.prover.lighting import dead_end

GRID = grid_of(9, 9)


def names(cells):
    return " ".join(map(str, cells))


def picture(digits, shown):
    return "\n".join(" ".join(str(digits[c]) if c in shown else "." for c in row) for row in GRID.rows)


def random_digits(rng):
    givens = {
        cell: d for box in GRID.boxes[::4] for cell, d in zip(box, rng.sample(range(1, 10), 9), strict=True)
    }
    state = fog.start(build({"givens": picture(givens, givens)}))
    (solution,) = prover.solutions(state, 1)
    return [variable.options(solution)[0] for variable in state.view.digit_variables]


def cages(rng, digits):
    free = set(GRID.cells)
    for _ in range(16):
        cells = [rng.choice(sorted(free))]
        for _ in range(rng.choice([1, 1, 2, 2, 3, 4, 5, 7])):
            used = {digits[cell] for cell in cells}
            near = [c for cell in cells for c in GRID.adjacent[cell] if c in free and digits[c] not in used]
            cells += rng.sample(near, min(1, len(near)))
        free -= set(cells)
        yield {"cells": names(sorted(cells)), "total": sum(digits[cell] for cell in cells)}


def arrows(rng, digits):
    for size in (3, 3, 3, 3, 3, 4, 4, 4, 4, 4):
        for _ in range(5000):
            path = [rng.choice(GRID.cells)]
            while len(path) < size:
                path.append(rng.choice(GRID.around[path[-1]]))
            if len(set(path)) == size and digits[path[0]] == sum(digits[cell] for cell in path[1:]):
                yield names(path)
                break


def set_puzzle(seed):
    rng = random.Random(seed)
    digits = random_digits(rng)
    data = {"rules": ["sudoku", "fog"], "cages": [*cages(rng, digits)], "arrows": [*arrows(rng, digits)]}
    lights, givens = {cell for box in rng.sample(GRID.boxes, 2) for cell in box}, set()
    while True:
        data |= {"lights": names(sorted(lights)), "givens": picture(digits, givens)}
        puzzle = build(data | {"solution": picture(digits, GRID.cells)})
        view = fog.look(puzzle, GRID.whole)
        stop = dead_end(puzzle, sum(view.digit(cell, digits[cell]) for cell in GRID.cells))
        if stop is None and len(prover.solutions(fog.start(puzzle, GRID.whole))) == 1:
            return puzzle
        open_ = [cell for cell in GRID.cells if cell not in givens and not (stop and stop.digit_at(cell))]
        lights.add(cell := rng.choice(open_))
        givens.add(cell)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--timeout", type=float, default=120)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    for seed in range(options.first, options.first + options.count):
        puzzle, began = set_puzzle(seed), time.process_time()
        with clock.limit(options.timeout):
            course = Course(puzzle, Choice()).run()
        tiers = Counter(step.technique.tier for step in course.steps)
        false = sum(denies(step, puzzle.stored) for step in course.steps)
        seconds = time.process_time() - began
        print(f"seed {seed}: {course.status}; {dict(tiers)}; false {false}; CPU {seconds:.1f} s", flush=True)
        if options.show:
            show(course.steps)


if __name__ == "__main__":
    main()
