"""Setting puzzles: deal a solution, help the engine wherever it sticks, then take away what it can spare."""

from whydoku.setting.draft import Draft
from whydoku.setting.rulesets import RULESETS
from whydoku.setting.setter import Request, set_puzzles

__all__ = ["RULESETS", "Draft", "Request", "set_puzzles"]
