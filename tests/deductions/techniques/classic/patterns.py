"""Drawing a pattern on an empty grid."""

from tests.support import position


def drawn(pattern, **data):
    """A position from cells' digits and digits' places: "r1c1: 1 2; 5 in row 1: r1c1 r1c5"."""
    state = position(**data)
    view, struck = state.view, 0
    for entry in pattern.split(";"):
        subject, options = (part.strip() for part in entry.split(":"))
        if " in " in subject:
            digit, name = subject.split(" in ")
            house = next(house for house in view.houses if house.clue.name == name)
            struck |= view.read(f"{c}!={digit}" for c in house.cells if str(c) not in options.split())
        else:
            struck |= view.read(f"{subject}!={d}" for d in view.digits if str(d) not in options.split())
    return state.after(struck)
