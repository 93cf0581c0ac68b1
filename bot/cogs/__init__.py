"""One folder for each feature. No feature imports another.

In each, `cog.py` has the slash commands, `pages` builds the screens, and the other modules are the handlers.
"""
