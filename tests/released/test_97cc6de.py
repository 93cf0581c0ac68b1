"""A database that commit 97cc6de wrote opens whole, and all that was going on in it plays to its end.

`frozen/97cc6de_*.json` were made by running that commit against the simulated Discord, and are never edited.
`database` has every row, at revision 0009. `discord` has that moment's people, channels and standing messages,
and a name for each table. The bot's clock is set back to that moment, so no stored time is changed.
"""

import asyncio
import logging
import sqlite3
import time
from contextlib import closing

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from sqlalchemy import MetaData, create_engine

from bot.cli import main
from bot.demo.simulation import installs
from bot.demo.simulation.world import COMMAND, Channel, Guild, Interaction, Message, Role, User
from bot.storage.migrate import upgrade
from bot.table.naming import name_of
from tests.cogs.club import walk
from tests.loopback import limits
from tests.loopback.inside import Inside
from tests.loopback.server import Discord
from tests.released.thaw import frozen
from tests.released.town import Town, control, said

DATABASE, WORLD = frozen("97cc6de_database"), frozen("97cc6de_discord")
TABLES = WORLD["tables"]


class OldTown(Town):
    """The people, places and messages of that moment, on a Discord that no bot has joined yet."""

    def __init__(self, discord, inside):
        super().__init__(discord, inside)
        self.people, self.places, self._servers = {}, {}, {}
        for person in WORLD["people"]:
            self._add_person(**person)
        for channel in WORLD["channels"]:
            self._add_channel(**channel)
        self.old = {message["id"]: self._add_message(message) for message in WORLD["messages"]}
        self.people["Boss"].moderator = self.people["Boss"].organiser = True
        self.places["house"].guild.roles.append(Role("Players", id=WORLD["role"]))

    def named(self, *names):
        return [self.people[name] for name in names]

    def stored_message(self, table, kind):
        rows = DATABASE["rows"]["messages"]
        (found,) = (one for one in rows if (one["table_id"], one["kind"]) == (TABLES[table], kind))
        return self.old[found["message_id"]]

    async def finish(self, table):
        """Plays the match out, and gives the text of its result."""
        assert await self.play(table), "nobody could move"
        return self.result(table)

    def result(self, table):
        (result,) = (one for one, _ in self.screens(table) if not one.viewer and control(one, "replay"))
        assert "won the match" in said(result)
        return said(result)

    def _add_person(self, name, dm, **fields):
        user = self.people[name] = User(name, **fields)
        user.dm.id = dm
        self.discord.api.users[user.id], self.discord.api.channels[dm] = user, user.dm

    def _add_channel(self, name, server, parent, members, **fields):
        if server and server not in self._servers:
            self._servers[server] = Guild(server)
            self.discord.guilds.append(self._servers[server])
        guild, channels = self._servers.get(server), self.discord.api.channels
        kind = {"members": self.named(*members), "group": bool(members), "by_bot": bool(parent)}
        channel = Channel(guild, channels.get(parent), **kind, **fields)
        self.places[name] = channels[channel.id] = channel
        if guild:
            guild.channels.append(channel)

    def _add_message(self, old):
        """Of what it showed, only the enabled buttons are kept."""
        channel = self.discord.api.channels[old["in"]]
        message = Message(channel, self.people.get(old["viewer"]), old["flags"], id=old["id"])
        message.buttons = dict.fromkeys(old["buttons"], True)
        channel.messages[message.id] = message
        for token in old["tokens"]:
            user = self.people[token["by"]]
            owners = installs.of_command([], user, channel)
            event = Interaction(user, channel, None, COMMAND, {}, owners, token=token["value"])
            event.answer_type, event.created = token["answer"], time.monotonic() - token["age"]
            event = self.discord.api.interactions.setdefault(event.token, event)
            event.replies.append(message)
            if token["original"]:
                event.original = message
        return message


class BackThen(Inside):
    """The bot, whose clock starts at the moment of freezing."""

    def __init__(self, discord, url):
        super().__init__(discord, url)
        self._skipped = DATABASE["frozen_at"] - time.time()


@pytest.fixture
def old_url(sqlite_url):
    engine = create_engine(sqlite_url)
    with engine.begin() as connection:
        upgrade(connection, DATABASE["revision"])
        (then := MetaData()).reflect(connection)
        for name, rows in DATABASE["rows"].items():
            connection.execute(then.tables[name].insert(), rows)
    engine.dispose()
    return sqlite_url


