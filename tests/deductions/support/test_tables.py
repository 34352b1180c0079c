import random

import pytest

from tests.support import position
from whydoku.deductions.support.tables import Loose, table_of, tables
from whydoku.deductions.support.ways import Ways
from whydoku.grid.forms import Scan
from whydoku.grid.geometry import bits

CLUES = {
    "arrows": ["r1c1 r1c2 r2c3 r3c4"],
    "renbans": ["r5c5 r5c6 r6c7"],
    "whispers": ["r7c1 r8c1 r9c2 r9c3"],
}


@pytest.mark.parametrize("seed", range(5))
def test_a_table_agrees_with_going_through_the_ways(seed):
    rng, view = random.Random(seed), position(**CLUES).view
    for form in view.forms_of(Scan):
        ways = Ways(view, [form])
        table, gone = table_of(ways, 0), sum(1 << c for c in bits(ways.scope) if rng.random() < 0.3)
        assert table.left(gone).bit_count() == len(list(ways.each(gone)))
        assert table.shows(gone) == ways.shared(gone)


@pytest.mark.parametrize("seed", range(5))
def test_a_long_table_shows_the_same_by_its_sample(seed):
    (table,) = tables(position(sandwiches=[{"at": "left r1", "total": 17}]))
    rng = random.Random(seed)
    gone = sum(1 << c for c in bits(table.scope) if rng.random() < seed / 8)
    assert table.shows(gone) == table.shared(table.left(gone))


def test_a_clue_with_too_many_ways_has_no_table():
    cells = " ".join(f"r{n}c{n}" for n in range(1, 10))
    (found,) = tables(position(little_killers=[{"cells": cells, "total": 45}]))
    assert isinstance(found, Loose)
