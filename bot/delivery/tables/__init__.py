"""A table's messages: the public table, the result, each hand, alerts and notices."""
