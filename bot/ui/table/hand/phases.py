"""What a player is asked to do, and what each step before play means for them."""

# Translators, of this whole file: 'Your turn' lines are headings of about 28 letters. Other lines should be no longer than the English.

from functools import partial
from itertools import chain

from bot.engine.cards import card_of
from bot.engine.rules import GoOn
from bot.engine.scoring import kot_points
from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.table.play import automatic
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.table import moments, status
from bot.ui.table.hand import cards, explain
from bot.ui.table.hand.explain import Namer
from bot.ui.table.hand.names import Names
from bot.ui.table.viewer import Viewer

_ASKS = {
    Phase.CALL: N_("Your turn: call trump"),
    Phase.HIDE: N_("Your turn: tap a card to hide"),
    Phase.DISCARD: N_("Your turn: tap a card to discard"),
    Phase.PASS: N_("Your turn: tap a card to pass"),
    Phase.GO_ON: N_("Seven in a row! Stop, or go on?"),
}
_STAKES = {
    # Translators: {points} is a number of points.
    GoOn.MATCH: N_(
        "Stop for {points} now. Or go on: all {tricks} tricks win the match, and you risk nothing."
    ),
    GoOn.EXCHANGE: N_("Go on at no risk: all thirteen tricks earn a second card in the exchange."),
    # Translators: All three are numbers of points.
    GoOn.DOUBLE_OR_NOTHING: N_(
        "Stop for {points} now, or go on for {all}: one lost trick gives them {failed} instead."
    ),
}


def task(pen: Pen, snapshot: Snapshot, view: SeatView, viewer: Viewer, names: Names) -> str:
    """The heading: who has just taken a trick, and what this player is to do or whom the table waits for."""
    taken = moments.trick_just_taken(view) if view.phase is Phase.PLAY and snapshot.turn is not None else None
    took = taken and moments.who_took(pen, view, taken, names.in_full.__getitem__)
    if view.seat is None or snapshot.turn != view.seat or not snapshot.table.seats[view.seat].present:
        return took or status.waiting_for(pen, snapshot, view)
    if playing := _playing_itself(pen, snapshot, view, viewer):
        return playing
    if card := viewer.chosen and card_of(viewer.chosen):
        return "👆 " + pen.t("Tap {card} again", card=pen.card(card))
    if took and view.legal != ("reveal",):
        return "🔔 " + words.dotted(took, pen.t("Your turn"))
    return "🔔 " + ask(pen, view)


def ask(pen: Pen, view: SeatView) -> str:
    t = pen.t
    if view.offered:
        return t("Your turn: keep {card}?", card=pen.card(view.offered))
    if view.phase in _ASKS:
        return t(_ASKS[view.phase])
    if view.legal == ("reveal",):
        return t("Your turn: reveal trump") if view.hand else t("Your turn: reveal your last card")
    suits = {view.rules.suit(card) for card in view.hand}
    if view.must_trump and view.trump in suits:
        return t("Your turn: play a trump")
    if "redeal" in view.legal:
        return t("Your turn: lead, or redeal")
    if not view.trick:
        # Translators: To lead is to play a trick's first card.
        return t("Your turn: lead a card")
    if view.led in suits and view.led:
        # Translators: Play a card of that suit.
        return t("Your turn: follow {suit}", suit=words.call(pen, view.led))
    return t("Your turn: play, or reveal") if "reveal" in view.legal else t("Your turn: play any card")


def _playing_itself(pen: Pen, snapshot: Snapshot, view: SeatView, viewer: Viewer) -> str | None:
    """The heading while the player's queued or only card is about to be played for them."""
    if view.seat is None or snapshot.mover != viewer.user:
        return None
    queued = snapshot.queued_by(view.seat)
    found = automatic.move(snapshot.table, view, queued, auto_play=viewer.preferences.auto_play)
    if not (found and card_of(found[0])):
        return None
    return pen.t("Playing your queued card…") if queued in view.legal else pen.t("Playing your only card…")


