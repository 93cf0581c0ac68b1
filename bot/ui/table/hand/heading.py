"""The text above a player's cards. Through a hand's play it keeps its number of lines, each too short to wrap."""

# Translators, of this whole file: Small print above the cards, which must not wrap: a whole line holds about 46 letters.

import re
from math import ceil

from bot.engine.terms import Outcome, Phase
from bot.engine.tricks import Trick
from bot.engine.view import SeatView
from bot.table.clocks import Due
from bot.table.model import Presence, Table
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from bot.ui.kit.words import SIDE_MARKS, dotted
from bot.ui.table import kind_screens, moments, status, tempo_lines, trick_lines
from bot.ui.table.hand import explain, phases, played
from bot.ui.table.hand.names import Names
from bot.ui.table.slow import paused
from bot.ui.table.viewer import Viewer

NEWS_LINES = 3  # between the score and the heading
LINE = 46  # letters of small print across a phone
DRAW_SHOWN = 3  # of the cards turned up to find the first hakem
APART = "\u2002"

_INVISIBLE = re.compile(r"(?<=<:..)[^>]*>|\*\*|[`\u2060\u2066-\u2069]")


def small_print(
    pen: Pen, snapshot: Snapshot, view: SeatView, viewer: Viewer, names: Names, stage: str | None
) -> list[str | None]:
    """The top of the view: the score and the latest news. A short note displaces the news that can wait."""
    table, note = snapshot.table, viewer.note
    clock = None if table.paused else status.deadline(pen, snapshot)
    note_lines = sum(ceil(len(_INVISIBLE.sub("", line)) / LINE) for line in note.split("\n")) if note else 0
    short = note.split("\n") if note and note_lines <= NEWS_LINES else []
    kot = None if table.on_pause else moments.kot_line(pen, view)
    room = NEWS_LINES - (note_lines if short else 0) - tempo_lines.of(table).lines_above_cards - bool(kot)
    if table.on_pause:
        story = [_score(pen, table, view, names)]
    elif moments.hand_just_ended(view):
        stage, story = _points(pen, table, view), _absent(pen, table, view)
    else:
        story = [_score(pen, table, view, names), *_news(pen, snapshot, view, names, room)]
    small = [
        dotted(table_name(pen, table), stage or (None if clock else status.progress(pen, view)), clock),
        *story,
        *short,
    ]
    return [
        *played.lines(pen, table, view, viewer),
        None if short else note,
        *(f"-# {one}" for one in small),
        kot,
    ]


def main_lines(
    pen: Pen, snapshot: Snapshot, view: SeatView, viewer: Viewer, names: Names
) -> list[str | None]:
    """The heading, the trump, and the trick or the notes on a step before play."""
    table = snapshot.table
    if table.on_pause:
        heading = f"### ⏸️ {status.waiting_for(pen, snapshot, view)}"
        return [heading, status.trump(pen, view), *paused.lines(pen, snapshot, view.seat)]
    task = phases.task(pen, snapshot, view, viewer, names)
    if ended := moments.hand_just_ended(view):
        return [
            *_hand_end(pen, snapshot, view, names, ended),
            f"**{task}**",
            *_before_play(pen, snapshot, view),
        ]
    trick = _trick(pen, snapshot, view, names) if view.phase in (Phase.PLAY, Phase.GO_ON) else []
    return [f"### {task}", status.trump(pen, view), *trick, *phases.notes(pen, snapshot, view)]


def _hand_end(pen: Pen, snapshot: Snapshot, view: SeatView, names: Names, ended: Outcome) -> list[str | None]:
    """The last hand's result, over the trick or the claim that ended it."""
    name, last = names.in_line.__getitem__, explain.last_trick(view)
    lines = moments.hand_end(pen, view, ended, names.in_full.__getitem__, names.sides.__getitem__)
    ending = status.claimed(pen, snapshot, name) or (
        last
        and "\n".join(_in_places(pen, snapshot.table, view, names, trick_lines.finished(pen, view, last[0])))
    )
    turned = status.turned_up(pen, view)
    return [*lines[:-1], ending, turned and f"-# {turned}", lines[-1]]


