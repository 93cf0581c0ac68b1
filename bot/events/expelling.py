"""What becomes of an event when one of its people is banned from its server."""

from collections.abc import Collection
from dataclasses import replace

from bot.events.formats import TOURNAMENTS
from bot.events.model import Deed, Entrant, Event
from bot.events.tournaments import entries, organising, progress
from bot.table.model import Person


def need_no_gain(event: Event, now: float, moderator: Person, user: int) -> None:
    """A moderator who plays in it may not do by a ban what an organiser may not do by a withdrawal."""
    if _still_in(event, user):
        organising.withdraw(event, now, moderator, user)


def expel(event: Event, now: float, user: int) -> Event:
    """Drops every request made to the user, and withdraws them. After the start their whole side goes."""
    for one in event.entrants if not event.over else ():
        if one.asked and one.asked.id == user:
            event = event.with_entrant(one, asked=None)
        if one.offer and one.offer.comer.id == user:
            event = event.with_entrant(one, offer=None)
    if (entrant := _still_in(event, user)) is None:
        return event
    if event.taking_entries:
        return entries.leave(event, now, user)
    return event.with_entrant(entrant, withdrawn=True).telling(Deed.WITHDREW, now, None, entrant.players)


def hiding(event: Event, now: float, banned: Collection[int]) -> Event:
    """At duplicate boards, marks exactly the banned as withdrawn. Their scores stand, without their names."""
    entrants = tuple(
        one
        if (out := any(player.id in banned for player in one.players)) == one.withdrawn
        else replace(one, withdrawn=out)
        for one in event.entrants
    )
    return event if entrants == event.entrants else replace(event, entrants=entrants)


def _still_in(event: Event, user: int) -> Entrant | None:
    entrant = event.entrant_of(user) if event.format in TOURNAMENTS and not event.over else None
    return entrant if entrant and not (entrant.withdrawn or progress.knocked_out(event, entrant)) else None
