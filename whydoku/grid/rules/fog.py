"""The fog rule. What it hides is decided by each clue's `seen`."""

from whydoku.grid.clue import Rule


class Fog(Rule):
    name = "fog"
    text = (
        "Fog hides the clues in dark cells. Placing a correct digit lights its cell and the eight around it; "
        "a given lights nothing."
    )
