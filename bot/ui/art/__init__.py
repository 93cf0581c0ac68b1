"""The pictures: the table, the card emoji and the rating chart."""
