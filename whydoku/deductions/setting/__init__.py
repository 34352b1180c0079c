"""Setting puzzles: deal a solution, help the engine wherever it sticks, then take away what it can spare."""

from whydoku.deductions.setting.draft import Draft
from whydoku.deductions.setting.rulesets import RULESETS
from whydoku.deductions.setting.setter import Request, set_puzzles

__all__ = ["RULESETS", "Draft", "Request", "set_puzzles"]
