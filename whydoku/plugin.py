"""What a plug-in builds on: a clue kind, a rule or a technique is one file that imports from here.

The built-in clues and techniques are made of the same parts. See docs/plugins.md.
"""

from whydoku.deductions.engine.plugins import load_entry_points, load_plugin
from whydoku.deductions.engine.registry import technique
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.words import either, listed, say
from whydoku.grid.clue import Clue, Everywhere, Idea, Rule, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Connected, Count, Distinct, Form, Neighbours, No2x2, Relation, Scan, Sum
from whydoku.grid.geometry import Cell
from whydoku.grid.shapes import Line, Mark, Outline, Outside, Shape, Tint
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.grid.state import State
from whydoku.grid.terms import Layer, Look, digit, value
from whydoku.rules.common.lines import LineClue, LinePiece

__all__ = [
    "Cell",
    "Clue",
    "Connected",
    "Count",
    "Distinct",
    "Everywhere",
    "Form",
    "Idea",
    "Layer",
    "Line",
    "LineClue",
    "LinePiece",
    "Look",
    "Mark",
    "Neighbours",
    "No2x2",
    "Number",
    "Outline",
    "Outside",
    "PuzzleError",
    "Reader",
    "Reason",
    "Relation",
    "Rule",
    "Scan",
    "Setup",
    "Shape",
    "Spelling",
    "State",
    "Step",
    "Sum",
    "Tint",
    "Wording",
    "digit",
    "either",
    "listed",
    "load_entry_points",
    "load_plugin",
    "say",
    "technique",
    "value",
]
