"""How many published puzzles are read to the puzzle whose one solution is the stored one.

python benchmarks/reading.py PUZZLES [--only published] [--title TEXT] [--no-count]

A row is `right`, `refused`, `slow` (its solutions were not counted in time) or `WRONG`: read as a puzzle
that the stored solution breaks, or that has another solution too.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from collections_ import read as read_rows

from whydoku import prover
from whydoku.formats import Options, read
from whydoku.grid import clock, fog
from whydoku.grid.errors import PuzzleError
from whydoku.prover.intake import admit

SETS = ("published", "iss-examples", "links", "bench")


def stored_digits(row, digits):
    """Solutions past nine digits are in letters. Some sources write digits from 0 as if from 1."""
    text = row.get("solution") or ""
    if len(digits) > 9 and text.isalpha():
        return [digits[ord(sign) - ord("A")] for sign in text.upper()]
    numbers = [int(sign, 36) for sign in text]
    return [number - 1 for number in numbers] if numbers and max(numbers) > digits[-1] else numbers


def outcome(row, entry, options):
    try:
        puzzle = admit(entry, Options())
    except PuzzleError as error:
        return "refused", " ".join(str(error).removeprefix(entry.place).split())[2:200]
    start = fog.start(puzzle, puzzle.setup.grid.whole)
    view = start.view
    stored = stored_digits(row, view.digits) if view.digits else []
    mask = sum(each.bit[digit] for each, digit in zip(view.digit_variables, stored, strict=False))
    try:
        with clock.limit(options.timeout):
            found = prover.solutions(start.after(view.true(mask)) if options.no_count else start)
    except clock.OutOfTime:
        return "slow", ""
    if len(found) != 1 or mask & ~found[0]:
        return "WRONG", f"{len(found)} solutions"
    return "right", ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--only", choices=SETS, action="append")
    parser.add_argument("--title", default="", help="only titles that contain this")
    parser.add_argument("--timeout", type=float, default=60)
    parser.add_argument("--no-count", action="store_true", help="only test the stored solution")
    options = parser.parse_args()
    tally = Counter()
    for name in options.only or SETS:
        entries = read(Path(options.folder) / f"{name}.jsonl")
        for row, entry in zip(read_rows(options.folder, f"{name}.jsonl"), entries, strict=True):
            if options.title in str(row["title"]):
                began, expected = time.process_time(), row.get("expect", "solve")
                result, detail = outcome(row, entry, options)
                tally[name, expected, result] += 1
                spent = time.process_time() - began
                print(f"{result:8}{spent:5.1f} s  {expected}  {row['title']}  {detail}", flush=True)
    for (name, expected, result), count in sorted(tally.items()):
        print(f"{name}, expected {expected}: {count} {result}")


if __name__ == "__main__":
    main()
