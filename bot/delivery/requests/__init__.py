"""Single requests to Discord, and the limits on them."""
