"""What tables, delivery and the features share of an event's screens."""
