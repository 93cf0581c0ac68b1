"""One duplicate board: what it adds to the private view, and its result compared with everyone else's."""

from collections import defaultdict

from bot import ai
from bot.engine.view import SeatView
from bot.events import duplicate
from bot.events.model import Decision, Event, FixtureResult
from bot.locales.voice import N_
from bot.table.model import Table
from bot.table.setup import Setup
from bot.table.snapshot import Snapshot
from bot.ui.events import duplicate_words
from bot.ui.kit import ids, words
from bot.ui.kit.components import GOLD, GREY, Part, Screen, Style, boxed, button, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import dotted
from bot.ui.table import moments, status, trick_lines
from bot.ui.table.viewer import Viewer

_RULES = Setup().rules  # every board is a hand of standard Hokm
NAMED = 3  # players named beside each result
UPDATED = N_("The computers were updated after these boards opened, so others may have met different play.")


def which(pen: Pen, board: int, event: Event | None) -> str:
    if event is None:
        return pen.t("Board {n}", "one fixed deal that everyone plays", n=board)
    return pen.t("Board {n} of {all}", n=board, all=event.rounds)


def stage(pen: Pen, table: Table, event: Event | None) -> str:
    daily = event is not None and event.day
    name = pen.t("Daily deal") if daily else pen.t("Challenge", "noun: a contest on eight deals")
    return dotted(name if event else None, which(pen, table.board or 0, event))


def notice(pen: Pen, snapshot: Snapshot, view: SeatView, event: Event | None) -> str | None:
    t = pen.t
    if snapshot.awaits_search:
        return t("These boards need the expert player, which is not running here now. Try again later.")
    if event is None or view.tricks:
        return None
    if event.edition != ai.EDITION:
        return t(UPDATED)
    if snapshot.table.board == 1:
        return t("Everyone here plays these same deals, once each. Every trick counts, won or lost.")
    return None


def how_to_check(pen: Pen, snapshot: Snapshot) -> str:
    """What Check the deal says to do at a board."""
    t = pen.t
    if not snapshot.table.revealed:
        return t("Everyone who plays this board has this seal. Its secret is shown once the boards close.")
    return t(
        "To check, put the secret into any SHA-256 calculator: it must give the seal that you saw before. "
        "**Export the record** gives a file in which `hokm-bot replay` checks the deal."
    )


