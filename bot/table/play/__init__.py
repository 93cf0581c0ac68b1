"""A match in play: moves, timeouts, leaving and the ways in which it ends."""
