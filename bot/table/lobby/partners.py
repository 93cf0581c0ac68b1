"""Who plays with whom: drawing the partners, and swapping them for a rematch.

The draw is made as the cards are dealt, from the table's secret. So nobody sees it while leaving is still free,
and a table has only the one.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

from bot.locales.voice import N_
from bot.table.lobby import seating
from bot.table.model import Person, Series, Table
from bot.table.refusal import Refusal

# A pairing whose sides are at most this many rating points further apart is as even as the best.
AS_EVEN = 50

Pair = tuple[int, int]  # two seats
_PAIRINGS: tuple[tuple[Pair, Pair], ...] = (((0, 1), (2, 3)), ((0, 2), (1, 3)), ((0, 3), (1, 2)))


class Form(NamedTuple):
    """What the draw knows of a player."""

    rating: float
    last_partner: int | None = None


def set_drawing(table: Table, now: float, person: Person, drawing: bool) -> Table:
    _need_partners(table, person)
    if drawing == table.lobby.draws_partners:
        return table
    amended = table.lobby.amended or bool(table.occupants - {person.id})
    return table.with_lobby(draws_partners=drawing, amended=amended)


def swap(table: Table, now: float, person: Person) -> Table:
    """Gives everyone the next partner, in held seats too. Three swaps go round every pairing."""
    _need_partners(table, person)
    order, lineup = (0, 2, 3, 1), table.series.lineup
    return replace(
        table.with_lobby(draws_partners=False),
        seats=tuple(table.seats[old] for old in order),
        series=Series(lineup=tuple(lineup[old] for old in order) if lineup else ()),
    )


def candidates(table: Table, forms: Mapping[int, Form]) -> list[tuple[Pair, Pair]]:
    """The pairings among which chance picks: those that repeat the fewest partners, and of them the most even.

    Where only drawn tables are rated there are always two or more. Otherwise friends could work out from the
    lobby's names when they are sure to be partners, and stay only then.
    """
    users = [seat.person.id if seat.person else 0 for seat in table.seats]
    computer = Form(fmean(forms[user].rating for user in users if user))
    form = [forms[user] if user else computer for user in users]

    def faults(pairing: tuple[Pair, Pair]) -> tuple[int, float]:
        repeats = sum(
            users[a] == form[b].last_partner or users[b] == form[a].last_partner for a, b in pairing
        )
        ours, theirs = (form[a].rating + form[b].rating for a, b in pairing)
        return repeats, abs(ours - theirs)

    ranked = sorted(_PAIRINGS, key=faults)
    repeats, gap = faults(ranked[0])
    good_enough = (repeats, gap + AS_EVEN)
    if table.conditions.rated_if_drawn:
        # Whatever ties with the second is in too, or seats would break the tie.
        good_enough = max(good_enough, faults(ranked[1]))
    return [pairing for pairing in ranked if faults(pairing) <= good_enough]


def drawn(table: Table, forms: Mapping[int, Form], shuffle: Callable[[list[Any]], None]) -> Table:
    """Reseats the players of a table that is just starting."""
    pairings = candidates(table, forms)
    shuffle(pairings)
    sides = [list(pair) for pair in pairings[0]]
    shuffle(sides)
    for side in sides:
        shuffle(side)
    order = [old for across in zip(*sides, strict=True) for old in across]
    tenures = sorted(
        (replace(one, seat=order.index(one.seat)) for one in table.tenures), key=lambda t: t.seat
    )
    return replace(
        table, seats=tuple(table.seats[old] for old in order), tenures=tuple(tenures), series=Series()
    )


def _need_partners(table: Table, person: Person) -> None:
    seating.need_opener(table, person)
    if not table.has_partners:
        raise Refusal(N_("This game has no partners."))
