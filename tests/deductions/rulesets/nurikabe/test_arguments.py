import re
from itertools import islice, permutations

from tests.deductions.rulesets.nurikabe.grids import pictured, random_puzzle
from tests.proof import assert_proved
from tests.support import found, scrambled, steps, texts
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import choose, named
from whydoku.deductions.engine.trials.trial import allowed
from whydoku.deductions.rulesets.nurikabe.arguments import argue
from whydoku.deductions.rulesets.nurikabe.claims import Claim, Shows
from whydoku.deductions.rulesets.nurikabe.cornering import Try, cornered
from whydoku.deductions.rulesets.nurikabe.endings import Endings
from whydoku.deductions.rulesets.nurikabe.flaws import Cause, Hurt
from whydoku.deductions.rulesets.nurikabe.growth import cramped, reach, shapes, space
from whydoku.deductions.rulesets.nurikabe.island_map import census, plots
from whydoku.deductions.rulesets.nurikabe.links import Budget, Tariff
from whydoku.deductions.support.words import counted
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import bits, union

ARGUED = ["shore-pool", "wall", "elbow-room", "wrong-turn", "outflow", "busy-island", "stranding", "knock-on"]


def test_a_lone_bad_shape_is_told_with_its_harm():
    assert (
        "The 2 at r1c3 must either border r2c3 or take it. Taking r2c3 would finish it, turning r1c2 and "
        "r2c2 to water. That would complete a pool at r1c1-r2c2. So r2c3 is water."
    ) in texts("shore-pool", pictured("#.2. #... ...?"))


def test_crowding_counts_the_room_left_and_marks_both_islands():
    state = pictured("..... 1..3. ..... 1.2..")
    (reason,) = (r for r in map(reason_for, steps("elbow-room", state)) if r.text.endswith("r3c4 is water."))
    assert "border r3c3 and r4c4. That would leave the 2 at r4c3 room for only one cell" in reason.text
    marked = {part.role: {*map(str, part.cells)} for part in reason.highlights}
    assert marked["neighbour"] == {"r3c3", "r4c3", "r4c4"}
    assert marked["shapes"] >= {"r2c4", "r3c4"}


def test_a_cell_that_the_water_must_get_out_by_unless_it_is_bordered_is_water():
    state = pictured("?... .... ...2 ....")
    (step,) = (each for each in steps("outflow", state) if "anyway" in reason_for(each).text)
    assert reason_for(step).text.endswith(
        "turn r4c3 to water anyway (the only way out for the water in r4c4). So r4c3 is water."
    )
    assert_proved(step)
    assert "r4c3=water" not in found("outflow", pictured("?... .... ...3 ...."))


def test_where_counts_of_room_and_distance_are_cited_no_shape_escapes_the_cases():
    seen = 0
    for seed in range(30):
        for number, plot in plots(scrambled(random_puzzle(seed, 5, 5), seed, 0.3)).items():
            cells = [1 << cell for cell in bits(reach(plot) & ~plot.stray)][:4]
            for cell, other in permutations(cells, 2):
                if cornered(Endings(plot), Claim(Shows.COVERED, cell, number), [Cause(other)]) is not None:
                    seen += 1
                    assert all(shape & (cell | other) for shape in shapes(plot) or ())
    assert seen > 20


def test_an_island_whose_every_shape_is_flawed_is_a_contradiction():
    (step,) = steps("shore-pool", pictured("##2#. #.... ..... ....?"))
    assert step.conclusions == CONTRADICTION
    assert reason_for(step).text.endswith("cannot be finished.")
    assert_proved(step)


def _cases():
    pictures = ["#.2. #... ...?", "..... 1..3. ..... 1.2..", ".2.# ...# ..2.", "....1 2.... ...3. ....."]
    states = [scrambled(random_puzzle(seed, 6, 6), seed, 0.3) for seed in range(24)]
    for state in [*map(pictured, pictures), *states]:
        for name in ARGUED:
            for step in islice(named(name).steps(state), 2):
                argument = argue(*step.pattern)
                for cases in (argument.groundwork, *argument.cases.values()):
                    yield from ((step.pattern[0], case) for case in cases)


