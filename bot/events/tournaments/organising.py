"""What an organiser may do. Each function returns the next event or raises a `Refusal`.

The caller has made sure that `by` may organise the event, or is withdrawing themselves. None of this moves a
rating: `table/results/fairness.py` says what becomes of a match in play.
"""

from dataclasses import replace

from bot.events.format_rules import Seeding
from bot.events.formats import TOURNAMENTS
from bot.events.model import (
    Decision,
    Deed,
    Entrant,
    Event,
    Fixture,
    FixtureResult,
    Format,
    Overruled,
    Stage,
    once_for_each,
)
from bot.events.tournaments import entries, knockout, progress
from bot.locales.voice import N_
from bot.table.model import Person
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.results.fairness import FORGOTTEN_LOSER

NOT_IN = N_("They are not in this tournament.")
OWN_OPPONENT = N_("That is your own opponent, so another organiser must do that.")
TOO_LATE = N_("That result can no longer be changed: later rounds rest on it.")


def start(event: Event, now: float, seeding: Seeding) -> Event:
    """With a time set, the first press opens the check-in and the second ends it."""
    entries.need_entries(event)
    if not entries.can_start(event):
        checking = event.stage is Stage.CHECKING_IN
        few = (
            N_("At least {n} players must check in first.")
            if checking
            else N_("At least {n} players must enter first.")
        )
        raise Refusal(few, n=2 * event.side_size)
    if event.starts_at and event.stage is Stage.ENTERING:
        return replace(
            event,
            stage=Stage.CHECKING_IN,
            check_in_from=now,
            starts_at=min(event.starts_at, now + entries.CHECK_IN),
        )
    return entries.draw(event, now, seeding)


def more_time(event: Event, now: float, by: Person, seconds: float) -> Event:
    """Extends a set start, the wait for those who have not come, or a league's round."""
    _need_open(event)
    waiting = [one for one in event.undecided if one.due_at]
    checked_in = [person for one in event.entrants for person in one.checked_in]
    if event.taking_entries and event.starts_at:
        event = entries.put_off(event, now, max(event.starts_at, now) + seconds)
    elif event.stage is Stage.RUNNING and TOURNAMENTS[event.format].in_days:
        event = replace(event, round_from=event.round_from + seconds)
    elif not waiting:
        raise Refusal(N_("Nobody is being waited for, so there is no time to add."))
    event = event.with_fixtures([replace(one, due_at=max(one.due_at or 0, now) + seconds) for one in waiting])
    return event.telling(Deed.MORE_TIME, now, by, checked_in if event.stage is Stage.ENTERING else ())


def removable(event: Event, by: Person, user: int) -> Entrant:
    """The side of a player whom `by` may replace or withdraw."""
    _need_open(event)
    if (entrant := event.entrant_of(user)) is None or entrant.withdrawn:
        raise Refusal(NOT_IN)
    if not entrant.has(by.id) and any(_is_own_side(event, by, side) for side in _facing(event, entrant)):
        raise Refusal(OWN_OPPONENT)
    return entrant


def withdraw(event: Event, now: float, by: Person, user: int) -> Event:
    """Withdraws the user. After the start their whole side goes, and loses its remaining matches."""
    entrant = removable(event, by, user)
    if not event.taking_entries:
        _need_no_gain(event, out := event.with_entrant(entrant, withdrawn=True), by)
        return out.telling(Deed.WITHDREW, now, by, entrant.players)
    left = entries.leave(event, now, user)
    return left if by.id == user else left.telling(Deed.WITHDREW, now, by, [event.named[user]])


def rule(event: Event, now: float, by: Person, number: int, winner: int | None) -> Event:
    """Sets or corrects a result. With no `winner` both lose. Undoing a correction brings back what it set aside."""
    fixture, champions = rulable(event, by, number), _champions(event)
    if winner not in (*fixture.sides, None):
        raise Refusal(TOO_LATE)
    if fixture.result and fixture.result.winner == winner:
        raise Refusal(N_("That is the result already."))
    facing = {side for one in fixture.sides for side in _facing(event, event.by_id[one])}
    if (
        winner is None
        and event.format is Format.KNOCKOUT
        and any(_is_own_side(event, by, one) for one in facing)
    ):
        raise Refusal(OWN_OPPONENT)
    ruled = fixture.result is None or fixture.result.how is Decision.RULED
    aside = fixture.overruled if ruled else _set_aside(fixture)
    played = aside.result if aside and aside.sides == fixture.sides else None
    result = (
        played
        if played and played.winner == winner and not played.void
        else FixtureResult(Decision.RULED, winner)
    )
    before, event = event, event.with_fixture(fixture, result=result, due_at=None, overruled=aside)
    if fixture.result or winner is None:
        _need_no_gain(before, event, by)
    if winner and result.how is Decision.RULED:
        event = event.with_entrant(event.by_id[winner], absent=False)
    if following := next_in_bracket(event, fixture):
        event = replace(_paired_again(event, now, following), stage=Stage.RUNNING, ended_at=None)
    event = event.telling(Deed.RULED, now, by, event.by_id[winner].players if winner else (), number)
    return event if _champions(event) == champions else replace(event, crowned_by=len(event.news))


