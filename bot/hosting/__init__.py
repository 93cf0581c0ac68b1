"""Lobbies, live tables, clocks and cover. It knows no Discord."""
