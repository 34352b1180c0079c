"""CPU seconds for `check --count 10000` and `--candidates`, on bundled puzzles with clues taken away."""

import time

import whydoku


def drafts():
    rows = whydoku.load("sudoku").data["givens"]
    for _ in range(6):
        rows = rows.replace(next(mark for mark in rows if mark.isdigit()), ".", 1)
    yield "sudoku less 6 givens", {"givens": rows}
    yield "killer less 11 cages", {"size": 9, "cages": whydoku.load("killer").data["cages"][11:]}


if __name__ == "__main__":
    for name, draft in drafts():
        for asked in ({"count": 10_000}, {"candidates": True}):
            start = time.process_time()
            found = whydoku.check(draft, **asked)
            print(f"{name}, {asked}: {time.process_time() - start:.2f} s. {found.notes[-1]}")
