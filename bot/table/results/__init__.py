"""An ended match: what it adds to each player's figures, and who may change that."""
