"""Gets the newest picture of each message to Discord: tokens, budgets and retries."""
