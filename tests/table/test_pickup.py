"""A lobby of Play's under seeded random comings and goings, and which lobbies may merge."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.table.lobby import guests, merging, pickup, seating, strangers
from bot.table.model import Conditions, Person, Seat, Table
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.setup import Setup
from bot.table.spec import TableSpec

PEOPLE = [Person(n, f"P{n}") for n in range(1, 9)]
HERE = Place.in_server(9, 8)


def lobby(seated, *, place=HERE, plays=True, **rules):
    seats = tuple(Seat(PEOPLE[n - 1]) if n else Seat() for n in seated)
    opener, conditions = PEOPLE[seated[0] - 1], Conditions(pickup=plays)
    spec = TableSpec(place.realm, place, opener, Setup().changed(rules), "00", seats, conditions)
    return replace(spec, open_to_anyone=not plays).make(seated[0], 1).table


@pytest.mark.parametrize("seed", range(150))
def test_a_ready_lobby_starts_or_asks_and_never_deals_to_someone_long_silent(seed):
    chance, table, now, heard = random.Random(seed), lobby([1]), 1, {1: 1}
    sit = lambda table, now, person: guests.sit(table, now, person, 9)  # noqa: E731
    while table.in_lobby:
        now += chance.choice([1, 5, 40, 200, 700])
        if (until := pickup.answers_end_at(table)) and until <= now:
            now, silent = until, pickup.asked(table)
            table = pickup.without_silent(table, now)
            assert not table.occupants & {one.id for one in silent}
        else:
            person, before = chance.choice(PEOPLE[:6]), table
            act = chance.choice([*[sit] * 6, *[pickup.still_here] * 2, seating.leave, pickup.ask_to_start])
            with suppress(Refusal):
                table = act(table, now, person)
            if table != before:
                heard[person.id] = now
        if table.in_lobby:
            table = pickup.settled(table, now, "00")
        assert Table.from_json(table.to_json()) == table
        if table.in_lobby and (not table.free_seats or any(one.wants_to_start for one in table.seats)):
            assert now < pickup.answers_end_at(table) <= now + pickup.TO_ANSWER
    patience = pickup.ASK_IF_RATED if table.start.rated else pickup.ASK_ANYWAY
    assert all(now - heard[user] <= patience for user in table.occupants)


def moves(*tables):
    return [(source.id, target.id) for source, target in merging.pairs(tables)]


def test_the_emptier_lobby_moves_if_it_fits_and_plays_the_same_game_in_the_same_channel():
    assert moves(lobby([1]), lobby([2, 3]))[0] == (1, 2)
    assert not moves(lobby([1, 2]), lobby([3, 4, 5]))
    assert not moves(lobby([1]), lobby([2], target=3))
    assert not moves(lobby([1]), lobby([2], place=Place.in_server(9, 7)))
    assert not moves(lobby([1]), lobby([2], plays=False))


def test_a_lobby_from_which_someone_was_removed_stays():
    assert moves(replace(lobby([1]), kept_out=("mark",)), lobby([2, 3])) == [(2, 1)]


def test_friends_move_only_to_fill_a_table_and_stay_partners():
    def friends(*seated):
        return lobby(seated, plays=False, place=Place.in_server(seated[0] + 10, seated[0] + 20))

    assert not moves(friends(1), friends(2))
    assert not moves(friends(1, 0, 2), friends(3, 4))
    source, target = merging.pairs([friends(1, 0, 2), friends(3, 0, 4)])[0]
    joined = merging.joined(source, target)
    assert abs(joined.seat_of(1) - joined.seat_of(2)) == 2
    assert [joined.realm_of(user) for user in (1, 2, 3, 4)] == [11, 11, 13, 13]
    assert moves(friends(1), lobby([2], plays=False, place=strangers.NOWHERE)) == [(2, 1)]
