"""Check small random puzzles against a brute force, and audit their steps. See docs/contributing.md.

python benchmarks/soundness.py FIRST LAST [--log FILE] [--minutes N] [--size N] [--techniques]
"""

import argparse
import gc
import json
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.soundness import PARTS, Trial
from whydoku.deductions.engine.registry import all_techniques


def row_of(seed, options):
    trial = Trial(seed, options.size, options.budget).run(options.parts)
    row = {key: getattr(trial, key) for key in ("seed", "size", "faults", "audited", "counts", "seconds")}
    if trial.faults:
        size = f" --size {options.size}" * bool(options.size)
        print(f"FAULT; again with: python benchmarks/soundness.py {seed} {seed}{size}")
        firsts = {fault.partition(":")[0]: fault for fault in reversed(trial.faults)}
        print(json.dumps(trial.data), *firsts.values(), "", sep="\n", flush=True)
    return row


def report(rows, by_technique):
    audited, counts, seconds = (
        sum((Counter(row[key]) for row in rows), Counter()) for key in ("audited", "counts", "seconds")
    )
    print(*(f"{number:>9,} {what}" for what, number in sorted(counts.items())), sep="\n")
    named = [each.name for each in all_techniques() if not each.unique]
    parts = ", ".join(f"{part} {took:.0f}" for part, took in seconds.items())
    if by_technique:
        print(*(f"{audited[name]:>9,} {name}" for name in sorted(named, key=audited.__getitem__)), sep="\n")
    print(
        f"{len(rows):,} seeds; {audited.total():,} steps and substeps proved,",
        f"by {sum(name in audited for name in named)} of {len(named)} techniques,",
        f"in {seconds.total():.0f} s of CPU ({parts});",
        f"seeds with faults: {[row['seed'] for row in rows if row['faults']] or 'none'}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--log", type=Path, help="a line for each seed; those that passed are not run again")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after so long")
    parser.add_argument("--size", type=int, help="in place of 4x4 to 6x6")
    parser.add_argument("--budget", type=float, default=2, help="CPU seconds for each part of a seed")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="the first must be set")
    parser.add_argument("--techniques", action="store_true", help="count the steps of each")
    options = parser.parse_args()
    gc.set_threshold(100_000)
    seeds, end = range(options.first, options.last + 1), time.monotonic() + 60 * options.minutes
    logged = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    rows = {r["seed"]: r for r in map(json.loads, logged) if r["seed"] in seeds and r["size"] == options.size}
    try:
        for seed in seeds:
            if time.monotonic() > end:
                break
            if seed not in rows or rows[seed]["faults"]:
                rows[seed] = row_of(seed, options)
                if options.log:
                    with options.log.open("a") as log:
                        log.write(json.dumps(rows[seed]) + "\n")
    finally:
        report([*rows.values()], options.techniques)
    sys.exit(any(row["faults"] for row in rows.values()))


if __name__ == "__main__":
    main()
