"""A Discord bot that hosts Hokm and Court Piece tables."""
