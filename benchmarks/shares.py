"""The share of each collection that the engine finishes, and how it reasons on the way.

python benchmarks/shares.py PUZZLES [FILE ...] [--every N] [--show TITLE]
"""

import argparse
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from collections_ import read, stripped

from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.premises import length, reason_for
from whydoku.deductions.engine.registry import Choice
from whydoku.formats.building import build
from whydoku.grid import clock
from whydoku.grid.solution import broken_clues, is_whole

FILES = [
    *("assassins-6x6.jsonl", "assassins.jsonl", "contracts.jsonl", "xv-nurikabe.jsonl", "lumos-maxima.toml"),
    *("classic-rated.tsv", "killer.jsonl", "nurikabe.jsonl", "nurikabe-large.jsonl"),
]
TRIALS = frozenset({"what-if", "cases"})


def denies(step, answer):
    """Whether a step's conclusions go against an answer."""
    view = step.state.view
    if step.conclusions < 0:
        return True
    true = sum(view.variables[term].bit[option] for term, option in answer.items())
    return bool(step.conclusions & (true | (view.digit_mask & ~true) << view.size))


def every_line(steps):
    for step in steps:
        yield reason_for(step)
        yield from every_line(reason_for(step).substeps)


def run(data, options):
    puzzle = build(stripped(data))
    with clock.limit(options.timeout):
        return Course(puzzle, Choice(without=TRIALS if options.named else frozenset())).run()


def measure(data, options):
    began = time.process_time()
    course = run(data, options)
    words = [len(reason.text.split()) for reason in every_line(course.steps)]
    seconds = time.process_time() - began
    puzzle, answer = build(data), course.state.answer()
    if puzzle.stored:
        false = sum(denies(step, puzzle.stored) for step in course.steps)
    else:  # a grid that keeps every rule vouches for the steps that agree with it
        whole = is_whole(course.state.view, answer) and not broken_clues(puzzle, answer)
        false = sum(denies(step, answer) for step in course.steps) if whole else course.status == "none"
    tiers = Counter(step.technique.tier for step in course.steps)
    meta = data.get("meta", {})
    return {
        "title": data["title"],
        "group": meta.get("level")
        or ("" if "figure" not in meta else "to 7.0" if meta["figure"] <= 7 else "above"),
        "solved": course.status == "solved",
        "status": course.status,
        "false": false,
        "seconds": seconds,
        "steps": len(course.steps),
        "what-ifs": tiers["what-if"],
        "cases": tiers["cases"],
        "lengths": [length(reason_for(step)) for step in course.steps if step.technique.tier == "what-if"],
        "words": words,
        "used": Counter(step.technique.name for step in course.steps),
    }


def share(flags):
    flags = list(flags)
    return f"{sum(flags)}/{len(flags)} ({sum(flags) / len(flags):.0%})" if flags else "-"


def report(name, rows):
    seconds = [row["seconds"] for row in rows]
    plain = [row["solved"] and not row["cases"] for row in rows]
    few = [ok and row["what-ifs"] <= 3 for ok, row in zip(plain, rows, strict=True)]
    print(
        f"{name}: finished {share(row['solved'] for row in rows)}",
        f"named alone {share(ok and not row['what-ifs'] for ok, row in zip(plain, rows, strict=True))}",
        f"three what-ifs at most {share(few)}",
        f"with cases {sum(bool(row['cases']) for row in rows)}",
        f"what-ifs within 12 lines {share(n <= 12 for row in rows for n in row['lengths'])}",
        f"texts within 70 words {share(n <= 70 for row in rows for n in row['words'])}",
        f"false {sum(row['false'] for row in rows)}",
        f"CPU median {statistics.median(seconds):.2f} s, worst {max(seconds):.1f} s",
        sep="; ",
        flush=True,
    )


def show(steps, indent=""):
    for step in steps:
        reason = reason_for(step)
        print(f"{indent}[{step.technique.name}] {reason.text}")
        show(reason.substeps, indent + "    ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("files", nargs="*", default=FILES)
    parser.add_argument("--every", type=int, default=1, help="take every Nth puzzle")
    parser.add_argument("--title", default="", help="only titles that contain this")
    parser.add_argument("--timeout", type=float, default=60)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--named", action="store_true", help="stop where a what-if would be needed")
    parser.add_argument("--each", action="store_true", help="a line for each puzzle, and the techniques used")
    parser.add_argument("--show", action="store_true", help="print the steps instead")
    options = parser.parse_args()
    for name in options.files:
        puzzles = [data for data in read(options.folder, name) if options.title in data["title"]][
            :: options.every
        ]
        if options.show:
            for data in puzzles:
                course = run(data, options)
                show(course.steps)
                print(f"== {data['title']}: {course.status}")
            continue
        rows = []
        with ProcessPoolExecutor(options.jobs) as pool:
            for row in (pool.map if options.jobs > 1 else map)(partial(measure, options=options), puzzles):
                rows.append(row)
                if options.each or row["false"]:
                    keys = ("status", "steps", "false", "cases", "lengths")
                    print(
                        f"  {row['title']}: {row['seconds']:.2f} s",
                        *(f"{k} {row[k]}" for k in keys),
                        sep=", ",
                    )
        for group in dict.fromkeys(row["group"] for row in rows):
            report(f"{name} {group}".strip(), [row for row in rows if row["group"] == group])
        if options.each:
            print(" ", dict(sum((row["used"] for row in rows), Counter()).most_common()))


if __name__ == "__main__":
    main()
