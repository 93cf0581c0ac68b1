"""The moments of a hand, in words: a trick taken, a kot in the making, and the hand's end."""

# Translators, of this whole file: Headings hold about 28 letters, and other lines about 36. Nobody's gender is known.

from collections.abc import Sequence

from bot.engine.rules import Kot, Rules
from bot.engine.scoring import RUN_FOR_A_KOT, SWEEP
from bot.engine.terms import Outcome, Phase
from bot.engine.tricks import Trick
from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import CROWN, SIDE_MARKS
from bot.ui.table.hand import explain
from bot.ui.table.hand.explain import Namer

# Unanswered tricks from which a kot is announced. Fewer would announce one in most hands.
KOT_IS_ON = {Kot.FIRST_SEVEN: 4, Kot.ALL_THIRTEEN: SWEEP}

# Each is said to the trick's winner, and then of them. The first shares its heading with 'Your turn'.
_TAKES = N_("You take it"), N_("{name} takes it")
_TRUMPS = N_("You trump!"), N_("{name} trumps!")
_OVERTRUMPS = N_("You overtrump!"), N_("{name} overtrumps!")
_TAKES_PILE = N_("The pile is yours!"), N_("{name} takes the pile!")
_ONTO_PILE = N_("You win it"), N_("{name} wins it")

# Translators: {tricks} is such as 7–3.
_ONE_WON = N_("{team} won the hand {tricks}: **+{points}**", "one player")
_PAIR_WON = N_("{team} won the hand {tricks}: **+{points}**", "two partners")
_YOU_WON = N_("You won the hand {tricks}: **+{points}**")
_WE_WON = N_("We won the hand {tricks}: **+{points}**")
_THEY_WON = N_("They won the hand {tricks}: **+{points}**")


def trick_just_taken(view: SeatView) -> Trick | None:
    """The finished trick that lies on the table until the next is led."""
    return view.tricks[-1] if view.tricks and not view.trick else None


def who_took(pen: Pen, view: SeatView, trick: Trick, name: Namer) -> str:
    """Who took the trick, and how."""
    best, led = trick.best, view.rules.suit(trick.plays[0].card)
    trumps = [play for play in trick.plays if play.trump_known and play.card[1] == view.trump != led]
    if trick.collected > 1:
        to_them, of_them = _TAKES_PILE
    elif best in trumps and led:
        to_them, of_them = _TRUMPS if trumps[0] == best else _OVERTRUMPS
    else:
        to_them, of_them = _TAKES if trick.collected else _ONTO_PILE
    return pen.t(to_them) if trick.winner == view.seat else pen.t(of_them, name=name(trick.winner))


def kot_line(pen: Pen, view: SeatView) -> str | None:
    """Tells each side that a kot is on, or that the last trick has ended the threat."""
    t, rules = pen.t, view.rules
    if view.phase is not Phase.PLAY:
        return None
    if escape := _escape(pen, view, view.tricks):
        return escape
    own, side = None if view.seat is None else rules.side(view.seat), _near_a_kot(view.tricks, rules)
    if side is None:
        return _seventh_hand(pen, view)
    mark = "🔥" if own == side else "🚨" if own is not None else f"🔥{SIDE_MARKS[side]}"
    if view.going_on:
        # Translators: {n} counts tricks.
        return f"{mark} **" + t("Going on for all {n}", n=rules.tricks) + "**"
    kot, goal = _kot_by(pen, view, side), SWEEP if rules.kot is Kot.FIRST_SEVEN else rules.tricks
    if own in (side, None):
        # Translators: {n} counts the tricks still needed.
        line = t.plural(
            "{kot} is on: {n} more trick", "{kot} is on: {n} more tricks", goal - view.taken[side], kot=kot
        )
    elif rules.pile:
        line = t("{kot} looms: take a pile!", kot=kot)
    else:
        line = t("{kot} looms: take one trick!", kot=kot)
    return f"{mark} **{words.sentence(line)}**"


def hand_just_ended(view: SeatView) -> Outcome | None:
    """The last hand's outcome, for as long as it is the heading: until this seat must lead, or a card is played."""
    if view.previous is None or view.tricks or view.trick:
        return None
    calling = view.phase in (Phase.CALL, Phase.HIDE)
    before_lead = view.phase is Phase.PLAY and not (view.rules.draws or view.debt)
    must_lead = view.turn == view.seat and view.trump is not None
    return view.previous.outcome if calling or (before_lead and not must_lead) else None


