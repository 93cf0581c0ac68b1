"""As much of Discord as the bot uses, on loopback. `tests/loopback` adds latency, limits and faults."""
