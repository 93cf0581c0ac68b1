"""The notices that tell a player who is not looking what has happened at a table."""

from collections.abc import Sequence

from bot.table.slow.news import PROPOSALS, News
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Screen, Style, button, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.table_name import name_and_title
from bot.ui.table import ending_words, proposals
from bot.ui.table.lobby import public_lobby


def notice(
    pen: Pen,
    snapshot: Snapshot,
    news: News,
    readers: Sequence[int],
    *,
    at_home: bool,
    rematch_of: int | None = None,
) -> Screen:
    """A plain message, so that a phone shows its words. Away from the table's chat it also names the players."""
    table = snapshot.table
    others = [pen.name(seat.person) for seat in table.seats if seat.person and seat.person.id not in readers]
    known = at_home or news is News.REMATCH  # a rematch's notice already names its opener
    which = words.dotted(name_and_title(pen, table), "" if known else words.listed(pen.t, others))
    text = pen.text(*_lines(pen, snapshot, news, readers[0]), f"-# {which}")["content"]
    buttons = _buttons(pen, snapshot, news, rematch_of)
    return Screen(rows(buttons), ping=tuple(readers), content=f"{text}\n{_mentions(readers)}")


def mentioning(screen: Screen, users: Sequence[int]) -> Screen:
    """The same lobby or result, notifying those users."""
    line: Part = {"type": 10, "content": _mentions(users)}
    return screen._replace(parts=[*screen.parts, line], ping=tuple(users)) if users else screen


def _mentions(users: Sequence[int]) -> str:
    """Mentions get a line of their own, since right-to-left text would separate each @ from its name."""
    return " ".join(f"<@{user}>" for user in users)


def _lines(pen: Pen, snapshot: Snapshot, news: News, reader: int) -> list[str | None]:
    t, table = pen.t, snapshot.table
    match news:
        case News.REMATCH:
            held = t(
                "Your seat is held until {time}.", time=when(table.lobby.held_until, table.tempo.time_style)
            )
            return [t("{name} wants a rematch.", name=pen.name(table.opener)), held]
        case News.FULL:
            return [t("Your table is full. Press **My hand**, then **Start**.")]
        case News.STARTED:
            late = any(tenure.late and tenure.person.id == reader for tenure in table.tenures)
            return [t("You have been let into the match.") if late else t("Your match has started.")]
        case News.LATECOMER:
            return [proposals.request(pen, table)]
        case News.WIN:
            return ["🏳️ " + ending_words.win_offer(pen, table, table.seat_of(reader))]
        case News.ENDED:
            return [ending_words.closing(pen, snapshot), ending_words.given_up(pen, table)]
    return [
        proposals.proposal(
            pen, table, next(vote for vote in table.proposals.votes if PROPOSALS[vote.ending] is news)
        )
    ]


def _buttons(pen: Pen, snapshot: Snapshot, news: News, rematch_of: int | None) -> list[Part]:
    t, table = pen.t, snapshot.table
    if news is News.REMATCH:
        # The old table's button, which knows who was a guest there.
        sit = [button(ids.of_ended(rematch_of, "rematch"), t("Sit down"), Style.GREEN)] if rematch_of else []
        return [*sit, public_lobby.decline_button(pen, snapshot)]
    if news is not News.ENDED:
        return [button(ids.of(snapshot, "hand"), t("My hand", "the cards held"), Style.BLUE)]
    if table.winner is None and table.kind.run_by_players:
        return []
    return [button(ids.of(snapshot, "hand"), t("See the result"), Style.BLUE)]