def hand_end(pen: Pen, view: SeatView, ended: Outcome, name: Namer, team: Namer) -> list[str | None]:
    """A hand's end as a heading: who won and by what, why if that is not plain, and where the crown goes."""
    won = who_won(pen, view.rules, ended, team, view.seat)
    heading = [f"## {kot_cry(pen, view.rules, ended)}", f"### {won}"] if ended.kot else [f"### 🏁 {won}"]
    return [*heading, *how_it_ended(pen, view, ended), _crown(pen, view, ended, name)]


def how_it_ended(pen: Pen, view: SeatView, ended: Outcome) -> list[str]:
    """What the tricks of the last scored hand do not say by themselves."""
    tricks = view.previous.tricks if view.previous and not view.tricks else view.tricks
    pile = tricks[-1].collected if len(tricks) == view.rules.tricks else 0
    lines = (
        explain.why_ended(pen, ended, view.rules),
        # Translators: {n} counts tricks.
        "🗂 " + pen.t("The last trick took the pile of {n}", n=pile) if pile > 1 else None,
        None if ended.kot or view.rules.go_on else _escape(pen, view, tricks, ended.hakem),
    )
    return [line for line in lines if line]


def who_won(pen: Pen, rules: Rules, ended: Outcome, team: Namer, reader: int | None = None) -> str:
    """Each subject has its own sentence, since the verb differs in most languages."""
    ours, pairs = reader is not None and rules.side(reader) == ended.winner, rules.players == 4
    if reader is None or not (ours or pairs):
        won = _PAIR_WON if pairs else _ONE_WON
    else:
        won = (_WE_WON if ours else _THEY_WON) if pairs else _YOU_WON
    tricks = words.tally(pen.t, words.winner_first(ended.tricks, ended.winner))
    return pen.t(won, team=team(ended.winner), tricks=tricks, points=ended.points)


def kot_cry(pen: Pen, rules: Rules, ended: Outcome) -> str:
    return f"💥 **{words.sentence(words.kot(pen.t, rules, ended))}!**"


def _crown(pen: Pen, view: SeatView, ended: Outcome, name: Namer) -> str:
    t, hakem = pen.t, name(view.hakem)
    if view.hakem != ended.hakem:
        # Translators: {name} may be 'you', and is the next hand's hakem.
        return f"{CROWN} " + t("The crown passes to {name}", name=hakem)
    # Translators: {name} may be 'you', and is hakem again.
    return f"{CROWN} " + t("The crown stays with {name}", name=hakem)


def _near_a_kot(tricks: Sequence[Trick], rules: Rules) -> int | None:
    """The side that has taken enough of those tricks to threaten a kot, while nobody else has any."""
    if rules.kot not in KOT_IS_ON or len(tricks) < KOT_IS_ON[rules.kot]:
        return None
    takers = {rules.side(trick.winner) for trick in tricks if trick.collected}
    enough = sum(trick.collected for trick in tricks) >= KOT_IS_ON[rules.kot]
    return takers.pop() if enough and len(takers) == 1 else None


def _escape(pen: Pen, view: SeatView, tricks: Sequence[Trick], hakem: int | None = None) -> str | None:
    rules, side = view.rules, _near_a_kot(tricks[:-1], view.rules)
    if side is None or _near_a_kot(tricks, rules) is not None:
        return None
    kot = _kot_by(pen, view, side, hakem)
    if view.seat is not None and rules.side(view.seat) == side:
        line = pen.t("No {kot} this time", kot=kot)
    else:
        line = pen.t("{kot} escaped!", kot=kot)
    return f"😅 **{words.sentence(line)}**"


def _seventh_hand(pen: Pen, view: SeatView) -> str | None:
    if not view.rules.seven_hands or RUN_FOR_A_KOT - 1 not in view.runs:
        return None
    side = view.runs.index(RUN_FOR_A_KOT - 1)
    # Translators: One side has won six hands in a row.
    line = pen.t("This hand could make a {kot}", kot=_kot_by(pen, view, side))
    return f"🔥{SIDE_MARKS[side]} **{line}**"


def _kot_by(pen: Pen, view: SeatView, side: int, hakem: int | None = None) -> str:
    against = side != view.rules.side(view.hakem if hakem is None else hakem)
    return words.terms(pen.t, view.rules)["koti" if against else "kot"]
