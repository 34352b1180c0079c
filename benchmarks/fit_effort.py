"""Fit the seconds that each kind of work takes to players' times, and test the fit on held-out puzzles.

python benchmarks/fit_effort.py PUZZLES [--habit line=0.3 ...]

It prints the SECONDS of whydoku/explain/grading/effort.py. The fit is of relative error, weighted by the
number of players, and discounts the means that someone's tea break has doubled. --habit tries other
values for the simulated player's habits, which are not refitted in each fold.
"""

import argparse
import random
from math import log

from collections_ import read
from ranks import spearman

from whydoku.explain.grading.effort import HABITS, Work, work
from whydoku.explain.grading.grader import solved
from whydoku.formats.building import build

FOLDS = 10
USUAL_ERROR = 0.25
WELL_PLAYED = 15


def predict(seconds, done):
    return sum(each * amount for each, amount in zip(seconds, done, strict=True))


def solve_linear(rows):
    """Gauss-Jordan elimination, on a positive definite matrix with its right-hand side."""
    for index in range(len(rows)):
        pivot = [entry / rows[index][index] for entry in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]


def fit(rows):
    """Gauss-Newton on the logarithms of the seconds, which keeps them positive, under a Cauchy loss."""
    seconds = [1.0] * len(Work._fields)
    for _ in range(25):
        normal = [[float(i == j) for j in range(len(seconds) + 1)] for i in range(len(seconds))]
        for done, taken, players in rows:
            guess = predict(seconds, done)
            error = log(taken / guess)
            weight = players / (1 + (error / USUAL_ERROR) ** 2)
            slopes = [each * amount / guess for each, amount in zip(seconds, done, strict=True)]
            for row, slope in zip(normal, slopes, strict=True):
                for column, other in enumerate([*slopes, error]):
                    row[column] += weight * slope * other
        changes = solve_linear(normal)
        seconds = [each * 2 ** max(-1, min(1, change)) for each, change in zip(seconds, changes, strict=True)]
    return Work(*seconds)


def measure(data, habits):
    _, start, steps, _ = solved(build(data))
    moves = len(start.view.grid.cells) - start.placed.bit_count()
    return work(start, steps, moves, habits), data["meta"]["figure"], int(data["meta"]["rest"][0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--habit", action="append", default=[], help=f"one of {', '.join(HABITS._fields)}")
    options = parser.parse_args()
    habits = HABITS._replace(**{name: float(n) for name, n in (entry.split("=") for entry in options.habit)})
    rows = [measure(data, habits) for data in read(options.folder, "classic-timed.tsv")]
    random.Random(0).shuffle(rows)
    held_out = []
    for fold in range(FOLDS):
        seconds = fit([row for index, row in enumerate(rows) if index % FOLDS != fold])
        held_out += [(predict(seconds, done), taken, players) for done, taken, players in rows[fold::FOLDS]]
    for name, least in (("all", 0), (f"{WELL_PLAYED} players or more", WELL_PLAYED)):
        guesses, times = zip(*(row[:2] for row in held_out if row[2] >= least), strict=True)
        print(f"held-out Spearman, {name} ({len(times)}): {spearman(guesses, times):.3f}")
    errors = sorted(abs(guess / taken - 1) for guess, taken, _ in held_out)
    print(f"median relative error: {errors[len(errors) // 2]:.0%}")
    print("SECONDS =", Work(*(float(f"{each:.3g}") for each in fit(rows))))


if __name__ == "__main__":
    main()