def test_what_a_case_says_is_true_of_each_of_its_shapes():
    seen = set()
    for known, case in _cases():
        grid, flaw = known.grid, case.flaw
        seen.add(flaw.harm.hurt)
        for shape in case.shapes:
            water, land = known.water | grid.shore(shape), known.land | shape
            for spring, gap in flaw.exits:
                assert spring & water & ~land
                assert water & ~grid.flood(spring, ~(land | gap))
            forced = sum({gap for _, gap in flaw.exits})
            if flaw.harm.hurt == Hurt.POOL:
                assert not flaw.harm.place & ~(water | forced)
            elif flaw.harm.hurt == Hurt.WALL:
                assert not flaw.harm.place & known.land
                assert (inside := flaw.harm.place & water & ~land)
                assert water & ~grid.flood(inside, ~land)
            elif flaw.harm.hurt == Hurt.CRAMP and flaw.harm.islands != (case.number,):
                plot = known.plot(flaw.harm.islands[0]).without(grid.grow(shape) | forced)
                assert (space(plot) | plot.body).bit_count() <= flaw.harm.size
    assert seen >= {Hurt.POOL, Hurt.WALL, Hurt.CRAMP}


def test_the_count_of_links_shows_its_arithmetic():
    (text,) = texts("water-links", pictured("3..1. ..... ..1.1 .1..."))
    assert "13 cells of water to find. Joining them up takes 12 links" in text
    assert "share 16 sides with each other or with water, so new land may cut 4" in text
    assert "none to spare. The 3 at r1c1 would cut 5 or more unless it takes r2c1 and borders r2c2." in text


def test_links_are_not_counted_where_an_island_has_too_many_shapes_to_compare():
    state = pictured("..... ..... ..4.. ..... .....")
    budget = Budget(census(state).known, Tariff(1, 0, 0))
    assert not budget.admits(*plots(state))


def test_islands_that_cut_too_many_links_are_a_contradiction():
    assert "contradiction" in found("water-links", pictured("3..1. #.... ..1.1 .1..."))


def test_a_what_if_uses_an_argument_about_shapes_where_nothing_quicker_breaks():
    def what_ifs(*names):
        token = allowed.set(choose(only=["what-if", *names]))
        try:
            return steps("what-if", pictured("#.2#. #.... ..... ....?"))
        finally:
            allowed.reset(token)

    assert what_ifs() == []
    step = what_ifs("shore-pool")[0]
    assert "shore-pool" in [line.technique.name for line in reason_for(step).substeps]
    assert_proved(step)


def test_what_an_island_must_do_comes_with_the_count_that_stops_anything_else():
    told = " ".join(texts("wall", pictured("..... #.... ..8#. ..... .#.5.")))
    assert "must take r4c5 and border r5c5 (without r4c5 it has room for only four cells)" in told


def test_a_small_room_is_named_cell_by_cell():
    told = " ".join(texts("wrong-turn", pictured("..##4 ...#. ..... ...9. .....")))
    assert "leave the 4 at r1c5 room for only three cells (adding r2c5 and r3c5)" in told


def test_each_try_that_is_told_runs_into_the_room_that_is_told():
    seen = 0
    for seed in range(30):
        for number, plot in plots(scrambled(random_puzzle(seed, 5, 5), seed, 0.3)).items():
            cells = [1 << cell for cell in bits(reach(plot) & ~plot.stray)][:4]
            for cell, other in permutations(cells, 2):
                for end in cornered(Endings(plot), Claim(Shows.COVERED, cell, number), [Cause(other)]) or ():
                    narrow = plot.without(union(cells for kind, cells in end.tries if kind == Try.MISS))
                    seen += 1
                    assert cramped(narrow)
                    assert (space(narrow) | plot.body).bit_count() == end.room
    assert seen > 20


def test_a_room_too_large_to_name_is_marked_in_the_picture():
    reasons = map(reason_for, steps("wrong-turn", pictured("....# ..... ..3.. .#... ..#9.")))
    rooms = [
        (each.text, part.cells) for each in reasons for part in each.highlights if part.role == "room left"
    ]
    assert rooms
    assert all(f"room for only {counted(len(cells), 'cell')}" in text for text, cells in rooms)


def test_no_named_step_asks_the_reader_to_draw_dozens_of_shapes(monkeypatch):
    def most_drawn():
        said = " ".join(texts("outflow", pictured(".2... ..... ...7. ..... 2....")))
        return max(map(int, re.findall(r"(\d+) (?:ways|shapes)", said)), default=0)

    assert most_drawn() <= 24
    monkeypatch.setattr("whydoku.deductions.rulesets.nurikabe.shapes.MOST_DRAWN", 999)
    assert most_drawn() > 24
