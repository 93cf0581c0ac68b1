"""The draw of partners, over seeded random tables."""

import random
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.table.lobby import partners, seating
from bot.table.lobby.partners import Form
from bot.table.model import Conditions, Person, Seat
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.setup import Setup
from bot.table.spec import TableSpec

PEOPLE = [Person(n, f"P{n}") for n in range(1, 5)]


def lobby(people=PEOPLE, *, strict=False, **rules):
    seats, conditions = tuple(map(Seat, people)), Conditions(rated_if_drawn=strict)
    spec = TableSpec(9, Place.in_server(9, 8), PEOPLE[0], Setup().changed(rules), "00", seats, conditions)
    return spec.make(1, 0).table


def draws(table, forms, times=60):
    started = seating.begin(partners.set_drawing(table, 0, PEOPLE[0], True), 0, "00")
    return [partners.drawn(started, forms, Random(n).shuffle) for n in range(times)]


def partner_of(table, user):
    return table.seats[(table.seat_of(user) + 2) % 4].person.id


def rated(*ratings, last=()):
    together = dict(last) | {b: a for a, b in last}
    return {user: Form(rating, together.get(user)) for user, rating in enumerate(ratings, 1)}


@pytest.mark.parametrize(
    ("forms", "possible"),
    [
        (rated(1500, 1500, 1500, 1500), {2, 3, 4}),
        (rated(1510, 1500, 1495, 1490), {2, 3, 4}),
        (rated(1800, 1600, 1400, 1200), {4}),
        (rated(1800, 1800, 1200, 1200), {3, 4}),
        (rated(1500, 1500, 1500, 1500, last=[(1, 2), (3, 4)]), {3, 4}),
        (rated(1800, 1600, 1400, 1200, last=[(1, 4)]), {3}),
    ],
)
def test_partners_are_new_and_then_as_even_as_can_be(forms, possible):
    assert {partner_of(table, 1) for table in draws(lobby(), forms)} == possible


@pytest.mark.parametrize("seed", range(40))
def test_where_only_drawn_tables_are_rated_no_ratings_history_or_seats_make_a_pairing_sure(seed):
    chance = random.Random(seed)
    forms = {
        one.id: Form(
            chance.choice([1500, chance.randrange(1100, 1900)]), chance.choice([None, 1, 2, 3, 4, 5])
        )
        for one in PEOPLE
    }

    def possible(table):
        return {
            frozenset(frozenset(table.seats[n].person.id for n in pair) for pair in pairing)
            for pairing in partners.candidates(table, forms)
        }

    table = lobby(strict=True)
    assert len(possible(table)) >= 2
    assert possible(lobby(chance.sample(PEOPLE, 4), strict=True)) == possible(table)


def test_chance_favours_no_pairing_and_no_seat():
    tables = draws(lobby(strict=True), rated(1800, 1600, 1400, 1200), 800)
    assert Counter(partner_of(table, 1) for table in tables) == pytest.approx({3: 400, 4: 400}, abs=50)
    assert Counter(table.seat_of(1) for table in tables) == pytest.approx(
        dict.fromkeys(range(4), 200), abs=45
    )


@pytest.mark.parametrize("people", [2, 3, 4])
def test_the_draw_moves_each_person_with_their_tenure(people):
    for table in draws(lobby(PEOPLE[:people]), rated(1500, 1600, 1400, 1550), 20):
        assert table.occupants == {one.id for one in PEOPLE[:people]}
        assert [(one.seat, one.person) for one in table.tenures] == [
            (n, seat.person) for n, seat in enumerate(table.seats) if seat.person
        ]


def test_three_swaps_go_round_every_pairing():
    table, met = lobby(), []
    for _ in range(3):
        table = partners.swap(table, 0, PEOPLE[0])
        met.append(partner_of(table, 1))
    assert sorted(met) == [2, 3, 4]
    assert table == lobby()


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("drawing", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_what_is_rated(strict, drawing, players):
    table = lobby(PEOPLE[:players], strict=strict, players=players).with_lobby(draws_partners=drawing)
    expected = not strict or (drawing and players == 4)
    assert table.could_be_rated == seating.begin(table, 0, "00").start.rated == expected


def test_only_the_opener_of_a_lobby_with_partners_decides():
    started = seating.begin(lobby(), 0, "00")
    plays = replace(lobby(), conditions=Conditions(pickup=True))
    for table, who in ((lobby(), 1), (started, 0), (plays, 0), (lobby(PEOPLE[:2], players=2), 0)):
        with pytest.raises(Refusal):
            partners.set_drawing(table, 0, PEOPLE[who], False)
        with pytest.raises(Refusal):
            partners.swap(table, 0, PEOPLE[who])
