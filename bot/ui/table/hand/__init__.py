"""The parts of a player's private view during a match."""
