"""What a plug-in builds on: a clue kind, a rule or a technique is one file that imports from here.

The built-in clues and techniques are made of the same parts. See docs/plugins.md.
"""

from whydoku.deductions.plugins import load_entry_points, load_plugin
from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.words import either, listed, say
from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Count, Distinct, Form, Relation, Scan, Sum
from whydoku.grid.geometry import Cell
from whydoku.grid.reader import Reader
from whydoku.grid.rules.lines import LineClue, Neighbours
from whydoku.grid.shapes import Line, Mark, Outline, Outside, Shape, Tint
from whydoku.grid.state import State
from whydoku.grid.terms import Layer, digit, value

__all__ = [
    "Cell",
    "Clue",
    "Count",
    "Distinct",
    "Everywhere",
    "Form",
    "Layer",
    "Line",
    "LineClue",
    "Mark",
    "Neighbours",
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
    "State",
    "Step",
    "Sum",
    "Tint",
    "digit",
    "either",
    "listed",
    "load_entry_points",
    "load_plugin",
    "say",
    "technique",
    "value",
]
