"""The result of a match, with its scoresheet."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from bot import ai
from bot.engine.cards import SUITS
from bot.engine.terms import Outcome
from bot.locales.voice import N_
from bot.table.model import Table
from bot.table.play.holders import longest_streak, seated_at, succession
from bot.table.results.figures import is_spoilt
from bot.table.results.past import is_open_to_all
from bot.table.snapshot import Snapshot
from bot.table.whereabouts import played_as_guest
from bot.ui.kit import ids, options, together, words
from bot.ui.kit.components import GOLD, GREY, Part, Screen, box, button, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from bot.ui.kit.words import CROWN, SIDE_MARKS, dotted
from bot.ui.table import ending_words, kind_screens, status, talk, tempo_lines
from bot.ui.table.deal import deal_button
from bot.ui.table.lobby import public_lobby
from bot.ui.table.posters import record_holder

SHEET_LINES = 20  # a message holds 4,000 characters
EARLIER_NAMED, KOT_GIVERS_NAMED = 2, 4
SPOILT = N_("A moderator took a seat away, so this match counts only against anyone who had left.")
SERVER_RECORD = N_("**A new server record** for a {hakem} streak, set by {name}!")
CHAT_RECORD = N_("**A new record** for a {hakem} streak, set by {name}!")


def result_screen(pen: Pen, snapshot: Snapshot) -> Screen:
    """The public result. Its buttons are outside the box, where a row holds more and a poster fits above them."""
    said = talk.talk_lines(pen, snapshot)
    keys = result_buttons(pen, snapshot, None, *_seldom(pen, snapshot))
    return Screen([result_box(pen, snapshot), *([pen.text(*said)] if said else []), *keys])


def own_result(pen: Pen, snapshot: Snapshot, reader: int, talk_button: Part | None) -> list[Part]:
    """The result inside a last view. The scoresheet and the others' ratings are left to Details."""
    lines = (
        *_summary(pen, snapshot),
        *rating_lines(pen, snapshot, reader),
        *own_records(pen, snapshot, reader),
    )
    return [
        box([pen.text(*lines)], _colour(snapshot)),
        *result_buttons(pen, snapshot, talk_button, *_seldom(pen, snapshot)),
    ]


def details_screen(pen: Pen, snapshot: Snapshot, reader: int) -> Screen:
    """The whole result in the reader's own language, with what is seldom needed."""
    return Screen([result_box(pen, snapshot, reader), *rows([deal_button(pen, snapshot)])])


def result_box(pen: Pen, snapshot: Snapshot, reader: int = 0) -> Part:
    """The whole result. A guest's copy lacks the others' record together, which belongs to their own realm."""
    table, view = snapshot.table, snapshot.view(None)
    claimed = None if snapshot.void else status.claimed(pen, snapshot)
    sheet = scoresheet(pen, table, view.outcomes) if view.outcomes else []
    records = [] if played_as_guest(table, reader) else _records(pen, snapshot)
    return box(
        [
            pen.text(*_summary(pen, snapshot, claimed), *rating_lines(pen, snapshot), *records),
            divider(),
            pen.text(*sides(pen, table, table.winner or 0, view.score), *sheet),
        ],
        _colour(snapshot),
    )


def result_buttons(pen: Pen, snapshot: Snapshot, talk_button: Part | None, *more: Part | None) -> list[Part]:
    """Rematch or its like and Review, then Replay and `more`: two rows that each fit a phone."""
    t, table = pen.t, snapshot.table
    review = review_button(pen, table, ids.of(snapshot, "review"))
    replay = button(ids.of(snapshot, "replay"), t("Replay", "step through a finished game"))
    return [
        *rows([*kind_screens.of(table).result_buttons(pen, snapshot), review, talk_button]),
        *rows([replay if is_open_to_all(table) else None, *more]),
    ]


