"""Benchmarks of the whole bot, as a real process against the simulated Discord of `tests/loopback`."""
