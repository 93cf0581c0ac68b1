"""The page of settings, and the question before forgetting."""
