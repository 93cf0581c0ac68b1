"""`/hokm puzzle`. A button's id names its puzzle, so nothing is held between the question and the tap."""

from contextlib import suppress
from functools import partial
from random import Random

from bot.cogs.learn.pages import position
from bot.cogs.learn.pages import puzzle as pages
from bot.engine.cards import Move
from bot.hosting import puzzles
from bot.hosting.puzzles import Key, Puzzle
from bot.routing.context import Context
from bot.routing.routes import number, page_button, read
from bot.storage.errors import StorageError
from bot.table.refusal import Refusal
from bot.ui.kit.refusals import UNKNOWN_BUTTON


def _key(text: str) -> Key:
    preset, deal, step = text.split(":")
    return Key(preset, number(deal), number(step))


def _key_and_choice(text: str) -> tuple[Key, str]:
    key, _, choice = text.rpartition(":")
    return _key(key), choice


def _mistake_and_choice(text: str) -> tuple[int, int, str]:
    table, step, choice = text.split(":")
    return number(table), number(step), choice


@page_button("puzzle:next", lambda text: _key(text) if text else None)
async def next_puzzle(context: Context, last: Key | None = None) -> None:
    """One of their own mistakes if any is due, and else one of the computers', in the game that they last played."""
    user, preset = context.person.id, context.house.rules.preset
    with suppress(StorageError):  # the computers' puzzles need no database
        if own := await context.archive.reviews.take_puzzle(user, context.request.at):
            await context.replace(pages.question(context.pen, own[1], own[0]))
            return
        if not last:
            latest, _ = await context.archive.history(context.place, user, 0, 1)
            preset = latest[0].table.rules.preset if latest else preset
    key = puzzles.after(last) if last else puzzles.any_of(preset, Random(context.request.id))
    await context.replace(pages.question(context.pen, _needed(puzzles.find(key)), key))


@page_button("puzzle:set", _key_and_choice)
async def answer_set_puzzle(context: Context, tap: tuple[Key, str]) -> None:
    key, choice = tap
    puzzle = _needed(puzzles.find(key))
    await context.replace(pages.answer(context.pen, puzzle, key, _tapped(puzzle, choice)))


@page_button("puzzle:own", _mistake_and_choice)
async def answer_own_puzzle(context: Context, tap: tuple[int, int, str]) -> None:
    (table, step, choice), user, reviews = tap, context.person.id, context.archive.reviews
    puzzle = _needed(await reviews.puzzle(user, table, step))
    tapped = _tapped(puzzle, choice)
    if tapped in puzzle.decision.right:
        await reviews.solved(user, table, step)
    await context.replace(pages.answer(context.pen, puzzle, table, tapped))


def _needed(puzzle: Puzzle | None) -> Puzzle:
    if puzzle is None:
        raise Refusal(UNKNOWN_BUTTON)
    return puzzle


def _tapped(puzzle: Puzzle, choice: str) -> Move | None:
    return read(partial(position.chosen, puzzle), choice)
