"""Remake the lessons' stock of positions, from program-set puzzles.

python tools/stock.py CACHE

CACHE is a folder that keeps the generated puzzles between runs. Techniques with no position are listed.
"""

import json
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random

from whydoku import prover
from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.premises import length, reason_for
from whydoku.deductions.engine.registry import Choice, all_techniques, techniques_for
from whydoku.deductions.engine.trials.trial import Trial, quick_techniques
from whydoku.deductions.engine.trials.what_if import suspects
from whydoku.explain.generating import generate
from whydoku.explain.lessons import stock
from whydoku.formats.building import build
from whydoku.grid import clock, fog
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import grid_of
from whydoku.grid.solution import answer_of, broken_clues

SAMPLES = Path(__file__).parents[1] / "tests" / "data"
KEPT = 2
VARIANTS = 32
ORDERS = {
    # ruleset: (generator, size, band, how many)
    "sudoku": [
        ("sudoku", 6, "easy", 1),
        ("sudoku", 9, "hard", 15),
        ("sudoku", 9, "expert", 30),
        ("sudoku", 9, "extreme", 8),
    ],
    "killer": [("killer", 6, None, 1), ("killer", 9, None, 5), ("killer", 9, "expert", 3)],
    "nurikabe": [
        ("nurikabe", 6, None, 1),
        ("nurikabe", 7, None, 5),
        ("nurikabe", 8, "hard", 6),
        ("nurikabe", 8, "expert", 4),
    ],
    "assassins": [("assassins", 6, None, 1)],
    "xv-nurikabe": [("xv-nurikabe", 6, None, 1), ("xv-nurikabe", 6, "medium", 1)],
    "fog": [("fog", 6, None, 6), ("fog", 6, "expert", 3), ("fog", 9, None, 3)],
}
COLLECTIONS = {"assassins": ["assassins-6x6", "assassins", "contracts"], "xv-nurikabe": ["xv-nurikabe"]}
CRAMPED = {"rules": ["nurikabe"], "islands": "3 . . 1 .\n. . . . .\n. . 1 . 1\n. 1 . . ."}
"""Generated islands seldom leave the water so few links."""
CORNERS = [f"r{row}c{column}" for row in (1, 2, 8, 9) for column in (1, 2, 8, 9)]
COUNTS = [
    # Random clues seldom add up to a count, so these openings are made for it.
    {"size": 9, "arrows": ["r2c1 r1c1 r1c2", "r2c4 r1c4 r1c5", "r2c7 r1c7 r1c8"]},
    {"size": 9, "arrows": ["r2c1 r1c1 r1c2 r1c3"], "entropic_lines": ["r1c5 r1c6 r1c7"]},
    {"size": 9, "pencil_marks": [{"cells": " ".join(CORNERS), "digits": [3, 4, 5, 6, 7, 8, 9]}]},
]
LINES = ("thermos", "renbans", "between_lines", "arrows")
VARIANT_RULES = ([], [], ["anti-knight"], ["non-consecutive"], ["diagonal-down"], [], ["anti-king"], [])


def generated(cache, generator, size, band, seed):
    path = cache / f"{generator}-{size}-{band}-{seed}.json"
    if not path.exists():
        found = []
        with suppress(clock.OutOfTime):
            found = generate(generator, seed, size, band, timeout=90)
        path.write_text(json.dumps(found))
    return filter(None, [json.loads(path.read_text())])


