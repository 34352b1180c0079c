"""Documents in a terminal, or as plain text."""
