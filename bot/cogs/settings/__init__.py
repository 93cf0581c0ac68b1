"""`/hokm settings`, `/hokm language`, `/hokm forget` and a player's options."""
