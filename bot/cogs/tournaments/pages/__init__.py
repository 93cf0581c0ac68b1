"""A tournament's screens and announcements."""
