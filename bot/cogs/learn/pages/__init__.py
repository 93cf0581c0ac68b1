"""The rule book, the guided hand and the review."""
