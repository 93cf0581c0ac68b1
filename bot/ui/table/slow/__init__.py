"""What daily and paused tables add to their screens."""
