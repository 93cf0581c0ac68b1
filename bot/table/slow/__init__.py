"""Tables that count in days: pauses, queued cards, and news for those who are not looking."""
