"""A kill that comes after a hand was sent, and before the bot has stored where it is."""

from unittest.mock import patch

import pytest

from bot.delivery.sync.store import MessageStore
from bot.delivery.tables.categories import VIEW
from tests.cogs.lobby.members import all_play, server
from tests.loopback.players import read


@pytest.mark.parametrize("killed_after", [3, 4], ids=["in the lobby", "after the deal"])
@pytest.mark.parametrize("home", [True, False])
async def test_whoever_is_to_move_is_alerted_at_once_and_my_hand_gives_their_cards(
    inside, home, killed_after
):
    save = MessageStore._save

    async def all_but_hands(store, category, key, handle):
        if category != VIEW:
            await save(store, category, key, handle)

    def alerts():
        chats = (people[0].chat, *people[0].chat.threads)
        return [
            one for chat in chats for one in chat.messages.values() if "your turn" in one.text and one.pinged
        ]

    people = await server(inside, 4, home=home)
    with patch.object(MessageStore, "_save", all_but_hands):
        await all_play(people[:killed_after])
        assert not alerts()
        await inside.stop()
    await inside.start()
    await all_play(people[killed_after:])
    await inside.idle()
    (live,) = inside.bot.host.live.values()
    orphans = {one.user.id: one for one in people[:killed_after]}
    while live.snapshot.mover not in orphans:
        await people[-1].press(read(people[-1].view).moves[0], people[-1].view)

    mover, step = orphans[live.snapshot.mover], live.snapshot.step
    (alert,) = alerts()
    assert alert.pinged == {mover.user}
    hand = await mover.press("hand", alert)
    assert hand.viewer is mover.user
    await mover.press(read(hand).moves[0], hand)
    assert live.snapshot.step == step + 1
