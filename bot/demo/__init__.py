"""The real bot, played in a browser on a simulated Discord."""
