"""Turns snapshots and events into Discord components. It does no I/O."""
