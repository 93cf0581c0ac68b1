"""One decision, as a review and a puzzle both show it: the position, its buttons, and the answer."""

from collections.abc import Callable

from bot.ai import Reason, grading
from bot.ai.reading import Reading
from bot.engine.cards import SUITS, Move, card_of
from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.hosting.puzzles import Puzzle
from bot.ui.kit import words
from bot.ui.kit.components import ROW, Part, Style, button, row, rows
from bot.ui.kit.pen import Pen
from bot.ui.table import status
from bot.ui.table.hand import cards, explain, hint_words, phases, played
from bot.ui.table.hand.explain import Namer

GIVE_UP = "show"  # in a button's id, in place of a choice


def choices(puzzle: Puzzle) -> list[Move]:
    """A button's id has a move's place in this list, so that it cannot be taken for a move at a table."""
    return sorted(puzzle.decision.chances)


def chosen(puzzle: Puzzle, choice: str) -> Move | None:
    """The move that a button's id stands for, or None for Show the answer. Raises `ValueError`."""
    if choice == GIVE_UP:
        return None
    moves = choices(puzzle)
    return moves[[str(place) for place in range(len(moves))].index(choice)]


def where(pen: Pen, view: SeatView) -> str:
    t = pen.t
    return words.dotted(
        t("Hand {number}", "one deal of a match", number=view.number),
        t("trick {n}", n=len(view.tricks) + 1) if view.phase is Phase.PLAY else None,
    )


def score(pen: Pen, view: SeatView) -> str | None:
    """The reader's points first. They decide whether a kot is worth a risk."""
    assert view.seat is not None
    ours_first = words.winner_first(view.score, view.rules.side(view.seat))
    return pen.t("Points **{points}**", points=words.tally(pen.t, ours_first)) if any(view.score) else None


def question(pen: Pen, puzzle: Puzzle, name: Namer, id_of: Callable[[object], str]) -> list[Part]:
    """The position with a button for each move, and what the seat could remember of the earlier tricks."""
    view = puzzle.view
    some_gone = view.tricks or (view.discards and view.phase is Phase.PLAY)
    memory = [*played.by_suit(pen, view), *_voids(pen, view, name)] if some_gone else []
    receipt = phases.receipt(pen, view)
    return [
        pen.text(
            *_scene(pen, view, name),
            receipt and f"-# {receipt}",
            *memory,
            f"**{phases.ask(pen, view)}**",
            *phases.instructions(pen, view, name),
        ),
        *_buttons(pen, view, {move: id_of(place) for place, move in enumerate(choices(puzzle))}, id_of),
    ]


def answer(pen: Pen, puzzle: Puzzle, name: Namer, tapped: Move | None) -> Part:
    """The position again, what the tap was worth, and the best move with its reason."""
    t, view, decision = pen.t, puzzle.view, puzzle.decision
    best, is_right = decision.best, tapped in decision.right
    shown = {"move": words.move(pen, best), "chance": decision.chances[best]}
    if tapped is None:
        verdict = ["✅ " + t("Best is {move}: {chance}% to win the hand", **shown)]
    elif is_right:
        verdict = ["✅ **" + t("Right!") + "**", choice_line(pen, puzzle, tapped)]
    else:
        verdict = [
            "❌ " + choice_line(pen, puzzle, tapped),
            "✅ " + t("Better was {move}: {chance}%", **shown),
        ]
    compared = tapped if tapped and not is_right else decision.other
    return pen.text(
        *in_words(pen, view, name),
        *verdict,
        reason(pen, puzzle, tapped),
        "-# " + t("The gain is in points, by the chance of a {kot}.", **words.terms(t, view.rules))
        if decision.chances[best] <= decision.chances[compared]
        else None,
    )


def in_words(pen: Pen, view: SeatView, name: Namer) -> list[str | None]:
    """The position, for a screen that has no card buttons."""
    held = pen.cards(card for suit in cards.by_suit(view.hand, view.trump) for card in suit)
    drew = pen.t("You drew: {card}", card=pen.card(view.offered)) if view.offered else None
    return [*_scene(pen, view, name), drew, pen.t("You held: {cards}", cards=held)]


