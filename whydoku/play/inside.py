"""The desk inside a static site's worker, and how its setting gets there."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from whydoku.deductions.engine.plugins import load_plugin
from whydoku.deductions.engine.registry import choose
from whydoku.formats.building import build
from whydoku.play.desk import Desk

SETTING, PLUGINS = "setting.json", "plugins"
"""Their places beside the package, in the site's engine.zip."""


def packed(desk: Desk) -> str:
    """A desk's puzzle and its choice of techniques."""
    choice, puzzle = desk.choice, desk.served
    chosen = [sorted(choice.only or ()), sorted(choice.without), choice.assume_unique]
    served = puzzle and [dict(puzzle.data), puzzle.progress, dict(puzzle.corner_marks)]
    return json.dumps({"choice": chosen, "served": served}, default=str)


def start() -> Callable[[str, Callable[[str], None]], None]:
    """What answers the worker's requests."""
    for path in sorted(Path(PLUGINS).glob("*.py")):
        load_plugin(path)
    setting = json.loads(Path(SETTING).read_text(encoding="utf-8"))
    desk = Desk(choice=choose(*setting["choice"]))
    if setting["served"]:
        data, progress, corner_marks = setting["served"]
        desk.served = replace(build(data), progress=tuple(progress), corner_marks=corner_marks)
    return desk.answer
