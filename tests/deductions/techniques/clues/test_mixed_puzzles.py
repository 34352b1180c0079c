import pytest

import whydoku
from tests.support import samples


@pytest.mark.parametrize("puzzle", samples("variants"), ids=lambda puzzle: puzzle.title)
def test_a_puzzle_of_mixed_clues_is_solved_and_every_step_is_proved(puzzle):
    walkthrough = whydoku.solve(puzzle)
    assert (walkthrough.status, walkthrough.digits) == ("solved", puzzle.data["solution"])
    assert whydoku.audit(puzzle).status == "proved"