def choice_line(pen: Pen, puzzle: Puzzle, move: Move) -> str:
    chance = puzzle.decision.chances[move]
    # Translators: {chance} is a number.
    return pen.t("You chose {move}: {chance}% to win the hand", move=words.move(pen, move), chance=chance)


def reason(pen: Pen, puzzle: Puzzle, tapped: Move | None = None) -> str:
    hint = grading.lesson(Reading(puzzle.view, puzzle.partner), puzzle.decision, tapped)
    if hint.reason is Reason.JUDGEMENT:
        why = pen.t(
            "No rule of thumb says why: it did better when the computer played the hand out many times."
        )
    else:
        why = hint_words.reason(pen, puzzle.view.rules, hint, puzzle.partner)
    return f"💡 {words.move(pen, hint.move)} · {why}"


def _scene(pen: Pen, view: SeatView, name: Namer) -> list[str | None]:
    t, in_play = pen.t, view.phase is Phase.PLAY
    trick = words.listed(t, (f"{explain.played(pen, view, play)} {name(play.seat)}" for play in view.trick))
    hakem = t("You") if view.hakem == view.seat else name(view.hakem)
    you = t("you", "after 'to', 'by', 'for' or a colon")
    return [
        words.dotted(status.trump(pen, view), f"{words.CROWN}\u00a0{hakem}"),
        _tricks(pen, view, name) if in_play else None,
        explain.pile(pen, view, lambda seat: you if seat == view.seat else name(seat)) if in_play else None,
        t("On the table: {cards}", cards=trick) if trick else None,
    ]


def _tricks(pen: Pen, view: SeatView, name: Namer) -> str:
    assert view.seat is not None
    t, side = pen.t, view.rules.side(view.seat)
    if view.rules.sides < view.rules.players:
        return t(
            "Tricks: your team {ours}, theirs {theirs}", ours=view.taken[side], theirs=view.taken[1 - side]
        )
    others = (f"{name(seat)} {t.number(taken)}" for seat, taken in enumerate(view.taken) if seat != side)
    # Translators: {others} is the opponents' names, each with a count.
    return t("Tricks: you {ours}, {others}", ours=view.taken[side], others=words.listed(t, others))


def _voids(pen: Pen, view: SeatView, name: Namer) -> list[str]:
    voids, others = Reading(view).voids, (seat for seat in range(view.rules.players) if seat != view.seat)
    return [
        # Translators: The suits that this player could not follow.
        "-# " + pen.t("{name}: out of {suits}", name=name(seat), suits=pen.cards(suits))
        for seat in others
        if (suits := [suit for suit in SUITS if (seat, suit) in voids])
    ]


def _buttons(pen: Pen, view: SeatView, ids: dict[Move, str], id_of: Callable[[object], str]) -> list[Part]:
    """The hand as at a table, with the cards that may not be played dimmed, and then the other moves."""
    by_card = {card_of(move): custom_id for move, custom_id in ids.items()}
    width = cards.WORDS_IN_A_ROW if pen.spelled else ROW
    lines = cards.layout(view.hand, view.trump, 1 if len(view.hand) <= ROW else cards.MOST_ROWS, width)
    hand = [
        [
            pen.card_button(
                by_card.get(card) or id_of(f"held{view.hand.index(card)}"), card, enabled=card in by_card
            )
            for card in line
        ]
        for line in lines
    ]
    others = [_decision(pen, move, ids[move]) for move in view.legal if move in ids and not card_of(move)]
    return [*map(row, filter(None, hand)), *rows(others, 2)]


def _decision(pen: Pen, move: Move, custom_id: str) -> Part:
    call = move.partition(":")[2]
    if call in tuple(SUITS):
        return pen.card_button(custom_id, call, pen.t(words.CALLS[call]), enabled=True)
    return button(custom_id, words.move(pen, move), Style.BLUE)
