"""A lobby that has no public message, or whose guest cannot see it."""

import pytest

from bot.table.model import Ending
from bot.table.play import endings
from tests.loopback.players import Party


@pytest.mark.parametrize(
    ("home", "afar"),
    [("bot's DM", "group DM"), ("forced-ephemeral server", "bot's DM"), ("group DM", "server")],
)
async def test_a_guest_s_own_view_is_enough_to_start_and_to_play_again(discord, inside, home, afar):
    party = Party(discord, home, people=2, guests={1: afar}, players=2)
    opener, guest = party.users
    await inside.start()
    await party.open()
    discord.command(guest, party.guests[guest], "join", code=await party.invite())
    await party.until(lambda: guest in party.views)
    (first,) = inside.bot.host.live.values()
    party.press(guest, party.views[guest], "start")
    await party.until(lambda: party.turn)
    await first.change(endings.end, Ending.CONCEDED, winner=0)
    await inside.idle()

    for user in (guest, opener):
        party.press(user, party.views[user], "rematch")
        await inside.until(
            lambda user=user: any(user.id in one.table.occupants for one in inside.bot.host.live.values())
        )
    await inside.idle()
    (again,) = inside.bot.host.live.values()
    assert [bool(seat.guest_from) for seat in again.table.seats] == [False, True]
    assert again.table.posted == (home == "group DM")
    assert not discord.api.trespasses