def offers(rng, grid):
    """A clue of every other kind, at random."""
    path = [rng.choice(grid.cells)]
    for _ in range(3):
        path.append(rng.choice([cell for cell in grid.adjacent[path[-1]] if cell not in path]))
    line, pair, cell = (" ".join(map(str, path[:size])) for size in (rng.choice((3, 4)), 2, 1))
    yield from ((key, line) for key in LINES)
    yield from ((key, pair) for key in ("white_dots", "black_dots", "x", "v"))
    yield from ((key, cell) for key in ("odd", "even", "minimums", "maximums"))
    bent = grid.near(path[0], [(0, 0), (1, 1), (2, 1)])
    yield "palindromes", " ".join(map(str, bent))
    yield "cages", {"cells": line, "total": rng.randint(6, 28)}
    yield "sandwiches", {"at": f"left r{path[0].row + 1}", "total": rng.randint(0, 30)}
    corner = grid.near(path[0], [(0, 0), (0, 1), (1, 0), (1, 1)])
    yield "quadruples", {"cells": " ".join(map(str, corner)), "digits": rng.sample(range(1, 10), 2)}
    slant = grid.near(grid.columns[0][path[0].row], [(-step, step) for step in range(9)])[::-1]
    yield "little_killers", {"cells": " ".join(map(str, slant)), "total": rng.randint(4, 25)}


def houses(windows):
    """Four extra regions; or regions in which each band's first two boxes trade cells."""
    grid = grid_of(9, 9)
    if windows:
        corners = [(top, left) for top in (1, 5) for left in (1, 5)]
        areas = [
            [cell for row in grid.rows[top : top + 3] for cell in row[left : left + 3]]
            for top, left in corners
        ]
    else:
        areas = list(map(set, grid.boxes))
        for band in range(3):
            traded = {grid.rows[3 * band][3], grid.rows[3 * band + 2][2]}
            areas[3 * band] ^= traded
            areas[3 * band + 1] ^= traded
    return {"extra_regions" if windows else "regions": [" ".join(map(str, sorted(area))) for area in areas]}


def variant(seed):
    """A grid with a few kinds of true clue. It need not be unique, as only its first steps are wanted."""
    rng = Random(seed)
    data = {"size": 9, "rules": ["sudoku", *VARIANT_RULES[seed % len(VARIANT_RULES)]]}
    if seed >= VARIANTS:
        data = {"size": 9} | houses(windows=seed % 2)
    start = fog.start(build(data))
    view = start.view
    (solution,) = prover.solutions(
        start.after(view.read([f"r5c5={seed % 9 + 1}", f"r1c2={seed % 7 + 1}"])), 1
    )
    answer = answer_of(view, solution)
    shown = rng.sample(sorted(answer), 12)
    signs = [str(answer[term]) if term in shown else "." for term in sorted(answer)]
    data["givens"] = "\n".join("".join(signs[at : at + 9]) for at in range(0, 81, 9))
    kinds = rng.sample(sorted({key for key, _ in offers(rng, view.grid)}), 3)
    for _ in range(300):
        for key, entry in offers(rng, view.grid):
            if key in kinds and len(data.get(key, ())) < 4 and entry not in data.get(key, ()):
                more = data | {key: [*data.get(key, ()), entry]}
                with suppress(PuzzleError):
                    if not broken_clues(build(data | {key: [entry]}), answer) and build(more):
                        data = more
    return data


def sources(cache):
    for ruleset, orders in ORDERS.items():
        for generator, size, band, count in orders:
            for seed in range(9001, 9001 + count):
                yield from ((ruleset, data) for data in generated(cache, generator, size, band, seed))
        for name in COLLECTIONS.get(ruleset, ()):
            yield from (
                (ruleset, json.loads(line)) for line in (SAMPLES / f"{name}.jsonl").read_text().splitlines()
            )
    for seed in range(VARIANTS + 6):
        path = cache / f"variant-{seed}.json"
        if not path.exists():
            path.write_text(json.dumps(variant(seed)))
        yield "variants", json.loads(path.read_text())
    yield from (("variants", data) for data in COUNTS)
    yield "nurikabe", CRAMPED


def wrong_turns(state):
    """Grids that a wrong move has broken."""
    for assume in suspects(state)[::7][:12]:
        trial = Trial(state, assume)
        trial.run(quick_techniques(state, 1))
        if trial.broken:
            yield trial.state


