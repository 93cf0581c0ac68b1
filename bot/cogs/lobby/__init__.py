"""`/hokm new` and `/hokm join`: opening a table, inviting people and taking seats."""
