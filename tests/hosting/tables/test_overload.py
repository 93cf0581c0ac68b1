"""With no time to spare, matches in play come first."""

from datetime import UTC

import pytest

from bot.table.refusal import Refusal
from bot.table.setup import Setup
from tests.hosting.venue import PEOPLE, PLACE


async def test_a_new_table_is_refused_and_leaves_its_opener_free_to_try_again(venue):
    playing = await venue.start(PEOPLE[:4])
    venue.overloaded = True
    with pytest.raises(Refusal, match="Too many matches"):
        await venue.lobbies.open(PLACE, PEOPLE[5], Setup())
    await venue.move(playing)
    assert playing.snapshot.step == 1
    venue.overloaded = False
    await venue.lobbies.open(PLACE, PEOPLE[5], Setup())
    assert len(venue.host.live) == 2


async def test_the_daily_deal_takes_no_newcomer_but_lets_an_entrant_go_on(venue):
    daily = await venue.duplicate.daily(PLACE, PEOPLE[0], UTC)
    board = await venue.duplicate.next_board(daily, PEOPLE[0])
    venue.overloaded = True
    with pytest.raises(Refusal, match="Too many matches"):
        await venue.duplicate.next_board(daily, PEOPLE[1])
    assert daily.event.entrant_of(PEOPLE[1].id) is None
    assert await venue.duplicate.next_board(daily, PEOPLE[0]) is board
