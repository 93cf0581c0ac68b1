"""A server's home channel: its panel, and the calls for a last player."""
