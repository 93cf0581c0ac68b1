"""The overview, replay and public posts of a daily deal or a challenge. A board itself is in `ui/events`."""
