"""A simulated Discord on 127.0.0.1, a bot process to point at it, and people to play there."""
