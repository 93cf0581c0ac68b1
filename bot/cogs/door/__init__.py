"""What a newcomer meets first: the welcome that a server gets, and `/hokm help`."""
