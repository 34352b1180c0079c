"""How many of the eliminations in HoDoKu's regression library our techniques find.

python benchmarks/reglib.py PUZZLES [--code 0901] [--misses]

A case passes if the steps of the techniques listed for its code, between them, conclude all that it lists.
"""

import argparse
from collections import Counter
from pathlib import Path

from collections_ import classic

from whydoku.deductions.engine.registry import named
from whydoku.formats.building import build
from whydoku.grid import fog

OURS = {
    "0000 0002": "hidden-single",
    "0003": "naked-single",
    "0100 0101": "locked-candidates",
    "0110 0200": "naked-pair",
    "0111 0201": "naked-triple",
    "0202": "naked-quad",
    "0210": "hidden-pair",
    "0211": "hidden-triple",
    "0212": "hidden-quad",
    "0300": "x-wing",
    "0301": "swordfish",
    "0302": "jellyfish",
    "0310 0320": "finned-x-wing",
    "0311 0321": "finned-swordfish",
    "0312 0322": "finned-jellyfish",
    "0400": "skyscraper",
    "0401 0404": "two-string-kite",
    "0402 0405": "empty-rectangle turbot-fish",
    "0403": "turbot-fish skyscraper two-string-kite",
    "0500 0501": "simple-colouring",
    "0502 0503 0701": "x-chain",
    "0600 0601 0602 0603 0604": "unique-rectangle",
    "0605 0606": "hidden-rectangle",
    "0610": "bug",
    "0702": "xy-chain",
    "0703": "remote-pair",
    "0706 0707 0708": "alternating-chain",
    "0709-1 0710-1 0710-2 0711-1 0711-2": "grouped-chain",
    "0709-2 0710-3 0710-4 0711-3 0711-4 0902 0903": "als-chain",
    "0800": "xy-wing",
    "0801": "xyz-wing",
    "0803": "w-wing",
    "0901": "als-xz wxyz-wing",
    "0904": "death-blossom",
    "1101": "sue-de-coq",
}
TECHNIQUES = {code: names.split() for codes, names in OURS.items() for code in codes.split()}


def facts(view, entries, sign):
    return view.read(f"r{row}c{column}{sign}{digit}" for digit, row, column in entries.split())


def cases(folder):
    """Each case's code, its digits, its position and the facts that it lists."""
    for line in (Path(folder) / "hodoku-reglib.txt").read_text(errors="replace").splitlines():
        if line.startswith(":"):
            code, digits, grid, deleted, struck, placed = line.split(":")[1:7]
            state = fog.start(build(classic(grid.replace("+", ""))))
            view = state.view
            listed = facts(view, struck, "!=") | facts(view, placed, "=")
            yield code, digits, state.after(facts(view, deleted, "!=")), listed


def passes(code, names, state, listed):
    found = 0
    for step in (step for name in names for step in named(name).steps(state)):
        found |= step.conclusions
        if listed and not listed & ~state.after(found).known:
            break
    return not found if code.endswith("-x") else not listed & ~state.after(found).known


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--code", default="", help="only codes that start with this")
    parser.add_argument("--misses", action="store_true", help="list the cases that fail")
    options = parser.parse_args()
    tried, passed, skipped = Counter(), Counter(), Counter()
    for code, _, state, listed in cases(options.folder):
        if not code.startswith(options.code):
            continue
        names = TECHNIQUES.get(code) or TECHNIQUES.get(code[:4])
        if not names:
            skipped[code[:4]] += 1
            continue
        tried[", ".join(names)] += 1
        if passes(code, names, state, listed):
            passed[", ".join(names)] += 1
        elif options.misses:
            print("missed", code, *state.view.write(listed))
    for names, count in tried.items():
        print(f"{names}: {passed[names]}/{count}")
    print(f"found {passed.total()}/{tried.total()} ({passed.total() / tried.total():.1%})")
    print(f"{skipped.total()} cases are for techniques that we do not have: {' '.join(skipped)}")


if __name__ == "__main__":
    main()