def notes(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[str | None]:
    """Instructions for a step that is not a trick. They take the trick's place in the view."""
    if view.phase is Phase.DISCARD and view.seat is not None:
        hakem = Names.of(pen, snapshot.table, view).in_line[view.hakem]
        return [status.hakem(pen, snapshot.table, view, hakem), *_discards(pen, view)]
    return instructions(pen, view, partial(words.player, pen, snapshot.table))


def instructions(pen: Pen, view: SeatView, name: Namer) -> list[str | None]:
    """The same from the view alone, so that a step can be tried again away from its table."""
    t, rules, seat = pen.t, view.rules, view.seat
    if view.phase is Phase.PASS:
        return [f"-# {line}" for line in (explain.exchange(pen, view), *_pass(pen, view, name))]
    if seat is None:
        return []
    if view.phase is Phase.GO_ON and view.turn == seat and rules.go_on:
        points, sweep = (
            kot_points(rules.side(seat), view.hakem, rules),
            rules.points.thirteen or rules.points.kot,
        )
        stakes = {
            "points": points,
            "all": sweep[0],
            "failed": rules.points.failed_sweep,
            "tricks": rules.tricks,
        }
        return ["-# " + t(_STAKES[rules.go_on], **stakes)]
    if view.phase is Phase.DISCARD:
        return _discards(pen, view)
    if view.phase is Phase.DRAW:
        return [
            "-# " + t("Keep it, and the next card is thrown away."),
            "-# " + t("Or throw it away, and take the next unseen."),
            "-# " + t("{n} cards left to draw from", n=view.stock),
        ]
    if view.phase in (Phase.CALL, Phase.HIDE) and not view.hand:
        return ["-# " + t("You see your cards once trump is chosen.")]
    if view.phase is Phase.HIDE and view.turn == seat:
        return [t("Its suit is trump, a secret until someone reveals it.")]
    if view.phase is Phase.CALL:  # the card buttons are dimmed, so the five cards are also written out
        five = t("Your five: {cards}", cards=pen.cards(chain(*cards.by_suit(view.hand))))
        held_only = rules.call_from_five and view.turn == seat
        return [
            five,
            # Translators: 'Their' is the five cards'.
            "-# " + t("Trump must be one of their suits.") if held_only else None,
            # Translators: 'They' are the cards.
            t("They are so weak that you may redeal.") if "redeal" in view.legal else None,
        ]
    return []


def receipt(pen: Pen, view: SeatView) -> str | None:
    """The cards that this player just gained and gave up. Shown until the first trick is over."""
    if view.tricks or view.seat is None:
        return None
    if view.received:
        # Translators: Both are cards.
        return pen.t(
            "You passed {gave} and received {got}.", gave=pen.cards(view.passed), got=pen.cards(view.received)
        )
    has_drawn = view.phase in (Phase.DRAW, Phase.PLAY) and len(view.discards) > _discards_due(view)
    if has_drawn and all(play.seat != view.seat for play in view.trick):
        got, thrown = pen.card(view.hand[-1]), pen.card(view.discards[-1])
        return pen.t("You got {got} and threw away {thrown}.", got=got, thrown=thrown)
    return None


def _discards(pen: Pen, view: SeatView) -> list[str | None]:
    t, left = pen.t, _discards_due(view) - len(view.discards)
    return [
        t.plural("You have **{n}** card left to discard", "You have **{n}** cards left to discard", left)
        if left
        else t("You have made your discards"),
        "-# "
        + t("The {hakem} discards three cards, and the other player two.", **words.terms(t, view.rules)),
    ]


def _discards_due(view: SeatView) -> int:
    return 3 if view.seat == view.hakem else 2


def _pass(pen: Pen, view: SeatView, name: Namer) -> list[str]:
    t, rules, debt = pen.t, view.rules, view.debt
    if view.seat is None or debt is None:
        return []
    receiver = name(debt.receiver(view.seat, rules))
    if rules.side(view.seat) == debt.winners:
        return [t("You won: give {name} any card but your last of a suit.", name=receiver)]
    return [t("You lost: give {name} a trump, or with none your highest card.", name=receiver)]
