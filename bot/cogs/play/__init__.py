"""A match's buttons, and `/hokm hand`, `table`, `tables`, `leave`, `end` and `rules`."""
