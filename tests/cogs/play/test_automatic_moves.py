"""Alerts for a move that plays itself."""

import pytest

from tests.loopback.players import Party


@pytest.mark.parametrize("in_dms", [(), range(4)], ids=["in the channel", "in DMs"])
async def test_a_card_that_plays_itself_has_its_public_alert_but_notifies_nobody(discord, inside, in_dms):
    await inside.start(hokm_pace=0.001)
    party = Party(discord, "server", in_dms=in_dms, clock="daily", target=7)
    await party.gather()
    live, checked = inside.bot.host.live[party.table], set()
    for user in party.users:
        await inside.bot.delivery.preferences.prefer(user.id, auto_play=True)
    while len(checked) < 2:
        match, newest = live.state.match, max(party.channel.messages)
        await inside.skip(5)
        await live.play(live.table.seats[match.turn].person, match.step, match.legal[0])
        await inside.idle()
        match, user = live.state.match, discord.api.users[live.snapshot.mover]
        if match.hands[-1].trick and 0 < len(match.hands[-1].tricks) < 12:
            forced, chat = len(match.legal) == 1, user.dm if in_dms else party.channel
            alerts = [one for one in chat.messages.values() if one.id > newest and "your turn" in one.content]
            assert [one.pinged for one in alerts] == ([{user}] if not forced else [] if in_dms else [set()])
            checked.add(forced)
