"""What is stored about people and realms: names, options, and forgetting."""
