"""Solve logic puzzles as a person would, and say why."""
