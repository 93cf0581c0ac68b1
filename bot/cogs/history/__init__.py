"""`/hokm history`, Replay and export."""
