"""The text above a player's cards. It has the same number of lines at every move, each short enough not to wrap."""

# Translators, of this whole file: Small print above the cards, which must not wrap: a whole line holds about 46 letters.

import re
from functools import partial
from math import ceil
from typing import NamedTuple

from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.table.model import Presence, Table
from bot.table.names import SHORT_NAME, namesakes, parts
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import SIDE_MARKS, dotted
from bot.ui.table import kind_screens, status, tempo_lines, trick_lines
from bot.ui.table.hand import explain, phases
from bot.ui.table.slow import paused
from bot.ui.table.viewer import Viewer

BRIEF_NAME = 8  # three of them fit on a line, each beside a card
NEWS_LINES = 3  # between the score and the heading
LINE = 46  # letters of small print across a phone
DRAW_SHOWN = 3  # of the cards turned up to find the first hakem
APART = "\u2002"

_INVISIBLE = re.compile(r"(?<=<:..)[^>]*>|\*\*|[`\u2060\u2066-\u2069]")


def small_print(
    pen: Pen, snapshot: Snapshot, view: SeatView, viewer: Viewer, stage: str | None = None
) -> list[str | None]:
    """The small print at the top: the score and the latest news. A short note displaces some of the news."""
    table, tempo, note = snapshot.table, tempo_lines.of(snapshot.table), viewer.note
    stage = stage or explain.playing_on(pen, view) or status.progress(pen, view)
    clock = None if table.paused else status.deadline(pen, snapshot)
    note_lines = sum(ceil(len(_INVISIBLE.sub("", line)) / LINE) for line in note.split("\n")) if note else 0
    short = note.split("\n") if note and note_lines <= NEWS_LINES else []
    room = NEWS_LINES - (note_lines if short else 0) - tempo.lines_above_cards
    claimed = snapshot.claimed and status.claimed(pen, snapshot, _names(pen, table, view).in_line.__getitem__)
    story = [] if table.on_pause else _news_lines(pen, table, view, max(room, 0), claimed)
    standing = [dotted(stage, clock), _score(pen, table, view)]
    if view.tricks and room < 1 and not table.on_pause:  # the last trick stays, and so does a live clock
        standing = standing[:1] if clock and table.tempo.watched else standing[1 - room :]
    small = [*standing, *story, *short]
    return [None if short else note, *[f"-# {line}" for line in small]]


def main_lines(pen: Pen, snapshot: Snapshot, view: SeatView, viewer: Viewer) -> list[str | None]:
    """What to do now, the trump, and the current trick or the notes on a step before play."""
    if snapshot.table.on_pause:
        heading = f"### ⏸️ {status.waiting_for(pen, snapshot, view)}"
        return [heading, status.trump(pen, view), *paused.lines(pen, snapshot, view.seat)]
    watching = view.phase is Phase.GO_ON and view.turn != view.seat
    below = (
        _trick(pen, snapshot, view)
        if view.phase is Phase.PLAY or watching
        else phases.notes(pen, snapshot, view)
    )
    bell = "🔔 " if view.seat is not None and view.seat == snapshot.turn else ""
    heading = phases.playing_itself(pen, snapshot, view, viewer) or bell + phases.headline(
        pen, snapshot, view
    )
    return [f"### {heading}", status.trump(pen, view), *below]


class Names(NamedTuple):
    """What the reader's view calls each seat."""

    labels: list[str]  # standing alone: "You"
    in_line: list[str]  # within a sentence: "you"


def _names(pen: Pen, table: Table, view: SeatView) -> Names:
    labels = [_name(pen, table, view, seat) for seat in range(view.rules.players)]
    you = pen.t("you", "after 'to', 'by', 'for' or a colon")
    return Names(labels, [you if seat == view.seat else label for seat, label in enumerate(labels)])


def _name(pen: Pen, table: Table, view: SeatView, seat: int) -> str:
    if seat == view.seat:
        # Translators: A label beside the reader's card.
        return pen.t("You")
    if view.seat is not None and view.rules.side(seat) == view.rules.side(view.seat):
        # Translators: A label beside the partner's card, or a {name}: about 8 letters.
        return pen.t("Partner")
    person = table.seats[seat].person
    if person is None:
        return words.plain_player(pen, table, seat)
    seated = tuple(one.person for one in table.seats if one.person)
    alike = parts(person)[1] or person.id in namesakes(seated, BRIEF_NAME)
    return pen.name(person, SHORT_NAME if alike else BRIEF_NAME)


