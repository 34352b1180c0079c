"""A puzzle as a file or a link."""

import json

from whydoku.formats import SITES, to_link, to_toml
from whydoku.grid.errors import unknown
from whydoku.grid.puzzle import Puzzle

_FORMS = ("toml", "json", *SITES)
_SPELLINGS = {"fpuzzles": "f-puzzles", "puzzlink": "puzz.link"}


def form_named(name: str) -> str:
    """One of the forms that a puzzle can be written in."""
    if (form := _SPELLINGS.get(name.lower(), name.lower())) not in _FORMS:
        raise unknown("form", name, _FORMS)
    return form


def converted(puzzle: Puzzle, form: str) -> str:
    form, data = form_named(form), {"format": 1, **puzzle.data}
    if form == "json":
        return json.dumps(data, default=str)
    return to_toml(data) if form == "toml" else to_link(data, form)
