"""Entering a tournament, checking in, and the draw. Each function returns the next event or raises a `Refusal`."""

from collections.abc import Collection
from dataclasses import replace

from bot.events.format_rules import Seeding
from bot.events.model import MOST_ENTRANTS, Deed, Entrant, Event, Stage
from bot.locales.voice import N_
from bot.table.model import Person
from bot.table.refusal import Refusal

CHECK_IN = 15 * 60  # before a set start
CHECK_IN_LASTS = 3 * 3600
ENTRY_LIFE = 14 * 24 * 3600  # with no start set
UNRATED = 1500


def enter(event: Event, now: float, person: Person) -> Event:
    """Enters the person alone; the draw finds any partner. During the check-in, this checks them in."""
    need_entries(event)
    if event.entrant_of(person.id) is None:
        if sum(len(one.players) for one in event.entrants) >= MOST_ENTRANTS * event.side_size:
            raise Refusal(N_("This tournament is full: it takes {n} entrants."), n=MOST_ENTRANTS)
        number = max(event.by_id, default=0) + 1
        event = replace(event, entrants=(*event.entrants, Entrant(number, (person,))))
    entrant = event.entrant_of(person.id)
    assert entrant is not None
    if event.stage is Stage.ENTERING or any(one.id == person.id for one in entrant.checked_in):
        return event
    return event.with_entrant(entrant, checked_in=(*entrant.checked_in, person))


def ask(event: Event, now: float, person: Person, partner: Person) -> Event:
    """Enters the person and asks `partner`. If `partner` has already asked the person, the two are a pair."""
    need_entries(event)
    if event.side_size < 2 or partner.id == person.id:
        raise Refusal(N_("Pick someone else, in a game that has partners."))
    event = enter(event, now, person)
    own, theirs = event.entrant_of(person.id), event.entrant_of(partner.id)
    assert own is not None
    if len(own.players) > 1:
        raise Refusal(N_("You already have a partner. Withdraw first to change."))
    if theirs and len(theirs.players) > 1:
        raise Refusal(N_("{name} already has a partner."), name=partner)
    if not (theirs and theirs.asked and theirs.asked.id == person.id):
        return event.with_entrant(own, asked=partner)
    both = event.with_entrant(
        theirs,
        players=(*theirs.players, *own.players),
        checked_in=theirs.checked_in + own.checked_in,
        asked=None,
    )
    return _without_requests_to(
        replace(both, entrants=tuple(one for one in both.entrants if one.id != own.id)), person, partner
    )


def answer(event: Event, now: float, person: Person, asker: int, *, yes: bool) -> Event:
    need_entries(event)
    theirs = event.entrant_of(asker)
    if not (theirs and theirs.asked and theirs.asked.id == person.id):
        raise Refusal(N_("That request is not for you, or has been answered."))
    if yes:
        return ask(event, now, person, theirs.players[0])
    return event.with_entrant(theirs, asked=None).telling(Deed.DECLINED, now, person, theirs.players)


def leave(event: Event, now: float, user: int) -> Event:
    """Removes the user before the start. Their partner stays in, alone."""
    need_entries(event)
    if (entrant := event.entrant_of(user)) is None:
        raise Refusal(N_("They have not entered this tournament."))
    if rest := tuple(one for one in entrant.players if one.id != user):
        return event.with_entrant(
            entrant, players=rest, checked_in=tuple(one for one in entrant.checked_in if one.id != user)
        )
    return replace(event, entrants=tuple(one for one in event.entrants if one is not entrant))


def due_at(event: Event) -> float:
    if event.starts_at is None:
        return max(event.opened_at, event.round_from) + ENTRY_LIFE
    return event.starts_at - (CHECK_IN if event.stage is Stage.ENTERING else 0)


def is_early(event: Event, now: float) -> bool:
    """Whether the start is further off than a check-in lasts."""
    return event.starts_at is not None and event.starts_at > now + CHECK_IN


def put_off(event: Event, now: float, until: float) -> Event:
    """Postpones the start. Check-ins stand, unless it is then too far off for them to say who will come."""
    event = replace(event, starts_at=until)
    if event.stage is Stage.ENTERING or until <= now + CHECK_IN_LASTS:
        return event
    unchecked = tuple(replace(one, checked_in=()) for one in event.entrants)
    return replace(event, stage=Stage.ENTERING, entrants=unchecked)


def come_back(event: Event, now: float, user: int) -> Event:
    """After a no-show in a Swiss, the user's side is paired again from the next round."""
    entrant = event.entrant_of(user)
    return event.with_entrant(entrant, absent=False) if entrant and entrant.absent else event


def left_out(event: Event) -> list[Entrant]:
    return [one for one in event.entrants if one.absent and not one.withdrawn]


def can_start(event: Event) -> bool:
    return sum(len(_present_players(event, one)) for one in event.entrants) >= 2 * event.side_size


def draw(event: Event, now: float, seeding: Seeding) -> Event:
    """Pairs up those who are alone, and seeds everyone by rating, with lots between equals."""
    size = event.side_size
    there = [
        replace(one, players=_present_players(event, one), asked=None, checked_in=())
        for one in event.entrants
    ]
    whole, alone = ([one for one in there if len(one.players) == n] for n in (size, size - 1 or None))
    if len(alone) % 2:
        alone.pop()  # the last to enter
    seeding.shuffle(alone)
    _keep_apart(alone, seeding.apart)
    whole += [
        replace(one, players=one.players + other.players)
        for one, other in zip(alone[::2], alone[1::2], strict=True)
    ]
    seeding.shuffle(whole)
    whole.sort(key=lambda one: -sum(seeding.ratings.get(player.id, UNRATED) for player in one.players))
    seeded = sorted((replace(one, seed=seed) for seed, one in enumerate(whole, 1)), key=lambda one: one.id)
    playing = {player.id for one in whole for player in one.players}
    out = [player for one in event.entrants for player in one.players if player.id not in playing]
    event = replace(event, entrants=tuple(seeded), stage=Stage.RUNNING)
    return event.telling(Deed.LEFT_OUT, now, None, out) if out else event


def need_entries(event: Event) -> None:
    if event.over:
        raise Refusal(N_("This tournament is over."))
    if not event.taking_entries:
        raise Refusal(N_("This tournament has started, and its entries are closed."))


def _keep_apart(alone: list[Entrant], apart: Collection[tuple[int, int]]) -> None:
    """Neighbours in the list will be partners. Swaps one of each blocked pair away, wherever a swap can."""

    def clash(one: Entrant, other: Entrant) -> bool:
        return (one.players[0].id, other.players[0].id) in apart

    for here in range(0, len(alone), 2):
        for there in range(len(alone)) if clash(alone[here], alone[here + 1]) else ():
            other_pair = there // 2 != here // 2
            if other_pair and not (
                clash(alone[there], alone[here + 1]) or clash(alone[here], alone[there ^ 1])
            ):
                alone[here], alone[there] = alone[there], alone[here]
                break


def _present_players(event: Event, entrant: Entrant) -> tuple[Person, ...]:
    checked = {one.id for one in entrant.checked_in}
    return tuple(one for one in entrant.players if event.stage is Stage.ENTERING or one.id in checked)


def _without_requests_to(event: Event, *paired: Person) -> Event:
    for entrant in event.entrants:
        if entrant.asked and entrant.asked.id in {person.id for person in paired}:
            event = event.with_entrant(entrant, asked=None)
    return event