def _score(pen: Pen, table: Table, view: SeatView) -> str:
    """Tricks and points, with the reader's side first."""
    t, rules = pen.t, view.rules
    own = rules.side(view.seat or 0)
    sides = words.winner_first(tuple(range(rules.sides)), own)
    if view.seat is None or rules.sides > 2:
        tricks = " ".join(f"{SIDE_MARKS[side]}**{t.number(view.taken[side])}**" for side in sides)
    elif rules.draws:
        # Translators: Fills 'Tricks: {tricks}'.
        tricks = t(
            "you **{ours}**, {name} **{theirs}**",
            ours=view.taken[own],
            theirs=view.taken[1 - own],
            name=_names(pen, table, view).labels[1 - own],
        )
    else:
        # Translators: Fills 'Tricks: {tricks}', and shares its line with the points.
        tricks = t("us **{ours}**, them **{theirs}**", ours=view.taken[own], theirs=view.taken[1 - own])
    runs = rules.seven_hands and any(view.runs) and words.tally(t, words.winner_first(view.runs, own))
    points = words.tally(t, words.winner_first(view.score, own))
    if rules.sides > 2:
        points = " ".join(SIDE_MARKS[side] + t.number(view.score[side]) for side in sides)
    return dotted(
        t("Tricks: {tricks}", tricks=tricks),
        # Translators: {points} is such as 3–1.
        t("Points **{points}**", points=points) if kind_screens.of(table).shows_points else None,
        t("Run {hands}", "hands won in a row", hands=runs) if runs else None,
    )


def _news_lines(pen: Pen, table: Table, view: SeatView, room: int, claimed: str | None) -> list[str]:
    """The news that fits in `room` lines, most important first, padded with `_filler`."""
    names = _names(pen, table, view)
    name = names.in_line.__getitem__
    opening = status.opening(pen, table, view, name, partial(_winners, pen, table, view))
    claimed = claimed if opening else None
    news = [
        *(opening if view.previous else [_draw(pen, table, view)] * len(opening)),
        *(claimed.split("\n") if claimed else ()),
        phases.receipt(pen, view),
        explain.revealed(pen, view, name),
    ]
    pile = explain.pile(pen, view, name) if view.phase is Phase.PLAY else None
    apart = " · " if pen.spelled else APART
    last = [] if claimed else trick_lines.told_trick(pen, view, names.labels.__getitem__, apart)
    first = [line for line in (*news, pile, paused.daily_clock_line(pen, table)) if line]
    if view.tricks and len(first) + len(last) > room:  # whoever counts cards must never lose a trick
        return [*first[: max(room - 1, 0)], trick_lines.brief_trick(pen, view, name)]
    lines = [line for line in (*first, *last, *_filler(pen, table, view)) if line]
    # The last hand's outcome and claim are never cut short. They are shown only before the first card.
    return lines[: room if view.tricks or view.trick else max(room, len([*filter(None, news)]))]


def _filler(pen: Pen, table: Table, view: SeatView) -> list[str]:
    t, names = pen.t, _names(pen, table, view).in_line
    absent = [
        dotted(words.player(pen, table, seat), why)
        for seat in range(view.rules.players)
        if seat != view.seat and (why := status.absence(pen, table, seat))
    ]
    hakem, dealer = (
        status.hakem(pen, table, view, names[view.hakem]),
        t("Dealer: {name}", name=names[view.dealer]),
    )
    return [*absent, hakem, dealer, t(words.PRESETS[view.rules.preset])]


def _draw(pen: Pen, table: Table, view: SeatView) -> str:
    """The cards that were turned up to find the first hakem. A later line names the hakem."""
    cards = ("… " if len(table.start.draw) > DRAW_SHOWN else "") + pen.cards(table.start.draw[-DRAW_SHOWN:])
    # Translators: Cards are turned up to find who calls trump first.
    return pen.t("Drawing for {hakem}: {cards}", cards=cards, **words.terms(pen.t, view.rules))


def _winners(pen: Pen, table: Table, view: SeatView, side: int) -> str:
    if view.seat is None or view.rules.players == 4:
        return words.team(pen, table, side)
    return _name(pen, table, view, side)


def _trick(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[str]:
    """The current trick on two lines, starting with its leader."""
    table, rules, best = snapshot.table, view.rules, explain.winning_seat(view)
    names, cells = _names(pen, table, view).labels, []
    for seat, mark in trick_lines.places(pen, snapshot, view):
        side = f" {SIDE_MARKS[rules.side(seat)]}" if view.seat is None or rules.sides > 2 else ""
        name = f"**{names[seat]}** {words.winning(pen)}" if seat == best else names[seat]
        robot = "" if table.seats[seat].presence is Presence.HERE else f" {words.ROBOT}"
        cells.append(f"{mark}{side} {name}{robot}")
    if pen.spelled:
        return cells
    half = ceil(len(cells) / 2)
    return [(APART * 2).join(cells[:half]), (APART * 2).join(cells[half:])]
