"""Two people's record together."""

from itertools import combinations
from typing import NamedTuple

from bot.table.model import Table


class Together(NamedTuple):
    """One person's wins and losses in the matches that they began with another."""

    against: tuple[int, int] = (0, 0)
    as_partners: tuple[int, int] = (0, 0)


def opponents(table: Table) -> list[tuple[int, int]]:
    """Each two people who began the match on different sides."""
    starters = [tenure for tenure in table.tenures if not tenure.late]
    return [
        (one.person.id, other.person.id)
        for one, other in combinations(starters, 2)
        if table.rules.side(one.seat) != table.rules.side(other.seat)
    ]
