"""Assassins: from a cage to the cell that it kills, and from a dead cell back to its cage."""
