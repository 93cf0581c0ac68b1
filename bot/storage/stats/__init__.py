"""Results, ratings, leaderboards and seasons, all derived from the stored matches."""
