"""A hand as buttons."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

from bot.engine.cards import NO_TRUMP, SUITS, Card, card_of, strength
from bot.engine.rules import Trump
from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Style, button, rows
from bot.ui.kit.pen import RED, Pen


def by_suit(cards: Iterable[Card], call: str | None = None) -> list[list[Card]]:
    """The suits in alternating colours where that can be, each with its best card first."""
    best_first = sorted(cards, key=lambda card: -strength(card, call))
    suits = [held for suit in SUITS if (held := [card for card in best_first if card[1] == suit])]
    black, red = ([held for held in suits if (held[0][1] in RED) == colour] for colour in (False, True))
    pairs = zip_longest(red, black) if len(red) > len(black) else zip_longest(black, red)
    return [held for pair in pairs for held in pair if held]


_layout = lru_cache(2048)(by_suit)  # it stays the same for a whole hand


def card_rows(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[Part]:
    """A card that has left the hand leaves a gap, so that no button moves under a thumb."""
    legal = {card_of(move): move for move in view.legal} if snapshot.turn is not None else {}

    def card_button(card: Card) -> Part:
        if card in view.hand:
            return pen.card_button(ids.of_move(snapshot, legal.get(card, card)), card, enabled=card in legal)
        return pen.gap_button(ids.of_move(snapshot, f"gap:{card}"), card)

    suits = _layout(frozenset((*view.hand, *_gone(view))), view.trump)
    return [row for held in suits for row in rows(map(card_button, held))]


def decision_rows(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[Part]:
    """The moves that are not cards. Those that keep coming round stay in place, disabled."""
    t, live = pen.t, snapshot.turn is not None
    standing = ["keep", "skip"] if view.phase is Phase.DRAW else []
    if view.rules.trump is Trump.HIDDEN and view.phase is Phase.PLAY:
        standing = ["reveal"]
    suits, others = [], []
    for move in standing or [move for move in view.legal if card_of(move) is None]:
        custom_id, call, enabled = (
            ids.of_move(snapshot, move),
            move.partition(":")[2],
            live and move in view.legal,
        )
        if call in tuple(SUITS):
            suits.append(pen.card_button(custom_id, call, t(words.CALLS[call]), enabled=enabled))
        else:
            label = (
                f"{t(words.CALLS[call])} {words.order(call)}" if call in NO_TRUMP else words.move(pen, move)
            )
            others.append(button(custom_id, label, Style.BLUE if enabled else Style.GREY, enabled=enabled))
    return rows(suits[:2]) + rows(suits[2:]) + rows(others)


def _gone(view: SeatView) -> list[Card]:
    if view.phase is Phase.DISCARD:
        return list(view.discards)
    if view.phase is Phase.PASS:
        return list(view.passed)
    plays = (play for plays in (*(trick.plays for trick in view.tricks), view.trick) for play in plays)
    return [play.card for play in plays if play.seat == view.seat] + ([view.hidden] if view.hidden else [])
