"""A knockout. The top seeds have the byes, and the top two can meet only in the final."""

from bot.events import ranking
from bot.events.model import Event, Standing


def rounds(event: Event) -> int:
    return (len(event.entrants) - 1).bit_length()


def pair(event: Event) -> list[tuple[int, ...]]:
    return [sides_of(event, event.round + 1, slot) for slot in range(1 << rounds(event) >> event.round + 1)]


def sides_of(event: Event, number: int, slot: int) -> tuple[int, ...]:
    """Who has reached that place in the bracket. There is nobody where both of a match's sides lost."""
    if number == 1:
        seeded = {one.seed: one.id for one in event.entrants}
        return tuple(
            seeded[seed] for seed in _seed_order(rounds(event))[2 * slot : 2 * slot + 2] if seed in seeded
        )
    feeders = (one.result for one in event.in_round(number - 1) if one.slot // 2 == slot)
    return tuple(result.winner for result in feeders if result and result.winner)


def standings(event: Event) -> list[Standing]:
    """Ranks by how far each entrant got."""
    return ranking.ranked(ranking.figures(event), lambda row: row.wins)


def _seed_order(depth: int) -> list[int]:
    """The seeds from the top of the bracket to its foot."""
    return (
        [one for seed in _seed_order(depth - 1) for one in (seed, (1 << depth) + 1 - seed)] if depth else [1]
    )
