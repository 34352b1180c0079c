"""A new technique: counting the low digits that X and V marks use up.

whydoku solve --plugin examples/plugins/low_digits.py examples/plugins/low_digits.toml
"""

from collections.abc import Iterator

from whydoku.plugin import Clue, Reason, State, Step, listed, say, technique

LOW = (1, 2, 3, 4)
NEEDS = {"x": 1, "v": 2}


@technique(
    "low-digit-count",
    2.2,
    when=lambda view: (
        view.setup.rules in (("sudoku",), ("sudoku", "xv-negative")) and view.digits == range(1, 10)
    ),
)
def low_digit_count(state: State) -> Iterator[Step]:
    """Within a house, an X holds one of the digits 1 to 4 and a V holds two. If the marks there need all
    four, the house's other cells are 5 or more."""
    view = state.view
    for house in view.houses:
        marks, free = [], set(house.cells)
        for clue in view.clues:
            if clue.kind in NEEDS and free.issuperset(clue.cells):
                marks.append(clue)
                free -= set(clue.cells)
        if sum(NEEDS[mark.kind] for mark in marks) == len(LOW):
            struck = sum(view.digit(cell, low) for cell in free for low in LOW)
            yield Step(struck, explain, house.clue, marks)


def explain(state: State, conclusions: int, house: Clue, marks: list[Clue]) -> Reason:
    text = (
        f"An X holds one of 1 to 4 and a V holds two, so in {house.noun} all four go to "
        f"{listed(mark.noun for mark in marks)}. So {say(state.view, conclusions)}."
    )
    return Reason(text, clues=[house, *marks], cells=[cell for mark in marks for cell in mark.cells])
