"""Takes each command or press to its handler, and sees that it is answered."""
