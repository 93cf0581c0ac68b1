"""Keeps Discord's messages in step with the tables and events: tokens, rate limits and retries."""
