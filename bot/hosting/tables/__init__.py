"""Runs tables: their locks, timers and commits."""
