"""Makes a player's review of a match, keeps it, and brings its mistakes back as puzzles."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.ai import Level, choose, grading
from bot.ai.grading import Decision, Grade
from bot.ai.reading import Reading
from bot.engine.view import SeatView
from bot.hosting.computers import Computers
from bot.hosting.puzzles import Puzzle
from bot.storage.database import Database
from bot.storage.matches import states
from bot.storage.stats import reviews
from bot.storage.stats.reviews import Accuracy
from bot.table.kinds import DAY
from bot.table.model import Table
from bot.table.play.partners import partner_at
from bot.table.results import past
from bot.table.setup import Partner
from bot.table.state import TableState

# A review goes from the latest decision backwards, and stops at either. An interaction's token lasts 15 minutes.
MOST_DECISIONS, MOST_SECONDS = 500, 12 * 60
TRIED_AS_BEST = 3


class Review(NamedTuple):
    """What the search made of one player's decisions in one match. It is stored as JSON under these names."""

    accuracy: int | None
    judged: int
    unjudged: int
    earlier: int  # the decisions of a very long match that were not looked at
    best: Decision | None
    mistakes: list[Decision]  # the costliest first

    def to_json(self) -> str:
        best, mistakes = self.best and self.best._asdict(), [one._asdict() for one in self.mistakes]
        return json.dumps(self._asdict() | {"best": best, "mistakes": mistakes}, separators=(",", ":"))

    @staticmethod
    def from_json(text: str) -> "Review":
        stored = json.loads(text)
        best = stored["best"] and Decision(**stored["best"])
        return Review(**stored | {"best": best, "mistakes": [Decision(**one) for one in stored["mistakes"]]})


class Reviews:
    """The stored reviews, and the puzzles that come from them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, user: int, table: int) -> Review | None:
        stored = await self._database.read(reviews.load, user, table)
        return Review.from_json(stored) if stored else None

    async def keep(self, user: int, table: Table, review: Review, now: float) -> None:
        accuracy = None if review.accuracy is None else Accuracy(review.accuracy, review.judged)
        steps = [one.step for one in review.mistakes if one.is_puzzle and _gives_puzzles(table)]
        await self._database.write(reviews.save, user, table.id, accuracy, review.to_json(), steps, now)

    async def trend(self, realm: int, user: int) -> list[Accuracy]:
        return await self._database.read(reviews.trend, realm, user)

    async def take_puzzle(self, user: int, now: float) -> tuple[int, Puzzle] | None:
        """The user's mistake that has waited longest, with its table. It comes back in a day unless it is solved."""
        while due := await self._database.read(reviews.due_puzzle, user, now):
            await self._database.write(reviews.put_off, user, *due, now + DAY)
            if puzzle := await self.puzzle(user, *due):
                return due[0], puzzle
        return None

    async def puzzle(self, user: int, table: int, step: int) -> Puzzle | None:
        """None unless that is a mistake in the user's own review, of a match whose deals are no secret."""
        review = await self.find(user, table)
        mistakes = [one for one in (review.mistakes if review else ()) if one.step == step]
        if mistakes and (stored := await self._database.read(states.as_shown, [table])):
            with suppress(states.Unreadable):
                state = await asyncio.to_thread(states.read, stored[0])
                if _gives_puzzles(state.table):
                    return (await positions(state, user, mistakes))[0]
        return None

    async def solved(self, user: int, table: int, step: int) -> None:
        await self._database.write(reviews.retire, user, table, step)


async def make(
    computers: Computers, state: TableState, user: int, progress: Callable[[int, int], Awaitable[None]]
) -> Review:
    """Tells `progress` how many decisions are done, and of how many, before each."""
    made = await asyncio.to_thread(past.decisions, state, user)
    latest, until = made[-MOST_DECISIONS:], time.monotonic() + MOST_SECONDS
    done, graded, mistakes = 0, [], []
    while done < len(latest) and time.monotonic() < until:
        await progress(done, len(latest))
        done += 1
        view, move = latest[-done]
        seat = Reading(view, _partner(state.table, view))
        if grade := await computers.study(partial(grading.grade, seat, move, view.step)):
            graded.append((seat, grade))
            if grade.cost and (mistake := await _weigh(computers, seat, grade)):
                mistakes.append((grade.cost, mistake))
    best = None
    for seat, grade in sorted((one for one in graded if one[1].stands_out), key=_merit)[:TRIED_AS_BEST]:
        best = best or await _weigh(computers, seat, grade)
    return Review(
        accuracy=grading.accuracy(grade for _, grade in graded),
        judged=len(graded),
        unjudged=done - len(graded),
        earlier=len(made) - done,
        best=best,
        mistakes=[mistake for _, mistake in sorted(mistakes, key=lambda one: -one[0])],
    )


async def positions(state: TableState, user: int, decisions: list[Decision]) -> list[Puzzle]:
    """Each of the user's decisions, with what they could see then."""
    made = await asyncio.to_thread(past.decisions, state, user)
    views = {view.step: view for view, _ in made}
    return [Puzzle(views[one.step], _partner(state.table, views[one.step]), one) for one in decisions]


async def _weigh(computers: Computers, seat: Reading, grade: Grade) -> Decision | None:
    return await computers.study(partial(grading.weigh, seat, grade, seat.view.step))


def _merit(graded: tuple[Reading, Grade]) -> tuple[bool, float]:
    """Sorts first the good moves that a beginner would miss, and of those the ones that gained most."""
    seat, grade = graded
    return choose(seat.view, Level.EASY, 0) == grade.played, -grade.lead


def _partner(table: Table, view: SeatView) -> Partner:
    assert view.seat is not None
    return partner_at(table, view.seat, view.step)


def _gives_puzzles(table: Table) -> bool:
    """A board never does, even once it has closed."""
    return table.revealed and not table.kind.duplicate
