"""Replacing a player: an organiser offers the place, and it changes hands only when the substitute says yes."""

from bot.events.model import Deed, Entrant, Event, Offer, Stage
from bot.events.tournaments import organising, progress
from bot.locales.voice import N_
from bot.table.model import Person
from bot.table.refusal import Refusal

NOT_ASKED = N_("That request is not for you, or has been answered.")


def offer(event: Event, now: float, by: Person, user: int, comer: Person) -> Event:
    """Offers `comer` the user's place, replacing any earlier offer. An organiser who picks themselves is seated."""
    entrant = _need_place(event, by, user, comer)
    if (open_offer := open_offers(event).get(entrant.id)) and (open_offer.gone.id, open_offer.comer.id) == (
        user,
        comer.id,
    ):
        return event
    made = Offer(by, event.named[user], comer, max(event.round, 1), now)
    return (
        _seated(event, now, entrant, made) if comer.id == by.id else event.with_entrant(entrant, offer=made)
    )


def open_offers(event: Event) -> dict[int, Offer]:
    """The offers that still stand, by entrant."""
    return {
        one.id: made
        for one in ([] if event.over else event.entrants)
        if (made := one.offer)
        and event.round <= made.round
        and one.has(made.gone.id)
        and not (one.withdrawn or progress.knocked_out(event, one))
    }


def offer_to(event: Event, user: int, entrant: int) -> Offer:
    if (made := open_offers(event).get(entrant)) is None or made.comer.id != user:
        raise Refusal(NOT_ASKED)
    return made


def accept(event: Event, now: float, comer: Person, entrant: int) -> Event:
    made = offer_to(event, comer.id, entrant)
    return _seated(event, now, _need_place(event, made.by, made.gone.id, comer), made)


def decline(event: Event, now: float, comer: Person, entrant: int) -> Event:
    made = offer_to(event, comer.id, entrant)
    return event.with_entrant(event.by_id[entrant], offer=None).telling(
        Deed.DECLINED_PLACE, now, comer, [made.by]
    )


def _need_place(event: Event, by: Person, user: int, comer: Person) -> Entrant:
    entrant = organising.removable(event, by, user)
    if event.entrant_of(comer.id):
        raise Refusal(N_("{name} is already in this tournament. Pick someone else."), name=comer)
    if progress.knocked_out(event, entrant):
        raise Refusal(organising.NOT_IN)
    if any(one.id == comer.id for other in event.entrants if other is not entrant for one in other.former):
        raise Refusal(
            N_("{name} has played for another side in this tournament. Pick someone else."), name=comer
        )
    return entrant


def _seated(event: Event, now: float, entrant: Entrant, made: Offer) -> Event:
    """Seats the substitute. Accepting shows that they are there, so it also checks them in and ends an absence."""
    stays = tuple(one for one in entrant.checked_in if one.id != made.gone.id)
    changed = event.with_entrant(
        entrant,
        players=tuple(made.comer if one.id == made.gone.id else one for one in entrant.players),
        checked_in=(*stays, made.comer) if event.stage is Stage.CHECKING_IN else (),
        former=() if event.taking_entries else (*entrant.former, made.gone),
        asked=None,
        offer=None,
        absent=False,
    )
    return changed.telling(Deed.SUBSTITUTED, now, made.by, (made.gone, made.comer))
