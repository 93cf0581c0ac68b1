"""One member cannot spoil it for the rest: their allowance, their share of each limit, and tidy lobbies."""

from contextlib import suppress

import pytest

from bot.cogs.noise import Noise
from bot.table.refusal import Refusal
from tests.cogs.test_invite import pick

TOO_MUCH = "You can do that again <t:"


def granted(noise, tries, *, user=1, now=0, pings=0, messages=1):
    count = 0
    for _ in range(tries):
        with suppress(Refusal), noise.spending(user, now, pings=pings, messages=messages):
            count += 1
    return count


def test_an_allowance_is_one_person_s_and_refills_by_a_message_a_minute():
    noise = Noise()
    assert [granted(noise, 99, now=now) for now in (0, 59, 60, 660, 99999)] == [30, 0, 1, 10, 30]
    assert granted(noise, 99, user=2, now=99999, pings=1) == 7
    assert granted(noise, 2, user=3, now=99999, pings=64) == 1


def test_what_fails_costs_nothing_and_what_is_under_way_counts():
    noise = Noise()
    with pytest.raises(OSError, match="lost"), noise.spending(1, 0, pings=0, messages=20):
        raise OSError("lost")
    with noise.spending(1, 0, pings=0, messages=20):
        assert granted(noise, 99) == 10


def test_an_ordinary_evening_never_meets_the_allowance():
    noise, lobby = Noise(), [(0, 1), (1, 1), (2, 1)]
    evening = {0: lobby * 2, 20: [(0, 1)] * 2, 30: lobby, 45: [(0, 1)] * 20 + [(1, 1)] * 2, 60: lobby}
    for minute, acts in evening.items():
        assert all(granted(noise, 1, now=minute * 60, pings=pings, messages=n) for pings, n in acts)


async def test_picking_partner_after_partner_pings_a_handful_even_for_a_moderator(club):
    for opener in (club.join("Ali"), club.moderator()):
        await club.lobby([opener])
        dialog = await opener.press(club.table, "invite")
        answers = [await pick(opener, dialog, "partner", club.join(f"Member {n}")) for n in range(12)]
        pinged = [user for one in answers for user in one.stored.mention_user_ids]
        assert len(pinged) == (7 if opener.name == "Ali" else 10)
        assert TOO_MUCH in answers[-1].text
        assert answers[-1].stored.is_ephemeral
        assert [one.id for one in club.live.table.awaited] == pinged[-1:]
