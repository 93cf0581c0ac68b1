"""One member cannot spoil it for the rest: their allowance, and their share of each limit."""

from contextlib import suppress

import pytest

from bot.routing.noise import Noise
from bot.table.refusal import Refusal
from tests.cogs.club import open_club
from tests.cogs.lobby.test_invite import choose, pick
from tests.cogs.stats.test_stats import concede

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
        answers, pinged = [], []
        for n in range(12):
            answers.append(await pick(opener, dialog, "partner", club.join(f"Member {n}")))
            pinged += answers[-1].stored.mention_user_ids  # now, as the next pick ends this invitation
        assert len(pinged) == (7 if opener.name == "Ali" else 10)
        assert TOO_MUCH in answers[-1].text
        assert answers[-1].stored.is_ephemeral
        assert [one.id for one in club.live.table.awaited] == pinged[-1:]


async def use_up(person):
    """Needs a table of theirs."""
    for _ in range(31):
        answer = await person.slash("table")
        if TOO_MUCH in answer.text:
            return
    raise AssertionError("reposting is never refused")


async def test_opening_and_leaving_sixty_times_leaves_nothing_and_forgetting_resets_nothing(club):
    ali, opened = club.join("Ali"), 0
    for _ in range(60):
        await ali.slash("new")
        opened += len(club.public)
        await ali.slash("leave")
    assert (opened, club.public) == (30, [])
    await ali.press(await ali.slash("forget"), "Forget me")
    assert TOO_MUCH in (await ali.slash("new")).text
    await club.wait(60)
    await ali.slash("new")
    assert len(club.public) == 1


async def test_matches_alone_that_are_conceded_at_once_post_no_more_than_the_allowance(club):
    (ali,) = await club.start(1)
    while TOO_MUCH not in (await ali.press(await concede(club, ali), "rematch")).text:
        await ali.press(club.table, "start")
        assert len(club.public) < 40
    assert len(club.public) == 30


async def test_with_the_allowance_spent_a_match_goes_on_and_nothing_new_is_posted(club):
    ali, sara = await club.lobby(2, players=2)
    await use_up(ali)
    await ali.press(club.table, "start")
    await club.move(6)
    assert (await ali.slash("hand")).id == ali.view.id
    result = await concede(club, ali)
    posted = len(club.public)
    assert TOO_MUCH in (await ali.press(result, "rematch")).text
    assert TOO_MUCH in (await ali.slash("challenge")).text
    assert TOO_MUCH in (await ali.send(await ali.slash("stats"), post_id(ali.last))).text
    assert len(club.public) == posted
    await sara.press(result, "rematch")
    await ali.press(result, "rematch")
    assert club.live.table.occupants == {ali.id, sara.id}


def post_id(board):
    return next(one["custom_id"] for one in board.buttons if one["custom_id"].startswith("stats:post"))


async def test_a_moderator_opens_as_many_tables_as_the_setting_allows(club):
    moderator = club.moderator()
    answers = [await moderator.slash("new", sit=False) for _ in range(51)]
    assert len(club.public) == 50
    assert "You have opened 50 tables" in answers[-1].text


async def test_by_default_one_person_opens_at_most_half_of_a_server_s_tables(sqlite_url):
    async with open_club(sqlite_url, hokm_tables_per_server=4) as club:
        ali = club.join("Ali")
        answers = [await ali.slash("new", clock="daily") for _ in range(4)]
        assert "You have opened 2 tables" in answers[-1].text
        await club.join("Sara").slash("new")
        assert len(club.public) == 3


async def test_nobody_takes_three_turns_running_at_the_role_s_ping(club):
    await choose(club, role_id=club.guild.create_role("Players", mentionable=True).id)
    ali, sara = await club.lobby(2)
    lobby = club.table
    for _ in range(2):
        assert (await ali.press(lobby, "ping")).stored.mention_role_ids
        await club.wait(601)
    assert "ping it again <t:" in (await ali.press(lobby, "ping")).text
    assert (await sara.press(lobby, "ping")).stored.mention_role_ids


async def test_nobody_takes_three_turns_running_at_posting_a_leaderboard(club):
    ali, sara = await club.start(2, players=2)
    await concede(club, ali)

    async def posts(person):
        board = await person.slash("stats")
        return not (await person.send(board, post_id(board))).stored.is_ephemeral

    for _ in range(2):
        assert await posts(ali)
        await club.wait(301)
    assert [await posts(ali), await posts(sara)] == [False, True]


async def test_a_rematch_that_nobody_took_up_leaves_nothing(club):
    ali, _ = await club.start(2, players=2)
    result = await concede(club, ali)
    before = [one.id for one in club.public]
    await ali.press(result, "rematch")
    assert len(club.public) == len(before) + 1
    await club.wait(33 * 60)
    assert [one.id for one in club.public] == before


async def test_offering_one_rematch_again_and_again_pays_for_its_pings(club):
    ali, _ = await club.start(2, players=2)
    result, offers = await concede(club, ali), 0
    while TOO_MUCH not in (await ali.press(result, "rematch")).text and offers < 40:
        await ali.press(await ali.slash("leave"), "quit:closes")
        offers += 1
    assert offers == 8
