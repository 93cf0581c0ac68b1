"""The pictures: the table, the card emoji, brackets, standings and the rating chart."""
