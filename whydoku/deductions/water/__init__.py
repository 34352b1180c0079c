"""The water of any shaded puzzle: one connected area, with no pool."""
