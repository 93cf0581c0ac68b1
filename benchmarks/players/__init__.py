"""Training and measuring the computer players."""
