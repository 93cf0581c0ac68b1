"""A server's home channel: its panel, and what the bot posts there by itself."""
