"""The pages of settings, the form that sets a server up, and the question before forgetting."""
