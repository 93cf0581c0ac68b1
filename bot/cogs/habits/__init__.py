"""What the bot does in a server by itself: the daily and monthly posts, and the champions' role."""