def _before_play(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[str | None]:
    return [status.trump(pen, view)] if view.phase is Phase.PLAY else phases.notes(pen, snapshot, view)


def _sides(view: SeatView) -> tuple[int, ...]:
    return words.winner_first(tuple(range(view.rules.sides)), view.rules.side(view.seat or 0))


def _score(pen: Pen, table: Table, view: SeatView, names: Names) -> str:
    """Tricks and points, with the reader's side first."""
    t, rules, sides = pen.t, view.rules, _sides(view)
    ours, theirs = view.taken[sides[0]], view.taken[sides[1]]
    if view.seat is None or rules.sides > 2:
        tricks = " ".join(f"{SIDE_MARKS[side]}**{t.number(view.taken[side])}**" for side in sides)
    elif rules.draws:
        # Translators: Fills 'Tricks: {tricks}'.
        tricks = t(
            "you **{ours}**, {name} **{theirs}**", ours=ours, theirs=theirs, name=names.labels[sides[1]]
        )
    else:
        # Translators: Fills 'Tricks: {tricks}', and shares its line with the points.
        tricks = t("us **{ours}**, them **{theirs}**", ours=ours, theirs=theirs)
    return dotted(t("Tricks: {tricks}", tricks=tricks), _points(pen, table, view))


def _points(pen: Pen, table: Table, view: SeatView) -> str:
    t, rules, sides = pen.t, view.rules, _sides(view)
    runs = rules.seven_hands and any(view.runs) and words.tally(t, (view.runs[side] for side in sides))
    points = words.tally(t, (view.score[side] for side in sides))
    if rules.sides > 2:
        points = " ".join(SIDE_MARKS[side] + t.number(view.score[side]) for side in sides)
    return dotted(
        # Translators: {points} is such as 3–1.
        t("Points **{points}**", points=points) if kind_screens.of(table).shows_points else None,
        t("Run {hands}", "hands won in a row", hands=runs) if runs else None,
    )


def _news(pen: Pen, snapshot: Snapshot, view: SeatView, names: Names, room: int) -> list[str]:
    """About `room` lines. What a player must know is never dropped: the view grows at its top instead."""
    table, name = snapshot.table, names.in_line.__getitem__
    needed = [
        *_absent(pen, table, view),
        phases.receipt(pen, view),
        explain.pile(pen, view, name) if view.phase is Phase.PLAY else None,
    ]
    lines = [line for line in needed if line]
    spare = room - len(lines) - bool(view.tricks and view.trick)
    if spare > 0 and (revealed := explain.revealed(pen, view, name)):  # the trump's own line says most of it
        lines.insert(0, revealed)
    optional: list[str | None] = []
    if opening := status.opening(pen, table, view, name, names.sides.__getitem__):
        claimed = status.claimed(pen, snapshot, name)
        story = (
            [*opening, *(claimed.split("\n") if claimed else ())]
            if view.previous
            else [_draw(pen, table, view)]
        )
        # A redeal has no heading of its own, and nor has a hand's end when a redeal or an exchange follows it.
        (lines if view.previous and view.phase is not Phase.PLAY else optional).extend(story)
    if taken := moments.trick_just_taken(view):
        optional.append(_after_trick(pen, snapshot, view, taken, names))
    elif view.tricks:  # whoever counts cards must never lose a trick
        whole = trick_lines.told_trick(pen, view, names.labels.__getitem__, _apart(pen), why=False)
        lines += whole if len(lines) + len(whole) <= room else [trick_lines.brief_trick(pen, view, name)]
    optional += [
        paused.daily_clock_line(pen, table),
        None if view.phase is Phase.DISCARD else status.hakem(pen, table, view, name(view.hakem)),
        status.progress(pen, view) if Due.TIMEOUT in snapshot.due else None,
        pen.t("Dealer: {name}", name=name(view.dealer)),
        pen.t(words.PRESETS[view.rules.preset]),
    ]
    return [*lines, *filter(None, optional)][: max(room, len(lines))]


def _absent(pen: Pen, table: Table, view: SeatView) -> list[str]:
    return [
        dotted(words.player(pen, table, seat), why)
        for seat in range(view.rules.players)
        if seat != view.seat and (why := status.absence(pen, table, seat))
    ]


def _after_trick(pen: Pen, snapshot: Snapshot, view: SeatView, taken: Trick, names: Names) -> str:
    """What the heading has no room for while it names the trick's winner."""
    leads = view.phase is Phase.PLAY and snapshot.turn not in (view.seat, None)
    return dotted(
        # Translators: They play the next trick's first card.
        "⏳ " + pen.t("{name} to lead", name=names.in_full[taken.winner]) if leads else None,
        trick_lines.reason(pen, view, taken),
    )


def _draw(pen: Pen, table: Table, view: SeatView) -> str:
    """The cards that were turned up to find the first hakem. A later line names the hakem."""
    cards = ("… " if len(table.start.draw) > DRAW_SHOWN else "") + pen.cards(table.start.draw[-DRAW_SHOWN:])
    # Translators: Cards are turned up to find who calls trump first.
    return pen.t("Drawing for {hakem}: {cards}", cards=cards, **words.terms(pen.t, view.rules))


def _trick(pen: Pen, snapshot: Snapshot, view: SeatView, names: Names) -> list[str]:
    return _in_places(pen, snapshot.table, view, names, trick_lines.places(pen, snapshot, view))


def _in_places(
    pen: Pen, table: Table, view: SeatView, names: Names, places: list[trick_lines.Spot]
) -> list[str]:
    """A trick on two lines, starting with its leader."""
    rules, cells = view.rules, []
    for seat, mark, best in places:
        side = f" {SIDE_MARKS[rules.side(seat)]}" if view.seat is None or rules.sides > 2 else ""
        name = f"**{names.labels[seat]}** {words.winning(pen)}" if best else names.labels[seat]
        robot = "" if table.seats[seat].presence is Presence.HERE else f" {words.ROBOT}"
        cells.append(f"{mark}{side} {name}{robot}")
    if pen.spelled:
        return cells
    half = ceil(len(cells) / 2)
    return [(APART * 2).join(cells[:half]), (APART * 2).join(cells[half:])]


def _apart(pen: Pen) -> str:
    return " · " if pen.spelled else APART
