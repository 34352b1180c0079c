"""Our speed beside the peers', on the same puzzles in one run, in CPU time.

pip install --pre pencilmark dedoku hodoku-py
python benchmarks/speed.py PUZZLES [cold] [memory] [batches] [classic] [peers] [solves] [hints]
"""

import argparse
import compileall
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


def medians(works, puzzles):
    """Each work's median seconds. They take turns, so that a busy machine slows all alike.

    Each starts at another puzzle, so that none finds its houses remembered from the one before.
    """
    for work in works:
        work(puzzles[0])
    rest = puzzles[1:]
    apart = len(rest) // len(works)
    turns = [
        [seconds(work, rest[(turn + index * apart) % len(rest)]) for index, work in enumerate(works)]
        for turn in range(len(rest))
    ]
    return [statistics.median(taken) for taken in zip(*turns, strict=True)]


def lines(folder, name, count, low=0, high=10**6):
    rows = [line.split("\t") for line in (folder / name).read_text().splitlines()]
    return random.Random(1).sample([row[0] for row in rows if low <= float(row[1]) <= high], count)


def compare(label, ours, theirs):
    print(f"{label}: {ours * 1000:.1f} ms against {theirs * 1000:.1f} ms, {theirs / ours:.1f}x", flush=True)


def solve_and_tell(puzzle):
    return whydoku.solve(puzzle).to_dict()


def solve_and_write(puzzle):
    return [(step.text, step.premises, step.conclusions) for step in whydoku.solve(puzzle).steps]


def classic_sets(folder):
    return {
        "timed set": lines(folder, "classic-timed.tsv", 200),
        "rated 4.0 to 7.0": lines(folder, "classic-rated.tsv", 100, 4, 7),
    }


def classic(folder):
    import dedoku
    import pencilmark

    works = {
        "solve": whydoku.solve,
        "every step's text, premises and conclusions": solve_and_write,
        "the whole JSON, with highlights and the guide": solve_and_tell,
    }
    sets = classic_sets(folder)
    for name, puzzles in sets.items():
        theirs, *ours = medians([dedoku.solve, *works.values()], puzzles)
        for label, taken in zip(works, ours, strict=True):
            compare(f"{name}, {label}, dedoku", taken, theirs)
    graders = [whydoku.grade, pencilmark.rate]
    compare("timed set, grade, pencilmark", *medians(graders, sets["timed set"][:80]))


def peers(folder):
    import hodoku
    import pencilmark

    for name, puzzles in classic_sets(folder).items():
        compare(f"{name}, solve, hodoku-py", *medians([whydoku.solve, hodoku.Solver().solve], puzzles[:40]))
    killers = [stripped(data) for data in read(folder, "killer.jsonl")[::6]]
    works = [whydoku.grade, lambda data: pencilmark.rate(as_pencilmark(data))]
    compare("Killers, grade, pencilmark", *medians(works, killers))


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
    """From compiled bytecode, as after `pip install`."""
    compileall.compile_dir(whydoku.__path__[0], quiet=1)
    for flags in ((), ("--json",), ("--level", 4)):
        turns = [
            (
                run("-m", "whydoku", "hint", puzzle, *flags)[1],
                run("-c", f"import pencilmark; pencilmark.rate('{puzzle}', steps=True)")[1],
            )
            for puzzle in lines(folder, "classic-timed.tsv", 15)
        ]
        label = " ".join(map(str, ("hint GRID", *flags)))
        compare(f"{label} from a cold start, pencilmark", *map(statistics.median, zip(*turns, strict=True)))
    for words in (("hint", "assassins"), ("solve", "killer")):
        taken = statistics.median(run("-m", "whydoku", *words)[1] for _ in range(5))
        print(f"{' '.join(words)} from a cold start: {taken * 1000:.0f} ms", flush=True)


def memory(folder):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "puzzles.txt"
        for name, puzzles in classic_sets(folder).items():
            path.write_text("\n".join(puzzles))
            for command in ("solve", "grade"):
                peak = run("-m", "whydoku", command, path, "--json", "--jobs", 1)[2]
                print(f"{name}, {command} --json: {peak:.0f} MB", flush=True)


def batches(folder):
    puzzles = lines(folder, "classic-timed.tsv", 1000)
    with tempfile.TemporaryDirectory() as scratch:
        for count, jobs in ((1000, 1), (10_000, 1), (10_000, 2)):
            path = Path(scratch) / "puzzles.txt"
            path.write_text("\n".join(puzzles * (count // 1000)))
            wall, _, peak = run("-m", "whydoku", "grade", path, "--json", "--jobs", jobs)
            print(f"grading {count} on {jobs} core(s): {wall:.1f} s on the clock, {peak:.0f} MB", flush=True)


def main():
    # Those that start processes go first: a child's peak memory starts at its parent's.
    parts = {part.__name__: part for part in (cold, memory, batches, classic, peers, solves, hints)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    options = parser.parse_args()
    for name in options.parts:
        parts[name](options.folder)


if __name__ == "__main__":
    main()
