"""What `run.py` installs, and how. It runs before anything is installed, so it has only the standard library."""