def awkwardness(step, needless):
    """Low for a step that is short but not trivial, in a grid that is not nearly full.

    `needless` is how much easier a step the same position has, or None if the engine took this one.
    """
    view, reason = step.state.view, reason_for(step)
    full = step.state.possible.bit_count() < 0.2 * view.all.bit_count()
    notes = len(view.write(reason.premises & ~view.plain_mask & view.all))
    dark = view.lit != view.grid.whole and step.technique.family != "fog"
    contrived = 0 if needless is None else 8 + 20 * max(0, needless)
    return abs(len(reason.text.split()) - 28) / 8 + length(reason) + contrived + 3 * full + 2 * notes + dark


def chances(ruleset, puzzle, settled):
    """Techniques and the states in which to try them, with how needless each is there."""
    with clock.limit(30):
        steps = (
            Course(puzzle, stock.NAMED if ruleset == "variants" else Choice(without=frozenset({"cases"})))
            .run()
            .steps
        )
    yield from ((step.technique, step.state, None) for step in steps)
    hardest = sorted(steps, key=lambda step: -step.rating)
    for step in hardest[: 16 if ruleset == "sudoku" else 6] + steps[:1]:
        rare = [entry for entry in techniques_for(step.state.view) if settled[entry.name] < KEPT]
        for entry in rare:
            if entry.tier == "named" and entry.rating:
                yield entry, step.state, entry.rating - step.rating
        if breaks := [entry for entry in rare if not entry.rating]:
            yield from ((entry, broken, None) for broken in wrong_turns(step.state) for entry in breaks)
    for step in steps[::3]:
        unseen = [entry for entry in techniques_for(step.state.view) if entry.quick and entry.rating]
        yield from (
            (entry, step.state, entry.rating - step.rating) for entry in unseen if not settled[entry.name]
        )
    if ruleset == "sudoku" and settled["cases"] < KEPT:
        with clock.limit(20):
            steps = Course(puzzle, stock.PLAINEST).run().steps
        yield from ((step.technique, step.state, None) for step in steps if step.technique.tier == "cases")


def harvest(ruleset, puzzle, settled):
    """Each technique's best position in one puzzle: its awkwardness, and whether it was called for there."""
    best, tried = {}, defaultdict(int)
    for entry, state, needless in chances(ruleset, puzzle, settled):
        if tried[entry.name] < 3 and (step := stock.clearest(entry, state)):
            tried[entry.name] += 1
            found = (awkwardness(step, needless), (needless or 0) <= 0, stock.written_down(state))
            best[entry.name] = min(best.get(entry.name, found), found, key=lambda entry: entry[0])
    return best


def main():
    cache = Path(sys.argv[1])
    cache.mkdir(exist_ok=True)
    lines, found, settled = [], defaultdict(list), defaultdict(int)
    for ruleset, data in sources(cache):
        if ruleset == "assassins" and "thermos" in data:
            ruleset = "contracts with lines"
        data = {key: entry for key, entry in data.items() if not key.startswith(("solution", "meta"))}
        lines.append({"ruleset": ruleset, "puzzle": data, "positions": []})
        for name, (score, called_for, position) in harvest(ruleset, build(data), settled).items():
            found[ruleset, name].append((score, len(lines) - 1, position))
            settled[name] += called_for
    family = {entry.name: entry.family for entry in all_techniques()}
    for (ruleset, name), scored in found.items():
        # The classic techniques are clearest with no other clue about.
        elsewhere = (
            family[name] in ("basics", "classic") and ruleset != "sudoku" and ("sudoku", name) in found
        )
        for score, index, position in [] if elsewhere else sorted(scored, key=lambda entry: entry[:2])[:KEPT]:
            lines[index]["positions"].append({"technique": name, "rank": round(score, 1), **position})
    kept = [line for line in lines if line["positions"]]
    stock.FILE.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in kept))
    placed = {name for _, name in found}
    print("No position for:", *(name for name in family if name not in placed))
    print(
        "Only where something easier would do:",
        *(name for name in family if name in placed and not settled[name]),
    )


if __name__ == "__main__":
    main()
