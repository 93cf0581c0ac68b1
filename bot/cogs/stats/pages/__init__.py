"""Leaderboards, profiles, champions and recent results."""
