"""The checks in the calm after a storm of faults."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from bot.demo.simulation.world import Message
from bot.engine.match import Match
from tests.loopback.audit import audit, query
from tests.loopback.players import Party
from tests.loopback.process import Bot
from tests.loopback.progress import Stuck


class Checks:
    def __init__(self, bot: Bot, tally: Counter[str]):
        self.bot, self.tally = bot, tally
        self._orphans: set[Message] = set()  # views

    async def run(self, parties: Sequence[Party], lobbies: Sequence[Party]) -> None:
        await asyncio.gather(*map(self._settle, parties, await audit(self.bot, parties)))
        for party in (*parties, *lobbies):
            for copy in party.copies:
                await self._mend(party, copy)
        self.tally["calms checked"] += 1

    async def _settle(self, party: Party, match: Match) -> None:
        def settled() -> bool:
            waiting = party.turn and party.step >= match.step and match.winner is None
            return (party.over or waiting) and not set(party.behind) - self._orphans

        with suppress(Stuck):
            await party.until(settled, 8)
        if not settled():
            await self._find_orphans(party)
        await party.until(settled)

    async def _mend(self, party: Party, copy: Message) -> None:
        """One press on a second lobby or table must repair it or retire it."""
        self.tally["second lobbies mended"] += 1
        party.press(party.users[0], copy, "hand")
        await party.until(lambda: copy not in (*party.copies, *party.behind))

    async def _find_orphans(self, party: Party) -> None:
        """Only Discord's answer gives a message's id. If that is lost, or a kill comes before it is stored,
        the bot cannot edit the message until somebody presses it."""
        known = await query(self.bot, f"SELECT message_id FROM messages WHERE table_id = {party.table}")
        for message in filter(party.screen, party.behind):  # one that is gone is for the bot to replace
            if message.writes == 1 or (not party.over and (message.id,) not in known):
                if not message.viewer:
                    await self._mend(party, message)
                    continue
                self.tally["orphaned views"] += 1
                if party.over:
                    self._orphans.add(message)
                else:
                    party.press(message.viewer, message, "more")
