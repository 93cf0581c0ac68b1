"""Small tools that any layer may use: time, tasks, retries, rate limits, load, memory and metrics."""
