"""The desk inside a static site's worker, and how its setting gets there."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any
from weakref import finalize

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


class _Lacking(BaseException):
    """The work needs numpy, which has not been fetched."""


class Inside:
    """Answers the worker's requests. Few puzzles need numpy and HiGHS, so those are fetched once one does."""

    def __init__(self) -> None:
        for path in sorted(Path(PLUGINS).glob("*.py")):
            load_plugin(path)
        setting = json.loads(Path(SETTING).read_text(encoding="utf-8"))
        self.desk = Desk(choice=choose(*setting["choice"]))
        if setting["served"]:
            data, progress, corner_marks = setting["served"]
            self.desk.served = replace(build(data), progress=tuple(progress), corner_marks=corner_marks)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        """As an import hook, notice the first call for numpy."""
        if name == "numpy":
            raise _Lacking

    def answer(self, request: str, send: Callable[[str], None]) -> bool:
        """Whether it could be answered. If not, the worker is to `supply` and ask again."""
        try:
            self.desk.answer(request, send)
        except _Lacking:
            return False
        return True

    def supply(self, in_javascript: Callable[[int], Any]) -> None:
        """Go on with numpy fetched, and with linear.js for the counting techniques' solver."""
        sys.meta_path.remove(self)
        import numpy
        from pyodide.ffi import to_js  # type: ignore[import-not-found]

        def program(width: int) -> Callable[..., Any]:
            def minimise(*arrays: Any) -> Any:
                found = model.minimise(*(to_js(numpy.asarray(array).tolist()) for array in arrays))
                return found and (numpy.array(found[0].to_py(), dtype=float), found[1].to_py())

            model = in_javascript(width)
            finalize(minimise, model.dispose)
            return minimise

        vars(import_module("whydoku.deductions.techniques.counting.proposals.solver"))["program"] = program
