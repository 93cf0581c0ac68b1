"""The guided hand, laid out as a real one is."""

from functools import partial

from bot.engine.cards import Card, Move
from bot.engine.rules import Tradition
from bot.engine.terms import Phase
from bot.engine.tricks import Play, best_play
from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.table.lobby.computer_names import cast_for
from bot.table.play import lesson
from bot.table.play.lesson import LEARNER, PARTNER, LessonPage, Slip, Task, Why, offered
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import GOLD, GREEN, ROW, Part, Screen, Style, box, button, rows
from bot.ui.kit.language import language_picker
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import dotted
from bot.ui.table import status, trick_lines
from bot.ui.table.hand.cards import WORDS_IN_A_ROW, by_suit, layout
from bot.ui.table.hand.heading import APART

_BETWEEN_TAPS = "."
_CARD_ROWS = 3  # one fewer than in a match, to make room for the teaching

# What to do, and what it teaches.
_TASKS = {
    Task.CALL: (
        N_("Call the suit you hold most of"),
        N_(
            "You and **{partner}** are partners, against {left} and {right}. You are the **{hakem}**: from your "
            "first five cards you call **trump**, the suit that beats all the others."
        ),
    ),
    Task.LEAD_ACE: (
        N_("You play first: tap an ace"),
        N_(
            "Everyone plays one card: that is a **trick**. The first card **leads**, and the highest of its suit wins. Aces are"
            " highest. The first side to **seven tricks** wins the hand."
        ),
    ),
    Task.EMPTY_A_SUIT: (
        N_("Lead your only diamond"),
        N_("Your trick! Its winner leads the next. Once you have no diamonds, you may play a trump on them."),
    ),
    Task.FOLLOW: (
        N_("Follow with a small club"),
        N_(
            "A partner's tricks are yours too. Now he leads clubs. If you hold the suit led, you must **follow suit**."
        ),
    ),
    Task.DISCARD: (
        N_("Throw away a small card"),
        N_(
            "You have no diamonds, so any card is allowed. Your partner is winning: save your trumps and high cards."
        ),
    ),
    Task.TRUMP: (
        N_("Win it with a trump"),
        N_(
            "This time {right} is winning. You have no diamonds, and even the smallest **trump** beats her queen."
        ),
    ),
    Task.LEAD_TOP: (
        N_("Lead a suit's top card"),
        N_("Trumped! Remember what has gone: the ace of clubs is played, so your king is now the top club."),
    ),
    Task.FINISH: (
        N_("Lead your last top card"),
        N_("One more makes seven, and wins the hand. Seven before they take even one is a **{kot}**."),
    ),
}
_SLIPS = {
    Why.MUST_FOLLOW: N_(
        "{tapped} is not allowed: {card} was led, and you hold that suit. You must follow it."
    ),
    Why.SHORT_SUIT: N_(
        "{card}: you hold {n}, against {most} hearts. The more trumps you hold, the more tricks you win."
    ),
    Why.BEATABLE: N_(
        "{tapped} can be beaten: someone still holds {card}. Find a card with none left above it."
    ),
    Why.KEEPS_SUIT: N_(
        "After {tapped} you would still hold {card}, and could not trump a diamond. Lead that one."
    ),
    Why.PARTNER_WINS: N_(
        "Your partner is already winning with {card}. Keep {tapped}: it can win a trick of its own."
    ),
    Why.TRUMPS_PARTNER: N_(
        "{tapped} is a trump, and your partner is already winning with {card}. Keep it for an opponent."
    ),
    Why.CANNOT_WIN: N_(
        "{tapped} is neither a diamond nor a trump, so it loses to {card}. Your trumps are the hearts."
    ),
    Why.TRUMP_TOO_BIG: N_(
        "{tapped} would win, but a small trump beats {card} too. Keep the ace for another trick."
    ),
}


def page_in(text: str) -> LessonPage:
    """Reads a lesson's state from a button's id: the game, unless it is Hokm, and the taps so far."""
    taps = text.split(_BETWEEN_TAPS) if text else []
    return (
        lesson.page(taps[1:], Tradition(taps[0]))
        if taps and taps[0] in tuple(Tradition)
        else lesson.page(taps)
    )


def carried(page: LessonPage, *taps: Move) -> str:
    """The lesson's state after those taps, as `page_in` reads it."""
    return _BETWEEN_TAPS.join((*_game(page), *page.played, *taps))


def _game(page: LessonPage) -> tuple[str, ...]:
    tradition = page.view.rules.tradition
    return () if tradition is Tradition.HOKM else (tradition,)


