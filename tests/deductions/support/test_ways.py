import random
from itertools import product

import pytest

from tests.support import position
from whydoku.deductions.support.ways import Ways
from whydoku.grid import clock
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.forms import Neighbours, Sum
from whydoku.grid.geometry import bits


def ways_of(state):
    return Ways(state.view, state.view.forms_of(Sum))


@pytest.mark.parametrize("seed", range(25))
def test_what_the_ways_share_agrees_with_plain_enumeration(seed):
    rng = random.Random(seed)
    state = position(size=6, arrows=["r1c3 r1c4 r2c4 r3c5"])
    view, ways = state.view, ways_of(state)
    state = state.after(sum(1 << c for c in bits(ways.scope) if rng.random() < 0.3))
    fills = [
        fill
        for fill in product(*map(state.digits, ways.cells))
        if fill[0] == sum(fill[1:]) and fill[1] not in (fill[0], fill[2])
    ]
    assert sorted(ways.each(state.known)) == fills
    used = sum({view.digit(cell, d) for fill in fills for cell, d in zip(ways.cells, fill, strict=True)})
    assert ways.shared(state.known) & ways.scope == ways.scope & ~used
    assert (ways.shared(state.known) == CONTRADICTION) == (not fills)


def test_premises_leave_out_what_the_conclusion_does_not_need():
    state = position("r1c1!=3 r1c1!=4 r1c2!=1", cages=[{"cells": "r1c1 r1c2", "total": 10}])
    _, premises, clues = ways_of(state).support(state.known, state.view.read(["r1c2!=7"]))
    assert state.view.write(premises) == ["r1c1!=3"]
    assert {clue.name for clue in clues} == {"cage r1c1 r1c2"}


def test_a_house_is_cited_only_when_it_is_needed():
    state = position(arrows=["r2c3 r1c4 r1c5"])
    ways, view = ways_of(state), state.view

    def cited(fact):
        return {clue.name for clue in ways.support(0, view.read([fact]))[2]}

    assert cited("r2c3!=1") == {"arrow r2c3 r1c4 r1c5"}
    assert len(cited("r2c3!=2")) == 2


def snake(length):
    """The ways of a line of neighbours at least 5 apart, on an empty grid."""
    view = position().view
    cells = [cell for index, row in enumerate(view.grid.rows) for cell in row[:: -1 if index % 2 else 1]]
    form = Neighbours(tuple(cells[::3][:length]), lambda a, b: abs(a - b) >= 5, "")
    form.clue = view.clues[0]
    return Ways(view, [form])


def test_a_long_line_is_argued_from_a_short_stretch():
    ways = snake(27)
    wanted = ways.view.digit(ways.cells[13], 5)
    needed, premises, _ = ways.support(0, wanted)
    assert len(needed.cells) == 2
    assert needed.shared(premises) & wanted


def test_walking_and_listing_heed_the_clock():
    ways = snake(27)
    with clock.limit(-1):
        with pytest.raises(clock.OutOfTime):
            ways.shared(0)
        with pytest.raises(clock.OutOfTime):
            next(ways.each(0))
