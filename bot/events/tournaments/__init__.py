"""Knockout, Swiss and league: entries, pairing, and what an organiser may do."""