def lesson_screen(pen: Pen, page: LessonPage, *, seated: Snapshot | None = None) -> Screen:
    """One step of the lesson. For a learner who is `seated` at a table, the way out leads back to their hand."""
    way_out = ids.of(seated, "done") if seated else ids.of_page("learn:start", *_game(page))
    if page.task is None:
        return _ending(pen, page, way_out, seated=bool(seated))
    t, view, (ask, teaching) = pen.t, page.view, _TASKS[page.task]
    names = {
        name: _computer(pen, view, seat) for name, seat in (("left", 1), ("partner", PARTNER), ("right", 3))
    }
    progress = t("Lesson: {n} of {all}", n=len(page.played) + 1, all=len(Task))
    told = pen.text(
        f"-# {dotted(progress, _score(pen, view))}",
        *_last_trick(pen, view),
        _slip(pen, view, page.slip) if page.slip else t(teaching, **names, **words.terms(t, view.rules)),
    )
    asked = box([pen.text(f"**{t(ask)}**", *_table(pen, view))], GOLD)
    leave = button(way_out, t("Back to my table") if seated else t("Skip to a real match"))
    return Screen([told, asked, *_moves(pen, page), *rows([leave, _language_button(pen, page)])])


def _ending(pen: Pen, page: LessonPage, way_out: str, *, seated: bool) -> Screen:
    t, view = pen.t, page.view
    rules, terms = view.rules, words.terms(t, view.rules)
    scoring = t.plural(
        "A hand scores {n} point, and this {kot} {points} points. The first side to {target} points wins the match.",
        "A hand scores {n} points, and this {kot} {points} points. The first side to {target} points wins the match.",
        rules.points.win[0],
        points=view.outcomes[-1].points,
        target=rules.target,
        **terms,
    )
    crown = (
        t("Beating the {hakem} scores a point more.", **terms)
        if rules.points.win[1] > rules.points.win[0]
        else t("The {hakem} stays {hakem} for as long as their side wins.", **terms)
    )
    text = pen.text(
        "### 💥 " + words.sentence(t("{kot}! You won the hand 7–0", **terms)),
        *_last_trick(pen, view),
        f"{scoring} {crown}",
        t("That is the whole game. **Start** takes you back to your table.")
        if seated
        else t(
            "That is the whole game. **Start** deals a real match with easy computers, and **Hint** helps you there."
        ),
        "-# " + t("The lesson counts for nothing."),
    )
    start = button(way_out, t("Start"), Style.GREEN)
    return Screen([box([text, *rows([start, _language_button(pen, page)])], GREEN)])


def _slip(pen: Pen, view: SeatView, slip: Slip) -> str:
    suits, called = [card[1] for card in view.hand], slip.why is Why.SHORT_SUIT
    reason = pen.t(
        _SLIPS[slip.why],
        tapped=words.move(pen, slip.move),
        card=words.call(pen, slip.card) if called else pen.card(slip.card),
        n=suits.count(slip.card),
        most=max(map(suits.count, suits)),
    )
    return f"✋ {reason} {pen.t('Try again.')}"


def _score(pen: Pen, view: SeatView) -> str | None:
    ours, theirs = view.taken
    return pen.t("Tricks: us {ours}, them {theirs}", ours=ours, theirs=theirs) if view.trump else None


def _computer(pen: Pen, view: SeatView, seat: int) -> str:
    return pen.t(cast_for(view.rules.tradition, pen.t.code).names[seat])


def _name(pen: Pen, view: SeatView, seat: int) -> str:
    return (
        pen.t("You")
        if seat == LEARNER
        else pen.t("Partner")
        if seat == PARTNER
        else _computer(pen, view, seat)
    )


def _last_trick(pen: Pen, view: SeatView) -> list[str]:
    return [f"-# {line}" for line in trick_lines.told_trick(pen, view, partial(_name, pen, view), APART)]


def _table(pen: Pen, view: SeatView) -> list[str]:
    if view.trump is None:
        return [
            pen.t("Your five: {cards}", cards=pen.cards(card for suit in by_suit(view.hand) for card in suit))
        ]
    return [status.trump(pen, view), _trick(pen, view) if view.trick else pen.t("You lead.")]


def _trick(pen: Pen, view: SeatView) -> str:
    def cell(play: Play) -> str:
        card, name = pen.card(play.card), _name(pen, view, play.seat)
        return f"{card} **{name}** {words.winning(pen)}" if play == best else f"{card} {name}"

    best = best_play(view.trick, view.trump, view.rules)
    return (APART * 2).join(map(cell, view.trick))


def _moves(pen: Pen, page: LessonPage) -> list[Part]:
    view = page.view

    def tap(move: Move) -> str:
        return ids.of_page("learn:tap", carried(page, move))

    def card_button(card: Card) -> Part:
        return (
            pen.card_button(tap(card), card, enabled=True)
            if card in view.hand
            else pen.gap_button(tap(card), card)
        )

    if view.phase is Phase.CALL:
        calls = [
            pen.card_button(tap(call), call[-1], pen.t(words.CALLS[call[-1]]), enabled=True)
            for call in offered(view)
        ]
        return rows(calls, 2)
    dealt, width = tuple({*view.hand, *page.played[1:]}), WORDS_IN_A_ROW if pen.spelled else ROW
    return [
        row for line in layout(dealt, view.trump, _CARD_ROWS, width) for row in rows(map(card_button, line))
    ]


def lesson_languages(pen: Pen, page: LessonPage) -> Screen:
    """The language menu, which leads back to the same step."""
    return language_picker(pen, lambda code: ids.of_page("learn:language", code, carried(page)))


def _language_button(pen: Pen, page: LessonPage) -> Part:
    return pen.language_button(ids.of_page("learn:languages", carried(page)))