def ended(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    """The private view of a finished board. The event may not have recorded the result yet."""
    table, event, user = snapshot.table, viewer.event, viewer.user
    if event is None or event.entrant_of(user) is None:
        return pen.say(
            which(pen, table.board or 0, None),
            button(ids.of(snapshot, "next"), pen.t("Next", "go on to the next board")),
        )
    last = _last_lines(pen, snapshot) if snapshot.view(None).outcomes else ""
    return page(
        pen, duplicate.with_table(event, snapshot), table.board or 0, user, last, ids.of(snapshot, "next")
    )


def _last_lines(pen: Pen, snapshot: Snapshot) -> str:
    view = snapshot.view(None)
    last = status.claimed(pen, snapshot) or trick_lines.last_trick(pen, snapshot.table, view)
    return "\n".join([last, *moments.how_it_ended(pen, view, view.outcomes[-1])])


def page(pen: Pen, event: Event, board: int, user: int, last_trick: str = "", onward: str = "") -> Screen:
    """A board's results. The caller must check that the user may see them."""
    t, entrant = pen.t, event.entrant_of(user)
    reader = entrant.id if entrant else 0
    own, shares = duplicate.fixture_of(event, reader, board), duplicate.shares_of(event, reader)
    heading = dotted(which(pen, board, event), outcome(pen, own.result) if own and own.result else None)
    mine = None
    if board in shares:
        mine = dotted(
            t("Your score: **{share}**", share=duplicate_words.percent(pen, shares[board])),
            # Translators: The average over the boards played.
            t("so far **{share}**", share=duplicate_words.percent(pen, sum(shares.values()) / len(shares)))
            if len(shares) > 1
            else None,
        )
    more = not event.over and len(shares) < (event.rounds or 0)
    overview = ids.of_duplicate(event.id, "standings", 0)
    go_on = (
        button(onward or ids.of_duplicate(event.id, "play"), t("Next board"), Style.GREEN)
        if more
        else button(onward or overview, t("Standings"), Style.GREEN)
    )
    return boxed(
        [
            pen.text(f"### {heading}", *(f"-# {line}" for line in last_trick.splitlines()), mine),
            divider(),
            pen.text(*_result_lines(pen, event, board, reader)),
            *rows([go_on, *_replay_buttons(pen, event, board, reader)]),
            *rows(_proof_buttons(pen, own.table) if own and own.table and event.over else []),
            pen.text(f"-# {duplicate_words.title(pen, event)}", f"-# {duplicate_words.closing(pen, event)}"),
        ],
        GOLD if own and own.result and own.result.how is Decision.PLAYED else GREY,
    )


def outcome(pen: Pen, result: FixtureResult) -> str:
    t = pen.t
    if result.how is not Decision.PLAYED:
        return t("Unfinished", "a board")
    word = (
        t("Won", "a board, before its tricks")
        if result.points[0]
        else t("Lost", "a board, before its tricks")
    )
    line = f"{word} {words.tally(t, result.tricks)}"
    if not _is_kot(result):
        return line
    points, terms = max(result.points), words.terms(t, _RULES)
    kot = terms["kot" if points == _RULES.points.kot[0] else "koti"]
    # Translators: Follows a board's tricks. {kot} is a kot or a hakem koti.
    return f"{line} 💥 " + t.plural("{kot}, {n} point", "{kot}, {n} points", points, kot=kot)


def _is_kot(result: FixtureResult) -> bool:
    return result.how is Decision.PLAYED and max(result.points) >= _RULES.points.kot[0]


def _result_lines(pen: Pen, event: Event, board: int, reader: int) -> list[str | None]:
    """One line for each distinct result, with the players who got it."""
    t, shares = pen.t, duplicate.matchpoints(event, board)
    having = defaultdict[tuple[tuple[int, ...], str], list[int]](list)
    for one in event.in_round(board):
        if one.result:
            having[duplicate.merit(one.result), outcome(pen, one.result)].append(one.sides[0])
    lines: list[str | None] = []
    for (_, result), entrants in sorted(having.items(), reverse=True):
        entrants.sort(key=lambda one: (one != reader, one != duplicate.COMPUTER))
        line = dotted(
            f"**{duplicate_words.percent(pen, shares[entrants[0]])}**",
            result,
            duplicate_words.some_names(pen, event, entrants, NAMED),
        )
        lines.append(f"🔹 {line}" if reader in entrants else line)
    awaited = duplicate.COMPUTER not in shares and event.in_round(board)
    return [
        *lines,
        "⏳ " + t("{name} is still playing this board.", name=duplicate_words.computer(pen, event))
        if awaited
        else None,
        "-# " + t("A score is the share of the others whom that result beats; a tie counts half."),
        "-# 💥 "
        + t("A {kot} is the first seven tricks. Points rank before tricks.", **words.terms(t, _RULES))
        if any(one.result and _is_kot(one.result) for one in event.in_round(board))
        else None,
        f"-# {t(UPDATED)}" if len({one.edition for one in event.in_round(board)}) > 1 else None,
    ]


def _replay_buttons(pen: Pen, event: Event, board: int, reader: int) -> list[Part | None]:
    own, rival = (duplicate.played_out(event, one, board) for one in (reader, duplicate.COMPUTER))
    return [
        button(
            ids.of_duplicate(event.id, "replay", board, 0), pen.t("Replay", "step through a finished game")
        )
        if own
        else None,
        button(ids.of_duplicate(event.id, "rival", board, 0), pen.t("Computer's play")) if rival else None,
    ]


def _proof_buttons(pen: Pen, table: int) -> list[Part]:
    return [
        button(ids.of_ended(table, "deal"), pen.t("Check the deal")),
        button(ids.of_page("past:export", table), pen.t("Export the record")),
    ]
