"""An event's messages: the public one, and its notices."""
