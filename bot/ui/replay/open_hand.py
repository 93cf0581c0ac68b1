"""One moment of a finished hand, with every card face up."""

from bot.engine.cards import Card
from bot.engine.view import Draw, OpenHand
from bot.table.model import Mover
from bot.table.play.holders import holder, seated_at
from bot.table.results.past import OPENING, PastMatch
from bot.ui.kit import words
from bot.ui.kit.components import Part, Style, button, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import CROWN, ROBOT, SIDE_MARKS, dotted
from bot.ui.table import status
from bot.ui.table.hand.cards import by_suit


def opening(pen: Pen, match: PastMatch, number: int) -> list[str | None]:
    """What each seat was dealt, and how that changed before the first trick."""
    t, hand, rules = pen.t, match.hands[number], match.table.rules
    step, lines = match.card_steps[number][0], list[str | None]()
    for seat in (rules.after(hand.outcome.hakem, places) for places in range(rules.players)):
        discarded = [card for who, card in hand.discards if who == seat]
        passed = [(receiver, card) for giver, receiver, card in hand.passes if giver == seat]
        lines += [
            f"{SIDE_MARKS[rules.side(seat)]} {_name(pen, match, seat, step)}{_crown(hand, seat)}",
            f"> {_sorted(pen, hand, list(hand.dealt[seat]))}",
        ]
        if discarded:
            # Translators: Under a player's name.
            lines.append("> " + t("discarded {cards}", cards=pen.cards(discarded)))
        if passed:
            cards, name = pen.cards(card for _, card in passed), _name(pen, match, passed[0][0], step)
            # Translators: Under a player's name: cards given in the exchange.
            lines.append("> " + t("passed {cards} to {name}", cards=cards, name=name))
    if hand.draws:
        lines.append("**" + t("The draw", "taking cards from the stock") + "**")
        lines += [f"{SIDE_MARKS[rules.side(draw.seat)]} {_draw(pen, draw)}" for draw in hand.draws]
    return lines


def trick(pen: Pen, match: PastMatch, number: int, index: int) -> list[str | None]:
    """Each card of a trick, above what its player still held."""
    t, table, hand = pen.t, match.table, match.hands[number]
    now, players, last = hand.tricks[index], table.rules.players, index == len(hand.tricks) - 1
    steps = match.card_steps[number][index * players : (index + 1) * players]
    lines = [_hidden_trump(pen, match, number, index, steps[0])]
    face_down = hand.hidden if hand.reveal is None or index < hand.reveal[0] else None
    for play, step in zip(now.plays, steps, strict=True):
        seat = play.seat
        later = [
            other.card for past in hand.tricks[index + 1 :] for other in past.plays if other.seat == seat
        ]
        held = [card for card in (*later, *hand.unplayed[seat]) if card != face_down]
        covered = f"\u00a0{ROBOT}" if match.movers[step : step + 1] in (Mover.CLOCK, Mover.COVER) else ""
        name = _name(pen, match, seat, step) + covered + _crown(hand, seat)
        lines += [
            dotted(
                f"{pen.card(play.card)} {SIDE_MARKS[table.rules.side(seat)]} {name}",
                # Translators: After a player's name and card.
                t("played face down") if play.face_down else None,
                # Translators: After the name and card that take the trick.
                "**" + t("wins it") + "**" if seat == now.winner else None,
            ),
            f"> {_sorted(pen, hand, held)}" if held else None,
        ]
    if (claim := match.claims[number]) and (claim.step <= steps[-1] or last):
        name, before = _name(pen, match, claim.seat, claim.step), match.card_steps[number][: index * players]
        lines.append(
            "-# " + t("Played out after {name}'s claim.", name=name)
            if before and claim.step <= before[-1]
            else "🙌 " + t("{name} pressed **The rest are mine** here.", name=name)
        )
    if last:
        lines.append(status.outcome(pen, seated_at(table, match.last_steps[number]), hand.outcome))
    return lines


def _hidden_trump(pen: Pen, match: PastMatch, number: int, index: int, step: int) -> str | None:
    t, hand = pen.t, match.hands[number]
    if hand.hidden is None:
        return None
    card = pen.card(hand.hidden)
    if hand.reveal is None or index < hand.reveal[0]:
        caller = _name(pen, match, hand.outcome.hakem, step)
        return "🙈 " + t("{name} hid {card}, and it is still face down.", name=caller, card=card)
    revealed_in, seat = hand.reveal
    name = _name(pen, match, seat, match.card_steps[number][revealed_in * match.table.rules.players])
    line = t("{name} revealed the hidden {card} in trick {n}.", name=name, card=card, n=revealed_in + 1)
    return f"👁 {line}" if index == revealed_in else f"-# {line}"


def _draw(pen: Pen, draw: Draw) -> str:
    kept, thrown = pen.card(draw.kept), pen.card(draw.thrown)
    if draw.blind:
        # Translators: A player's turn at the stock. Both are cards.
        return pen.t("refused {thrown}, got {kept}", thrown=thrown, kept=kept)
    # Translators: A player's turn at the stock. Both are cards.
    return pen.t("kept {kept}, missed {thrown}", kept=kept, thrown=thrown)


def _name(pen: Pen, match: PastMatch, seat: int, step: int) -> str:
    return words.in_seat(pen, match.table, holder(match.table, seat, step), seat)


def _crown(hand: OpenHand, seat: int) -> str:
    return f" {CROWN}" if seat == hand.outcome.hakem else ""


def _sorted(pen: Pen, hand: OpenHand, cards: list[Card]) -> str:
    return pen.cards(card for suit in by_suit(cards, hand.outcome.trump) for card in suit)


def state_of_play(pen: Pen, match: PastMatch, number: int, trick: int) -> str:
    t, table, hand = pen.t, match.table, match.hands[number]
    taken = [0] * table.rules.sides
    for past in hand.tricks[: trick + 1]:
        taken[table.rules.side(past.winner)] += past.collected
    return dotted(
        t("Trump: **{call}**", call=words.call(pen, hand.outcome.trump)),
        # Translators: {tricks} is each side's count, beside its colour.
        None if trick == OPENING else t("tricks {tricks}", tricks=words.marked(t, taken)),
    )


def stepping(pen: Pen, stem: str, trick: int, first: int, last: int) -> list[Part]:
    """The buttons that step through the tricks. Each id is `stem` followed by the trick to show."""
    t = pen.t
    steps = [
        ("first", "⏮", first),
        ("back", t("Previous", "previous trick"), trick - 1),
        ("on", t("Next", "next trick"), trick + 1),
        ("last", "⏭", last),
    ]
    return rows(
        button(
            f"{stem}:{to}:{key}",
            label,
            Style.BLUE if key == "on" else Style.GREY,
            enabled=to != trick and first <= to <= last,
        )
        for key, label, to in steps
    )
