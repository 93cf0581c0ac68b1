"""Two people's record together: how often each has beaten the other, and how they have done as partners."""

from collections.abc import Collection, Iterable, Mapping
from itertools import permutations

from sqlalchemy import Connection, delete, select, update

from bot.storage.database import upsert
from bot.storage.people import erasures
from bot.storage.schema import head_to_head, pairs
from bot.storage.stats.pairs import EVERY_GAME, EVERY_MONTH
from bot.table.results.together import Together


def beaten(opponents: Iterable[tuple[int, int]], wins: Mapping[int, int]) -> list[tuple[int, int]]:
    """Each winner with an opponent who lost. `wins` has the players for whom the match counts."""
    return [
        (winner, loser)
        for two in opponents
        for winner, loser in permutations(two)
        if (wins.get(winner), wins.get(loser)) == (1, 0)
    ]


def add(connection: Connection, realm: int, wins: Collection[tuple[int, int]]) -> None:
    if wins:
        one_more = upsert(connection, head_to_head).on_conflict_do_update(
            index_elements=list(head_to_head.primary_key), set_={"matches": head_to_head.c.matches + 1}
        )
        rows = [{"guild_id": realm, "winner_id": one, "loser_id": other, "matches": 1} for one, other in wins]
        connection.execute(one_more, rows)


def take_back(connection: Connection, realm: int, wins: Iterable[tuple[int, int]]) -> None:
    for key in ((realm, *two) for two in wins):
        this = [column == value for column, value in zip(head_to_head.primary_key, key, strict=True)]
        connection.execute(update(head_to_head).where(*this).values(matches=head_to_head.c.matches - 1))
        connection.execute(delete(head_to_head).where(*this, head_to_head.c.matches == 0))


def among(connection: Connection, realm: int, users: Collection[int]) -> dict[tuple[int, int], Together]:
    """The record of each two of the users who have one, under both orders, as the first of the two sees it."""
    if len(users := set(users) - {one.user for one in erasures.unfinished(connection, users)}) < 2:
        return {}
    met = head_to_head.c
    against = select(met.winner_id, met.loser_id, met.matches).where(
        met.guild_id == realm, met.winner_id.in_(users), met.loser_id.in_(users)
    )
    beside = select(*pairs.c["low_id", "high_id", "wins", "matches"]).where(
        pairs.c.guild_id == realm,
        pairs.c.computers.in_([False, True]),  # with the whole key given, each row is found directly
        pairs.c.month == EVERY_MONTH,
        pairs.c.game == EVERY_GAME,
        pairs.c.low_id.in_(users),
        pairs.c.high_id.in_(users),
    )
    beat = {(winner, loser): matches for winner, loser, matches in connection.execute(against)}
    partnered = connection.execute(beside).all()
    found = {}
    for one, other in permutations(users, 2):
        theirs = [row for row in partnered if {row.low_id, row.high_id} == {one, other}]
        won, played = sum(row.wins for row in theirs), sum(row.matches for row in theirs)
        record = Together((beat.get((one, other), 0), beat.get((other, one), 0)), (won, played - won))
        if record != Together():
            found[one, other] = record
    return found
