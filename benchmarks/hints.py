"""Play puzzles by hints alone: how often the move lies inside `look`, and how long a hint takes.

    python benchmarks/hints.py FOLDER [PUZZLES_OF_EACH]

The stored answers are taken out. The player writes in what the board would: all that a hint's steps conclude.
`hint` is the CPU time of `Position.hint().to_dict()`, with the first hint's search for a solution included.
`board` is that of the board's request, which draws every step as well.
"""

import json
import sys
from statistics import median, quantiles
from time import process_time

from collections_ import read, stripped

import whydoku
from whydoku.play.desk import Desk

SEEDS = ("assassins.jsonl", "assassins-6x6.jsonl", "xv-nurikabe.jsonl")
OTHERS = ("killer.jsonl", "nurikabe.jsonl")
QUICK = 0.150


def moves_in(step):
    return {
        fact.split("=")[0]
        for fact in step["conclusions"]
        if not set("!(") & set(fact) and "alive" not in fact
    }


def play(data, on_the_board):
    """For each hint: its time, whether `look` holds its whole move, and the share of the grid in `look`."""
    position, desk = whydoku.Position(data), Desk(whydoku.load(data))
    cells = len(position.puzzle.setup.grid.cells)
    while True:
        start = process_time()
        if on_the_board:
            desk.answer(json.dumps({"ask": "hint", "know": position.facts}), len)
            taken = process_time() - start
        hint = position.hint()
        told = hint.to_dict()
        if hint.status != "hint":
            return
        taken = taken if on_the_board else process_time() - start
        yield taken, moves_in(told["steps"][-1]) <= set(hint.look), len(hint.look) / cells
        position.follow(hint)


def report(name, rows):
    times, inside, shares = zip(*rows, strict=True)
    quick = sum(time <= QUICK for time in times) / len(times)
    print(
        f"{name:28} {len(times):5} hints  move inside look {sum(inside) / len(inside):6.1%}  "
        f"look is {median(shares):3.0%} of the grid  within 150 ms {quick:6.1%}  "
        f"median {median(times) * 1000:3.0f} ms  95th centile {quantiles(times, n=20)[-1] * 1000:4.0f} ms",
        flush=True,
    )


def main(folder, each=10):
    # The two ways take different puzzles, so that neither gains from what the other has cached.
    for turn, way in enumerate(("hint", "board")):
        seeds = []
        for name in (*SEEDS, *OTHERS):
            puzzles = read(folder, name)[turn::2]
            sample = puzzles[:: max(1, len(puzzles) // each)][:each]
            rows = [row for data in sample for row in play(stripped(data), way == "board")]
            report(f"{way}: {name}", rows)
            seeds += rows if name in SEEDS else []
        report(f"{way}: the seed rulesets", seeds)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
