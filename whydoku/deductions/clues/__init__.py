"""Techniques that work from any clue stated as a `Scan`."""
