"""Fills a database with finished matches, far faster than playing them.

A few real matches are played once and then stored again and again under other players and dates.
Records, results, standings, pairs, head-to-head records and ratings are the rows that the bot itself would write.
"""

import random
import time
from collections import Counter, defaultdict
from dataclasses import asdict, replace
from datetime import UTC
from json import dumps
from typing import Any

from sqlalchemy import Connection

from bot import ai
from bot.engine import record
from bot.engine.match import Match
from bot.engine.presets import make_rules
from bot.engine.shuffle import Shuffle, commitment
from bot.locales.months import month_of
from bot.storage import schema
from bot.storage.database import Database
from bot.storage.migrate import upgrade
from bot.storage.stats import pairs, ratings
from bot.storage.stats.results import ALL_TIME, DAY
from bot.storage.stats.together import beaten
from bot.table.model import End, Ending, Person, Seat, Start, Table, Tenure
from bot.table.place import Place
from bot.table.results.figures import partners, result_of
from bot.table.results.together import opponents
from bot.table.setup import Setup

GUILD = 1 << 40
FIRST_USER = 10**17
_CHUNK = 5000
_LATELY = 0.8  # of the matches are of the last 30 days
_PAIR = ("month", "game", "low_id", "high_id")


async def fill(url: str, matches: int, *, players: int = 2000) -> None:
    """The hardest case for leaderboards: all in one server and rated, over a year, and most in its last 30 days.

    `FIRST_USER` is a regular, who plays in a tenth of them.
    """
    database = Database(url)
    database.create_file()
    await database.write(upgrade)
    await database.write(_store, matches, players)
    await database.close()


def _days_ago(later: float) -> float:
    """`later` is the share of the matches that came after this one."""
    return 30 * later / _LATELY if later < _LATELY else 30 + 335 * (later - _LATELY) / (1 - _LATELY)


def _played(number: int) -> tuple[Table, Match, str]:
    rules, shuffle = make_rules({"preset": ("hokm", "court-piece")[number % 2]}), Shuffle(f"{number:064x}")
    match = Match(rules, shuffle.first_hakem(rules))
    while match.winner is None:
        if match.turn is None:
            match = match.deal(shuffle.deal(len(match.hands) + 1, rules))
        else:
            match = match.play(ai.choose(match.view(match.turn), ai.Level.NORMAL, number))
    people = [Person(seat, "") for seat in range(4)]
    table = Table(
        0,
        GUILD,
        Place.in_server(GUILD, 1),
        people[0],
        Setup(rules),
        tuple(map(Seat, people)),
        commitment(shuffle.secret),
        0,
        0,
    )
    tenures = tuple(Tenure(person, person.id) for person in people)
    start, end = Start(0, rated=True, draw=shuffle.draw(rules)), End(Ending.PLAYED, 0, winner=match.winner)
    return replace(table, tenures=tenures, start=start, end=end), match, shuffle.secret


def _store(connection: Connection, matches: int, players: int) -> None:
    chance, now = random.Random(0), time.time()
    models = [
        (
            table,
            secret,
            dumps(record.write(match), separators=(",", ":")),
            "p" * match.step,
            result_of(table, match, "p" * match.step),
        )
        for table, match, secret in map(_played, range(16))
    ]
    people = [Person(FIRST_USER + number, f"Player {number}") for number in range(players)]
    skills = {person.id: ratings.Skill() for person in people}
    standings: dict[tuple[int, int, str], dict[str, int]] = defaultdict(lambda: defaultdict(int))
    rows: dict[Any, list[dict[str, Any]]] = defaultdict(list)
    together: dict[tuple[Any, ...], dict[str, Any]] = {}
    beat: Counter[tuple[int, int]] = Counter()
    for number in range(1, matches + 1):
        model, secret, text, movers, result = chance.choice(models)
        assert result is not None
        at, four = now - DAY * _days_ago(1 - number / matches), chance.sample(people, 4)
        if number % 10 == 0 and people[0] not in four:
            four[0] = people[0]
        tenures = tuple(Tenure(person, seat) for seat, person in enumerate(four))
        table = replace(
            model,
            id=number,
            opener=four[0],
            seats=tuple(map(Seat, four)),
            tenures=tenures,
            start=replace(model.start, at=at),
            end=replace(model.end, at=at),
        )
        stored = {
            "state": table.to_json(),
            "secret": secret,
            "record": text,
            "movers": movers,
            "ordinal": number,
            "month": (month := month_of(at, UTC)),
        }
        rows[schema.tables].append({"id": number, "guild_id": GUILD, "live": False, **stored})
        entries = [entry._replace(user=four[entry.user].id) for entry in result.entries]
        rows[schema.ratings] += ratings.rated_rows(number, GUILD, number, entries, skills)
        for seat, person in enumerate(four):
            key, figures = (
                {"table_id": number, "user_id": person.id, "guild_id": GUILD},
                asdict(result.figures[seat]),
            )
            rows[schema.players].append(key | {"started_at": at})
            rows[schema.results].append(
                key | figures | {"ended_at": at, "game": result.game, "computers": False, "rated": 1}
            )
            for day in (ALL_TIME, int(at // DAY), -month):
                total = standings[day, person.id, result.game]
                for name, value in (figures | {"matches": 1, "rated": 1}).items():
                    total[name] = max(total[name], value) if name == "streak" else total[name] + value
        wins = {person.id: result.figures[seat].wins for seat, person in enumerate(four)}
        for row in pairs.rows_of(partners(table), wins, GUILD, False, month, result.game):
            if (known := together.setdefault((*map(row.get, _PAIR),), row)) is not row:
                known.update(matches=known["matches"] + 1, wins=known["wins"] + row["wins"])
        beat.update(beaten(opponents(table), wins))
        if number % _CHUNK == 0:
            _flush(connection, rows)
    rows[schema.pairs] = [together[key] for key in sorted(together)]
    rows[schema.head_to_head] = [
        {"guild_id": GUILD, "winner_id": winner, "loser_id": loser, "matches": count}
        for (winner, loser), count in sorted(beat.items())
    ]
    rated: dict[int, int] = defaultdict(int)
    for (day, user, game), total in standings.items():
        rows[schema.standings].append(
            {"guild_id": GUILD, "computers": False, "day": day, "user_id": user, "game": game, **total}
        )
        rated[user] += total["rated"] * (day == ALL_TIME)
    rows[schema.members] = [
        {
            "guild_id": GUILD,
            "user_id": one.id,
            "name": one.name,
            "rated": rated[one.id],
            **skills[one.id]._asdict(),
        }
        for one in people
        if rated[one.id]
    ]
    _flush(connection, rows)


def _flush(connection: Connection, rows: dict[Any, list[dict[str, Any]]]) -> None:
    for table, batch in rows.items():
        if batch:
            connection.execute(table.insert(), batch)
    rows.clear()
