"""The screens of moderators, and of players who block."""
