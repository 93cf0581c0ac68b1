"""Who held each seat when. A seat changes hands when someone joins in."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.match import Match
from bot.engine.terms import Outcome
from bot.table.model import Person, Table


def holder(table: Table, seat: int, step: int) -> Person | None:
    """Who held the seat at that step. None is a computer."""
    held = [tenure.person for tenure in table.tenures if tenure.seat == seat and tenure.step <= step]
    return held[-1] if held else None


def succession(table: Table, seat: int) -> list[Person | None]:
    """Everyone who has held the seat, from Start."""
    tenures = [tenure for tenure in table.tenures if tenure.seat == seat]
    computer = [None] if not tenures or tenures[0].late else []
    return [*computer, *(tenure.person for tenure in tenures)]


def seated_at(table: Table, step: int) -> Table:
    """The table with each seat given to whoever held it at that step."""
    seats = (replace(seat, person=holder(table, number, step)) for number, seat in enumerate(table.seats))
    return replace(table, seats=tuple(seats))


def last_steps(match: Match) -> tuple[int, ...]:
    """The step of each scored hand's last move. A hand counts for whoever held each seat then."""
    steps, made = [], 0
    for hand in match.hands:
        made += len(hand.moves)
        if hand.outcome:
            steps.append(made - 1)
    return tuple(steps)


def longest_streak(
    table: Table, outcomes: Sequence[Outcome], steps: Sequence[int]
) -> tuple[int, int, Person | None]:
    """The most hands that one holder of a seat won in a row as hakem: how many, the seat, and who."""
    best: tuple[int, int, Person | None] = 0, 0, None
    run, before = 0, None
    for outcome, step in zip(outcomes, steps, strict=True):
        hakem = outcome.hakem, holder(table, outcome.hakem, step)
        won = outcome.winner == table.rules.side(outcome.hakem)
        run, before = (run + 1 if hakem == before else 1) if won else 0, hakem
        if run > best[0]:
            best = run, *hakem
    return best
