"""SQLite and PostgreSQL: connecting, locking, checking and backing up."""
