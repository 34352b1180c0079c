"""What a puzzle is and what is known about it."""
