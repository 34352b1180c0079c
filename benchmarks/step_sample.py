"""A seeded sample of harder steps with their pictures, to be read cold and labelled.

python benchmarks/step_sample.py PUZZLES [--seed 1] [--each 10] [--only killer bench] [--rated 2 4]

A step is harder if it is rated 4 or more; `--rated` draws from another range. Label each from its words and
picture alone: checkable with a pencil, leaves real work, or only asserts.
"""

import argparse
import math
import random
from pathlib import Path

import whydoku
from whydoku.explain.document import Document
from whydoku.explain.outline import spelt_out
from whydoku.formats import read
from whydoku.render.terminal.document import plain

SETS = ("assassins", "contracts", "xv-nurikabe", "nurikabe", "killer", "published")
HARDER = (4.0, math.inf)


def harder_steps(path, rng, puzzles, each, timeout, rated=HARDER):
    """So many steps, from as many puzzles as it takes to have enough, and no fewer than `puzzles`."""
    entries, pool, used = list(read(str(path))), [], 0
    for entry in rng.sample(entries, len(entries)):
        try:
            walkthrough = whydoku.solve(entry.puzzle(), timeout=timeout)
        except whydoku.PuzzleError:
            continue
        if walkthrough.status != "solved":  # reasons that time cut short are not pared down
            continue
        harder = [(walkthrough, step) for step in walkthrough.steps if rated[0] <= step.rating < rated[1]]
        pool += rng.sample(harder, min(len(harder), each // 2))
        used += bool(harder)
        if used >= puzzles and len(pool) >= each:
            break
    return rng.sample(pool, min(each, len(pool)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", default=SETS, help="collections, by their files' names")
    parser.add_argument("--rated", nargs=2, type=float, default=HARDER, metavar=("FROM", "BELOW"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=10, help="steps from each collection")
    parser.add_argument("--puzzles", type=int, default=3, help="the fewest puzzles that they come from")
    parser.add_argument("--timeout", type=float, default=20)
    options = parser.parse_args()
    for name in options.only:
        rng, path = random.Random(f"{options.seed} {name}"), options.folder / f"{name}.jsonl"
        drawn = harder_steps(path, rng, options.puzzles, options.each, options.timeout, options.rated)
        for walkthrough, step in drawn:
            (told,) = spelt_out(walkthrough._puzzle, step._found.state, [step])
            title = f"{name}, {walkthrough.title}: {step.technique} ({step.tier}, {step.rating:g})"
            print(plain(Document(title, [told])), flush=True)


if __name__ == "__main__":
    main()
