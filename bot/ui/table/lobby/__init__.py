"""A table's screens before Start."""
