"""A real process takes over the release's database, and players go on with what Discord still shows them."""

import asyncio
import json
import os
import re
from collections import Counter
from contextlib import asynccontextmanager, suppress

import pytest

from bot.cogs.learn.pages import rulebook
from bot.demo.simulation.world import Interaction
from bot.engine.presets import PRESETS
from bot.locales.voice import voice
from bot.table.snapshot import Snapshot
from bot.ui.kit.pen import Pen
from bot.ui.table.hand.more import more_screen
from bot.ui.table.viewer import Viewer
from tests.loopback.audit import query
from tests.loopback.players import PATIENCE
from tests.loopback.process import Bot
from tests.loopback.server import Discord
from tests.released.thaw import TABLES, OldParty, World, frozen, thaw
from tests.ui.test_screens import table_for

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the process is stopped with POSIX signals")

IN_PROGRESS = ("alert", "latecomer", "vote", "draw", "hidden")


@asynccontextmanager
async def taken_over(url, folder):
    settings = {"DATABASE_URL": url, "HOKM_EMOJI": "false", "HOKM_PICTURES_PER_SECOND": "0"}
    async with Discord() as discord, Bot(discord, folder, **settings) as bot:
        discord.deadline = PATIENCE
        discord.limits.spend_bucket = lambda *_: {}  # nobody plays this fast, and waiting proves nothing
        world = World(discord)
        await thaw(url)
        await bot.start()
        yield world, bot
        assert "Traceback" not in bot.log, bot.log  # which "Something went wrong" comes with
        assert not discord.front.violations


async def settled(missing):
    """Waits until nothing is `missing`, and gives what still is."""
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while missing():  # noqa: ASYNC110
                await asyncio.sleep(0.005)
    return missing()


def answers(event: Interaction):
    return list(dict.fromkeys(filter(None, (event.original, *event.replies))))


def controls(parts):
    for part in parts:
        if "custom_id" in part:
            yield part["custom_id"]
        yield from controls([*part.get("components", ()), *filter(None, [part.get("accessory")])])


def verbs(parts) -> set[str]:
    """The first word of each control, after the table and step if it has them."""
    return {re.sub(r"^hokm:\d+:\d+:", "", custom_id).partition(":")[0] for custom_id in controls(parts)}


def offered(event: Interaction) -> set[str]:
    """In the answer, behind its Rules, or behind its More, which also redraws the view as Refresh did."""
    found = verbs(
        [event.modal] if event.modal else [part for one in answers(event) for part in one.components]
    )
    table = table_for(PRESETS["hokm"])
    if found & {"rules", "help"}:
        found |= verbs(rulebook.table_page(Pen(voice()), Snapshot(table), "rules", table.opener.id).parts)
    if "more" in found:
        more = more_screen(Pen(voice()), Snapshot(table), Viewer(table.opener.id))
        found |= verbs(more.parts) | {"hand"}
    return found


def assert_no_less(old, new):
    """A command or an option takes all that it took, and needs nothing more."""
    assert new["type"] == old["type"], old["name"]
    assert old.get("required") or not new.get("required"), old["name"]
    assert new.get("default_member_permissions") == old.get("default_member_permissions")
    for key in ("contexts", "integration_types"):
        assert set(new.get(key) or ()) >= set(old.get(key) or ()), key
    for key, sign in (("min_value", -1), ("max_value", 1), ("min_length", -1), ("max_length", 1)):
        if new.get(key) is not None:
            assert sign * new[key] >= sign * old[key], (old["name"], key)
    if "choices" in new:
        values, before = ({choice["value"] for choice in one["choices"]} for one in (new, old))
        assert values >= before, old["name"]
    assert_all_there(old.get("options", ()), new.get("options", ()))


def assert_all_there(old, new):
    added = {one["name"]: one for one in new}
    for one in old:
        assert one["name"] in added
        assert_no_less(one, added.pop(one["name"]))
    assert not any(one.get("required") for one in added.values())


async def test_every_slash_command_is_still_sent_and_every_id_still_answered(sqlite_url, tmp_path):
    async with taken_over(sqlite_url, tmp_path) as (world, _):
        api = world.discord.api
        assert not await settled(lambda: not api.commands)
        assert_all_there(frozen("slash_commands"), api.commands)

        # An id that never was shows how an unknown one is refused, in English and in Persian.
        hall = TABLES["rated"]["in"]
        strays = [world.act({"id": "never:was", "by": name, "in": hall}) for name in ("Bahar", "Elham")]
        assert not await settled(lambda: [one for one in strays if not (one.replies and one.original.text)])
        unknown = {one.original.text for one in strays}
        assert len(unknown) == 2

        sent = []
        for press in frozen("presses"):
            sent.append((press, event := world.act(press)))
            assert await event.outcome(), press
            assert not await settled(lambda due=set(press["offers"]), one=event: due - offered(one)), press
        assert not [press for press, event in sent if unknown & {one.text for one in answers(event)}]


@pytest.mark.long
async def test_every_table_goes_on_with_its_old_messages(any_url, tmp_path):
    async with taken_over(any_url, tmp_path) as (world, bot):
        parties = {name: OldParty(world, name) for name in (*IN_PROGRESS, "lobby", "rematch")}
        lobby, rematch = parties["lobby"], parties.pop("rematch")
        lobby.press(lobby.users[0], lobby.public, "start")

        # This player's view had outlived its token, so the alert is their only way back.
        stranded, [alert] = parties["alert"], world.message("alert", "alert")
        mover = next(user for user in stranded.users if str(user.id) in alert.text)
        dead = stranded.views[mover]
        world.discord.press(mover, alert, *alert.buttons)

        # The old result's button leads to the seat that is held, and opens no second lobby.
        [result] = world.message("conceded", "result")
        again = next(custom_id for custom_id in result.buttons if custom_id.endswith(":rematch"))
        world.discord.press(rematch.users[1], result, again)
        await rematch.until(lambda: rematch.users[1] in rematch.views)

        await asyncio.gather(*(party.play() for party in parties.values()))
        for name, party in parties.items():
            [table], views = world.message(name, "table"), set(world.message(name, "hand")) - {dead}
            assert not await settled(lambda old=(table, *views): still_playable(old)), name
            left = world.message(name, "alert")  # their rows are of a kind that nothing reads
            public = [one for one in party.channel.messages.values() if not one.viewer and one not in left]
            assert public == [table, *party.results], name
            assert len(party.results) == 1, name
            for user in party.users:
                assert set(user.dm.messages.values()) <= {*views, *left}, name

        counted = Counter(table for (table,) in await query(bot, "SELECT table_id FROM results"))
        assert all(counted[party.table] == len(party.users) for party in parties.values())
        record = json.loads((await bot.run("export", str(lobby.table))).stdout)
        assert record["shuffle"]["cuts"] == ["بُر"]


def still_playable(messages):
    """Those that were deleted, or not edited since the match ended."""
    return [
        message
        for message in messages
        if message.deleted or not message.writes or any(one.endswith(":hand") for one in message.buttons)
    ]
