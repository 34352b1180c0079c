"""A program written against release 1. It calls the public functions and builds on each part of a plug-in."""

from dataclasses import dataclass

import whydoku
from whydoku import plugin as p

GIVENS = "1...\n.4..\n..4.\n.3.1"
ANSWER = ["1", "2", "3", "4", "3", "4", "1", "2", "2", "1", "4", "3", "4", "3", "2", "1"]

puzzle = whydoku.load({"title": "T", "author": "A", "givens": GIVENS}, rules="sudoku", digits="1-4")
assert (puzzle.title, puzzle.author, puzzle.data["givens"]) == ("T", "A", GIVENS)
assert len(list(whydoku.load_all("1.3..4.22.4..3.1".ljust(81, ".") + "\n" + "." * 81))) == 2
try:
    whydoku.load({"size": 6, "arrows": ["r6c6 r7c6"]}, ignore_unknown=True)
except whydoku.PuzzleError as error:
    assert isinstance(error, ValueError) and "r7c6" in str(error)
else:
    raise AssertionError("an arrow off the grid was taken")

walkthrough = whydoku.solve(puzzle, timeout=60, only=["hidden-single"], without="x-wing", assume_unique=True)
assert (walkthrough.status, walkthrough.digits.split()) == ("solved", ANSWER)
assert {(step.technique, step.tier) for step in walkthrough.steps} == {("hidden-single", "named")}
assert whydoku.audit(puzzle, walkthrough, timeout=60).proved == len(walkthrough.steps)
lie = walkthrough.to_dict()
lie["steps"][0]["conclusions"] = ["r1c2=3"]
assert whydoku.audit(puzzle, lie).failed[0] == 0
assert whydoku.check(puzzle, timeout=60).solutions[0]["digits"].split() == ANSWER
assert whydoku.check({"size": 4}).status == "several"
assert whydoku.grade(puzzle, timeout=60).rating < 3
assert whydoku.hint(puzzle, "r1c2=3").mistakes == ["r1c2=3"]
assert whydoku.hint(puzzle, ["r1c2=2"], level=4, why="r4c3").steps[-1].conclusions == ["r4c3=2"]

position = whydoku.Position.from_text("assassins-6x6", "r1c1=alive")
position.add(["r2c2=alive"])
position.remove("r1c1=alive")
assert position.facts == ["r2c2=alive"]
while (hint := position.hint(level=4)).status == "hint":
    position.follow(hint)
assert (hint.status, len(position.lit)) == ("done", 36)
assert whydoku.Position(position.puzzle, str(position)).facts == position.facts

p.load_entry_points()
halving = p.Layer("halving", ("whole", "halved"), revalue=lambda worth, option: worth, usual="whole")


@dataclass(frozen=True)
class Sampler(p.LineClue):
    """The top row, 1 2 3 4, said in every form."""

    kind, key = "sampler", "samplers"
    rule = "A sampler counts up from 1."

    @classmethod
    def read(cls, entry, reader: p.Reader):
        assert all(hasattr(reader, name) for name in ("edge", "outside", "number", "digit", "table"))
        assert reader.cells(entry) == reader.line(entry)
        return cls(reader.line(entry))

    def forms(self, setup: p.Setup):
        assert (setup.digits, len(setup.grid.boxes), "sudoku" in setup.rules) == (range(1, 5), 4, True)
        assert self in setup.clues and list(setup.of_kind(Sampler)) == [self] and setup.lit == 0xFFFF
        a, b, *_ = cells = self.cells
        assert isinstance(a, p.Cell)
        forms = [
            p.Distinct(cells),
            p.Sum((a, b), 5, "starts with 1 and 2", weights=(1, 2)),
            p.Neighbours(cells, lambda this, next: this < next, "rises"),
            p.Relation((p.digit(a), p.value(b)), lambda a, b: b == 2 * a, "doubles"),
            p.Count(map(p.digit, cells), 4, 1, "has one 4"),
            p.Scan(
                map(p.value, cells),
                lambda so_far, index, reading: so_far + reading,
                "sums to 10",
                start=0,
                accepts=lambda total: total == 10,
            ),
        ]
        assert all(isinstance(form, p.Form) for form in forms)
        yield from forms

    def seen(self, lit, grid):
        return super().seen(lit, grid)

    def draw(self):
        yield p.Line(self.cells, "#e88", 0.2)
        yield p.Mark(self.cells[:1], "1", "circle", "#fff", 0.4)
        yield p.Outline(self.cells)
        yield p.Tint(self.cells, "#eee")


@dataclass(frozen=True)
class NoneHalved(p.Everywhere):
    kind = "none-halved"

    def forms(self, setup):
        for row in setup.grid.rows:
            yield p.Count(map(halving, row), "halved", 0, "has no halved cell")


class Whole(p.Rule):
    name, text, layer = "whole", "No cell is halved.", halving

    def validate(self, setup):
        if len(setup.digits) != 4:
            raise p.PuzzleError("whole needs four digits")

    def clues(self, setup):
        yield NoneHalved(setup.grid.cells)


@p.technique("sampler-start", 0.5, when=lambda view: "whole" in view.setup.rules, quick=1)
def sampler_start(state: p.State):
    """A sampler's second cell is 2."""
    view = state.view
    assert len(view.houses) >= 12 and all(len(house.cells) == 4 and house.clue.name for house in view.houses)
    for clue in view.clues:
        if clue.kind == "sampler" and state.digit_at(cell := clue.cells[1]) is None:
            assert 2 in state.digits(cell) and 2 in state.options(p.value(cell))
            assert not state.gone(view.in_cells([cell])) & view.digit(cell, 2)
            yield p.Step(view.fact(p.digit(cell), 2), explain, clue)


def explain(state, conclusions, clue):
    return p.Reason(f"On {clue.noun}, {p.say(state.view, conclusions)}.", 0, [clue], clue.cells)


sampled = whydoku.load({"givens": GIVENS, "rules": ["sudoku", "whole"], "samplers": ["r1c1 r1c2 r1c3 r1c4"]})
walkthrough = whydoku.solve(sampled)
assert (walkthrough.status, walkthrough.digits.split()) == ("solved", ANSWER)
assert "On the sampler at r1c1, r1c2 is 2." in [step.text for step in walkthrough.steps]
assert (whydoku.audit(sampled).status, whydoku.check(sampled).status) == ("proved", "unique")
assert (p.either([1, 2]), p.listed([1, 2, 3])) == ("1 or 2", "1, 2 and 3")
print("done")
