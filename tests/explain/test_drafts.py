"""A setter's questions, against brute force."""

import random
from itertools import permutations, product

import pytest

import whydoku
from whydoku.prover.census import sweep

CELLS = [f"r{row}c{column}" for row in range(1, 5) for column in range(1, 5)]
ROWS = list(permutations(range(1, 5)))
BANDS = [a + b for a, b in product(ROWS, ROWS) if len({*a[:2], *b[:2]}) == 4]
GRIDS = [
    dict(zip(CELLS, a + b, strict=True))
    for a, b in product(BANDS, BANDS)
    if all(len(set((a + b)[column::4])) == 4 for column in range(4))
]
PATHS = ["r1c2 r1c3 r2c3", "r2c1 r3c1", "r3c2 r3c3 r4c4", "r2c4 r3c4", "r4c1 r4c2 r4c3", "r1c1 r2c2"]


def clues_for(rng):
    """Clues and givens by name: each with its key, its entry and its test."""
    meant, clues = rng.choice(GRIDS), {}
    for path in rng.sample(PATHS, rng.randint(1, 4)):
        digits = [meant[cell] for cell in path.split()]
        if digits == sorted(set(digits)):
            clues[f"thermo {path}"] = "thermos", path, lambda read: read == sorted(set(read))
        elif len(set(digits)) == len(digits):
            cage = {"cells": path, "total": (total := sum(digits))}
            clues[f"cage {path}"] = (
                "cages",
                cage,
                lambda r, n=total: sum(r) == n and len({*r}) == len(r),
            )
    for cell in rng.sample(CELLS, rng.randint(0, 5)):
        clues[f"{cell}={meant[cell]}"] = "givens", cell, lambda read, digit=meant[cell]: read == [digit]
    data = {"givens": " ".join(str(meant[c]) if f"{c}={meant[c]}" in clues else "." for c in CELLS)}
    data["givens"] = "\n".join(data["givens"][at : at + 7] for at in range(0, 32, 8))
    for key, entry, _ in clues.values():
        if key != "givens":
            data.setdefault(key, []).append(entry)
    return data, clues


def brute(clues):
    def cells(entry):
        return (entry["cells"] if isinstance(entry, dict) else entry).split()

    return [
        grid for grid in GRIDS if all(test([grid[c] for c in cells(at)]) for _, at, test in clues.values())
    ]


@pytest.mark.parametrize("search", ["in batches", "in small batches", "giving up"])
def test_counts_and_candidates_agree_with_brute_force(search, monkeypatch):
    if search != "in batches":
        monkeypatch.setattr(sweep, "_BATCH", 5)
        monkeypatch.setattr(sweep, "_ROUNDS", 1)
    if search == "giving up":
        monkeypatch.setattr(sweep, "_PATIENCE", 40)
        monkeypatch.setattr(sweep, "_PATIENCE_A_SOLUTION", 0)
    for seed in range(15):
        data, clues = clues_for(random.Random(seed))
        grids, found = brute(clues), whydoku.check(data, count=1000, candidates=True)
        assert found.count == len(grids)
        assert found.candidates == {cell: sorted({grid[cell] for grid in grids}) for cell in CELLS}


def test_a_count_stops_at_its_limit_and_is_zero_with_no_solution():
    assert [whydoku.check({"size": 4}, count=most).count for most in (1, 100, 1000)] == [1, 100, 288]
    found = whydoku.check({"size": 4}, know="r1c1=1 r1c2=1", count=5, candidates=True)
    assert (found.status, found.count, found.candidates["r3c3"]) == ("none", 0, [])


def test_shadings_are_counted_too():
    found = whydoku.check({"rules": ["nurikabe"], "islands": "2 .\n. ."}, count=9, candidates=True)
    assert (found.count, found.candidates["r2c2"], len(found.candidates["r1c2"])) == (2, ["water"], 2)


def test_redundant_clues_and_suggestions_agree_with_brute_force():
    seen = set()
    for seed in range(25):
        data, clues = clues_for(random.Random(seed))
        found = whydoku.check(data, redundant=True)
        seen.add((found.status, bool(found.redundant)))
        if found.status == "unique":
            spare = [name for name in clues if len(brute({k: v for k, v in clues.items() if k != name})) == 1]
            assert sorted(found.redundant) == sorted(spare)
        else:
            facts = [fact.split("=") for fact in found.suggestions[0]]
            assert sum(all(grid[cell] == int(digit) for cell, digit in facts) for grid in brute(clues)) == 1
    assert seen >= {("unique", True), ("several", False)}


def test_a_clue_is_suggested_of_a_kind_that_the_puzzle_has():
    data = {"givens": "1234\n3412\n2.4.\n4.2.", "cages": [{"cells": "r1c1 r1c2", "total": 3}]}
    given, cage, *_ = whydoku.check(data).suggestions
    assert whydoku.check(data, know=given).status == "unique"
    _, a, b, *_, total = cage[0].split()
    data["cages"].append({"cells": f"{a} {b}", "total": int(total)})
    assert whydoku.check(data).status == "unique"


def test_facts_are_tried_without_editing_the_file():
    draft = "1234\n3412\n2.4.\n4.2.\n"
    assert whydoku.solve(draft).status == "several"
    assert whydoku.solve(draft, know="r3c2!=1").digits.endswith("2 3 4 1\n4 1 2 3")
    assert whydoku.grade(draft, know="r3c2!=1").status == "solved"
    assert whydoku.check(draft, know="r1c1=2").status == "none"


def test_a_solve_without_a_clue_says_how_far_it_gets():
    data = {"givens": "1.34\n3412\n2.4.\n4.2.", "cages": [{"cells": "r3c1 r3c2", "total": 3}]}
    bypass = whydoku.check(data, without_clues="cage r3c2").bypass
    assert (bypass["settled"], bypass["of"], bypass["band"]) == (1, 5, "easy")
    assert "settle 6 of 6 open cells" in whydoku.solve(data, without_clues="r1c1").notes[-1]
    with pytest.raises(whydoku.PuzzleError, match="choose from cage r3c1 r3c2"):
        whydoku.solve(data, without_clues="cage r1c1")


def test_the_api_sets_converts_and_lists():
    puzzle = whydoku.generate("sudoku", 3, size=4)
    assert whydoku.check(puzzle).status == "unique"
    for form in ("toml", "json", "sudokupad"):
        assert whydoku.load(whydoku.convert(puzzle, form)).givens == puzzle.givens
    assert "x-wing" in [each["name"] for each in whydoku.techniques()]
    candidates = whydoku.Position({"size": 4}, "r1c1=1 r1c2!=2").candidates
    assert (candidates["r1c1"], candidates["r1c2"], candidates["r4c4"]) == ([1], [3, 4], [1, 2, 3, 4])
    with pytest.raises(TimeoutError):
        whydoku.generate("killer", timeout=0)
