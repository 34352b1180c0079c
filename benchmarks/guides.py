"""How long the guides are: words and passages for each collection, and the pages of a PDF.

python benchmarks/guides.py PUZZLES [--only published] [--every 2] [--timeout 20]

Only puzzles that are read and solved in time count. Words are those of the passages' titles and texts.
"""

import argparse
import re
from pathlib import Path
from statistics import median

import whydoku
from whydoku.explain.outline import document_of
from whydoku.formats import read
from whydoku.render.pdf import to_pdf

SETS = ("published", "assassins", "xv-nurikabe", "killer", "nurikabe")


def words(parts):
    return sum(len(text.split()) for text in parts)


def sizes(path, every, timeout):
    for entry in list(read(str(path)))[::every]:
        try:
            walkthrough = whydoku.solve(entry.puzzle(), timeout=timeout)
        except whydoku.PuzzleError:
            continue
        if walkthrough.status == "solved":
            guide = walkthrough.guide
            told = words(text for passage in guide for text in (passage.title, passage.text))
            yield told, len(guide), words(step.text for step in walkthrough.steps)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=SETS)
    parser.add_argument("--every", type=int, default=1, help="take every Nth puzzle")
    parser.add_argument("--timeout", type=float, default=20)
    options = parser.parse_args()
    for name in [options.only] if options.only else SETS:
        if rows := list(sizes(options.folder / f"{name}.jsonl", options.every, options.timeout)):
            told, passages, proof = map(median, zip(*rows, strict=True))
            print(f"{name}: {len(rows)} solved; median {told:g} words in {passages:g} passages", end="")
            print(f", from {proof:g} words of steps; longest {max(rows)[0]}", flush=True)
    pdf = to_pdf(document_of(whydoku.solve("xv-nurikabe")), "a4")
    pages = len(re.findall(rb"/Type /Page\b", pdf))
    print(f"xv-nurikabe, the bundled example: {pages} pages of A4")


if __name__ == "__main__":
    main()