@pytest.fixture
async def town(old_url, monkeypatch, caplog):
    async with Discord() as discord:
        discord.deadline = 30
        monkeypatch.setattr(limits.Limits, "spend_bucket", lambda *_: {})  # nobody plays this fast
        monkeypatch.setattr(limits.Limits, "spend_budget", lambda _: None)
        monkeypatch.setattr(Route, "BASE", discord.url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
        town = OldTown(discord, inside := BackThen(discord, old_url))
        await inside.start()
        await inside.idle()
        yield town
        await inside.stop()
    assert not discord.front.violations
    assert not discord.api.trespasses
    logged = (*caplog.get_records("setup"), *caplog.get_records("call"))
    assert not [one.getMessage() for one in logged if one.levelno >= logging.ERROR]


def labels(message):
    return {part.get("label") for part in walk(message.components)}


def chosen(message):
    menus = (part for part in walk(message.components) if "options" in part)
    return {
        menu["custom_id"]: [one["value"] for one in menu["options"] if one.get("default")] for menu in menus
    }


async def assert_options(town):
    cyrus, darya, ramin, sara = town.named("Cyrus", "Darya", "Ramin", "Sara")

    async def more(user, table):
        return await town.press(user, await town.slash(user, town.places[table], "hand"), "more")

    on = {"Play my only card: on", "Hint on every turn: on", "Cards as words: on"}
    assert on <= labels(await more(cyrus, "options"))
    assert {"Alerts by DM: on", "Play my only card: off"} <= labels(await more(ramin, "group"))
    assert {"Alerts by DM: off", "Cards as words: off"} <= labels(await more(sara, "group"))
    in_dm = town.hand(darya, TABLES["options"])
    assert in_dm.channel is darya.dm
    assert "بازی در کانال" in labels(await town.press(darya, in_dm, "more")), "Persian, and Play in DMs is on"


async def assert_house_rules(town):
    page = await town.slash(town.people["Boss"], town.places["house"], "settings")
    picked = {"preset": "hokm", "players": "2", "target": "3", "clock": "fast", "level": "easy"}
    picked |= {"pace": "quick", "language": "nl", "zone": "Asia/Tehran", "guests": "off"}
    expected = {f"house:{name}": [value] for name, value in picked.items()}
    shown = chosen(page)
    assert await town.discord.press(town.people["Boss"], page, "house:page:server").outcome()
    assert (shown | chosen(page)).items() >= (expected | {"house:switches": ["bam", "hints"]}).items()
    (role,) = (part for part in walk(page.components) if part.get("custom_id") == "house:role")
    assert [one["id"] for one in role["default_values"]] == [str(WORLD["role"])]


async def assert_ratings(town):
    """The figures are those that 97cc6de showed."""
    (ali, bahar), hall = town.named("Ali", "Bahar"), town.places["played"]
    board = said(await town.slash(ali, hall, "stats"))
    assert board.index("1579") < board.index("Ali") < board.index("1421") < board.index("Bahar")
    for user, rating, wins in ((ali, 1579, 2), (bahar, 1421, 0)):
        profile = said(await town.slash(user, hall, "stats", player=user))
        assert f"**{rating}** · 1 rated match" in profile
        assert f"Matches: **{wins}** won of 2" in profile
        assert "Hands: **1** won of 2" in profile
    history = said(await town.slash(ali, hall, "history"))
    newer, older = (name_of(TABLES[one]).emblem.english for one in ("conceded", "played"))
    assert history.index(newer) < history.index(older)
    assert "Bahar conceded" in history


async def test_the_upgrade_leaves_a_backup_of_revision_0009_beside_the_database(town):
    (backup,) = town.inside.bot.database.path.with_name("backups").glob("*-upgrade.db")
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("SELECT version_num FROM alembic_version").fetchall() == [("0009",)]
        for name, rows in DATABASE["rows"].items():
            assert old.execute(f"SELECT count(*) FROM {name}").fetchone() == (len(rows),)


async def test_options_house_rules_and_ratings_show_as_before_and_after_a_rebuild(
    town, old_url, monkeypatch, tmp_path
):
    await assert_options(town)
    await assert_house_rules(town)
    await assert_ratings(town)

    await town.inside.stop()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", old_url)
    for arguments in (["rebuild-stats"], *(["export", str(TABLES[one])] for one in ("played", "conceded"))):
        assert await asyncio.to_thread(main, arguments) == 0
    await town.inside.start()
    await assert_ratings(town)


async def test_every_match_plays_on_from_its_old_messages(town):
    alert = town.stored_message("alert", "turn")
    assert not alert.deleted
    for name in ("alert", "group", "options"):
        await town.finish(TABLES[name])
    assert alert.deleted

    paused = TABLES["paused"]
    for user in town.named("Farid", "Golnar"):
        assert not town.turn(paused)
        await town.press(user, town.hand(user, paused), "back")
    await town.finish(paused)

    slow, waiting = TABLES["queued"], town.people[WORLD["queued"]["by"]]
    hand = await town.slash(waiting, town.places["queued"], "hand")
    assert "Queued" in said(hand)
    await town.play(slow, 1)  # the other player takes the trick, and then leads the queued card's suit
    leader, _ = town.turn(slow)
    lead = next(one for one, lit in leader.buttons.items() if lit and one[-1] == WORLD["queued"]["card"][1])
    await town.answer(town.discord.press(leader.viewer, leader, lead))
    await town.inside.skip(60)
    assert "`7♠` You" in said(hand), "it played itself"
    assert "Queued" not in said(hand)
    await town.finish(slow)


async def test_those_who_left_are_still_away_and_the_matches_end(town):
    await town.play(TABLES["covered"], 1)
    away = [line for line in said(town.public(TABLES["covered"])).splitlines() if "has left" in line]
    assert ["Jaleh" in line for line in away] == [True], "Iman came back"
    await town.finish(TABLES["covered"])

    assert not town.turn(TABLES["stranded"])
    for user in town.named("Mina", "Laleh"):
        await town.slash(user, town.places["stranded"], "hand")
    await town.finish(TABLES["stranded"])


async def test_the_lobbies_keep_their_held_seats_and_start(town):
    ali, bahar, yasmin, zal, elham = town.named("Ali", "Bahar", "Yasmin", "Zal", "Elham")
    lobby, rematch = (town.stored_message(name, "table") for name in ("lobby", "rematch"))
    await town.slash(elham, town.places["lobby"], "join", code=WORLD["code"])
    invite = await town.press(yasmin, lobby, "invite")
    assert all(one in said(invite) for one in ("Friday night", "Held for Zal", WORLD["code"]))
    await town.slash(zal, town.places["lobby"], "join", code=WORLD["code"])
    await town.press(yasmin, lobby, "start")
    assert "Zal" in await town.finish(TABLES["lobby"])

    await town.press(bahar, rematch, "sit:1")
    assert "Matches so far: 🔵 1 🟧 0" in said(rematch)
    await town.press(ali, rematch, "start")
    assert await town.play(TABLES["rematch"], 3) == 3
    await town.press(bahar, await town.slash(bahar, town.places["played"], "end"), "concede")
    assert "Bahar conceded" in town.result(TABLES["rematch"])


async def test_the_daily_deal_goes_on_to_its_last_board(town):
    parisa, hall, table = town.people["Parisa"], town.places["daily deal"], TABLES["daily deal"]
    assert await town.play(table)
    for board in (2, 3, 4):
        hand = await town.slash(parisa, hall, "daily")
        assert f"Board {board} of 4" in said(hand)
        assert await town.play(town.table_of(hand))
    assert "Parisa" in said(await town.slash(parisa, hall, "daily"))


async def test_the_tournament_goes_on_to_its_champion(town):
    cup, sides = town.old[WORLD["cup_message"]], WORLD["cup"]
    await town.press(town.people[sides["gathering"][1]], cup, "play")
    assert "Yalda Cup" in said(cup)
    assert "**Round 1 of 2** · 1 of 3 decided" in said(cup)
    assert "**P4** v P2 · 1–0" in said(cup)
    for name in ("cup in play", "cup gathering"):
        assert await town.play(TABLES[name])
    assert "Round 2 of 2" in said(cup)

    players = town.named(*(name for side in sides.values() for name in side))
    at = {town.table_of(await town.press(user, cup, "play")): user for user in players}
    for table, user in at.items():
        await town.press(user, await town.slash(user, town.hand(user, table).channel, "end"), "concede")
    assert "🥇" in said(cup)
