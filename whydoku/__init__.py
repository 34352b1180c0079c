"""Solve logic puzzles as a person would, and say why.

This module and `whydoku.plugin` are the public API. Every other module is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from whydoku._api import (
        Position,
        audit,
        check,
        convert,
        generate,
        grade,
        hint,
        load,
        load_all,
        solve,
        techniques,
    )
    from whydoku.explain.auditing import Audit
    from whydoku.explain.checking import Check
    from whydoku.explain.grading import Grade
    from whydoku.explain.guide import Passage
    from whydoku.explain.hints.hint import Hint
    from whydoku.explain.walkthrough import Walkthrough
    from whydoku.explain.walkthrough import WrittenStep as Step
    from whydoku.grid.errors import PuzzleError
    from whydoku.grid.puzzle import Puzzle

__version__ = "0.1.0"
__all__ = [
    "Audit",
    "Check",
    "Grade",
    "Hint",
    "Passage",
    "Position",
    "Puzzle",
    "PuzzleError",
    "Step",
    "Walkthrough",
    "audit",
    "check",
    "convert",
    "generate",
    "grade",
    "hint",
    "load",
    "load_all",
    "solve",
    "techniques",
]

_HOMES = {
    "Audit": "explain.auditing",
    "Check": "explain.checking",
    "Grade": "explain.grading",
    "Hint": "explain.hints.hint",
    "Puzzle": "grid.puzzle",
    "PuzzleError": "grid.errors",
    "Passage": "explain.guide",
    "Step": "explain.walkthrough",
    "Walkthrough": "explain.walkthrough",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # Importing on first use keeps start-up light.
        if name not in __all__:
            raise AttributeError(f"module 'whydoku' has no attribute {name!r}")
        home = import_module(f"whydoku.{_HOMES.get(name, '_api')}")
        found = globals()[name] = getattr(home, "WrittenStep" if name == "Step" else name)
        return found

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
