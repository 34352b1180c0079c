"""XV Nurikabe VX: its X and V marks, and its islands."""
