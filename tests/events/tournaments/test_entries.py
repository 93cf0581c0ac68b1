"""Entering, partners, the check-in and the draw."""

import random

import pytest

from bot.events.format_rules import Seeding
from bot.events.formats import TOURNAMENTS
from bot.events.model import MOST_ENTRANTS, Deed, Format, Stage
from bot.events.tournaments import entries, organising
from bot.table.model import Person
from bot.table.refusal import Refusal
from tests.events.field import advanced, begun, opened

PEOPLE = A, B, C, D, E = [Person(n, f"P{n}") for n in range(1, 6)]
LUCK = Seeding({C.id: 1900}, random.Random(0).shuffle)


def entered(people, **fields):
    event = opened(Format.KNOCKOUT, choices={}, **fields)
    for person in people:
        event = entries.enter(event, 0, person)
    return event


def teams(event):
    return {frozenset(one.players) for one in event.entrants}


def test_a_pair_needs_both_and_a_second_press_changes_nothing():
    asked = entries.ask(entered([]), 0, A, B)
    assert teams(asked) == {frozenset([A])}
    assert entries.enter(asked, 0, A) is asked
    with pytest.raises(Refusal, match="not for you"):
        entries.answer(asked, 0, C, A.id, yes=True)
    assert teams(entries.answer(asked, 0, B, A.id, yes=False)) == {frozenset([A])}
    paired = entries.answer(entries.ask(asked, 0, C, B), 0, B, A.id, yes=True)
    assert teams(paired) == {frozenset([A, B]), frozenset([C])}
    with pytest.raises(Refusal, match="has been answered"):
        entries.answer(paired, 0, B, C.id, yes=True)


def test_those_alone_are_drawn_partners_and_seeded_and_the_last_odd_one_is_told():
    event = organising.start(entered(PEOPLE), 0, LUCK)
    assert {person for team in teams(event) for person in team} == {A, B, C, D}
    assert event.entrant_of(C.id).seed == 1
    assert [(one.deed, one.people) for one in event.news] == [(Deed.LEFT_OUT, (E,))]
    with pytest.raises(Refusal, match="At least"):
        organising.start(entered(PEOPLE[:3]), 0, LUCK)


@pytest.mark.parametrize(("come", "stage"), [(PEOPLE[1:], Stage.RUNNING), (PEOPLE[2:], Stage.CALLED_OFF)])
def test_with_a_time_set_only_those_who_check_in_play(come, stage):
    event = entered(PEOPLE, starts_at=10_000)
    assert advanced(event, 10_000 - entries.CHECK_IN - 1) is event
    event = advanced(event, 10_000 - entries.CHECK_IN)
    for person in come:
        event = entries.enter(event, 0, person)
    assert advanced(event, 9_999).stage is Stage.CHECKING_IN
    event = advanced(event, 10_000)
    assert event.stage is stage
    assert stage is Stage.CALLED_OFF or event.entrant_of(A.id) is None


def test_one_entrant_too_many_is_refused():
    event = opened(Format.SWISS)
    for user in range(1, MOST_ENTRANTS + 1):
        event = entries.enter(event, 0, Person(user, ""))
    with pytest.raises(Refusal, match="full"):
        entries.enter(event, 0, Person(999, ""))


def test_a_start_put_off_keeps_its_check_ins_only_while_it_is_near():
    event = entries.enter(advanced(entered(PEOPLE, starts_at=1000), 100), 100, A)
    near, far = (organising.more_time(event, 900, B, seconds) for seconds in (600, 86400))
    assert (near.stage, near.entrant_of(A.id).checked_in) == (Stage.CHECKING_IN, (A,))
    assert (far.stage, far.entrant_of(A.id).checked_in) == (Stage.ENTERING, ())


@pytest.mark.parametrize(("chosen", "spoken"), [("fa", "fa"), (None, "en")])
def test_a_match_s_table_speaks_the_tournament_s_language(chosen, spoken):
    event = begun(Format.KNOCKOUT, 2, language=chosen)
    spec = TOURNAMENTS[event.format].table(event, event.fixtures[0], "00" * 32)
    assert spec.make(1, 0).table.language == spoken
