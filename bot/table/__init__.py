"""A table as pure values and functions: seats, lobby, cover, clocks and endings."""
