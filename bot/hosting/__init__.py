"""Runs tables and events, with their locks, timers and commits. It knows no Discord."""
