"""A puzzle, and its answer. It names nobody, since it may be opened far from where its match was played."""

from collections.abc import Callable
from functools import partial

from bot import ai
from bot.cogs.learn.pages import position
from bot.engine.cards import Move
from bot.engine.view import SeatView
from bot.hosting.puzzles import Key, Puzzle
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import Part, Screen, Style, boxed, button, rows
from bot.ui.kit.pen import Pen

Source = Key | int  # a puzzle that comes with the bot, or the table of the reader's own mistake


def question(pen: Pen, puzzle: Puzzle, source: Source) -> Screen:
    id_of: Callable[[object], str] = (
        partial(ids.of_page, "puzzle:set", *source)
        if isinstance(source, Key)
        else partial(ids.of_page, "puzzle:own", source, puzzle.decision.step)
    )
    return boxed(
        [
            _heading(pen, puzzle, source),
            *position.question(pen, puzzle, partial(_role, pen, puzzle.view), id_of),
            *rows([button(id_of(position.GIVE_UP), pen.t("Show the answer"))]),
        ]
    )


def answer(pen: Pen, puzzle: Puzzle, source: Source, tapped: Move | None) -> Screen:
    t, decision = pen.t, puzzle.decision
    if isinstance(source, Key):
        note = t("After **Review my play**, your own mistakes come here first.") if ai.ready() else None
    elif tapped in decision.right:
        then = {"move": words.move(pen, decision.other), "chance": decision.chances[decision.other]}
        note = t("In the match you chose {move}: {chance}%", **then)
    else:
        note = t("This one comes back tomorrow.")
    onward = ids.of_page("puzzle:next", *(source if isinstance(source, Key) else ()))
    return boxed(
        [
            _heading(pen, puzzle, source),
            position.answer(pen, puzzle, partial(_role, pen, puzzle.view), tapped),
            pen.text(f"-# {note}") if note else None,
            *rows([button(onward, t("Next puzzle"), Style.BLUE)]),
        ]
    )


def _heading(pen: Pen, puzzle: Puzzle, source: Source) -> Part:
    t = pen.t
    whose = t("From a game between computers") if isinstance(source, Key) else t("From one of your matches")
    return pen.text(
        "### 🧩 " + t("Find the best move"),
        f"-# {whose}",
        f"-# {words.dotted(options.summary(t, puzzle.view.rules), position.score(pen, puzzle.view))}",
    )


def _role(pen: Pen, view: SeatView, seat: int) -> str:
    assert view.seat is not None
    t, rules = pen.t, view.rules
    if rules.side(seat) == rules.side(view.seat):
        return t("Partner")
    if rules.players == 2:
        return t("Opponent")
    # Translators: A label for an opponent in a puzzle, by the order of play. Keep it short.
    return t("Opponent after you") if seat == rules.after(view.seat) else t("Opponent before you")
