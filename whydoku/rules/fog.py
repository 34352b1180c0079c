"""Fog of war. Each kind of clue says in its `seen` what shows of it."""

from __future__ import annotations

from whydoku.grid.clue import Rule, Setup
from whydoku.grid.fog import Trigger
from whydoku.grid.spelling import Spelling, Wording

_AROUND = "lights its cell and the eight around it"


class Fog(Rule):
    name = "fog"
    text = (
        f"Fog hides the clues in dark cells. Placing a correct digit {_AROUND}; "
        "a given lights nothing. A partly lit cage or line is known as far as its first dark cells, and may "
        "go on from there. A hemmed-in cage has no dark cell left to go on to, so it is known whole."
    )
    spelling = Spelling(
        "negative",
        "foglight",
        Wording(
            r"\bfog",
            "fog war cover partially correct correctly enter clear reveal surround around adjacent lift "
            "hidden light guess possibly some further dynamic trigger "
            "area elsewhere part uncover placement away remove might initially",
        ),
    )

    def meaning(self, setup: Setup) -> str:
        chosen = "may light cells anywhere, as the setter has chosen"
        return self.text.replace(_AROUND, chosen) if setup.of_kind(Trigger) else self.text
