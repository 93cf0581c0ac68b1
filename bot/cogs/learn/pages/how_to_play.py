"""What a newcomer needs to play by the rules in force, and tips. `rulebook` fills in the sentences."""

from collections.abc import Iterator

from bot.engine.rules import GoOn, Kot, Pile, Rules, Tradition, Trump
from bot.locales.voice import N_
from bot.table.kinds import Kind
from bot.table.setup import Clock

DAILY_CLOCK = N_(
    "You have 24 hours a move, with one reminder. If you miss it, a computer makes that one move. After two misses in a row, your opponents may take the win."
)
ONE_BOARD = N_("A board is one hand. Its results rank by points, then by tricks.")

# Each tactic under its name in Hokm, then in plain words for the games that have no name for it.
_TACTICS = (
    (
        N_(
            "**Hokm lâzem** (\u2067حکم لازم\u2069): with many trumps, lead them, so that your aces are not trumped later."
        ),
        N_("With many trumps, **lead trumps**, so that your aces are not trumped later."),
    ),
    (
        N_(
            "**Boridan** (\u2067بریدن\u2069): trump in when you are out of a suit. Shedding a short suit sets it up."
        ),
        N_("**Trump in** when you are out of a suit. Shedding a short suit sets it up."),
    ),
)
_PARTNERS_TACTICS = (
    (
        N_(
            "**Rad kardan** (\u2067رد کردن\u2069): discard when you could trump, such as when your partner is winning."
        ),
        N_("When your partner is winning, **discard** and save your trumps."),
    ),
    (
        N_(
            "**Pâyin âmadan** (\u2067پایین آمدن\u2069): play low on purpose, mostly when you are second to play."
        ),
        N_("When you are second to play, mostly **play low**."),
    ),
    (
        N_(
            "**Bâlâ âmadan** (\u2067بالا آمدن\u2069): play high to force out a higher card, mostly when you are third."
        ),
        N_("When you are third, mostly **play high**, to force out a higher card."),
    ),
)
_TABLE_TALK = {
    Tradition.RUNG: (
        # Translators: the bold words are Urdu and Hindi. If they are your own words for these, say how they are used.
        N_(
            "At the table, trump is **rang** and a trick is a **sar**. A {kot} against the {hakem} is a **{koti}**."
        ),
        N_("The suits are **hukum** {spades}, **paan** {hearts}, **eent** {diamonds} and **chidi** {clubs}."),
    ),
    Tradition.TROEFCALL: (
        # Translators: the bold words are Dutch. If they are your own words for these, say how they are used.
        N_("At the table, trump is **troef**, a trick is a **slag**, and two partners are a **koppel**."),
        N_("After a **{kot}**, go on for a **{bam}** only if you can count on every trick that is left."),
    ),
}


def at_the_table(clock: Clock, kind: Kind) -> Iterator[str]:
    yield N_(
        "On your turn, tap a card that is lit. **The rest are mine** ends a hand that you cannot lose. **More** has your options."
    )
    yield N_("Lost your cards? Type `/hokm hand`, or press **My hand** if you see the table.")
    if clock is Clock.DAILY:
        yield DAILY_CLOCK
        yield N_(
            "Before your turn, tap a card to **queue** it. Nobody sees that, and it is played for you if it is allowed then."
        )
    elif clock is not Clock.OFF:
        yield N_("If your time runs out, a computer plays for you. Press any button to take your seat back.")
    if kind.run_by_players:
        yield N_("**Pause**, under **More**, stops the clocks for up to 14 days if everyone agrees.")
    yield N_("New to the game? `/hokm learn` teaches the basics in one hand.")


def how(rules: Rules, kind: Kind) -> Iterator[str]:
    for section in (_aim, _tricks, _trump, _pile, _hand):
        yield from section(rules)
    yield from [ONE_BOARD] if kind.duplicate else _match(rules)


def _aim(rules: Rules) -> Iterator[str]:
    if rules.sides < rules.players:
        yield N_(
            "You and your **partner**, who sits opposite, are a team. Take **seven tricks** between you to win the hand."
        )
    elif rules.sides == 2:
        yield N_("You play alone against one opponent. Take **seven tricks** to win the hand.")
    else:
        yield N_(
            "All three play alone. Take **the most tricks** of 17 to win the hand; if two tie for the most, the third wins."
        )


def _tricks(rules: Rules) -> Iterator[str]:
    yield N_(
        "In a **trick**, each plays one card. **Follow the suit** of the first card if you can; if not, play any card."
    )
    yield N_(
        "The highest card of that suit wins, and its player starts the next trick. **Aces are high**: {order}."
    )


