"""What becomes of an event when someone whom it names is forgotten."""

from collections.abc import Collection
from dataclasses import replace

from bot.events.duplicate import boards_of
from bot.events.formats import TOURNAMENTS
from bot.events.model import Deed, Entrant, Event
from bot.events.tournaments import organising, progress
from bot.table.forgetting import Cost
from bot.table.model import Person
from bot.table.names import renamed


def costs(event: Event, user: int) -> list[Cost]:
    entrant = event.entrant_of(user)
    if event.over:
        return []
    if event.format not in TOURNAMENTS:
        played = sum(bool(one.result) for one in boards_of(event, entrant.id)) if entrant else event.rounds
        return [] if played == event.rounds else [Cost.BOARDS]
    theirs = [Cost.ORGANISING] if event.organiser.id == user else []
    if entrant and _still_in(event, entrant):
        with_partner = len(entrant.players) > 1 and not event.taking_entries
        theirs += [Cost.ENTRY, Cost.PARTNERS_ENTRY] if with_partner else [Cost.ENTRY]
    return theirs


def forget(event: Event, now: float, user: int, alias: int, dms: Collection[int] = ()) -> Event:
    """Withdraws the user, and puts `alias` for their id and for `dms`, their DM with the bot."""
    organised = event.organiser.id == user
    if event.format in TOURNAMENTS and not event.over:
        event = _left(event, now, user)
    if organised and event.name:
        event = replace(event, name="")
    if event.place.channel in dms:
        event = replace(event, place=replace(event.place, channel=alias))
    return renamed(event, {user: Person(alias, "")})


def _left(event: Event, now: float, user: int) -> Event:
    for asker in event.entrants:
        if asker.asked and asker.asked.id == user:
            event = event.with_entrant(asker, asked=None)
        if asker.offer and user in (asker.offer.by.id, asker.offer.gone.id, asker.offer.comer.id):
            event = event.with_entrant(asker, offer=None)
    if (entrant := event.entrant_of(user)) and _still_in(event, entrant):
        event = organising.withdraw(event, now, event.named[user], user)
    if event.organiser.id != user or not (event.place.server is None or event.place.tokens_only):
        return event
    # A chat has no moderator who could carry on.
    others = (one for side in event.entrants if not side.withdrawn for one in side.players)
    if heir := next((one for one in others if 0 < one.id != user), None):
        return replace(event, organiser=heir).telling(Deed.INHERITED, now, None, [heir])
    return organising.call_off(event, now, None)


def _still_in(event: Event, entrant: Entrant) -> bool:
    return not (entrant.withdrawn or progress.knocked_out(event, entrant))