def rulable(event: Event, by: Person, number: int) -> Fixture:
    """The match with that number, if `by` may set its result."""
    if (fixture := next((one for one in correctable(event) if one.id == number), None)) is None:
        raise Refusal(TOO_LATE)
    for touched in filter(None, (fixture, next_in_bracket(event, fixture))):
        if any(_is_own_side(event, by, side) for side in touched.sides):
            raise Refusal(N_("That would change a match of your own, so another organiser must do it."))
    losers = (event.by_id[side] for side in fixture.sides if fixture.result and side != fixture.result.winner)
    if any(player.id < 0 for one in losers for player in (*one.players, *one.former)):
        raise Refusal(FORGOTTEN_LOSER)
    return fixture


@once_for_each
def correctable(event: Event) -> list[Fixture]:
    """The matches whose results may be set. In a knockout, those of this round and the one before."""
    since = event.round - 1 if event.format is Format.KNOCKOUT else 0
    fixtures = () if event.stage is Stage.CALLED_OFF else event.fixtures
    return [one for one in fixtures if len(one.sides) > 1 and one.round >= since]


def next_in_bracket(event: Event, fixture: Fixture) -> Fixture | None:
    """The match that must be played afresh if this one's winner changes."""
    later = event.in_round(fixture.round + 1) if event.format is Format.KNOCKOUT else []
    return later[fixture.slot // 2] if later else None


def call_off(event: Event, now: float, by: Person | None) -> Event:
    _need_open(event)
    return replace(event, stage=Stage.CALLED_OFF, ended_at=now).telling(Deed.CALLED_OFF, now, by)


def move_to(event: Event, now: float, place: Place) -> Event:
    """Moves the event to another channel of its server, and calls the round again with ten minutes at least."""
    _need_open(event)
    return replace(TOURNAMENTS[event.format].after_outage(event, now, 0), place=place, moved_at=now)


def _champions(event: Event) -> list[int]:
    return [one.id for one in progress.champions(event)]


def _is_own_side(event: Event, person: Person, side: int) -> bool:
    entrant = event.by_id[side]
    return any(one.id == person.id for one in (*entrant.players, *entrant.former))


def _facing(event: Event, entrant: Entrant) -> set[int]:
    """The sides that the entrant is to play now, and in a knockout those that it may meet next."""
    sides = {side for one in progress.to_play(event, entrant) for side in one.sides}
    last = progress.latest(event, entrant)
    if last and event.format is Format.KNOCKOUT and not progress.knocked_out(event, entrant):
        beside = (
            side for one in event.in_round(last.round) if one.slot == last.slot ^ 1 for side in one.sides
        )
        sides |= {side for side in beside if not progress.knocked_out(event, event.by_id[side])}
    return sides - {entrant.id}


def _need_no_gain(before: Event, after: Event, by: Person) -> None:
    """An organiser who plays in a Swiss or a league may not climb by taking something from another."""
    if before.format is not Format.KNOCKOUT and (
        own := [one.id for one in before.entrants if _is_own_side(before, by, one.id)]
    ):
        was, now = (
            {row.entrant: row.rank for row in TOURNAMENTS[one.format].standings(one)}
            for one in (before, after)
        )
        if any(now[side] < was[side] for side in own):
            raise Refusal(N_("That would raise your own place, so another organiser must do it."))


def _set_aside(fixture: Fixture) -> Overruled | None:
    begun = fixture.result or (fixture.table and not fixture.due_at)
    return Overruled(fixture.sides, fixture.table, fixture.result) if begun else fixture.overruled


def _paired_again(event: Event, now: float, fixture: Fixture) -> Event:
    """A knockout's match, after a correction has changed who reached it."""
    sides, earlier = knockout.sides_of(event, fixture.round, fixture.slot), fixture.overruled
    if earlier and earlier.sides == sides:
        again = {"table": earlier.table, "result": earlier.result, "due_at": None}
        return event.with_fixture(fixture, sides=sides, overruled=_set_aside(fixture), **again)
    played = fixture.result and fixture.result.how is Decision.PLAYED
    aside = _set_aside(fixture) if played or not earlier else earlier
    due_at = TOURNAMENTS[event.format].wait_ends(event, now)
    return event.with_fixture(fixture, sides=sides, table=None, result=None, due_at=due_at, overruled=aside)


def _need_open(event: Event) -> None:
    if event.over:
        raise Refusal(N_("This tournament is over."))
