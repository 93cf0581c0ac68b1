"""Why things happen as they do, in lines short enough for a phone."""

# Translators, of this whole file: A line holds about 46 letters. {name} may be 'you' or 'Partner', so no verb may agree with it.

from collections.abc import Callable

from bot.engine.cards import RANKS, strength
from bot.engine.rules import GoOn, Kot, Rules, Trump
from bot.engine.terms import Outcome, Phase
from bot.engine.tricks import FACE_DOWN, Play, Trick, best_play, collects
from bot.engine.view import SeatView
from bot.ui.kit import words
from bot.ui.kit.pen import Pen

Namer = Callable[[int], str]  # gives a seat's name, which may be "You", so no verb may agree with it


def last_trick(view: SeatView) -> tuple[Trick, str | None] | None:
    """The last trick and its trump. Before a hand's first trick, that is the previous hand's last."""
    if view.tricks:
        return view.tricks[-1], view.trump
    previous = view.previous
    if previous and previous.outcome and previous.tricks:
        return previous.tricks[-1], previous.outcome.trump
    return None


def winning_seat(view: SeatView) -> int | None:
    return best_play(view.trick, view.trump, view.rules).seat if view.trick else None


def played(pen: Pen, view: SeatView, play: Play) -> str:
    """A played card. Whoever laid it face down sees its back, like the others, with a reminder of what it is."""
    secret = play.face_down and play.card != FACE_DOWN and view.turn is not None
    if secret and any(play in plays for plays in (view.trick, *(trick.plays for trick in view.tricks))):
        return f"{pen.card(FACE_DOWN)}({pen.card(play.card)})"
    return pen.card(play.card)


def why_won(pen: Pen, trick: Trick, trump: str | None, rules: Rules) -> str | None:
    """Why the trick's winner won, or None if it was simply the highest card."""
    t, best, led = pen.t, trick.best, rules.suit(trick.plays[0].card)
    others = [play for play in trick.plays if play != best and play.card != FACE_DOWN]
    if best.card == rules.wild:
        # Translators: Why a card won the trick. It follows the card and its player: about 18 letters.
        return t("with the wild card")
    if best.card[1] != led:
        overtrumped = any(play.card[1] == trump and play.trump_known for play in others)
        # Translators: Why a card won the trick. It follows the card and its player: about 18 letters.
        return t("by higher trump") if overtrumped else t("with a trump")
    if trump != led and any(play.card[1] == trump for play in others):
        # Translators: Why a card won the trick. It follows the card and its player: about 18 letters.
        return t("before the reveal")
    higher = [play.card for play in others if RANKS.index(play.card[0]) > RANKS.index(best.card[0])]
    if any(card[1] == led for card in higher):
        # Translators: Why a card won the trick. It follows the card and its player: about 18 letters.
        return t("as low cards win")
    stronger = any(strength(play.card, trump) > strength(best.card, trump) for play in others)
    # Translators: Why a card won the trick. It follows the card and its player: about 18 letters.
    return t("in the suit led") if higher or stronger else None


def pile(pen: Pen, view: SeatView, name: Namer) -> str | None:
    """What became of the last trick, and who collects by winning this one."""
    t, rules = pen.t, view.rules
    if rules.pile is None:
        return None
    last, n = view.tricks[-1] if view.tricks else None, view.pile
    if last and last.collected:
        # Translators: {n} counts tricks.
        return "🗂 " + t("The pile of {n} went to {name}", n=last.collected, name=name(last.winner))
    if last is None:
        return "🗂 " + t("Two wins in a row take the pile")
    if len(view.tricks) + 1 == rules.tricks:
        return "🗂 " + t("Pile of {n}: the last trick takes it", n=n)
    if not view.trump_known:
        return "🗂 " + t("Pile of {n}: it stays until trump is known", n=n)
    by_king, by_ace = (collects(view.tricks, Play(last.winner, card), rules) for card in ("KS", "AS"))
    if not by_king:
        return "🗂 " + t("Pile of {n}: nobody can take it this trick", n=n)
    if not by_ace:
        return "🗂 " + t("Pile of {n}: to {name} with a win, not by ace", n=n, name=name(last.winner))
    return "🗂 " + t("Pile of {n}: to {name} with one more win", n=n, name=name(last.winner))


def why_ended(pen: Pen, ended: Outcome, rules: Rules) -> str | None:
    """Why the hand ended, or None if it was simply by seven tricks or a sweep."""
    t, won, most = pen.t, ended.tricks[ended.winner], max(ended.tricks)
    if won < most and rules.go_on is GoOn.DOUBLE_OR_NOTHING:
        return t("Going on for all thirteen failed")
    if won < most:
        return t("Two tied for the most, so the third wins")
    if ended.kot:
        swept = won == sum(ended.tricks) and (won == rules.tricks or rules.kot is Kot.FIRST_SEVEN)
        if swept:
            return None
        return t("The first seven tricks still count") if rules.go_on else t("The seventh hand won in a row")
    if rules.sides > 2 and sum(ended.tricks) < rules.tricks:
        return t("Nobody could catch up any more")
    return None


def revealed(pen: Pen, view: SeatView, name: Namer) -> str | None:
    """Who revealed or set trump during play. Shown until the following trick is over."""
    if view.reveal and view.shown and len(view.tricks) <= view.reveal[0] + 1:
        return "🔓 " + pen.t(
            "Trump revealed by {name}: {card}", name=name(view.reveal[1]), card=pen.card(view.shown)
        )
    if view.rules.trump is Trump.FIRST_DISCARD:
        earlier = (play for trick in view.tricks[:-1] for play in trick.plays)
        recent = (*(view.tricks[-1].plays if view.tricks else ()), *view.trick)
        setter = next((play for play in recent if play.trump_known), None)
        if setter and not any(play.trump_known for play in earlier):
            return "🔓 " + pen.t(
                "Trump set by {name}: {card}", name=name(setter.seat), card=pen.card(setter.card)
            )
    return None


def redealt(pen: Pen, view: SeatView, name: Namer) -> str | None:
    previous, rule = view.previous, view.rules.redeal
    if previous is None or previous.outcome or rule is None:
        return None
    t, hakem = pen.t, name(previous.hakem)
    if "A" in rule.ranks:
        return "🔄 " + t("New deal for {name}: no ace or picture", name=hakem)
    return "🔄 " + t("New deal for {name}: no picture card", name=hakem)


def exchange(pen: Pen, view: SeatView) -> str | None:
    if view.phase is not Phase.PASS or view.debt is None:
        return None
    if view.debt.cards > 1:
        return pen.t("After all thirteen tricks, everyone passes two cards.")
    return pen.t("After a {kot}, everyone passes a card.", **words.terms(pen.t, view.rules))
