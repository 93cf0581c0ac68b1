"""The rules: pure, immutable, standard library only."""
