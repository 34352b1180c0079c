"""Prove every step of the walkthroughs of some collections, and print those that fail.

python benchmarks/audit.py PUZZLES [FILE ...] [--every N | --sample N] [--named] [--unneeded]
"""

import argparse
import random
import statistics
import sys
import time
from collections import Counter, defaultdict

from collections_ import read, stripped
from shares import FILES

from whydoku.deductions.engine.registry import Choice, all_techniques
from whydoku.explain.auditing import assuming_uniqueness
from whydoku.explain.solving import walk
from whydoku.formats.building import build
from whydoku.grid import clock
from whydoku.prover.audit import verdicts
from whydoku.prover.lines import read_walkthrough

SLOW = 3


def every_line(line):
    yield line
    for substep in line.substeps:
        yield from every_line(substep)


def drawn(state):
    """A counter-example, with # for water and x for a dead cell."""
    view = state.view
    signs = [
        (state.sure(option), sign)
        for option, sign in (("water", "#"), ("dead", "x"))
        if option in view.offset
    ]

    def show(cell):
        marks = "".join(sign for board, sign in signs if board >> cell & 1)
        return f"{state.digit_at(cell)}{marks}".ljust(2) if view.digits else marks or "."

    return "\n".join("      " + " ".join(map(show, row)) for row in view.grid.rows)


def show_fault(title, index, fault):
    line = fault.line
    verdict = "UNDECIDED" if fault.undecided else "REFUTED"
    print(f"{verdict} {title}, step {index} [{line.technique}] {line.text}\n    {fault}")
    for key in ("conclusions", "premises", "clues"):
        print(f"    {key}: {', '.join(getattr(line, key))}")
    if fault.example and fault.example.view.grid.width <= 16:
        print(drawn(fault.example))


class Tally:
    def __init__(self, options):
        self.options = options
        self.counts, self.refuted = Counter(), Counter()
        self.loads, self.spare = defaultdict(list), defaultdict(list)
        self.seconds = []

    def audit(self, data):
        options, puzzle = self.options, build(stripped(data))
        trials = frozenset(
            entry.name for entry in all_techniques() if options.named and entry.tier != "named"
        )
        choice = Choice(without=trials, assume_unique=options.assume_unique)
        lines = read_walkthrough(walk(puzzle, choice, options.timeout).to_dict())
        began = last = time.process_time()
        try:
            with clock.limit(options.timeout):
                for index, verdict in enumerate(verdicts(puzzle, lines, assuming_uniqueness())):
                    if (took := time.process_time() - last) > SLOW:
                        print(f"  slow: {puzzle.title}, step {index} [{verdict.line.technique}] {took:.0f} s")
                    self.count(puzzle.title, index, verdict)
                    last = time.process_time()
        except clock.OutOfTime:
            self.counts["audits out of time"] += 1
            print(f"  out of time: {puzzle.title}")
        self.seconds.append(time.process_time() - began)
        if options.each:
            print(f"  {puzzle.title}: {len(lines)} steps, {self.seconds[-1]:.2f} s", flush=True)

    def count(self, title, index, verdict):
        line, fault, judge, _ = verdict
        if fault:
            self.refuted[fault.line.technique] += 1
            if self.refuted[fault.line.technique] <= self.options.most:
                show_fault(title, index, fault)
        elif judge.assumes_unique(line):
            self.counts["steps true by uniqueness"] += 1
        else:
            self.counts["steps proved"] += 1
            self.counts["substeps proved"] += sum(1 for _ in every_line(line)) - 1
            self.loads[line.technique].append(len(line.premises) / len(line.conclusions))
            if self.options.unneeded and len(self.spare[line.technique]) < self.options.unneeded:
                self.spare[line.technique].append((judge.unneeded(line), line))

    def report(self, name):
        loads = [load for some in self.loads.values() for load in some]
        print(
            f"{name}: {len(self.seconds)} puzzles",
            *(f"{number} {what}" for what, number in self.counts.items()),
            f"{self.refuted.total()} refuted or undecided {dict(self.refuted) or ''}".strip(),
            f"median {statistics.median(loads or [0]):.1f} premises a conclusion",
            f"audit CPU median {statistics.median(self.seconds or [0]):.2f} s",
            sep="; ",
            flush=True,
        )
        for technique, tried in self.spare.items():
            mean = statistics.mean(len(spare) for spare, _ in tried)
            load = statistics.median(self.loads[technique])
            print(f"  {technique}: median {load:.1f} premises a conclusion; {mean:.1f} unneeded a step")
            spare, line = max(tried, key=lambda entry: len(entry[0]))
            if spare:
                print(f"      {line.text}\n      can do without {', '.join(spare)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("files", nargs="*", default=FILES)
    parser.add_argument("--every", type=int, default=1, help="take every Nth puzzle")
    parser.add_argument("--sample", type=int, help="take a seeded sample of N from each file")
    parser.add_argument("--title", default="", help="only titles that contain this")
    parser.add_argument("--timeout", type=float, default=60, help="for each solve, and for each audit")
    parser.add_argument("--named", action="store_true", help="stop where a what-if would be needed")
    parser.add_argument("--assume-unique", action="store_true")
    parser.add_argument("--each", action="store_true", help="a line for each puzzle")
    parser.add_argument("--most", type=int, default=2, help="refuted steps to print for each technique")
    parser.add_argument(
        "--unneeded",
        type=int,
        nargs="?",
        const=10,
        help="look for spare premises in N steps of each technique",
    )
    options = parser.parse_args()
    failed = False
    for name in options.files:
        puzzles = [data for data in read(options.folder, name) if options.title in data["title"]]
        puzzles = puzzles[:: options.every]
        if options.sample and options.sample < len(puzzles):
            puzzles = random.Random(0).sample(puzzles, options.sample)
        tally = Tally(options)
        for data in puzzles:
            tally.audit(data)
        tally.report(name)
        failed |= bool(tally.refuted or tally.counts["audits out of time"])
    sys.exit(failed)


if __name__ == "__main__":
    main()
