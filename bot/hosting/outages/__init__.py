"""Notices when the database fails or the bot was off, so that no clock runs meanwhile."""
