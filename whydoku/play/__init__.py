"""A board to play on: the protocol that its page speaks, a server for it, and a static site."""
