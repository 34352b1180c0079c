import random

from tests.proof import assert_proved
from tests.support import position, steps
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.support.fewest import fewest, widened
from whydoku.grid import clock


def test_dropping_runs_keeps_what_dropping_one_at_a_time_would():
    rng = random.Random(1)
    for _ in range(200):
        needs = [set(rng.sample(range(30), rng.randint(1, 3))) for _ in range(4)]

        def enough(parts, needs=needs):
            return all(need.intersection(parts) for need in needs)

        kept = list(range(30))
        for part in range(30):
            kept = fewer if enough(fewer := [other for other in kept if other != part]) else kept
        assert fewest(range(30), enough) == kept


def test_a_long_run_of_spare_parts_takes_few_trials():
    trials = []
    assert fewest(range(1000), lambda parts: trials.append(parts) or 500 in parts) == [500]
    assert len(trials) < 80


def test_an_offer_is_taken_only_if_the_argument_survives_it():
    offers = [([0], 0b1110), ([1], 0b1110), ([0, 1], 0b0100)]
    assert widened([0b10, 0b10], 0b1110, offers, lambda sets: not sets[0] & 0b1000) == [0b0110, 0b1110]


def test_a_step_written_after_time_is_up_is_longer_but_still_proved():
    state = position("r1c1=2 r1c2!=9 r1c3!=8", renbans=["r1c1 r1c2 r1c3"])
    (prompt,), (late,) = steps("renban", state), steps("renban", state)
    with clock.limit(-1):
        premises = reason_for(late).premises
    assert premises.bit_count() > reason_for(prompt).premises.bit_count()
    assert_proved(late)
