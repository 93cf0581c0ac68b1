"""`/hokm settings`, a server's first setup, `/hokm language`, `/hokm forget` and a player's options."""
