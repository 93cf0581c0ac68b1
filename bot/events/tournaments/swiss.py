"""A Swiss: every round is played, the bye goes to the lowest, and equal scores meet where they can.

Two meet again, or someone has a second bye, only in a round that cannot be paired otherwise.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby, islice, zip_longest

from bot.events import ranking
from bot.events.model import Event
from bot.events.tournaments import matching
from bot.events.tournaments.matching import Costs, Pairing

BYE = 0
MOST_ROUNDS = 20
SMALL = 48  # a field in which every possible pair is weighed
MOST_TRIED = 12  # of the closest pairings, for one that keeps the later rounds possible


def rounds(event: Event) -> int:
    """Unless the organiser chose, as many as it takes to leave one unbeaten. Never more than a league's."""
    count = len(event.entrants)
    return min(event.rounds or (count - 1).bit_length(), count - 1 + count % 2)


def fewest_entrants(chosen: int) -> int:
    """The smallest field that plays all of the rounds that the organiser chose."""
    return max(2, chosen + 1 - chosen % 2)


def pair(event: Event) -> list[tuple[int, ...]]:
    """The next round's sides. Empty once the rounds are played, or fewer than two are left to play."""
    field = [one for one in event.entrants if not (one.withdrawn or one.absent)]
    to_play = rounds(event) - event.round
    if to_play < 1 or len(field) < 2:
        return []
    won, met = ranking.wins(event), _meetings(event)
    seeded = [one.id for one in sorted(field, key=lambda one: (-won[one.id], one.seed))]
    byes = _in_line_for_bye(event, seeded, won) if len(seeded) % 2 else []
    resting = [min(byes, key=lambda one: met[one, BYE]), BYE] if byes else []
    playing = (one for one in seeded if one not in resting)
    order = [*chain.from_iterable(_folded([*equals]) for _, equals in groupby(playing, won.get)), *resting]

    def costs(reach: int, *, again: bool = False) -> Costs:
        every = _costs(order, won, met, byes, reach)
        return {
            pair: cost for pair, cost in every.items() if again or not met[order[pair[0]], order[pair[1]]]
        }

    size = len(order)
    # Weighing every pair of a large field takes many seconds. Each has met fewer than this many neighbours.
    near = matching.cheapest(costs(event.round + 6), size) if size > SMALL else None
    pairing = (
        near
        or _keeping_later_rounds(costs(size), size, to_play)
        or matching.cheapest(costs(size, again=True), size)
    )
    return [tuple(order[place] for place in places if order[place] != BYE) for places in pairing]


def _meetings(event: Event) -> Counter[tuple[int, int]]:
    """How often each two have been paired, either way round. A bye is a meeting with `BYE`."""
    pairs = [(*one.sides, BYE)[:2] for one in event.fixtures]
    return Counter(pair for one, other in pairs for pair in ((one, other), (other, one)))


def _in_line_for_bye(event: Event, field: Sequence[int], won: Mapping[int, int]) -> list[int]:
    """The fewest wins first, and among equals the lowest in the standings."""
    places = {row.entrant: place for place, row in enumerate(ranking.by_wins(event))}
    return sorted(field, key=lambda one: (won[one], -places[one]))


def _folded(equals: Sequence[int]) -> Iterator[int]:
    """Interleaves the upper half with the lower, so that the favourites meet late."""
    half = len(equals) // 2
    return filter(None, chain(*zip_longest(equals[:half], equals[half:])))


def _costs(
    order: Sequence[int],
    won: Mapping[int, int],
    met: Mapping[tuple[int, int], int],
    byes: Sequence[int],
    reach: int,
) -> Costs:
    """The cost of pairing each two places in `order` that are within `reach`, and of each possible bye.

    Each of these outweighs all that follow it: meeting again, a bye for someone higher, the squared
    difference in wins, and not being neighbours.
    """
    size = len(order)
    per_difference = size
    per_place = per_difference * size * (1 + max(won[one] for one in order) ** 2)
    per_meeting = per_place * size
    costs = {}
    for high, one in enumerate(order):
        for low, other in enumerate(order[high + 1 :], high + 1):
            if other == BYE:
                costs[high, low] = met[one, BYE] * per_meeting + byes.index(one) * per_place
            elif low - high <= reach:
                neighbours = low == high + 1 and high % 2 == 0
                difference = (won[one] - won[other]) ** 2
                costs[high, low] = (
                    met[one, other] * per_meeting + difference * per_difference + (not neighbours)
                )
    return costs


def _keeping_later_rounds(costs: Costs, size: int, to_play: int) -> Pairing:
    """The cheapest pairing that leaves as many later rounds as can be played without meeting again."""
    fewest_opponents = min(sum(place in pair for pair in costs) for place in range(size))
    # By Dirac's theorem, a round can be paired while everyone has yet to meet half of the field.
    if to_play > 1 and fewest_opponents - (to_play - 1) < size // 2:
        for count in range(min(to_play, fewest_opponents), 1, -1):
            if schedule := matching.schedule(costs, size, count):
                for pairing in islice(matching.cheapest_first(costs, size), MOST_TRIED):
                    if matching.schedule(costs.keys() - pairing, size, count - 1):
                        return pairing
                return min(schedule, key=lambda pairing: matching.total(costs, pairing))
    return matching.cheapest(costs, size)
