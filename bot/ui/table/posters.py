"""What the posters of a kot and of a won match say."""

# Translators, of this whole file: Drawn in a picture, so no markdown or emoji, and about 30 letters at most.

from collections import Counter

from bot.art.glyphs import drawn_as, readable_name
from bot.art.lettering import fit
from bot.art.scene import Poster
from bot.engine.cards import SUITS
from bot.engine.view import SeatView
from bot.table.model import Ending, Person, Table
from bot.table.names import parts
from bot.table.play.holders import longest_streak, seated_at
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.table import moments

NAME_SIZE, NAME_ROOM = 38, 190  # in pixels: two names that fit this share a line of a poster


def kot_poster(pen: Pen, snapshot: Snapshot, view: SeatView) -> Poster | None:
    """The kot that has just been scored, for as long as the hand's end is the heading."""
    t, table = pen.t, snapshot.table
    hand = view.outcomes[-1] if table.ending and view.outcomes else moments.hand_just_ended(view)
    if not (hand and hand.kot):
        return None
    return Poster(
        trump=hand.trump if hand.trump in tuple(SUITS) else None,
        trophy=False,
        title=words.sentence(words.kot(t, table.rules, hand)) + "!",
        winners=_team(pen, table, hand.winner),
        score=_tally(pen, words.winner_first(hand.tricks, hand.winner)),
        against=_against(pen, table, (hand.winner,)),
        footer=words.dotted(
            t(words.PRESETS[table.rules.preset]),
            t("Hand {number}", "one deal of a match", number=len(view.outcomes)),
            t.plural("{n} point", "{n} points", hand.points),
        ),
        rtl=t.language.rtl,
    )


def match_poster(pen: Pen, snapshot: Snapshot) -> Poster | None:
    """The winners with the match's kots and any record. A void result has none."""
    t, table = pen.t, snapshot.table
    if table.winner is None or snapshot.void:
        return None
    view, winners = snapshot.view(None), tuple(table.winners)
    seats = [seat for side in winners for seat in table.rules.seats_of(side)]
    return Poster(
        trump=None,
        trophy=True,
        title=t.plural("Winner", "Winners", len(seats)),
        winners=words.partners(t, [_name(pen, table, table.seats[seat].person, seat) for seat in seats]),
        # A match that was given up has no final score, and its winner may have been behind.
        score=_tally(pen, words.winner_first(view.score, table.winner))
        if table.ending is Ending.PLAYED
        else "",
        against=_against(pen, table, winners),
        footer=words.dotted(
            t(words.PRESETS[table.rules.preset]),
            t.plural("{n} hand", "{n} hands", len(view.outcomes)) if view.outcomes else None,
        ),
        kots=_kots(pen, snapshot),
        record=_record(pen, snapshot),
        rtl=t.language.rtl,
    )


def alt_text(poster: Poster) -> str:
    lines = poster.title, poster.winners, poster.score, poster.against, *poster.kots, poster.record
    return "\n".join(filter(None, lines))


def record_holder(snapshot: Snapshot) -> Person | None:
    """Who set the realm's record for a streak in this match.

    A realm's records are not for its guests to see. One who abandoned their seat may owe theirs to the computer.
    """
    table, holder = snapshot.table, snapshot.verdict.record_holder
    has_guests = any(seat.guest_from is not None for seat in table.seats)
    return table.named[holder] if holder and not has_guests and holder not in snapshot.abandoners else None


def _kots(pen: Pen, snapshot: Snapshot) -> tuple[str, ...]:
    t, table = pen.t, snapshot.table
    counts = Counter(
        (words.kot(t, table.rules, hand), _team(pen, seated_at(table, step), hand.winner))
        for hand, step in zip(snapshot.view(None).outcomes, snapshot.last_steps, strict=True)
        if hand.kot
    )
    by_team: dict[str, list[str]] = {}
    for (kot, team), count in counts.most_common():
        by_team.setdefault(team, []).append(kot if count == 1 else f"{t.number(count)} × {kot}")
    lines = [f"{words.sentence(words.listed(t, kots))}: {team}" for team, kots in by_team.items()]
    return tuple(lines[: table.rules.sides])


def _record(pen: Pen, snapshot: Snapshot) -> str:
    t, table, holder = pen.t, snapshot.table, record_holder(snapshot)
    if holder is None:
        return ""
    run, seat, hakem = longest_streak(table, snapshot.view(None).outcomes, snapshot.last_steps)
    name, terms = _name(pen, table, holder, seat), words.terms(t, table.rules)
    if hakem is None or hakem.id != holder.id:  # a computer's streak was longer, and those set no record
        return t("Record {hakem} streak: {name}", name=name, **terms)
    return t("Record {hakem} streak of {n}: {name}", name=name, n=run, **terms)


def _tally(pen: Pen, counts: tuple[int, ...]) -> str:
    return " – ".join(map(pen.t.number, counts))


def _against(pen: Pen, table: Table, winners: tuple[int, ...]) -> str:
    others = (_team(pen, table, side) for side in range(table.rules.sides) if side not in winners)
    return pen.t("against {names}", names=words.listed(pen.t, others))


def _team(pen: Pen, table: Table, side: int) -> str:
    seats = table.rules.seats_of(side)
    return words.partners(pen.t, [_name(pen, table, table.seats[seat].person, seat) for seat in seats])


def _name(pen: Pen, table: Table, person: Person | None, seat: int) -> str:
    """A name that the font can draw. Strangers are known by their display names alone."""
    if person is None:
        return pen.t(table.start.cast.names[seat])
    name, tag = parts(person)
    name, tag = drawn_as(name, readable_name(tag), "" if table.lobby.open_since else person.username)
    room = NAME_ROOM if table.rules.players > 2 else NAME_ROOM * 3 // 2
    return fit(name or pen.t("Seat {n}", n=seat + 1), NAME_SIZE, room, tag and f" {tag}")[0]
