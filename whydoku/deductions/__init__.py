"""What follows from what is known: steps, techniques, and the engine that chooses among them."""
