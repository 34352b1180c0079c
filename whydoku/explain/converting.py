"""A puzzle as a file or a link."""

import json

from whydoku.formats import SITES, to_link, to_toml
from whydoku.grid import fog
from whydoku.grid.errors import unknown
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

_FORMS = ("toml", "json", *SITES)
_SPELLINGS = {"fpuzzles": "f-puzzles", "puzzlink": "puzz.link"}


def form_named(name: str) -> str:
    """One of the forms that a puzzle can be written in."""
    if (form := _SPELLINGS.get(name.lower(), name.lower())) not in _FORMS:
        raise unknown("form", name, _FORMS)
    return form


def converted(puzzle: Puzzle, form: str) -> str:
    form, data = form_named(form), {"format": 1, **puzzle.data}
    if puzzle.unexplained and form not in SITES:
        data["own_rules"] = [*data.get("own_rules", ()), *puzzle.unexplained]
    if form == "json":
        return json.dumps(data, default=str)
    return to_toml(data) if form == "toml" else to_link(data | _solution_for_fog(puzzle), form)


def _solution_for_fog(puzzle: Puzzle) -> dict[str, str]:
    """Without a solution in the link, SudokuPad lets any digit lift the fog."""
    if "fog" not in puzzle.setup.rules or puzzle.data.get("solution"):
        return {}
    from whydoku import prover

    start = fog.start(puzzle, puzzle.setup.grid.whole)
    found = prover.solutions(start, limit=2)
    if len(found) != 1:
        return {}
    return {"solution": State(start.view).after(start.view.true(found[0])).pictures()["digits"]}
