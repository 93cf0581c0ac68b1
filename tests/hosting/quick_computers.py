"""Computers that do not think ahead, for the many tests that are about something else."""

from bot.ai import Level
from bot.hosting.computers import Computers


class QuickComputers(Computers):
    """They play at `normal` at most and review nothing, whatever the process has loaded."""

    searching = False
    effort = 0.0

    async def choose(self, view, level, *partner):
        return await super().choose(view, Level.NORMAL if level is Level.EXPERT else level, *partner)
