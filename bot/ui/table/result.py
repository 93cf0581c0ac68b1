"""The result of a match, with its scoresheet."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.cards import SUITS
from bot.engine.terms import Outcome
from bot.locales.voice import N_
from bot.table.model import Ending, Table
from bot.table.play.holders import longest_streak, seated_at, succession
from bot.table.results.past import is_open_to_all
from bot.table.snapshot import Snapshot
from bot.table.whereabouts import sees_public_table
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import GOLD, GREY, Part, Screen, boxed, button, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_number
from bot.ui.kit.words import CROWN, SIDE_MARKS, dotted
from bot.ui.table import ending_words, kind_screens, status, tempo_lines, trick_lines
from bot.ui.table.deal import deal_button
from bot.ui.table.lobby import public_lobby
from bot.ui.table.viewer import Viewer

SHEET_LINES = 20  # a message holds 4,000 characters
EARLIER_NAMED, KOT_GIVERS_NAMED = 2, 4
SERVER_RECORD = N_("**A new server record** for a {hakem} streak, set by {name}!")
CHAT_RECORD = N_("**A new record** for a {hakem} streak, set by {name}!")


def result_screen(pen: Pen, snapshot: Snapshot, *, buttons: bool = True) -> Screen:
    t, table, view = pen.t, snapshot.table, snapshot.view(None)
    outcomes, first = view.outcomes, table.winner or 0
    gone = words.listed(t, (pen.name(table.named[user]) for user in sorted(snapshot.abandoners)[:4]))
    honours = [_kots(pen, snapshot, outcomes), _streak(pen, snapshot, outcomes)] if outcomes else []
    counted = [t(tempo_lines.of(table).counted_as_loss, names=gone) if gone else None, *honours]
    sheet = [*sides(pen, table, first, view.score), *(scoresheet(pen, table, outcomes) if outcomes else ())]
    replay = button(ids.of(snapshot, "replay"), t("Replay", "step through a finished game"))
    tools = [
        replay if is_open_to_all(table) else None,
        deal_button(pen, snapshot),
        public_lobby.language_button(pen, snapshot),
    ]
    return boxed(
        [
            pen.text(
                f"### {ending_words.closing(pen, snapshot)}",
                public_lobby.title_line(pen, table),
                f"-# {options.summary(t, table.rules)}",
                ending_words.given_up(pen, table),
                status.claimed(pen, snapshot),
                *([] if snapshot.void else counted),
                *rating_lines(pen, snapshot),
            ),
            divider(),
            pen.text(*sheet),
            *([*result_buttons(pen, snapshot), *rows(tools)] if buttons else []),
            pen.text("-# " + table_number(pen, table)),
        ],
        GREY if snapshot.void else GOLD,
    )


def is_for_view(table: Table, viewer: Viewer) -> bool:
    """Whether the private view must hold the whole result, as the player cannot see or read the public one."""
    return table.winner is not None and (
        viewer.other_language or table.place.tokens_only or not sees_public_table(table, viewer.user)
    )


def own_result(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    """The result as a private view. If it is there only as a translation, the last trick stays above it."""
    screen, table = result_screen(pen, snapshot), snapshot.table
    if not viewer.other_language or table.ending is not Ending.PLAYED or snapshot.claimed:
        return screen
    return Screen([pen.text(trick_lines.last_trick(pen, table, snapshot.view(None))), *screen.parts])


def result_buttons(pen: Pen, snapshot: Snapshot) -> list[Part]:
    review = button(ids.of(snapshot, "review"), pen.t("Review my play"))
    return rows([*kind_screens.of(snapshot.table).result_buttons(pen, snapshot), review])


def rating_lines(pen: Pen, snapshot: Snapshot) -> list[str]:
    named, number = snapshot.table.named, pen.t.number
    return [
        dotted(
            f"📈 **{number(after)}** {'▲' if after > before else '▼'}{number(abs(after - before))}",
            pen.name(named[user]),
        )
        for user, (before, after) in snapshot.verdict.ratings.items()
        if after != before and not snapshot.void
    ]


def sides(pen: Pen, table: Table, first: int, score: Sequence[int], reader: int = 0) -> list[str]:
    """Each side's points, and everyone who played for it, from the side `first`."""
    t, rules = pen.t, table.rules
    return [
        f"{SIDE_MARKS[side]} "
        + dotted(
            t.plural("**{n}** point", "**{n}** points", score[side]) if any(score) else None,
            words.partners(t, [_holders(pen, table, seat, reader) for seat in rules.seats_of(side)]),
        )
        for side in words.winner_first(tuple(range(rules.sides)), first)
    ]