def _trump(rules: Rules) -> Iterator[str]:
    if rules.trump is Trump.FIRST_DISCARD:
        yield N_(
            "A **trump** beats every other suit. Nobody calls it: the first card that does not follow suit makes its suit trump."
        )
        yield N_("The {hakem} 👑 plays the first card.")
    elif rules.trump is Trump.HIDDEN:
        yield N_(
            "A **trump** beats every other suit. The {hakem} 👑 hides one card, and its suit is trump once revealed. If you cannot follow suit you may reveal it, and must then trump if you can."
        )
    else:
        yield N_(
            "A **trump** beats every other suit. The {hakem} 👑 sees five cards, picks the trump suit and starts."
        )
    if rules.no_trump:
        yield N_("They may call no trump instead, and some such calls turn the order of the cards round.")
    if rules.blind_call:
        yield N_("They may call blind: their last card picks trump.")
    if rules.redeal:
        yield N_("With none of {ranks}, they may ask for a new deal.")
    if rules.draws:
        yield N_(
            "First you both discard, then draw up to 13 cards: keep the card that you see and lose the next, or give it up and take the next unseen."
        )
    if rules.wild:
        yield N_("The {wild} may be played at any turn, and wins any trick. Leading it calls for trumps.")


def _pile(rules: Rules) -> Iterator[str]:
    if rules.pile is None:
        return
    yield N_(
        "Tricks wait on a **pile** and count only when collected: by one player winning **two in a row**, from trick {first_pickup} on, or winning the last trick."
    )
    if rules.trump is not Trump.CALLED:
        yield N_("No pair of wins collects before trump is known.")
    yield from pile_limits(rules.pile)


def pile_limits(pile: Pile) -> Iterator[str]:
    """When two wins in a row do not collect. The rule book says it in the same words."""
    if not pile.pickup_at_twelve:
        yield N_("Nothing is collected at trick 12.")
    if pile.ace_rule:
        yield N_("Two wins in a row, both with aces, do not collect.")


def _hand(rules: Rules) -> Iterator[str]:
    if rules.kot is Kot.FIRST_SEVEN:
        yield N_("Taking the first seven tricks is a **{kot}**.")
    elif rules.kot is Kot.ALL_THIRTEEN:
        yield N_(
            "Taking all thirteen tricks is a **{kot}**, so play goes on past seven while the other side has none."
        )
    if rules.seven_hands:
        yield N_("Winning seven hands in a row is a **{kot}**.")
    if rules.exchange:
        yield N_(
            "After a {kot}, each loser gives up a trump or their best card, for a card that the winners can spare."
        )
    if rules.go_on:
        yield {
            GoOn.MATCH: N_(
                "After the first seven you may go on: taking all {tricks} is a **{bam}**, and wins the match."
            ),
            GoOn.EXCHANGE: N_(
                "After the first seven you may go on: taking all thirteen earns a second card."
            ),
            GoOn.DOUBLE_OR_NOTHING: N_(
                "After the first seven you may go on: all thirteen are a **{bam}** and score {all}, but one lost trick loses the hand."
            ),
        }[rules.go_on]


def _match(rules: Rules) -> Iterator[str]:
    if rules.kots_only:
        yield N_("Only a {kot} scores. The first to **{target}** wins the match.")
    elif {*rules.points.win, *rules.points.kot} == {rules.points.win[0]} and not rules.points.thirteen:
        yield N_("Every hand scores {wins}, {kot} or not. The first to **{target}** wins the match.")
    else:
        yield N_("A hand scores {wins}, and a {kot} {sweeps}. The first to **{target}** wins the match.")


def tips(rules: Rules) -> Iterator[str]:
    partners = rules.sides < rules.players
    yield {
        Trump.CALLED: N_("Call your longest suit as trump; between equals, the stronger one."),
        Trump.HIDDEN: N_("Hide a low card of your longest suit. Reveal trump when you need the trick."),
        Trump.FIRST_DISCARD: N_(
            "Run out of a short suit first, so that you can make your longest suit trump."
        ),
    }[rules.trump]
    if rules.draws:
        yield N_("In the draw, keep trumps and aces, and give up low cards of other suits.")
    if rules.pile:
        yield N_(
            "Save your top cards until the pile is big, then win two in a row. Stop an opponent's second win."
        )
    if rules.wild:
        yield N_("Save the {wild} for a trick that matters.")
    yield from _TABLE_TALK.get(rules.tradition, ())
    for named, plain in (*_TACTICS, *(_PARTNERS_TACTICS if partners else ())):
        yield named if rules.tradition is Tradition.HOKM else plain
    if not partners:
        yield N_("When you play last, win with your lowest card that is high enough.")
    if rules.sides > 2:
        yield N_("Watch who has the most tricks: if the other two tie for the most, you win.")
    yield N_("Count the trumps, and remember who has run out of a suit.")
    if rules.kot is Kot.FIRST_SEVEN:
        yield N_("With poor cards, fight for one of the first seven tricks: it stops a {kot}.")
    elif rules.kot is Kot.ALL_THIRTEEN:
        yield N_("When a hand is lost, still fight to collect one trick: it stops a {kot}.")
    if rules.seven_hands:
        yield N_("Do not let the other side win seven hands in a row.")
