"""Numbered islands: how they grow, where they can reach, and what their shapes share."""
