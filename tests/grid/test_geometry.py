import pickle
import random

import networkx as nx
import pytest

from whydoku.grid.geometry import grid_of, mask_of


@pytest.mark.parametrize(("size", "high", "wide"), [(4, 2, 2), (6, 2, 3), (8, 2, 4), (9, 3, 3), (12, 3, 4)])
def test_boxes_are_as_high_as_the_largest_divisor_up_to_the_root(size, high, wide):
    last = grid_of(size, size).boxes[0][-1]
    assert (last.row + 1, last.column + 1) == (high, wide)


def test_a_prime_size_has_no_boxes():
    assert grid_of(7, 7).boxes == ()


def test_a_cell_keeps_its_name_through_pickling():
    assert f"{pickle.loads(pickle.dumps(grid_of(3, 7).cells[9]))}" == "r2c3"


@pytest.mark.parametrize("seed", range(10))
def test_areas_are_the_components_that_networkx_finds(seed):
    rng, grid = random.Random(seed), grid_of(6, 8)
    cells = [cell for cell in grid.cells if rng.random() < 0.55]
    graph = nx.Graph(grid.edges).subgraph(cells)
    assert set(grid.areas(mask_of(cells))) == set(map(mask_of, nx.connected_components(graph)))


@pytest.mark.parametrize("seed", range(10))
def test_rings_and_paths_keep_the_distances_that_networkx_finds(seed):
    rng, grid = random.Random(seed), grid_of(6, 8)
    cells = [cell for cell in grid.cells if rng.random() < 0.7]
    start, through = rng.choice(cells), mask_of(cells)
    steps = nx.shortest_path_length(nx.Graph(grid.edges).subgraph(cells), start)
    rings = [mask_of(cell for cell in steps if steps[cell] <= n) for n in range(max(steps.values()) + 1)]
    assert grid.rings(1 << start, through) == rings
    assert grid.rings(1 << start, through, 2) == rings[:3]
    for end in cells:
        way = grid.path(1 << start, 1 << end, through, 5)
        assert way.bit_count() == (steps[end] if steps.get(end, 6) <= 5 else 0)
        assert not way or grid.flood(1 << start, way & through) >> end & 1
