"""The result of a match, with its scoresheet."""

from collections.abc import Sequence

from bot.engine.cards import SUITS
from bot.engine.scoring import streaks
from bot.engine.terms import Outcome
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import GOLD, Part, Screen, Style, boxed, button, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import CROWN, SIDE_MARKS, dotted
from bot.ui.play import status

SHEET_LINES = 20  # a message holds 4,000 characters


def result_screen(pen: Pen, snapshot: Snapshot) -> Screen:
    t, table, outcomes = pen.t, snapshot.table, snapshot.view(None).outcomes
    gone = words.listed(t, (pen.name(table.named[user]) for user in sorted(snapshot.abandoners)[:4]))
    return boxed(
        [
            pen.text(
                f"### {status.closing(pen, snapshot)}",
                f"-# {options.summary(t, table.rules)}",
                status.given_up(pen, table),
                t("Counted as a loss for leaving: {names}", names=gone) if gone else None,
                _kots(pen, table, outcomes) if outcomes else None,
                _streak(pen, snapshot, outcomes) if outcomes else None,
                *rating_lines(pen, snapshot),
            ),
            *([divider(), pen.text(*scoresheet(pen, table, outcomes))] if outcomes else []),
            *result_buttons(pen, snapshot),
            pen.text("-# " + dotted(t("Table {number}", number=f"`{table.id}`"), secret(pen, snapshot))),
        ],
        GOLD,
    )


def result_buttons(pen: Pen, snapshot: Snapshot) -> list[Part]:
    rematch = button(ids.of(snapshot, "rematch"), pen.t("Rematch"), Style.GREEN)
    return rows([rematch, button(ids.of(snapshot, "review"), pen.t("Review my play"))])


def rating_lines(pen: Pen, snapshot: Snapshot) -> list[str]:
    named, lines = snapshot.table.named, []
    for user, (before, after) in snapshot.verdict.ratings.items():
        change = (
            ("▲" if after > before else "▼") + pen.t.number(abs(after - before)) if after != before else ""
        )
        lines.append(dotted(f"📈 **{pen.t.number(after)}** {change}".strip(), pen.name(named[user])))
    return lines


def secret(pen: Pen, snapshot: Snapshot) -> str | None:
    return snapshot.secret and pen.t("The deals' secret: {secret}", secret=f"`{snapshot.secret}`")


def scoresheet(pen: Pen, table: Table, outcomes: Sequence[Outcome]) -> list[str]:
    t, rules = pen.t, table.rules
    score, lines = [0] * rules.sides, []
    for number, hand in enumerate(outcomes, 1):
        score[hand.winner] += hand.points
        trump = pen.card(hand.trump) if hand.trump in tuple(SUITS) else t(words.CALLS[hand.trump])
        lines.append(
            dotted(
                f"`{t.number(number):>2}` {trump} {SIDE_MARKS[hand.winner]} {words.tally(t, hand.tricks)}",
                f"**{words.tally(t, score)}**",
                f"💥 {words.kot(t, rules, hand)}" if hand.kot else None,
            )
        )
    heading = "-# " + t("Hand, trump, winner, tricks and score")
    earlier = len(lines) - SHEET_LINES
    cut = ["-# " + t("{n} more in `/hokm history`", n=earlier)] if earlier > 0 else []
    return [heading, *cut, *lines[-SHEET_LINES:]]


def _kots(pen: Pen, table: Table, outcomes: Sequence[Outcome]) -> str:
    t = pen.t
    counts = [sum(hand.kot and hand.winner == side for hand in outcomes) for side in range(table.rules.sides)]
    given = [
        f"{words.team(pen, table, side)} ×{t.number(count)}" for side, count in enumerate(counts) if count
    ]
    return f"💥 {words.sentence(words.terms(t, table.rules)['kot'])}: {words.listed(t, given) or t('none')}"


def _streak(pen: Pen, snapshot: Snapshot, outcomes: Sequence[Outcome]) -> str:
    t, table = pen.t, snapshot.table
    runs, terms = streaks(outcomes, table.rules), words.terms(t, table.rules)
    if not any(runs):
        return f"{CROWN} " + t("No {hakem} won a hand", **terms)
    name = words.player(pen, table, outcomes[runs.index(max(runs))].hakem)
    line = t.plural(
        "Longest {hakem} streak: {name}, {n} hand",
        "Longest {hakem} streak: {name}, {n} hands",
        max(runs),
        name=name,
        **terms,
    )
    if holder := snapshot.verdict.record_holder:
        line += "\n🎉 " + t(
            "**A new server record** for a {hakem} streak, set by {name}!",
            name=pen.name(table.named[holder]),
            **terms,
        )
    return f"{CROWN} {line}"
