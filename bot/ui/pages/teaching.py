"""Hints, and the review after a match."""

from collections.abc import Sequence

from bot.ai import Hint, Mistake, Reason
from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.table.model import Table
from bot.ui.kit import words
from bot.ui.kit.components import Screen, boxed, divider
from bot.ui.kit.pen import Pen
from bot.ui.play import status
from bot.ui.play.hand import by_suit

WORST = 3
BAR = 10

REASONS = {
    Reason.ONLY_MOVE: N_("It is your only legal move."),
    Reason.BEST_CHANCE: N_("It looks best on the cards that you can see."),
    Reason.LONGEST_SUIT: N_("None of your suits is longer."),
    Reason.HIGH_IN_ORDER: N_("You hold several cards that are high in this order."),
    Reason.NO_LONG_SUIT: N_("You have no long suit: let the last card choose."),
    Reason.WEAK_HAND: N_("You hold no king, queen or jack: ask for a new deal."),
    Reason.SPARE_CARD: N_("It is the lowest card of its suit that you can part with."),
    Reason.KEEP_TRUMP: N_("It is a trump: keep it."),
    Reason.KEEP_HIGH: N_("It is a high card: keep it."),
    Reason.TRY_NEXT: N_("It is not a trump or a top card: try the next one."),
    Reason.NOTHING_TO_LOSE: N_("The {kot} is safe even if you lose a trick: go on."),
    Reason.TAKE_THE_KOT: N_("One lost trick would cost you the {kot}: stop."),
    Reason.REVEAL_TO_TRUMP: N_("You cannot follow suit: reveal the trump for a chance to win the trick."),
    Reason.MAKE_TRUMP: N_("This card makes your longest suit trump."),
    Reason.DRAW_TRUMPS: N_("Lead a trump to draw out the other side's trumps."),
    Reason.TOP_CARD: N_("Nobody else holds a higher card of this suit."),
    Reason.PARTNER_MAY_TRUMP: N_("Your partner is out of this suit and may trump it."),
    Reason.MAKE_VOID: N_("It is your last card of this suit: you can trump the suit next time."),
    Reason.FORCE_OUT: N_("Only one higher card is out: force it out, and your next card is the highest."),
    Reason.LEAD_LOW: N_("Lead low and keep your higher cards of this suit."),
    Reason.TAKE_PILE: N_("If this card wins the trick, you collect the pile."),
    Reason.PARTNER_WINNING: N_("Your partner is winning this trick: play low."),
    Reason.CANNOT_WIN: N_("You cannot win this trick: play low."),
    Reason.CHEAPEST_WINNER: N_("It is your lowest card that wins the trick."),
    Reason.TRUMP_IN: N_("You are out of the suit led: trump it."),
    Reason.PLAY_HIGH: N_("It beats the cards played so far: make the other side pay to win."),
    Reason.SAVE_HIGH: N_("Play low and save your higher cards for later."),
}


def hint_line(pen: Pen, table: Table, hint: Hint) -> str:
    return (
        f"💡 {words.move(pen, hint.move)} · {pen.t(REASONS[hint.reason], **words.terms(pen.t, table.rules))}"
    )


def review_progress(pen: Pen, done: int, total: int) -> Screen:
    filled = BAR * done // max(total, 1)
    bar = "▰" * filled + "▱" * (BAR - filled)
    return pen.say(
        pen.t("Reviewing your play: {done} of {total} decisions", done=done, total=total) + f" {bar}"
    )


def review(pen: Pen, table: Table, mistakes: Sequence[tuple[SeatView, Mistake]], total: int) -> Screen:
    t = pen.t
    worst = sorted(mistakes, key=lambda found: -found[1].cost)[:WORST]
    heading = t("The decisions that cost you most") if worst else t("No clear mistakes: well played")
    basis = t.plural(
        "{n} decision, judged only on what you could see then. Chances are estimates.",
        "{n} decisions, judged only on what you could see then. Chances are estimates.",
        total,
    )
    positions = [
        part
        for view, mistake in worst
        for part in (divider(), pen.text(*_position(pen, table, view, mistake)))
    ]
    return boxed([pen.text(f"### {heading}", f"-# {basis}"), *positions])


def _position(pen: Pen, table: Table, view: SeatView, mistake: Mistake) -> list[str | None]:
    t = pen.t
    assert view.seat is not None
    where = t("Hand {number}", number=view.number)
    if view.phase is Phase.PLAY:
        ours = words.tally(t, words.winner_first(view.taken, view.rules.side(view.seat)))
        where = words.dotted(where, t("trick {n}", n=len(view.tricks) + 1), t("tricks {tricks}", tricks=ours))
    played = words.listed(
        t, (f"{pen.card(play.card)} {words.player(pen, table, play.seat)}" for play in view.trick)
    )
    chances = round(100 * mistake.chance_played), round(100 * mistake.chance_better)
    return [
        f"**{where}**",
        status.trump(pen, view),
        t("On the table: {cards}", cards=played) if played else None,
        t("You were offered {card}", card=pen.card(view.offered)) if view.offered else None,
        t(
            "You held: {cards}",
            cards=pen.cards(card for suit in by_suit(view.hand, view.trump) for card in suit),
        ),
        "❌ "
        + t(
            "You chose {move}: {chance}% to win the hand",
            move=words.move(pen, mistake.played),
            chance=chances[0],
        ),
        "✅ " + t("Better was {move}: {chance}%", move=words.move(pen, mistake.better), chance=chances[1]),
        "-# " + t("The gain is in points, by the chance of a {kot}.", **words.terms(t, view.rules))
        if chances[1] <= chances[0]
        else None,
    ]
