"""Held seats, codes, guests and titles, with no Discord."""

import random

import pytest

from bot.table.lobby import codes, guests, invitations, seating, titles
from bot.table.lobby.invitations import As
from bot.table.model import ELSEWHERE, Ending, Person, Seat
from bot.table.refusal import Refusal
from bot.table.setup import Setup
from bot.table.spec import TableSpec
from tests.hosting.venue import GUILD, PEOPLE, PLACE, open_venue
from tests.table.building import altered

A, B, C, D, E = PEOPLE[:5]
AFAR, YEAR = 555, 365 * 24 * 3600


def table_of(**options):
    return TableSpec(GUILD, PLACE, A, Setup().changed(options), "00" * 32, (Seat(A),)).make(1, 0).table


def held(table):
    return [seat.held_for for seat in table.seats]


def full_of_holds():
    table = invitations.hold(table_of(), 0, A, As.PARTNER, [B])
    return invitations.hold(table, 0, A, As.OPPONENT, [C, D])


@pytest.fixture
async def venue(sqlite_url):
    async with open_venue(sqlite_url) as opened:
        yield opened


def test_a_held_seat_is_its_invitee_s_alone_however_long_they_take():
    table = seating.release_holds(full_of_holds(), YEAR)
    assert held(table) == [None, C, B, D]
    with pytest.raises(Refusal, match="held for"):
        seating.sit(table, YEAR, E, 2)
    with pytest.raises(Refusal, match="taken or held"):
        guests.sit(table, YEAR, E, AFAR)
    assert guests.sit(table, YEAR, D, AFAR).seat_of(D.id) == 3


def test_only_the_opener_holds_or_releases_and_only_an_invitee_declines():
    table = seating.sit(full_of_holds(), 0, C, 1)
    for act in (
        lambda: invitations.hold(table, 0, C, As.PARTNER, [E]),
        lambda: invitations.hold(table, 0, A, As.PARTNER, [C]),
        lambda: invitations.hold(table, 0, A, As.OPPONENT, [B, E]),
        lambda: invitations.release(table, 0, C, B.id),
        lambda: invitations.decline(table, 0, E),
    ):
        with pytest.raises(Refusal):
            act()
    assert invitations.release(table, 0, A, C.id) == table
    assert held(invitations.decline(invitations.release(table, 0, A, D.id), 0, B)) == [None] * 4


def test_a_new_pick_takes_a_free_seat_before_an_earlier_pick_s():
    table = invitations.hold(table_of(), 0, A, As.OPPONENT, [B])
    table = invitations.hold(table, 0, A, As.OPPONENT, [C])
    assert held(table) == [None, B, None, C]
    table = invitations.hold(table, 0, A, As.PARTNER, [B])
    assert held(table) == [None, None, B, C]
    assert held(invitations.hold(table, 0, A, As.PARTNER, [D])) == [None, None, D, C]


def test_fewer_players_keep_those_seated_and_then_the_holds_that_fit():
    table = seating.change_rules(seating.sit(full_of_holds(), 0, D, 3), 0, A, {"players": 3})
    assert [(seat.person, seat.held_for) for seat in table.seats] == [(A, None), (None, C), (D, None)]


def test_a_lobby_invites_twelve_people_at_most():
    table = table_of()
    for person in PEOPLE[1 : 1 + invitations.MOST_INVITED]:
        table = invitations.hold(table, 0, A, As.PARTNER, [person])
    with pytest.raises(Refusal):
        invitations.hold(table, 0, A, As.PARTNER, [PEOPLE[-1]])


@pytest.mark.parametrize(
    "typed",
    [
        "ab23cd45",
        " AB23 cd-45 ",
        "AB۲۳CD٤٥",
        "\u200f\u2066`/hokm join code:AB23CD45`\u2069",
        "/HOKM join Code: ab23cd45",
        "/hokm join AB23CD45",
    ],
)
def test_a_code_is_read_as_people_paste_it(typed):
    assert codes.read(typed) == "AB23CD45"


def test_only_what_could_be_a_code_is_looked_up():
    assert not any(map(codes.read, ["", "AB23CD4", "AB23CD456", "AB23CD4O", "کدکدکدکد", "\0" * 8]))
    chance = random.Random(1)
    assert all(codes.read(code.lower()) == code for code in (codes.new(chance.choice) for _ in range(200)))


