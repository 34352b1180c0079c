"""How long it takes to set puzzles, and what they are like.

python benchmarks/generate.py [RULESET ...] [--seeds N] [--size N] [--band BAND] [--needs TECHNIQUE]
"""

import argparse
import statistics
import time

from whydoku.explain.generating import generate
from whydoku.explain.grading import grade
from whydoku.formats.building import build
from whydoku.grid.clock import OutOfTime
from whydoku.setting import RULESETS


def describe(data):
    puzzle = build(data)
    graded = grade(puzzle)
    counts = [f"{len(entry)} {key}" for key, entry in data.items() if type(entry) is list and key != "rules"]
    lit = [f"{puzzle.lights.bit_count()} lit"] * ("lights" in data)
    parts = [f"{graded.band} {graded.rating}", f"{len(puzzle.givens)} givens", *counts, *lit]
    return ", ".join([*parts, f"{len(graded.techniques)} techniques"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=list(RULESETS))
    parser.add_argument("--seeds", type=int, default=9, help="how many, from --first on")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--size", type=int)
    parser.add_argument("--band")
    parser.add_argument("--needs")
    parser.add_argument("--timeout", type=float, default=600)
    options = parser.parse_args()
    for ruleset in options.rulesets:
        seconds = []
        for seed in range(options.first, options.first + options.seeds):
            began = time.process_time()
            try:
                data = generate(ruleset, seed, options.size, options.band, options.needs, options.timeout)
            except OutOfTime:
                data = None
            seconds.append(time.process_time() - began)
            print(
                f"  seed {seed}: {seconds[-1]:.1f} s,", describe(data) if data else "out of time", flush=True
            )
        print(
            f"{ruleset}: CPU median {statistics.median(seconds):.1f} s, worst {max(seconds):.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
