"""Splits an even number of places, counted from 0, into pairs: for one round, or for several with no pair twice."""

import hashlib
import heapq
import struct
from collections.abc import Collection, Iterator, Mapping
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]  # the smaller place first
Pairing: TypeAlias = list[Pair]  # empty where there is none
Costs: TypeAlias = Mapping[Pair, int]  # of each pair that is allowed

STEPS = 400  # of the search for a schedule, for each place in each round
SETBACK_ODDS = 20  # for each place, against that search taking a step that undoes two pairs to make one


def total(costs: Costs, pairing: Pairing) -> int:
    return sum(costs[pair] for pair in pairing)


def cheapest(costs: Costs, size: int) -> Pairing:
    import networkx  # it is slow to import, and most processes never pair a Swiss

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    found = networkx.min_weight_matching(graph)
    return sorted((min(pair), max(pair)) for pair in found) if 2 * len(found) == size else []


def cheapest_first(costs: Costs, size: int) -> Iterator[Pairing]:
    """Every pairing, by Murty's method: the rest are split up by the first pair in which they differ from the best."""
    waiting: list[tuple[int, Pairing, Costs]] = []

    def consider(allowed: Costs) -> None:
        if best := cheapest(allowed, size):
            heapq.heappush(waiting, (total(costs, best), best, allowed))

    consider(costs)
    while waiting:
        _, pairing, allowed = heapq.heappop(waiting)
        yield pairing
        for kept in pairing:
            consider({pair: cost for pair, cost in allowed.items() if pair != kept})
            allowed = {pair: cost for pair, cost in allowed.items() if pair == kept or not {*pair} & {*kept}}


def schedule(allowed: Collection[Pair], size: int, rounds: int) -> list[Pairing]:
    """That many pairings with no pair in common, or nothing if none is found.

    An exact search can take exponential time, so this is a local search: it gives someone an opponent in a round where
    they have none, and undoes what clashes with that. The same question always gets the same answer.
    """
    options = [sorted(sum(pair) - place for pair in allowed if place in pair) for place in range(size)]
    if min(map(len, options)) < rounds:
        return []
    opponents: list[dict[int, int]] = [{} for _ in range(rounds)]
    meets_in: dict[Pair, int] = {}
    unpaired = [(number, place) for number in range(rounds) for place in range(size)]

    def part(number: int, one: int) -> None:
        other = opponents[number].pop(one)
        del opponents[number][other], meets_in[one, other], meets_in[other, one]
        unpaired.extend(((number, one), (number, other)))

    for step in range(STEPS * size * rounds):
        who, whom, setback = _dice(step)
        number, one = unpaired[who % len(unpaired)]
        other = options[one][whom % len(options[one])]
        taken, met = other in opponents[number], (one, other) in meets_in
        if taken and met and setback % (SETBACK_ODDS * size):
            continue
        if taken:
            part(number, other)
        if met:
            part(meets_in[one, other], one)
        for place, opponent in ((one, other), (other, one)):
            opponents[number][place], meets_in[place, opponent] = opponent, number
            unpaired.remove((number, place))
        if not unpaired:
            return [sorted(pair for pair in facing.items() if pair[0] < pair[1]) for facing in opponents]
    return []


def _dice(step: int) -> tuple[int, ...]:
    """Three numbers that look random, and depend on the step alone."""
    return struct.unpack("<3I", hashlib.blake2s(str(step).encode(), digest_size=12).digest())
