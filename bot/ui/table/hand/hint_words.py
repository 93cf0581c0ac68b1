"""The words of a hint."""

from bot.ai import Hint, Reason
from bot.engine.cards import SUITS, Move
from bot.engine.rules import Rules
from bot.locales.voice import N_
from bot.table.model import Table
from bot.table.setup import Partner
from bot.ui.kit import words
from bot.ui.kit.pen import Pen

# Each must fit two lines of a phone, after the move.
REASONS = {
    Reason.ONLY_MOVE: N_("It is your only legal move."),
    Reason.JUDGEMENT: N_("No rule of thumb here: the computer just prefers it to {other}."),
    Reason.LONGER_SUIT: N_("You hold more {suit} than {other_suit}."),
    Reason.STRONGER_SUIT: N_("Your {suit} are as many as your {other_suit}, and higher."),
    Reason.HIGH_IN_ORDER: N_("You hold several cards that are high in this order."),
    Reason.NO_LONG_SUIT: N_("You have no long suit: let the last card choose."),
    Reason.WEAK_HAND: N_("You hold no king, queen or jack: ask for a new deal."),
    Reason.MAKE_TRUMP: N_("It makes {suit} trump, and you hold more of them than {other_suit}."),
    Reason.REVEAL_TO_TRUMP: N_("You cannot follow suit, and a trump could win the trick."),
    Reason.NO_NEED_TO_REVEAL: N_("Your partner is winning: no need to reveal trump."),
    Reason.DRAW_TRUMP: N_("It is a trump: keep it."),
    Reason.DRAW_HIGH: N_("It is a high card: keep it."),
    Reason.TRY_NEXT: N_("It is not a trump or a top card: try the next one."),
    Reason.NOTHING_TO_LOSE: N_("The {kot} is safe even if you lose a trick: go on."),
    Reason.ALL_TOP_CARDS: N_("Every card that you hold is the highest left in its suit."),
    Reason.TAKE_THE_KOT: N_("One lost trick would cost you the {kot}: stop."),
    Reason.KEEP_HIGHER: N_("Use the lower card, and keep your {other}."),
    Reason.BOTH_SMALL: N_("Neither this nor {other} is likely to win a trick: use the lower."),
    Reason.KEEP_TRUMP: N_("It is not a trump: keep your trump {other} for later."),
    Reason.KEEP_TOP: N_("Keep your {other}: nobody else has a higher card in {other_suit}."),
    Reason.KEEP_GUARD: N_("Keep your {other}: it guards your best card in {other_suit}."),
    Reason.KEEP_WILD: N_("Keep your {other}: it wins any trick, whenever you need one."),
    Reason.MAKE_VOID: N_("It is your last card in {suit}: after it, you can trump that suit."),
    Reason.SHORTEN: N_("You have fewer {suit} than {other_suit}: run out of them, then trump."),
    Reason.TOP_TRUMP: N_("Nobody else has a higher trump, and it draws theirs out."),
    Reason.DRAW_TRUMPS: N_("Lead a trump to draw out your opponents' trumps."),
    Reason.TOP_CARD: N_("Nobody else has a higher card in {suit}."),
    Reason.PARTNER_MAY_TRUMP: N_("Your partner is out of {suit} and may trump it."),
    Reason.RIVAL_MAY_TRUMP: N_("An opponent is out of {other_suit} and may trump your {other}."),
    Reason.FORCE_OUT: N_("Force out the one higher card in {suit}: then yours is highest."),
    Reason.LEAD_LOW: N_("Lead low: your {other} is not the highest of its suit yet."),
    Reason.LEAD_LONG: N_("Lead low from a long suit: you have more {suit} than {other_suit}."),
    Reason.TAKE_PILE: N_("If this card wins the trick, you collect the pile."),
    Reason.STOP_PILE: N_("It beats the card that would collect the pile; {other} does not."),
    Reason.SAVE_FOR_PILE: N_("Winning now collects no pile: save your {other} for one."),
    Reason.PARTNER_WINNING: N_("Your partner is winning this trick: save your {other}."),
    Reason.GUARD_PARTNER: N_("Your partner's card could still be beaten: this one is safer."),
    Reason.CANNOT_WIN: N_("You cannot win this trick: play low, and save your {other}."),
    Reason.LEAVE_TO_PARTNER: N_("Your partner plays last and may win it: save your {other}."),
    Reason.SAVE_HIGH: N_("Your {other} could still be beaten: save it for later."),
    Reason.WINS_TRICK: N_("It wins the trick, and {other} does not."),
    Reason.TRUMP_IN: N_("Trump it: this beats the cards played, and {other} does not."),
    Reason.TAKE_LEAD: N_("It beats the cards played so far, and {other} does not."),
    Reason.HIGH_ENOUGH: N_("It is enough to beat the cards played: save your {other}."),
    Reason.HARDER_TO_BEAT: N_("An opponent plays after you, and {other} is easier to beat."),
    Reason.OVERTRUMP: N_("An opponent may be out of the suit too, and overtrump {other}."),
    Reason.EQUAL: N_("It is as good as {other}: no unseen card lies between them."),
    Reason.TAKE_OVER_TO_CASH: N_("Take the lead from your partner, to play a top card next."),
    Reason.TAKE_OVER_TO_FEED: N_("Take the lead, then play a suit that your partner may trump."),
    Reason.TOP_OF_TOUCHING: N_("Lead the top of touching cards: it does the same job as {other}."),
    Reason.LOWEST_OF_TOUCHING: N_("Follow with the lowest of touching cards: this, not {other}."),
    Reason.RETURN_SUIT: N_("Your partner led {suit}: return their suit."),
    Reason.ANSWER_SIGNAL: N_("Your partner's first discard asked for {suit}."),
    Reason.ASK_FOR_SUIT: N_("A first discard of 7, 8 or 9 asks your partner to lead {suit}."),
    Reason.ASK_FOR_NOTHING: N_("As a first discard, {other} would ask your partner for {other_suit}."),
    Reason.FURTHER_JUDGEMENT: N_("Beyond that, the computer just prefers it to {other}."),
    Reason.OTHER_LEAD: N_("This breaks a convention: your partner expects {other_suit}."),
    Reason.FALSE_SIGNAL: N_("It looks like a signal for {suit}, but is not meant as one."),
    Reason.RANDOM_LEAD: N_("An easy computer picks the suit to lead at random."),
    Reason.CHEAPEST_WINNER: N_("It is your cheapest card that beats those played."),
    Reason.CHEAPEST_FOR_PARTNER: N_("Your partner is winning: play your cheapest card."),
    Reason.CHEAPEST_LOSER: N_("No card of yours beats those played: play your cheapest."),
}
# A person may know none of the conventions, so these claim nothing of what they meant or will do.
WITH_A_PERSON = {
    Reason.TOP_OF_TOUCHING: N_("By convention, lead the top of touching cards: this, not {other}."),
    Reason.LOWEST_OF_TOUCHING: N_("By convention, follow with the lowest of touching cards, not {other}."),
    Reason.RETURN_SUIT: N_("Your partner led {suit}. By convention, you return it."),
    Reason.ANSWER_SIGNAL: N_("By convention, your partner's first discard would ask for {suit}."),
    Reason.ASK_FOR_SUIT: N_("By convention, a first discard of 7, 8 or 9 asks for {suit}."),
    Reason.ASK_FOR_NOTHING: N_("By convention, {other} as a first discard would ask for {other_suit}."),
    Reason.OTHER_LEAD: N_("This breaks a convention, which says to lead {other_suit}."),
}


def hint_line(pen: Pen, table: Table, hint: Hint, partner: Partner = Partner.SIGNALLING) -> str:
    return f"💡 {words.move(pen, hint.move)} · {reason(pen, table.rules, hint, partner)}"


def reason(pen: Pen, rules: Rules, hint: Hint, partner: Partner = Partner.SIGNALLING) -> str:
    other, hedged = hint.other or hint.move, partner is Partner.PERSON and WITH_A_PERSON.get(hint.reason)
    return pen.t(
        hedged or REASONS[hint.reason],
        suit=_suit(pen, hint.move),
        other=words.move(pen, other),
        other_suit=_suit(pen, other),
        **words.terms(pen.t, rules),
    )


def _suit(pen: Pen, move: Move) -> str:
    return pen.card(move[-1]) if move[-1] in SUITS else ""
