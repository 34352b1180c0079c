"""Hints: the next move from a player's own position."""
