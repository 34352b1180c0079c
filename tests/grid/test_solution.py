import pytest

from tests.support import samples
from whydoku.grid.solution import broken_clues


@pytest.mark.parametrize("name", ["assassins-6x6", "contracts", "xv-nurikabe"])
def test_a_solution_passes_and_any_change_to_one_cell_fails(name):
    puzzle = samples(name)[0]
    assert broken_clues(puzzle, puzzle.stored) == []
    other = {"water": "land", "land": "water", "dead": "alive", "alive": "dead"}
    for term, option in list(puzzle.stored.items())[::5]:
        changed = other.get(option) or (1 if option != 1 else 2)
        assert broken_clues(puzzle, {**puzzle.stored, term: changed}), term