def scoresheet(pen: Pen, table: Table, outcomes: Sequence[Outcome]) -> list[str]:
    """A line for each hand. The match's winner comes first in every figure, as in the heading."""
    t, rules = pen.t, table.rules
    order = words.winner_first(tuple(range(rules.sides)), table.winner or 0)
    score, lines = [0] * rules.sides, []
    for number, hand in enumerate(outcomes, 1):
        score[hand.winner] += hand.points
        trump = pen.card(hand.trump) if hand.trump in tuple(SUITS) else t(words.CALLS[hand.trump])
        tricks = words.tally(t, (hand.tricks[side] for side in order))
        lines.append(
            dotted(
                f"`{t.number(number):>2}` {trump} {SIDE_MARKS[hand.winner]} {tricks}",
                f"**{words.tally(t, (score[side] for side in order))}**",
                f"💥 {words.kot(t, rules, hand)}" if hand.kot else None,
            )
        )
    whose = words.dashed(t, (SIDE_MARKS[side] for side in order))
    # Translators: The columns of the scoresheet, in this order. A hand is one deal.
    heading = "-# " + t("Hand, trump, winner, tricks and score") + f" ({whose})"
    earlier = len(lines) - SHEET_LINES
    cut = ["-# " + t("{n} more in `/hokm history`", n=earlier)] if earlier > 0 else []
    return [heading, *cut, *lines[-SHEET_LINES:]]


def _holders(pen: Pen, table: Table, seat: int, reader: int) -> str:
    *earlier, last = succession(table, seat)
    earlier = [person for person in dict.fromkeys(earlier) if person != last]
    if not earlier:
        return words.in_seat(pen, table, last, seat)
    earlier.sort(key=lambda person: person is None or person.id != reader)
    names = [words.in_seat(pen, table, person, seat) for person in earlier[:EARLIER_NAMED]]
    # Translators: {name} took over the seat from the people in {earlier}.
    return pen.t(
        "{name} (after {earlier})",
        name=words.in_seat(pen, table, last, seat),
        earlier=words.listed(pen.t, names + ["…"] * (len(earlier) > EARLIER_NAMED)),
    )


def _kots(pen: Pen, snapshot: Snapshot, outcomes: Sequence[Outcome]) -> str:
    t, table = pen.t, snapshot.table
    counts = Counter(
        words.team(pen, seated_at(table, step), hand.winner)
        for hand, step in zip(outcomes, snapshot.last_steps, strict=True)
        if hand.kot
    )
    given = [f"{team} ×{t.number(count)}" for team, count in counts.most_common(KOT_GIVERS_NAMED)]
    return f"💥 {words.sentence(words.terms(t, table.rules)['kot'])}: {words.listed(t, given) or t('none', 'no kots')}"


def _streak(pen: Pen, snapshot: Snapshot, outcomes: Sequence[Outcome]) -> str:
    t, table = pen.t, snapshot.table
    (run, seat, hakem), terms = (
        longest_streak(table, outcomes, snapshot.last_steps),
        words.terms(t, table.rules),
    )
    if not run:
        return f"{CROWN} " + t("No {hakem} won a hand", **terms)
    line = t.plural(
        "Longest {hakem} streak: {name}, {n} hand",
        "Longest {hakem} streak: {name}, {n} hands",
        run,
        name=words.in_seat(pen, table, hakem, seat),
        **terms,
    )
    guests = any(seat.guest_from is not None for seat in table.seats)  # a realm's records are not for them
    if (holder := snapshot.verdict.record_holder) and not guests:
        news = SERVER_RECORD if table.place.server else CHAT_RECORD
        line += "\n🎉 " + t(news, name=pen.name(table.named[holder]), **terms)
    return f"{CROWN} {line}"
