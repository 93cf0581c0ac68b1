"""Stored tables and events, with their moves and their messages."""
