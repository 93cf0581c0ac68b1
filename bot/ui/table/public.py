"""The public table: what a bystander sees."""

import re
from functools import partial

from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.events.model import Event
from bot.table.model import Table
from bot.table.play.cover import open_seats
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import GREY, Part, Screen, Style, boxed, button, divider, picture, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from bot.ui.kit.words import dotted
from bot.ui.table import ending_words, kind_screens, moments, proposals, result, status, talk, trick_lines
from bot.ui.table.deal import deal_button
from bot.ui.table.hand import explain
from bot.ui.table.lobby import public_lobby
from bot.ui.table.slow import paused

PICTURE = "table.png"
_MARKUP = re.compile(r"\\(.)|^-# |[*`\u200b]", re.MULTILINE)


def table_screen(
    pen: Pen, snapshot: Snapshot, *, pictured: bool = False, ping: bool = False, event: Event | None = None
) -> Screen:
    """The public message. With `pictured` it refers to the attachment PICTURE, which the caller draws from `scene`."""
    table = snapshot.table
    if table.ending:
        return _closed(pen, snapshot)
    if table.in_lobby:
        return kind_screens.of(table).lobby(pen, snapshot, event, ping)
    t, view, action = pen.t, snapshot.view(None), partial(ids.of, snapshot)
    foot = dotted(
        t(words.PRESETS[table.rules.preset]) if pictured else _details(pen, table, view),
        t("Rated", "the match counts for ratings") if table.start.rated else None,
        table_name(pen, table),
    )
    return boxed(
        [
            pen.text(title) if (title := public_lobby.title_line(pen, table)) else None,
            *(_pictured if pictured else _written)(pen, snapshot, view),
            *rows(proposals.request_buttons(pen, snapshot)),
            *rows(
                [
                    button(action("hand"), t("My hand", "the cards held"), Style.BLUE),
                    paused.back_button(pen, snapshot),
                    # Translators: Ask for a seat in a match under way.
                    button(action("join"), t("Join in")) if open_seats(table) and not table.paused else None,
                    button(action("help", "rules"), t("Rules")),
                ]
            ),
            pen.text(f"-# {foot}"),
        ]
    )


def _pictured(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[Part | None]:
    """The picture, and what it cannot show. Text of varying length goes below, so that the picture stays still."""
    table = snapshot.table
    lines = [
        status.news(pen, table, view),
        status.claimed(pen, snapshot),
        explain.pile(pen, view, partial(words.player, pen, table)),
        _absent(pen, table),
        *_from_players(pen, snapshot),
    ]
    headline = dotted(f"**{_headline(pen, snapshot, view)}**", status.deadline(pen, snapshot))
    return [
        pen.text(*_hand_end(pen, table, view), headline),
        picture(PICTURE, _alt_text(pen, snapshot, view)),
        pen.text(*lines) if any(lines) else None,
    ]


def _written(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[Part | None]:
    table, game = snapshot.table, pen.t(words.PRESETS[view.rules.preset])
    ended, headline = _hand_end(pen, table, view), _headline(pen, snapshot, view)
    return [
        pen.text(
            *ended,
            f"**{headline}**" if ended else f"### {headline}",
            "-# " + dotted(game, status.progress(pen, view), status.deadline(pen, snapshot)),
        ),
        pen.text(
            status.news(pen, table, view),
            status.claimed(pen, snapshot),
            status.trump(pen, view),
            None if ended else status.hakem(pen, table, view),
            *status.scores(pen, table, view),
        ),
        divider(),
        pen.text(*_tricks(pen, snapshot, view), *_from_players(pen, snapshot)),
    ]


def _headline(pen: Pen, snapshot: Snapshot, view: SeatView) -> str:
    taken = moments.trick_just_taken(view)
    if taken and view.phase is Phase.PLAY and not snapshot.table.paused:
        return moments.who_took(pen, view, taken, partial(words.player, pen, snapshot.table))
    return status.waiting_for(pen, snapshot, view)


def _hand_end(pen: Pen, table: Table, view: SeatView) -> list[str | None]:
    if (ended := moments.hand_just_ended(view)) is None:
        return []
    name, team = partial(words.player, pen, table), partial(words.team, pen, table)
    return [*moments.hand_end(pen, view, ended, name, team), status.turned_up(pen, view)]


def _tricks(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[str | None]:
    """The trick on the table, and under it the one before, or who leads the next."""
    table, last = snapshot.table, explain.last_trick(view)
    if last and moments.hand_just_ended(view):
        return [*trick_lines.trick(pen, table, trick_lines.finished(pen, view, last[0]))]
    lines = trick_lines.trick(pen, table, trick_lines.places(pen, snapshot, view))
    if taken := moments.trick_just_taken(view):
        leader = None if table.paused else "⏳ " + status.waiting_for(pen, snapshot, view)
        return [*lines, trick_lines.reason(pen, view, taken), leader]
    return [*lines, trick_lines.last_trick(pen, table, view)]


def _alt_text(pen: Pen, snapshot: Snapshot, view: SeatView) -> str:
    """The table in words, for a screen reader. Discord truncates it, so the least important comes last."""
    table, pen = snapshot.table, pen._replace(spelled=True)
    lines = [
        status.trump(pen, view),
        *_tricks(pen, snapshot, view),
        *status.scores(pen, table, view),
        status.hakem(pen, table, view),
        status.progress(pen, view),
        _details(pen, table, view),
    ]
    return _MARKUP.sub(r"\1", "\n".join(filter(None, lines)))


def _from_players(pen: Pen, snapshot: Snapshot) -> list[str | None]:
    table = snapshot.table
    return [
        *(paused.lines(pen, snapshot) if table.on_pause else [paused.daily_clock_line(pen, table)]),
        proposals.request(pen, table),
        proposals.proposal(pen, table, table.proposals.votes[0]) if table.proposals.votes else None,
        *talk.talk_lines(pen, snapshot),
    ]


def _absent(pen: Pen, table: Table) -> str:
    notes = {seat: status.absence(pen, table, seat) for seat in range(len(table.seats))}
    return dotted(*(f"{words.player(pen, table, seat)}: {note}" for seat, note in notes.items() if note))


def _details(pen: Pen, table: Table, view: SeatView) -> str:
    return dotted(
        pen.t("Dealer: {name}", name=words.player(pen, table, view.dealer)),
        pen.t("Hints are on") if table.hints_on else None,
        public_lobby.rematches(pen, table),
    )


def _closed(pen: Pen, snapshot: Snapshot) -> Screen:
    t, table = pen.t, snapshot.table
    lines = [
        f"### {ending_words.closing(pen, snapshot)}"
        if table.winner is None
        else "### 🏁 " + t("The match is over"),
        public_lobby.title_line(pen, table),
        options.summary(t, table.rules),
    ]
    onward = []
    if table.winner is None:  # no result follows, so the rest is said here
        kind = kind_screens.of(table)
        lines += [t(kind.closed_line), *result.rating_lines(pen, snapshot)]
        onward = rows(kind.closed_buttons(pen, snapshot))
    check = rows([deal_button(pen, snapshot)]) if table.start.at is not None and table.winner is None else []
    return boxed([pen.text(*lines), *onward, *check, pen.text("-# " + table_name(pen, table))], GREY)
