"""Techniques for sums: cages, arrows and diagonals, alone, together and against the houses."""
