import json
import pickle
import random

import pytest

import whydoku
from tests.proof import assert_proved
from tests.support import samples
from whydoku.explain.grading import BANDS, band_of, grade
from whydoku.explain.grading.grader import solved
from whydoku.formats.building import build

SET_FOR_BAND = {
    "easy": "1...32.6..7.6...2.2...1.3.4..6...9.2...1.5...8.7...1..9.4.5...6.2...9.1..8.24...9",
    "medium": "5..2...6...4.6..92..8..7.31.......25...3.6...14.......41.8..6..78..9.2...5...3..7",
    "hard": "98...3...3...4.5.6....2..3..16.3....8..2.1..3....5.28..9..1....5.3.8...2...3...79",
    "expert": ".8.13..26...5..1...3......9.2..4...56.8...3.45...9..6.8......3...6..8...97..65.4.",
}


def turned(rows, seed):
    """A picture turned or mirrored, with its digits relabelled."""
    rng, digits = random.Random(seed), "123456789"[: len(rows)]
    labels = str.maketrans(digits, "".join(rng.sample(digits, len(digits))))
    rows = ["".join(column) for column in zip(*rows, strict=True)] if seed & 1 else rows
    return [row[:: -1 if seed & 2 else 1].translate(labels) for row in rows[:: -1 if seed & 4 else 1]]


def rows_of(line):
    return [line[start : start + 9] for start in range(0, 81, 9)]


def test_harder_puzzles_get_higher_bands_and_the_hardest_takes_longest():
    grades = [whydoku.grade(line) for line in SET_FOR_BAND.values()]
    assert [found.band for found in grades] == list(SET_FOR_BAND)
    assert 100 < grades[0].effort < 400
    assert grades[0].effort < grades[1].effort < grades[3].effort


def test_the_bands_cover_every_rating_once():
    assert [band.low for band in BANDS[1:]] == [band.high for band in BANDS[:-1]]
    assert [band_of(band.low) for band in BANDS] == [band.name for band in BANDS]


def test_turning_and_relabelling_change_nothing():
    rows = rows_of(SET_FOR_BAND["hard"])
    grades = [whydoku.grade("".join(turned(rows, seed))) for seed in range(8)]
    assert len({(found.rating, found.effort, found.profile) for found in grades}) == 1


def test_a_transposed_6x6_keeps_its_grade_though_its_boxes_stand_upright():
    (puzzle, *_) = samples("assassins-6x6")
    full = ["".join(row.split()) for row in puzzle.data["solution"].strip().splitlines()]
    rows = [
        "".join(d if (r + 2 * c) % 3 or r == c else "." for c, d in enumerate(row))
        for r, row in enumerate(full)
    ]
    upright = [
        " ".join(f"r{t + r}c{s + c}" for r in (1, 2, 3) for c in (1, 2)) for t in (0, 3) for s in (0, 2, 4)
    ]
    one = grade(build({"givens": "\n".join(rows)}))
    other = grade(build({"givens": "\n".join(turned(rows, 1)), "regions": upright}))
    assert one.status == "solved"
    assert (one.rating, one.effort, one.profile) == (other.rating, other.effort, other.profile)


@pytest.mark.parametrize("seed", [0, 3, 5])
def test_the_bottleneck_is_told_in_the_puzzles_own_cells_and_digits(seed):
    line = "".join(turned(rows_of(SET_FOR_BAND["hard"]), seed))
    found, answer = whydoku.grade(line), whydoku.solve(line).digits.split()
    neck = found.bottleneck
    assert neck.rating == found.rating == found.profile[neck.move] == max(found.profile)
    assert neck.conclusions
    for fact in neck.conclusions:
        cell = (int(fact[1]) - 1) * 9 + int(fact[3]) - 1
        assert line[cell] == "."
        assert (answer[cell] == fact[-1]) == ("!" not in fact)


def test_the_profile_has_a_rating_for_each_empty_cell_and_the_plot_shows_the_peak():
    line = SET_FOR_BAND["expert"]
    found = whydoku.grade(line)
    assert len(found.profile) == line.count(".")
    assert len(found.plot(20)) == 20
    assert max(found.plot(20)) > max(whydoku.grade(SET_FOR_BAND["easy"]).plot()) == "▁"


def test_a_grade_survives_pickling_and_json():
    found = whydoku.grade(SET_FOR_BAND["medium"])
    assert pickle.loads(pickle.dumps(found)) == found
    assert json.loads(json.dumps(found.to_dict())) == found.to_dict()


def test_explainers_direct_steps_are_proved():
    steps = [step for line in SET_FOR_BAND.values() for step in solved(whydoku.load(line)).steps]
    direct = [step for step in steps if step.technique.name.startswith("direct-")]
    assert direct
    for step in direct:
        assert_proved(step)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("11" + "." * 79, "none"),
        ("123......" + "." * 72, "several"),
        (SET_FOR_BAND["expert"][:-1] + "2", "none"),
    ],
)
def test_a_puzzle_without_one_solution_has_a_status_and_no_grade(line, status):
    found = whydoku.grade(line)
    assert (found.status, found.band, found.rating, found.effort) == (status, None, None, None)


def test_running_out_of_time_is_a_status():
    assert grade(whydoku.load(SET_FOR_BAND["hard"]), timeout=-1).status == "timeout"
    assert grade(samples("assassins-6x6")[0], timeout=-1).status == "timeout"


def test_a_full_grid_is_easy_and_takes_no_time():
    found = whydoku.grade("".join(whydoku.solve(SET_FOR_BAND["easy"]).digits.split()))
    assert (found.band, found.effort, found.bottleneck, found.plot()) == ("easy", 0, None, "")


@pytest.mark.parametrize(
    "puzzle", [samples("assassins-6x6")[0], build({"rules": ["nurikabe"], "islands": "1.1\n...\n1.1"})]
)
def test_other_rulesets_are_graded_by_their_walkthroughs(puzzle):
    found, steps = grade(puzzle), whydoku.solve(puzzle).steps
    assert found.rating == max(step.rating for step in steps)
    assert sum(found.techniques.values()) == len(steps)
    assert found.effort > 0
