"""How the engine fares on puzzles that people set: does it find their idea, soon, and tell it briefly?

python benchmarks/published.py PUZZLES [FILE ...] [--each] [--only TEXT,...] [--audit] [--show]

Times are CPU seconds to find the steps and write them all, and so is the limit.
"""

import argparse
import atexit
import signal
import statistics
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from collections_ import read as read_rows
from collections_ import stripped
from shares import share, show

from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.premises import length, reason_for
from whydoku.deductions.engine.registry import choose
from whydoku.explain.auditing import audit
from whydoku.explain.walkthrough import WrittenStep
from whydoku.formats import read
from whydoku.formats.building import build
from whydoku.formats.entry import names
from whydoku.grid import clock

FILES = ["published.jsonl", "bench.jsonl", "links.jsonl"]
MOST_WORDS = 150


def puzzles(folder, files):
    """The rows meant to be solved, each with its puzzle less the answer, or None if it cannot be read."""
    for name in files:
        for row in read_rows(folder, name):
            if row.get("expect", "solve") == "solve" and not row.get("options"):  # those are program-set
                entry = next(read(row["link"]))
                yield row, None if entry.error else build(stripped(entry.data))


def words(step):
    reason = reason_for(step)
    return len(reason.text.split()) + sum(map(words, reason.substeps))


def false_steps(steps, solution):
    """How many steps go against the published solution. A link has 9 for the 0 of a puzzle from 0 to 8."""
    count = 0
    for step in steps:
        view = step.state.view
        digits = (int(sign, 36) for sign in solution)
        true = sum(
            each.bit.get(d, each.bit.get(0)) for each, d in zip(view.digit_variables, digits, strict=True)
        )
        count += bool(step.conclusions & (true | (view.digit_mask & ~true) << view.size))
    return count


def measure(row, puzzle, options):
    began = time.process_time()
    with clock.limit(options.timeout):
        course = Course(puzzle, choose(without=names(options.without))).run(explaining=True)
        written = [WrittenStep(step).to_dict() for step in course.steps]
    seconds = time.process_time() - began
    named = [step for step in course.steps if step.technique.tier == "named"]
    if options.show:
        show(course.steps)
    checked = options.audit and audit(puzzle, {"format": 1, "status": course.status, "steps": written}, 120)
    return {
        "status": course.status,
        "finished": course.status == "solved" and seconds <= options.timeout,
        "seconds": seconds,
        "steps": len(course.steps),
        "what-ifs": [length(reason_for(step)) for step in course.steps if step.technique.tier != "named"],
        "cases": sum(step.technique.tier == "cases" for step in course.steps),
        "hard": [(step.technique.name, words(step)) for step in named if step.rating >= 4],
        "false": false_steps(course.steps, row["solution"]) if row.get("solution") else 0,
        "proved": checked and checked.proved,
        "faults": checked.reasons + checked.notes if checked else [],
    }


def report(rows, unread, options):
    seconds = sorted(row["seconds"] for row in rows)
    hard = [entry for row in rows for entry in row["hard"]]
    print(f"read: {len(rows)} of {len(rows) + unread}")
    print(f"finished in {options.timeout:g} s: {share(row['finished'] for row in rows)}")
    for label, most in ("no what-if", 0), ("two what-ifs at most", 2):
        print(f"{label}: {share(row['finished'] and len(row['what-ifs']) <= most for row in rows)}")
    plain = (row["finished"] and len(row["what-ifs"]) <= 2 and not row["cases"] for row in rows)
    print(f"the same, with no cases among them: {share(plain)}")
    print(f"named steps rated 4 or more within {MOST_WORDS} words: {share(n <= MOST_WORDS for _, n in hard)}")
    print(f"false conclusions: {sum(row['false'] for row in rows)}")
    if options.audit:
        print(f"proved: {sum(row['proved'] for row in rows)} of {sum(row['steps'] for row in rows)} steps")
    print(f"median {statistics.median(seconds):.2f} s, 95% within {seconds[len(seconds) * 95 // 100]:.1f} s")
    if options.each:
        print("rated 4 or more:", dict(Counter(name for name, _ in hard).most_common()))
        print("too long:", dict(Counter(name for name, n in hard if n > MOST_WORDS).most_common()))


def count_cpu_time():
    """Make time limits go by CPU time, so that a busy machine gives the same figures."""
    now = [time.process_time()]  # read on a timer, as asking for it in every loop would be slow
    signal.signal(signal.SIGPROF, lambda *_: now.__setitem__(0, time.process_time()))
    signal.setitimer(signal.ITIMER_PROF, 0.05, 0.05)
    atexit.register(signal.setitimer, signal.ITIMER_PROF, 0)
    clock.monotonic = lambda: now[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("files", nargs="*", default=FILES)
    parser.add_argument("--only", default="", help="only titles that contain one of these, parted by commas")
    parser.add_argument("--every", type=int, default=1, help="take every Nth puzzle")
    parser.add_argument("--without", default="", help="techniques to do without")
    parser.add_argument("--timeout", type=float, default=20)
    parser.add_argument("--each", action="store_true", help="a line for each puzzle, and the techniques used")
    parser.add_argument("--audit", action="store_true", help="prove every step too")
    parser.add_argument("--show", action="store_true", help="print the steps")
    options = parser.parse_args()
    count_cpu_time()
    rows, unread = [], 0
    for row, puzzle in islice(puzzles(options.folder, options.files), 0, None, options.every):
        if not any(text in str(row["title"]) for text in options.only.split(",")):
            continue
        if puzzle is None:
            unread += 1
            continue
        rows.append(found := measure(row, puzzle, options))
        if options.each or found["false"] or found["faults"]:
            details = [
                f"{key} {found[key]}"
                for key in ("steps", "what-ifs", "cases", "false", "faults")
                if found[key]
            ]
            print(f"{found['status']:8}{found['seconds']:5.1f} s  {row['title']}:", *details, flush=True)
    report(rows, unread, options)


if __name__ == "__main__":
    main()
