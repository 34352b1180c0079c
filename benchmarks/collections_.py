"""Reading the collections that the benchmarks measure against."""

import json
import tomllib
from pathlib import Path

ANSWERS = ("solution", "solution_shading", "solution_dead")


def classic(line):
    """A one-line Sudoku as a puzzle file's contents."""
    return {"givens": "\n".join(line[start : start + 9] for start in range(0, 81, 9))}


def read(folder, name):
    """The puzzles of one file, as dicts. A Sudoku's figure from its table is in `meta`."""
    path = Path(folder) / name
    if path.suffix == ".toml":
        return [tomllib.loads(path.read_text())]
    lines = path.read_text().splitlines()
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in lines]
    rows = [line.split("\t") for line in lines]
    return [
        classic(row[0]) | {"title": f"line {number}", "meta": {"figure": float(row[1]), "rest": row[2:]}}
        for number, row in enumerate(rows, 1)
    ]


def stripped(data):
    """A puzzle without its answers."""
    return {key: entry for key, entry in data.items() if key not in ANSWERS}
