"""How the links fare: read and walked to their solutions, or refused.

python benchmarks/links.py PUZZLES [--read-only] [--title TEXT]
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from collections_ import read as read_rows

from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.registry import Choice
from whydoku.formats import Options, read
from whydoku.grid import clock
from whydoku.grid.errors import PuzzleError
from whydoku.grid.terms import digit
from whydoku.prover.intake import admit


def outcome(row, entry, options):
    try:
        puzzle = admit(entry, Options())
    except PuzzleError as error:
        return "refused", " ".join(str(error).removeprefix(entry.place).split())[2:200]
    if options.read_only:
        return "read", ""
    with clock.limit(options.timeout):
        course = Course(puzzle, Choice()).run()
    if course.status != "solved":
        return course.status, ""
    answer = course.state.answer()
    digits = "".join(str(answer[digit(cell)]) for cell in puzzle.setup.grid.cells)
    return "solved" if digits == row.get("solution") else "WRONG", f"{len(course.steps)} steps"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--title", default="", help="only titles that contain this")
    parser.add_argument("--timeout", type=float, default=60)
    parser.add_argument("--read-only", action="store_true", help="read and test each link, but do not solve")
    options = parser.parse_args()
    tally = Counter()
    entries = read(Path(options.folder) / "links.jsonl")
    for row, entry in zip(read_rows(options.folder, "links.jsonl"), entries, strict=True):
        if options.title in str(row["title"]):
            began = time.process_time()
            result, detail = outcome(row, entry, options)
            tally[row["expect"], result] += 1
            print(f"{result:8} {time.process_time() - began:5.1f} s  {row['title']}  {detail}", flush=True)
    for (expected, result), count in sorted(tally.items()):
        print(f"expected {expected}: {count} {result}")


if __name__ == "__main__":
    main()
