"""Grades: how hard a puzzle's hardest step is, and how long a person would take over it."""

from whydoku.explain.grading.grader import grade
from whydoku.explain.grading.grades import BANDS, Band, Bottleneck, Grade, band_of

__all__ = ["BANDS", "Band", "Bottleneck", "Grade", "band_of", "grade"]
