"""The screens of a table."""
