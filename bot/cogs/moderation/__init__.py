"""Keeping order: removals, bans, blocks and the moderators' log."""
