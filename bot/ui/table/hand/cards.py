"""A hand as buttons."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, combinations, pairwise, zip_longest

from bot.engine.cards import NO_TRUMP, SUITS, Card, Move, card_of, strength
from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.table.slow import queued_cards
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import ROW, Part, Style, button, row, rows
from bot.ui.kit.pen import RED, Pen

MOST_ROWS = 4  # a fifth would push trump off a phone's screen
WORDS_IN_A_ROW = 2

Lines = tuple[tuple[Card, ...], ...]


def by_suit(cards: Iterable[Card], call: str | None = None) -> list[list[Card]]:
    """The suits in alternating colours where that can be, each with its best card first."""
    best_first = sorted(cards, key=lambda card: -strength(card, call))
    suits = [held for suit in SUITS if (held := [card for card in best_first if card[1] == suit])]
    black, red = ([held for held in suits if (held[0][1] in RED) == colour] for colour in (False, True))
    pairs = zip_longest(red, black) if len(red) > len(black) else zip_longest(black, red)
    return [held for pair in pairs for held in pair if held]


@lru_cache(8192)  # a hand keeps its layout until the next deal
def layout(cards: tuple[Card, ...], call: str | None, most: int, width: int = ROW) -> Lines:
    """Lays a hand out with a row for each suit, joining as few suits as it takes to fit in `most` rows."""
    suits = by_suit(cards, call)

    def starting_at(starts: tuple[int, ...]) -> Lines:
        runs = (tuple(chain(*suits[start:end])) for start, end in pairwise((0, *starts, len(suits))))
        return tuple(run[at : at + width] for run in runs for at in range(0, len(run), width))

    def broken_suits(lines: Lines) -> int:
        return sum(above[-1][1] == below[0][1] for above, below in pairwise(lines))

    for count in range(len(suits) - 1, 0, -1):
        ways = map(starting_at, combinations(range(1, len(suits)), count))
        if fitting := [lines for lines in ways if len(lines) <= most]:
            return min(fitting, key=broken_suits)
    return starting_at(())


def card_rows(pen: Pen, snapshot: Snapshot, view: SeatView, chosen: Move | None = None) -> list[Part]:
    """The cards as buttons. Played and undrawn cards keep a place, so that no button moves under a thumb."""
    stem = ids.of_move(snapshot, "")
    buttons = {card: pen.gap_button(f"{stem}gap:{card}", card) for card in _gone(view)}
    moves = {card_of(move): move for move in view.legal if snapshot.turn is not None}
    for card in view.hand:
        buttons[card] = pen.card_button(stem + moves.get(card, card), card, enabled=card in moves)
    if chosen and chosen in moves.values() and (tapped := card_of(chosen)):
        buttons[tapped] |= {"style": int(Style.GREEN)}
    if view.seat is not None and queued_cards.may_queue(snapshot, view):
        queued = snapshot.queued_by(view.seat)
        for card in queued_cards.possible(view):
            buttons[card] = pen.queue_button(ids.of(snapshot, "queue", card), card, queued=card == queued)
    width = WORDS_IN_A_ROW if pen.spelled else ROW
    if view.phase is Phase.DRAW:
        held = (buttons[card] for card in chain(*by_suit(buttons, view.trump)))
        places = range(len(buttons), view.rules.tricks)
        return rows([*held, *(pen.place_button(f"{stem}gap:{n}") for n in places)], width)
    lines = layout(tuple(sorted(buttons)), view.trump, 1 if len(buttons) <= ROW else MOST_ROWS, width)
    return [row([*map(buttons.__getitem__, line)]) for line in lines]


def decision_rows(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[Part]:
    """The buttons for calling trump and for the draw. The draw's stay in place, disabled, between turns."""
    if view.phase is Phase.DRAW:
        return rows(_decision(pen, snapshot, view, move) for move in ("keep", "skip"))
    if view.phase is not Phase.CALL:
        return []
    suits = [_decision(pen, snapshot, view, move) for move in view.legal if move[-1] in SUITS]
    return rows(suits, 2) + rows(
        _decision(pen, snapshot, view, move) for move in view.legal if move[-1] not in SUITS
    )


def decisions_in_play(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[Part]:
    """Stop, Go on, Redeal and Reveal. They go in the row of tools, so that the cards do not shift."""
    if view.phase not in (Phase.PLAY, Phase.GO_ON):
        return []
    moves = ["reveal"] if words.trump_is_hidden(view) else [one for one in view.legal if not card_of(one)]
    return [_decision(pen, snapshot, view, move) for move in moves]


def _decision(pen: Pen, snapshot: Snapshot, view: SeatView, move: Move) -> Part:
    custom_id, call = ids.of_move(snapshot, move), move.partition(":")[2]
    enabled = snapshot.turn is not None and move in view.legal
    if call in tuple(SUITS):
        return pen.card_button(custom_id, call, pen.t(words.CALLS[call]), enabled=enabled)
    label = f"{pen.t(words.CALLS[call])} {words.order(call)}" if call in NO_TRUMP else words.move(pen, move)
    return button(custom_id, label, Style.BLUE if enabled else Style.GREY, enabled=enabled)


def _gone(view: SeatView) -> list[Card]:
    if view.phase is Phase.DISCARD:
        return list(view.discards)
    if view.phase is Phase.PASS:
        return list(view.passed)
    seat, gone = view.seat, [view.hidden] if view.hidden else []
    gone += [play.card for trick in view.tricks for play in trick.plays if play.seat == seat]
    return gone + [play.card for play in view.trick if play.seat == seat]
