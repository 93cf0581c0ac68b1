"""Passes requests between processes, when the bot runs as several."""
