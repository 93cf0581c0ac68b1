"""A player's matches, and their finished hands trick by trick."""

from collections.abc import Sequence

from bot.table.holders import holder, seated_at
from bot.table.model import Ending, Mover, Table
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
from bot.ui.kit.words import CROWN, ROBOT, SIDE_MARKS, dotted
from bot.ui.play import result, status
from bot.ui.play.hand import by_suit

PAGE = 5
HANDS_OFFERED = 25


def match_list(pen: Pen, matches: Sequence[PastMatch], user: int, page: int, total: int) -> Screen:
    t = pen.t
    if not matches:
        return pen.say(t("You have no matches in this server yet. Play one with `/hokm new`."))
    lines, choices = [], []
    for number, match in enumerate(matches, page * PAGE + 1):
        table = match.table
        side = next(table.rules.side(tenure.seat) for tenure in table.tenures if tenure.person.id == user)
        verdict, game = _verdict(pen, match, user, side), t(words.PRESETS[table.rules.preset])
        notes = [
            *result.sides(pen, table, side, match.score, user),
            status.given_up(pen, table),
            _number(pen, table),
        ]
        lines += [
            dotted(f"`{t.number(number)}` **{verdict}**", game, when(table.started_at or 0)),
            *(f"-# {note}" for note in notes if note),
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


def hand_screen(pen: Pen, match: PastMatch, number: int, trick: int, page: int = 0) -> Screen:
    t, table = pen.t, match.table
    leave = rows(
        [
            button(ids.control("past:export", table.id), t("Export the record")),
            button(ids.control("past:list", page), t("All matches")),
        ]
    )
    footer = pen.text("-# " + dotted(t("Void") if match.void else None, _number(pen, table)))
    if not match.hands:
        none = (
            t("No hand of this match was finished.")
            if table.ending
            else t("No hand of this match is finished yet.")
        )
        return boxed([pen.text(none), *leave, footer])
    number = max(0, min(number, len(match.hands) - 1))
    hand, then = match.hands[number], seated_at(table, match.last_steps[number])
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
                    t("tricks {tricks}", tricks=words.marked(t, taken)),
                ),
            ),
            divider(),
            pen.text(
                *_seats(pen, match, number, trick),
                status.outcome(pen, then, hand.outcome) if trick == last else None,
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
            footer,
        ]
    )


def exported(pen: Pen, file: File) -> Screen:
    text = pen.text(
        pen.t(
            "The record of every finished hand. `hokm-bot replay` checks it, and after the match its deals too."
        )
    )
    return Screen([text, download(file.name)], file=file)


def _seats(pen: Pen, match: PastMatch, number: int, trick: int) -> list[str]:
    table, hand, lines = match.table, match.hands[number], []
    now, steps = hand.tricks[trick], match.card_steps[number][trick * table.rules.players :]
    for play, step in zip(now.plays, steps, strict=False):
        later = [
            other.card for past in hand.tricks[trick + 1 :] for other in past.plays if other.seat == play.seat
        ]
        held = [
            card for suit in by_suit([*later, *hand.unplayed[play.seat]], hand.outcome.trump) for card in suit
        ]
        name = words.in_seat(pen, holder(table, play.seat, step), play.seat)
        covered = f"\u00a0{ROBOT}" if match.movers[step : step + 1] in (Mover.CLOCK, Mover.COVER) else ""
        crown = f" {CROWN}" if play.seat == hand.outcome.hakem else ""
        lines += [
            dotted(
                f"{pen.card(play.card)} {SIDE_MARKS[table.rules.side(play.seat)]} {name}{covered}{crown}",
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
            + f" {SIDE_MARKS[hand.outcome.winner]} "
            + words.tally(t, words.winner_first(hand.outcome.tricks, hand.outcome.winner)),
            chosen=number == shown,
        )
        for number, hand in enumerate(match.hands[first : first + HANDS_OFFERED], first)
    ]
    return menu(ids.control("past:hand", match.table.id), t("Choose"), choices)


def _verdict(pen: Pen, match: PastMatch, user: int, side: int) -> str:
    """The reader's points come first, and only where they decided the match or still may."""
    t, table = pen.t, match.table
    if match.void:
        return t("Void")
    if user in match.abandoners:
        word = t("Abandoned")
    elif table.winners:
        word = t("Won") if side in table.winners else t("Lost")
    else:
        word = t("No result") if table.ending else t("In play")
    decisive = table.ending in (None, Ending.PLAYED)
    return f"{word} {words.tally(t, words.winner_first(match.score, side))}" if decisive else word


def _number(pen: Pen, table: Table) -> str:
    return pen.t("Table {number}", number=f"`{table.id}`")
