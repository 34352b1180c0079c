"""Our speed beside the peers', on the same puzzles in one run, in CPU time.

pip install --pre pencilmark dedoku hodoku-py
python benchmarks/speed.py PUZZLES [cold] [batches] [peers] [solves] [hints]
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from collections_ import read, stripped

import whydoku
from whydoku.grid.geometry import grid_of

PROGRAM_SET = ("assassins.jsonl", "assassins-6x6.jsonl", "contracts.jsonl", "xv-nurikabe.jsonl")


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def median(work, puzzles):
    work(puzzles[0])
    return statistics.median(seconds(work, puzzle) for puzzle in puzzles[1:])


def lines(folder, name, count, low=0, high=10**6):
    rows = [line.split("\t") for line in (folder / name).read_text().splitlines()]
    return random.Random(1).sample([row[0] for row in rows if low <= float(row[1]) <= high], count)


def compare(label, ours, theirs):
    print(f"{label}: {ours * 1000:.1f} ms against {theirs * 1000:.1f} ms, {theirs / ours:.1f}x", flush=True)


def solve_and_tell(puzzle):
    return whydoku.solve(puzzle).to_dict()


def peers(folder):
    import dedoku
    import hodoku
    import pencilmark

    timed, rated = lines(folder, "classic-timed.tsv", 200), lines(folder, "classic-rated.tsv", 100, 4, 7)
    for label, puzzles in (("timed set", timed), ("rated 4.0 to 7.0", rated)):
        ours, theirs = median(whydoku.solve, puzzles), median(dedoku.solve, puzzles)
        compare(f"solve, {label}, dedoku", ours, theirs)
        compare(f"solve and write every step, {label}, dedoku", median(solve_and_tell, puzzles), theirs)
        compare(f"solve, {label}, hodoku-py", ours, median(hodoku.Solver().solve, puzzles[:40]))
    compare(
        "grade, timed set, pencilmark", median(whydoku.grade, timed[:80]), median(pencilmark.rate, timed[:80])
    )
    killers = [stripped(data) for data in read(folder, "killer.jsonl")[::6]]
    theirs = median(lambda data: pencilmark.rate(as_pencilmark(data)), killers)
    compare("grade, Killers, pencilmark", median(whydoku.grade, killers), theirs)


def as_pencilmark(data):
    cages = [{"kind": "cage", "cells": cage["cells"].split(), "sum": cage["total"]} for cage in data["cages"]]
    grid = grid_of(9, 9)
    shapes = {"row": grid.rows, "col": grid.columns, "box": grid.boxes}
    houses = [
        {"kind": kind, "cells": list(map(str, cells))} for kind, some in shapes.items() for cells in some
    ]
    return {"digits": 9, "numbers": "." * 81, "regions": houses + cages}


def solves(folder):
    sets = {
        name: list(map(stripped, read(folder, name))) for name in ("assassins.jsonl", "xv-nurikabe.jsonl")
    }
    sets["Sudoku rated 9.0 or more"] = lines(folder, "classic-rated.tsv", 20, 9)
    for label, puzzles in sets.items():
        taken = [seconds(solve_and_tell, puzzle) for puzzle in puzzles]
        print(f"{label}: median {statistics.median(taken):.2f} s, worst {max(taken):.2f} s", flush=True)


def hints(folder):
    """Every hint of a solve in which the player writes in only the moves, and so keeps no notes."""
    for name in PROGRAM_SET:
        taken = []
        for data in read(folder, name)[::2]:
            position = whydoku.Position(stripped(data))
            while True:
                began = time.process_time()
                hint = position.hint()
                steps = hint.to_dict()["steps"]
                taken.append(time.process_time() - began)
                if hint.status != "hint":
                    break
                position.add(
                    [fact for fact in steps[-1]["conclusions"] if "!=" not in fact and "(" not in fact]
                )
        middle, high = (statistics.quantiles(taken, n=20)[index] * 1000 for index in (9, 18))
        print(f"{name}: {len(taken)} hints, median {middle:.0f} ms, 95% within {high:.0f} ms", flush=True)


def run(*command):
    """A command's wall seconds, CPU seconds, and its largest process's memory in MB."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, command)], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def cold(folder):
    puzzles = lines(folder, "classic-timed.tsv", 15)
    ours = [run("-m", "whydoku", "hint", puzzle)[1] for puzzle in puzzles]
    theirs = [
        run("-c", f"import pencilmark; pencilmark.rate('{puzzle}', steps=True)")[1] for puzzle in puzzles
    ]
    compare(
        "a classic hint from a cold start, pencilmark", statistics.median(ours), statistics.median(theirs)
    )


def batches(folder):
    puzzles = lines(folder, "classic-timed.tsv", 1000)
    with tempfile.TemporaryDirectory() as scratch:
        for count, jobs in ((1000, 1), (10_000, 1), (10_000, 2)):
            path = Path(scratch) / "puzzles.txt"
            path.write_text("\n".join(puzzles * (count // 1000)))
            wall, _, memory = run("-m", "whydoku", "grade", path, "--json", "--jobs", jobs)
            print(
                f"grading {count} on {jobs} core(s): {wall:.1f} s on the clock, {memory:.0f} MB", flush=True
            )


def main():
    # Those that start processes go first: a child's peak memory starts at its parent's.
    parts = {part.__name__: part for part in (cold, batches, peers, solves, hints)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    options = parser.parse_args()
    for name in options.parts:
        parts[name](options.folder)


if __name__ == "__main__":
    main()
