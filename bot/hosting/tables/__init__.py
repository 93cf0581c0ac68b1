"""Runs tables. `Host` finds a `LiveTable`, which commits each change, and its `Agenda` times the next."""