def test_a_guesser_locks_out_only_themselves_and_a_crowd_gets_one_guess_each():
    guesses = codes.Guesses()

    def allowed(user, tries, now=0):
        made = 0
        for _ in range(tries):
            try:
                guesses.count(user, now)
                made += 1
            except Refusal:
                pass
        return made

    assert [allowed(1, 2000), allowed(2, 9)] == [5, 5]
    crowd = [allowed(user, 5) for user in range(3, 1200)]
    assert (crowd[100], crowd[-1], sum(crowd)) == (1, 0, 990)
    assert allowed(1, 9, now=600) == 5


def test_a_guest_stays_one_in_any_seat_and_the_match_is_unrated():
    table = guests.sit(table_of(), 0, B, AFAR)
    assert table.seat_of(B.id) == 1
    assert guests.sit(table, 0, B, AFAR + 1) == table
    table = seating.sit(table, 0, B, 3)
    for person in (C, D):
        table = guests.sit(table, 0, person, GUILD, no_guests=True)
    started = seating.start(table, 0, A, "00" * 32)
    assert not started.start.rated
    assert [one.guest for one in started.tenures] == [False, False, False, True]
    assert seating.start(guests.sit(table, 0, B, GUILD), 0, A, "00" * 32).start.rated


def test_a_lobby_passes_to_a_member_before_a_guest():
    table = guests.sit(guests.sit(table_of(), 0, B, AFAR), 0, C, GUILD)
    assert seating.leave(table, 0, A).opener == C


def test_a_title_is_one_visible_line_of_the_opener_s():
    assert titles.retitle(table_of(), 0, A, " Yalda\n\u202enight ").title == "Yalda night"
    assert titles.read("x" * 40) == "x" * 40
    for table, person, typed in (
        (table_of(), A, "x" * 41),
        (table_of(), B, "Mine"),
        (altered(table_of(), open_since=1), A, "Hello"),
    ):
        with pytest.raises(Refusal):
            titles.retitle(table, 0, person, typed)


async def test_a_code_is_one_lobby_s_and_dies_with_it(venue, monkeypatch):
    drawn = iter(["AAAA2222", "AAAA2222", "BBBB3333"])
    monkeypatch.setattr(codes, "new", lambda _: next(drawn))
    lives = [await venue.lobbies.open(PLACE, person, Setup()) for person in (A, B)]
    for live in (*lives, *lives):
        await venue.lobbies.give_code(live, live.table.opener)
    assert [live.table.lobby.code for live in lives] == ["AAAA2222", "BBBB3333"]
    for _ in range(9):  # a right code is no guess
        assert (await venue.lobbies.with_code(C.id, "bbbb3333", 0)).id == lives[1].table.id
    await lives[0].start(A)
    await lives[1].change(seating.leave, B)
    for code in ("AAAA2222", "BBBB3333"):
        with pytest.raises(Refusal, match="No lobby"):
            await venue.lobbies.with_code(C.id, code, 0)


async def ended_with_a_guest(venue):
    live = await venue.lobbies.open(PLACE, A, Setup().changed({"players": 2}), title="Cup")
    await live.change(guests.sit, B, AFAR)
    await live.start(A)
    await venue.wait()
    await venue.play_a_hand(live)
    await live.vote(B, Ending.CONCEDED)
    assert live.table.seats[1].guest_from == ELSEWHERE
    return live


@pytest.mark.parametrize("order", [(A, B), (B, A)])
async def test_in_a_rematch_a_guest_is_a_guest_and_a_member_in_a_dm_is_none(venue, order):
    old = await ended_with_a_guest(venue)
    for person in order:
        again = await venue.lobbies.rematch(old, Person(person.id, "In a DM"), AFAR + 1)
    assert [(seat.person, seat.guest_from) for seat in again.table.seats] == [(A, None), (B, AFAR + 1)]
    assert again.table.title == "Cup"


async def test_once_guests_are_off_a_rematch_neither_seats_nor_awaits_them(venue):
    old = await ended_with_a_guest(venue)
    for _ in ("before it is opened", "after"):
        with pytest.raises(Refusal, match="no guests"):
            await venue.lobbies.rematch(old, B, AFAR, no_guests=True)
        assert not (await venue.lobbies.rematch(old, A, GUILD, no_guests=True)).table.awaited
