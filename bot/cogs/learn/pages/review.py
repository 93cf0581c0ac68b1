"""The review after a match."""

from collections.abc import Sequence
from functools import partial

from bot.ai import Finding, Hint, Mistake, Reason
from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Screen, boxed, button, divider, rows
from bot.ui.kit.paging import Page, previous_and_next
from bot.ui.kit.pen import Pen
from bot.ui.table import kind_screens, status
from bot.ui.table.hand import hint_words
from bot.ui.table.hand.cards import by_suit

WORST = 3
BAR = 10


Findings = Sequence[tuple[SeatView, Mistake | Finding]]


def progress(pen: Pen, snapshot: Snapshot, done: int, total: int) -> Screen:
    """Has a button where the review's will be, so that the foot of the message stays in sight as it grows."""
    t, filled = pen.t, BAR * done // max(total, 1)
    bar = "▰" * filled + "▱" * (BAR - filled)
    return pen.say(
        t("Reviewing your play: {done} of {total} decisions", done=done, total=total) + f" {bar}",
        button(ids.of(snapshot, "review", 1), t("Next", "next page"), enabled=False),
    )


def page(pen: Pen, snapshot: Snapshot, findings: Findings, earlier: int = 0, number: int = 0) -> Screen:
    """One mistake to a page, which fits a phone, and then the way on, since the result is now out of sight.

    `earlier` counts the decisions of a very long match that were not looked at.
    """
    t, table = pen.t, snapshot.table
    mistakes = [(view, found) for view, found in findings if isinstance(found, Mistake)]
    unjudged = sum(found is Finding.UNJUDGED for _, found in findings)
    judged = len(findings) - unjudged
    worst = sorted(mistakes, key=lambda found: -found[1].cost)[:WORST]
    if worst:
        heading = t("The decisions that cost you most")
    else:
        heading = t("No clear mistakes in what was judged") if judged else t("Nothing to judge")
    basis = t.plural(
        "{n} decision judged, only on what you could see then. Chances are estimates.",
        "{n} decisions judged, only on what you could see then. Chances are estimates.",
        judged,
    )
    notes = [basis if judged else None, *_left_out(pen, unjudged, earlier)]
    shown = Page(worst, 1, number)
    positions = [
        part
        for view, mistake in shown.items
        for part in (divider(), pen.text(*_position(pen, table, view), *_verdict(pen, view, mistake)))
    ]
    return boxed(
        [
            pen.text(f"### {heading}", *(f"-# {note}" for note in notes if note), shown.label(t)),
            *positions,
            *previous_and_next(t, shown.number, shown.count - 1, partial(ids.of, snapshot, "review")),
            *rows(kind_screens.of(table).result_buttons(pen, snapshot)),
        ]
    )


def _left_out(pen: Pen, unjudged: int, earlier: int) -> list[str]:
    t = pen.t
    lines = {
        t(
            "Not judged: redeals, and positions that the computer cannot play out ({n}).", n=unjudged
        ): unjudged,
        t("Not judged: the earliest decisions of this long match ({n}).", n=earlier): earlier,
    }
    return [line for line, count in lines.items() if count]


def _position(pen: Pen, table: Table, view: SeatView) -> list[str | None]:
    t, in_play = pen.t, view.phase is Phase.PLAY
    where = words.dotted(
        t("Hand {number}", "one deal of a match", number=view.number),
        t("trick {n}", n=len(view.tricks) + 1) if in_play else None,
    )
    played = words.listed(
        t, (f"{pen.card(play.card)} {_player(pen, table, view, play.seat)}" for play in view.trick)
    )
    held = pen.cards(card for suit in by_suit(view.hand, view.trump) for card in suit)
    return [
        f"**{where}**",
        status.trump(pen, view),
        _tricks(pen, table, view) if in_play else None,
        t.plural("At stake: {n} trick on the pile", "At stake: {n} tricks on the pile", view.pile)
        if view.pile
        else None,
        t("On the table: {cards}", cards=played) if played else None,
        t("You drew: {card}", card=pen.card(view.offered)) if view.offered else None,
        t("You held: {cards}", cards=held),
    ]


def _player(pen: Pen, table: Table, view: SeatView, seat: int) -> str:
    assert view.seat is not None
    name = words.player(pen, table, seat)
    return (
        pen.t("{name} (partner)", name=name) if view.rules.side(seat) == view.rules.side(view.seat) else name
    )


def _tricks(pen: Pen, table: Table, view: SeatView) -> str:
    assert view.seat is not None
    t, side = pen.t, view.rules.side(view.seat)
    if view.rules.sides < view.rules.players:
        return t(
            "Tricks: your team {ours}, theirs {theirs}",
            ours=view.taken[side],
            theirs=view.taken[1 - side],
        )
    others = (
        f"{words.player(pen, table, seat)} {t.number(taken)}"
        for seat, taken in enumerate(view.taken)
        if seat != side
    )
    # Translators: {others} is the opponents' names, each with a count.
    return t("Tricks: you {ours}, {others}", ours=view.taken[side], others=words.listed(t, others))


def _verdict(pen: Pen, view: SeatView, mistake: Mistake) -> list[str | None]:
    t = pen.t
    before, after = round(100 * mistake.chance_played), round(100 * mistake.chance_better)
    if mistake.reason is Reason.JUDGEMENT:
        why = t("No rule of thumb says why: it did better when the computer played the hand out many times.")
    else:
        why = hint_words.reason(pen, view.rules, Hint(mistake.better, mistake.reason, mistake.played))
    return [
        "❌ "
        # Translators: {chance} is a number.
        + t(
            "You chose {move}: {chance}% to win the hand", move=words.move(pen, mistake.played), chance=before
        ),
        "✅ " + t("Better was {move}: {chance}%", move=words.move(pen, mistake.better), chance=after),
        f"💡 {why}",
        "-# " + t("The gain is in points, by the chance of a {kot}.", **words.terms(t, view.rules))
        if after <= before
        else None,
    ]
