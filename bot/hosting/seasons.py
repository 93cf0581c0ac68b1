"""A realm's past months, tournament champions and recent results."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from bot.events import ranking
from bot.events.formats import TOURNAMENTS
from bot.events.model import Decision
from bot.events.tournaments import progress
from bot.storage.database import Database
from bot.storage.matches import events, states, tables
from bot.storage.people import bans, preferences, presence
from bot.storage.stats import leaderboards, seasons
from bot.storage.stats.seasons import NAMED, Cup, RecentResult, Season, Title
from bot.table.model import Table
from bot.table.names import renamed, told_apart

LOOKED_THROUGH = 200  # of the latest results, for those that a reader may see
MOST_CROWNED = 25  # of those who share a month's title
CUPS_SEARCHED = 10  # of the latest tournaments, for one that has a champion


class Seasons:
    """Reads a realm's past, and rations how often its leaderboard is posted."""

    def __init__(self, database: Database) -> None:
        self._read, self._write = database.read, database.write

    async def months(self, realm: int) -> list[int]:
        return await self._read(seasons.months, realm)

    async def season(self, realm: int, month: int, *, closed: bool) -> Season:
        return await self._read(seasons.season, realm, month, closed=closed)

    async def tournaments(self, realm: int) -> list[int]:
        return await self._read(seasons.finished, realm, [one.value for one in TOURNAMENTS])

    async def cup(self, number: int) -> Cup | None:
        """Worked out from the event as it stands, so a correction shows at once. None if it cannot be read."""
        if (stored := await self._read(events.readable, number)) is None:
            return None
        event = stored.event
        winners = await asyncio.to_thread(progress.champions, event)
        named = await self._read(
            leaderboards.as_listed,
            event.realm,
            [player.id for one in winners[:NAMED] for player in one.players],
        )
        holders = [tuple(named.get(player.id, player) for player in one.players) for one in winners[:NAMED]]
        void, ids = await self._read(seasons.void_tables, number), {one.id for one in winners}
        in_doubt = any(
            one.table in void
            and one.result
            and one.result.how is Decision.PLAYED
            and one.result.winner in ids
            for one in event.fixtures
        )
        title = Title(holders, len(winners), ranking.wins(event)[winners[0].id]) if winners else None
        return Cup(event, title, in_doubt)

    async def reigning(self, realm: int, month: int, now: float) -> set[int]:
        """That closed month's champions, and those of the latest tournament that had any."""
        season = await self._read(seasons.season, realm, month, closed=True, named=MOST_CROWNED)
        crowned = {one.id for one in season.champions}
        for number in (await self.tournaments(realm))[:CUPS_SEARCHED]:
            if (cup := await self.cup(number)) and cup.title:
                winners = await asyncio.to_thread(progress.champions, cup.event)
                crowned |= {one.id for side in winners[:MOST_CROWNED] for one in side.players}
                break
        return await self.may_be_named(realm, crowned, now)

    async def may_be_named(self, realm: int, users: Collection[int], now: float) -> set[int]:
        """Those of the users who are neither banned nor forgotten."""
        return {user for user in users if user > 0} - (await self._read(bans.among, realm, users, now)).keys()

    async def recent(
        self, realm: int, sees: Callable[[Table], bool], start: int, count: int
    ) -> list[RecentResult]:
        """Decided matches, newest first. A duplicate board is no match, and must stay hidden."""
        threads, seen = set[int](), list[Table]()
        for table in _readable(await self._read(seasons.latest_states, realm, LOOKED_THROUGH)):
            # A tournament match's thread is named after its players, and a locked one keeps a forgotten name.
            # Its seats are reserved, which still shows once it has played on without its tournament.
            if table.posted and not table.kind.admits_strangers:
                threads.add(table.place.channel)
            if len(seen) < start + count and table.winners and table.kind.in_history and sees(table):
                seen.append(table)
        chosen = seen[start:]
        stored = await self._read(tables.load_each, [table.id for table in chosen])
        names = await self._read(
            presence.present_names, realm, {user for one in chosen for user in one.named}
        )
        return [
            RecentResult(
                told_apart(renamed(table, names)),
                score,
                None if table.place.channel in threads else table.place.channel,
            )
            for table, score in zip(chosen, await asyncio.to_thread(list, map(_score, stored)), strict=True)
        ]

    async def claim_post(self, realm: int, now: float) -> float | None:
        """Takes the realm's turn to post a leaderboard. Returns None, or the time of the next turn if too soon."""
        return await self._write(preferences.claim_post, realm, now)

    async def return_post(self, realm: int) -> None:
        await self._write(preferences.return_post, realm)


def _readable(stored: list[str]) -> Iterator[Table]:
    for state in stored:
        with suppress(ValueError, LookupError, TypeError):  # a damaged table spoils no other
            yield Table.from_json(state)


def _score(stored: tables.StoredTable) -> tuple[int, ...]:
    with suppress(states.Unreadable):
        if match := states.read(stored).match:
            return match.score
    return ()
