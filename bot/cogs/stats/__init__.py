"""`/hokm stats` and `/hokm void`: leaderboards, profiles and seasons."""
