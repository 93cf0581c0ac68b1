"""The screens that a table keeps up to date."""
