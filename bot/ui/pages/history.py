"""A player's matches, and their finished hands trick by trick."""

from collections.abc import Sequence

from bot.engine.view import OpenHand
from bot.table.past import PastMatch
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import (
    Choice,
    File,
    Part,
    Screen,
    Style,
    boxed,
    button,
    divider,
    download,
    menu,
    rows,
)
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import CROWN, SIDE_MARKS, dotted
from bot.ui.play import status
from bot.ui.play.hand import by_suit

PAGE = 5
HANDS_OFFERED = 25


def match_list(pen: Pen, matches: Sequence[PastMatch], user: int, page: int, total: int) -> Screen:
    t = pen.t
    if not matches:
        return pen.say(t("You have no matches in this server yet. Play one with `/hokm new`."))
    lines, choices = [], []
    for number, match in enumerate(matches, page * PAGE + 1):
        table, verdict = match.table, _verdict(pen, match, user)
        game = t(words.PRESETS[table.rules.preset])
        sides = dotted(
            *(f"{SIDE_MARKS[side]} {words.team(pen, table, side)}" for side in range(table.rules.sides))
        )
        lines += [
            dotted(f"`{t.number(number)}` **{verdict}**", game, when(table.started_at or 0)),
            f"-# {sides}",
        ]
        choices.append(Choice(str(table.id), words.listed(t, (t.number(number), verdict, game))))
    paging = [
        button(ids.control("past:list", page - 1), t("Newer"), enabled=page > 0),
        button(ids.control("past:list", page + 1), t("Older"), enabled=(page + 1) * PAGE < total),
    ]
    heading = "### " + t("Your matches")
    return boxed(
        [
            pen.text(heading, *lines),
            menu(ids.control("past:open"), t("Step through a match"), choices),
            *rows(paging if total > PAGE else []),
        ]
    )


def hand_screen(pen: Pen, match: PastMatch, number: int, trick: int) -> Screen:
    t, table = pen.t, match.table
    leave = rows(
        [
            button(ids.control("past:export", table.id), t("Export the record")),
            button(ids.control("past:list", 0), t("All matches")),
        ]
    )
    if not match.hands:
        return boxed([pen.text(t("No hand of this match is finished yet.")), *leave])
    number = max(0, min(number, len(match.hands) - 1))
    hand = match.hands[number]
    last = len(hand.tricks) - 1
    trick = max(0, min(trick, last))
    steps = [
        ("first", "⏮", 0),
        ("back", t("Previous"), trick - 1),
        ("on", t("Next"), trick + 1),
        ("last", "⏭", last),
    ]
    taken = [0] * table.rules.sides
    for past in hand.tricks[: trick + 1]:
        taken[table.rules.side(past.winner)] += past.collected
    return boxed(
        [
            pen.text(
                "### "
                + t(
                    "Hand {number}, trick {trick} of {tricks}",
                    number=number + 1,
                    trick=trick + 1,
                    tricks=last + 1,
                ),
                f"-# {options.summary(t, table.rules)}",
                dotted(
                    t("Trump: **{call}**", call=words.call(pen, hand.outcome.trump)),
                    t("tricks {tricks}", tricks=words.tally(t, taken)),
                ),
            ),
            divider(),
            pen.text(
                *_seats(pen, match, hand, trick),
                status.outcome(pen, table, hand.outcome) if trick == last else None,
            ),
            *rows(
                button(
                    ids.control("past:trick", table.id, number, to, key),
                    label,
                    Style.BLUE if key == "on" else Style.GREY,
                    enabled=to != trick and 0 <= to <= last,
                )
                for key, label, to in steps
            ),
            _hand_menu(pen, match, number),
            *leave,
        ]
    )


def exported(pen: Pen, file: File) -> Screen:
    text = pen.text(
        pen.t(
            "The record of every finished hand. `hokm-bot replay` checks it, and after the match its deals too."
        )
    )
    return Screen([text, download(file.name)], file=file)


def _seats(pen: Pen, match: PastMatch, hand: OpenHand, trick: int) -> list[str]:
    table, now, lines = match.table, hand.tricks[trick], []
    for play in now.plays:
        later = [
            other.card for past in hand.tricks[trick + 1 :] for other in past.plays if other.seat == play.seat
        ]
        held = [
            card for suit in by_suit([*later, *hand.unplayed[play.seat]], hand.outcome.trump) for card in suit
        ]
        name = f"{SIDE_MARKS[table.rules.side(play.seat)]} {words.player(pen, table, play.seat)}"
        crown = f" {CROWN}" if play.seat == hand.outcome.hakem else ""
        lines += [
            dotted(
                f"{pen.card(play.card)} {name}{crown}",
                "**" + pen.t("wins it") + "**" if play.seat == now.winner else None,
            )
        ]
        lines += [f"> {pen.cards(held)}"] if held else []
    return lines


def _hand_menu(pen: Pen, match: PastMatch, shown: int) -> Part:
    t = pen.t
    first = max(0, min(shown - HANDS_OFFERED // 2, len(match.hands) - HANDS_OFFERED))
    choices = [
        Choice(
            str(number),
            t("Hand {number}", number=number + 1)
            + f" {SIDE_MARKS[hand.outcome.winner]} {words.tally(t, hand.outcome.tricks)}",
            chosen=number == shown,
        )
        for number, hand in enumerate(match.hands[first : first + HANDS_OFFERED], first)
    ]
    return menu(ids.control("past:hand", match.table.id), t("Choose"), choices)


def _verdict(pen: Pen, match: PastMatch, user: int) -> str:
    t, table = pen.t, match.table
    side = next(table.rules.side(tenure.seat) for tenure in table.tenures if tenure.person.id == user)
    if match.void:
        word = t("Void")
    elif table.winner is None:
        word = t("No result") if table.ending else t("In play")
    else:
        word = t("Abandoned") if user in match.abandoners else t("Won") if table.winner == side else t("Lost")
    return f"{word} {words.tally(t, words.winner_first(match.score, side))}"
