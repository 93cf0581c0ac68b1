"""`/hokm learn`, the rule book, hints and the review."""
