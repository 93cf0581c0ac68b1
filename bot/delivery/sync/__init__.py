"""Keeps one Discord message in step with what is wanted for it. It knows no table."""
