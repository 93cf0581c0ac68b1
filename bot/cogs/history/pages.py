"""A player's matches, and their finished hands trick by trick."""

from collections.abc import Sequence
from datetime import tzinfo

from bot.table.model import Ending, Table
from bot.table.results.past import OPENING, PastMatch
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import Choice, File, Part, Screen, boxed, button, divider, download, menu, rows
from bot.ui.kit.paging import MOST_CHOICES, newer_and_older
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.table_name import match_choice, name_and_number, name_and_title, table_name
from bot.ui.kit.words import SIDE_MARKS, dotted
from bot.ui.replay import open_hand, why
from bot.ui.replay.open_hand import state_of_play, stepping
from bot.ui.table import ending_words, result

PAGE = 5
HANDS_OFFERED = 25


def match_list(
    pen: Pen, matches: Sequence[PastMatch], user: int, page: int, total: int, *, has_duplicate: bool = False
) -> Screen:
    t, to_duplicate = pen.t, _duplicate_button(pen) if has_duplicate else None
    if not matches:
        return pen.say(t("You have no matches here yet. Play one with `/hokm new`."), to_duplicate)
    lines, choices = [], []
    for number, match in enumerate(matches, page * PAGE + 1):
        table = match.table
        side = next(table.rules.side(tenure.seat) for tenure in table.tenures if tenure.person.id == user)
        verdict, game = _verdict(pen, match, user, side), t(words.PRESETS[table.rules.preset])
        notes = [
            *result.sides(pen, table, side, match.score, user),
            ending_words.given_up(pen, table),
            name_and_title(pen, table),
        ]
        lines += [
            dotted(f"`{t.number(number)}` **{verdict}**", game, when(table.start.at or 0)),
            *(f"-# {note}" for note in notes if note),
        ]
        label = words.listed(t, (t.number(number), verdict, game))
        choices.append(Choice(str(table.id), label, table_name(pen, table)))
    heading = "### " + t("Your matches")
    return boxed(
        [
            pen.text(heading, *lines),
            menu(ids.of_page("past:open"), t("Step through a match"), choices),
            *rows(newer_and_older(t, "past:list", page, PAGE, total)),
            *rows([to_duplicate]),
        ]
    )


def match_picker(pen: Pen, tables: Sequence[Table], zone: tzinfo) -> Screen:
    t, choices = pen.t, [match_choice(pen, table, zone) for table in tables[:MOST_CHOICES]]
    return Screen(
        [pen.text(t("Which table?")), menu(ids.of_page("past:open"), t("Step through a match"), choices)]
    )


def hand_screen(pen: Pen, match: PastMatch, number: int, trick: int, page: int | None = 0) -> Screen:
    """One trick of a past match. `page` is its page in the reader's history, or None if they did not play in it."""
    t, table = pen.t, match.table
    export = button(ids.of_page("past:export", table.id), t("Export the record"))
    back = button(ids.of_page("past:list", page), t("All matches"))
    review = result.review_button(pen, table, ids.of_ended(table.id, "review"))
    leave = [] if page is None else [*rows([review]), *rows([export, back])]
    footer = pen.text(
        "-# "
        + dotted(
            t("Void", "a result that no longer counts") if match.void else None,
            table_name(pen, table),
        )
    )
    if not match.hands:
        return boxed([pen.text(_why_no_hand(pen, match)), *leave, footer])
    number = max(0, min(number, len(match.hands) - 1))
    hand = match.hands[number]
    first, last = OPENING if hand.draws or hand.passes else 0, len(hand.tricks) - 1
    trick = max(first, min(trick, last))
    if trick == OPENING:
        heading = t("Hand {number}, before the first trick", number=number + 1)
        lines = open_hand.opening(pen, match, number)
    else:
        heading = t(
            "Hand {number}, trick {trick} of {tricks}", number=number + 1, trick=trick + 1, tricks=last + 1
        )
        lines = open_hand.trick(pen, match, number, trick)
    return boxed(
        [
            pen.text(
                f"### {heading}",
                f"-# {options.summary(t, table.rules)}",
                state_of_play(pen, match, number, trick),
            ),
            divider(),
            pen.text(*lines),
            *stepping(pen, ids.of_page("past:trick", table.id, number), trick, first, last),
            *rows([why.offer(pen, match, number, trick, ids.of_page("past:why", table.id, number))]),
            _hand_menu(pen, match, number),
            *leave,
            footer,
        ]
    )


def exported(pen: Pen, table: Table, file: File) -> Screen:
    text = pen.text(
        pen.t(
            "The record of every finished hand. `hokm-bot replay` checks it, and after the match its deals too."
        ),
        "-# " + name_and_number(pen, table),
    )
    return Screen([text, download(file.name)], file=file)


def _why_no_hand(pen: Pen, match: PastMatch) -> str:
    if match.last_steps:  # a hand was finished, so it is withheld
        return pen.t("This board stays hidden until its daily deal or challenge closes.")
    if match.table.ending:
        return pen.t("No hand of this match was finished.")
    return pen.t("No hand of this match is finished yet.")


def _hand_menu(pen: Pen, match: PastMatch, shown: int) -> Part:
    t = pen.t
    first = max(0, min(shown - HANDS_OFFERED // 2, len(match.hands) - HANDS_OFFERED))
    choices = [
        Choice(
            str(number),
            t("Hand {number}", "one deal of a match", number=number + 1)
            + f" {SIDE_MARKS[hand.outcome.winner]} "
            + words.tally(t, words.winner_first(hand.outcome.tricks, hand.outcome.winner)),
            chosen=number == shown,
        )
        for number, hand in enumerate(match.hands[first : first + HANDS_OFFERED], first)
    ]
    return menu(ids.of_page("past:hand", match.table.id), t("Choose", "in an empty menu"), choices)


def _verdict(pen: Pen, match: PastMatch, user: int, side: int) -> str:
    """Won, lost or neither. The points follow, the reader's first, unless the match ended early."""
    t, table = pen.t, match.table
    if match.void:
        return t("Void", "a result that no longer counts")
    if user in match.abandoners:
        word = t("Abandoned", "the reader left this match")
    elif table.winners:
        word = t("Won", "the reader's match") if side in table.winners else t("Lost", "the reader's match")
    else:
        word = t("No result") if table.ending else t("In play", "a match")
    decisive = table.ending in (None, Ending.PLAYED)
    return f"{word} {words.tally(t, words.winner_first(match.score, side))}" if decisive else word


def _duplicate_button(pen: Pen) -> Part:
    return button(ids.of_page("past:boards", 0), pen.t("Daily deals and challenges"))