def review_button(pen: Pen, table: Table, custom_id: str) -> Part | None:
    """Offered once the table has ended and its cards may be shown, if this host can make a review."""
    return button(custom_id, pen.t("Review my play")) if table.revealed and ai.ready() else None


def details_button(pen: Pen, snapshot: Snapshot) -> Part:
    # Translators: A button that opens a finished match's scoresheet and Check the deal.
    return button(ids.of(snapshot, "details"), pen.t("Details"))


def given_up(pen: Pen, snapshot: Snapshot) -> str | None:
    """A void result does not say who took the win."""
    return None if snapshot.void else ending_words.given_up(pen, snapshot.table)


def _seldom(pen: Pen, snapshot: Snapshot) -> tuple[Part, Part]:
    return details_button(pen, snapshot), public_lobby.language_button(pen, snapshot)


def _colour(snapshot: Snapshot) -> int:
    return GREY if snapshot.void else GOLD


def _summary(pen: Pen, snapshot: Snapshot, claimed: str | None = None) -> list[str | None]:
    t, table, outcomes = pen.t, snapshot.table, snapshot.view(None).outcomes
    gone = words.listed(t, (pen.name(table.named[user]) for user in sorted(snapshot.abandoners)[:4]))
    honours = [_kots(pen, snapshot, outcomes), _streak(pen, snapshot, outcomes)] if outcomes else []
    counted = [t(tempo_lines.of(table).counted_as_loss, names=gone) if gone else None, *honours]
    return [
        f"### {ending_words.closing(pen, snapshot)}",
        public_lobby.title_line(pen, table),
        "-# " + dotted(table_name(pen, table), options.summary(t, table.rules)),
        given_up(pen, snapshot),
        t(SPOILT) if is_spoilt(table) else None,
        claimed,
        *([] if snapshot.void else counted),
    ]


def rating_lines(pen: Pen, snapshot: Snapshot, only: int | None = None) -> list[str]:
    named, number = snapshot.table.named, pen.t.number
    return [
        dotted(
            f"📈 **{number(after)}** {'▲' if after > before else '▼'}{number(abs(after - before))}",
            pen.name(named[user]),
        )
        for user, (before, after) in snapshot.verdict.ratings.items()
        if after != before and not snapshot.void and only in (None, user)
    ]


def own_records(pen: Pen, snapshot: Snapshot, reader: int) -> list[str]:
    """The reader's record with each of the others."""
    named = snapshot.table.named
    return [
        f"-# {together.MARK} {together.with_other(pen, named[other], record)}"
        for (one, other), record in snapshot.verdict.together.items()
        if one == reader and other in named and not snapshot.void
    ]


def _records(pen: Pen, snapshot: Snapshot) -> list[str]:
    """Each two players' record as what they were in this match, unless it was their first as that.

    Among four people it has only the partners' two. All six would bury the score, and each has theirs in their view.
    """
    t, table, records = pen.t, snapshot.table, snapshot.verdict.together
    starters = [one for one in table.tenures if not one.late]
    starters.sort(key=lambda one: table.rules.side(one.seat) != table.winner)
    against, beside = [], []
    for one, other in combinations(starters, 2):
        if snapshot.void or not (record := records.get((one.person.id, other.person.id))):
            continue
        names = pen.name(one.person), pen.name(other.person)
        if table.rules.side(one.seat) != table.rules.side(other.seat):
            if sum(record.against) > 1:
                against.append(f"-# {together.MARK} {names[0]} {words.tally(t, record.against)} {names[1]}")
        elif sum(record.as_partners) > 1:
            beside.append(f"-# 🤝 {words.partners(t, names)} {words.tally(t, record.as_partners)}")
    return beside if len(starters) == 4 else against + beside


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
    if holder := record_holder(snapshot):
        news = SERVER_RECORD if table.place.server else CHAT_RECORD
        line += "\n🎉 " + t(news, name=pen.name(holder), **terms)
    return f"{CROWN} {line}"
