"""Runs tournaments, daily deals and challenges, and opens their tables."""
