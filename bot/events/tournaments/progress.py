"""How far a tournament has come, and where one entrant stands in it."""

from bot.events import ranking
from bot.events.formats import TOURNAMENTS
from bot.events.model import Entrant, Event, Fixture, Format, Stage, Standing, once_for_each
from bot.table.model import Person

MEDALS = 3


def rounds(event: Event) -> int:
    """The number of rounds. A Swiss ends early if fewer than two are left to play."""
    return event.round if event.stage is Stage.FINISHED else TOURNAMENTS[event.format].rounds(event)


@once_for_each
def champions(event: Event) -> list[Entrant]:
    """Those who finished first, are still in, and won a match. Several if no tie-break parts them."""
    if event.stage is not Stage.FINISHED or not event.fixtures:
        return []
    if event.format is Format.KNOCKOUT:
        final = event.fixtures[-1].result
        first = [final.winner] if final and final.winner else []
    else:
        first = [row.entrant for row in TOURNAMENTS[event.format].standings(event) if row.rank == 1]
    winners = ranking.match_winners(event) - ranking.never_came(event)
    return [event.by_id[one] for one in first if one in winners and not event.by_id[one].withdrawn]


def medal(event: Event, row: Standing) -> int | None:
    """1 for gold, 2 for silver or 3 for bronze. There are none without a champion."""
    entrant = event.by_id[row.entrant]
    if row.rank > MEDALS or not row.wins or entrant.withdrawn or not (best := champions(event)):
        return None
    earned = entrant in best if row.rank == 1 else entrant.id not in ranking.never_came(event)
    return row.rank if earned else None


def players_of(event: Event, fixture: Fixture) -> list[Person]:
    return [player for side in fixture.sides for player in event.by_id[side].players]


def matches(event: Event, number: int) -> list[Fixture]:
    """The fixtures of that round, without its byes."""
    return [one for one in event.in_round(number) if len(one.sides) > 1]


def to_play(event: Event, entrant: Entrant) -> list[Fixture]:
    """The entrant's undecided matches. In a league there may be several."""
    return [one for one in event.undecided if entrant.id in one.sides and len(one.sides) > 1]


def latest(event: Event, entrant: Entrant) -> Fixture | None:
    return next((one for one in reversed(event.fixtures) if entrant.id in one.sides), None)


def knocked_out(event: Event, entrant: Entrant) -> bool:
    last = latest(event, entrant)
    return event.format is Format.KNOCKOUT and bool(last and last.result and last.result.winner != entrant.id)


def at_table(event: Event, table: int) -> Fixture | None:
    return next((one for one in reversed(event.fixtures) if one.table == table), None)


def wait_ends(event: Event) -> float | None:
    """When the next of those who have not come will lose."""
    return min((one.due_at for one in event.undecided if one.due_at), default=None)
