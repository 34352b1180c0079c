"""How well grades agree with Sudoku Explainer's ratings and with players' times, and how long they take.

python benchmarks/grades.py PUZZLES [FILE ...] [--every N] [--each]

The effort here is measured on the puzzles that it was fitted to; fit_effort.py gives the held-out figure.
"""

import argparse
import time
from collections import Counter
from statistics import mean, median

from collections_ import read, stripped
from ranks import spearman

from whydoku.explain.grading import grade
from whydoku.formats.building import build

COMPARED = {"classic-rated.tsv": "rating", "classic-timed.tsv": "effort"}


def timed(data):
    began = time.process_time()
    return grade(build(stripped(data)), 60), time.process_time() - began


def by_figure(pairs):
    """For each of Explainer's ratings, ours."""
    for figure in sorted({figure for figure, _ in pairs}):
        ours = Counter(
            (found.rating, found.bottleneck.technique) for theirs, found in pairs if theirs == figure
        )
        print(
            f"  {figure}:", ", ".join(f"{rating} {name} x{n}" for (rating, name), n in sorted(ours.items()))
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("files", nargs="*", default=[*COMPARED, "killer.jsonl"])
    parser.add_argument("--every", type=int, default=1, help="take every Nth puzzle")
    parser.add_argument("--each", action="store_true", help="our ratings for each of Explainer's")
    options = parser.parse_args()
    for name in options.files:
        puzzles = read(options.folder, name)[:: options.every]
        grades, seconds = zip(*map(timed, puzzles), strict=True)
        graded = [(data, found) for data, found in zip(puzzles, grades, strict=True) if found.band]
        print(
            f"{name}: graded {len(graded)}/{len(puzzles)}",
            f"CPU median {median(seconds) * 1000:.1f} ms, mean {mean(seconds) * 1000:.1f} ms",
            f"median effort {median(found.effort for _, found in graded):.0f} s",
            dict(Counter(found.band for _, found in graded)),
            sep="; ",
        )
        if field := COMPARED.get(name):
            pairs = [(data["meta"]["figure"], found) for data, found in graded]
            theirs, ours = [figure for figure, _ in pairs], [getattr(found, field) for _, found in pairs]
            print(f"  Spearman of {field}: {spearman(theirs, ours):.3f}")
            if field == "rating":
                gaps = [abs(a - b) for a, b in zip(theirs, ours, strict=True)]
                print(
                    f"  equal {mean(gap < 0.05 for gap in gaps):.0%}, within 0.5 "
                    f"{mean(gap < 0.55 for gap in gaps):.0%}"
                )
                if options.each:
                    by_figure(pairs)


if __name__ == "__main__":
    main()
