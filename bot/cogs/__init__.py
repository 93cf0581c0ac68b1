"""Slash commands and presses. They only translate between Discord and the rooms below."""
