"""What the players are asked to agree to: conceding, cancelling, pausing, or letting a latecomer in."""

from bot.locales.voice import N_
from bot.table.model import Dropped, Ending, Respite, Table, Vote
from bot.table.play import endings
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Style, button
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import player

_WANTS: dict[Ending | Respite, str] = {
    Ending.CONCEDED: N_("{name} wants to concede."),
    Ending.CANCELLED: N_("{name} wants to cancel the match."),
    Respite.PAUSE: N_("{name} wants to pause the match, for up to 14 days."),
}


def proposal(pen: Pen, table: Table, vote: Vote) -> str:
    awaited = words.listed(pen.t, (player(pen, table, seat) for seat in endings.awaited(table, vote)))
    line = pen.t(_WANTS[vote.ending], name=player(pen, table, vote.seat))
    return f"✋ {line} " + (pen.t("Waiting for {names}.", names=awaited) if awaited else "")


def dropped(pen: Pen, table: Table, what: Dropped) -> str:
    t, name = pen.t, player(pen, table, what.vote.seat)
    if what.refused_by is None:
        return "✋ " + t("{name}'s proposal has lapsed, and the match goes on.", name=name)
    if what.refused_by == what.vote.seat:
        return "✋ " + t("{name} withdrew the proposal.", name=name)
    return "✋ " + t(
        "{name} said no to the proposal, and the match goes on.", name=player(pen, table, what.refused_by)
    )


def request(pen: Pen, table: Table) -> str | None:
    if not table.asks:
        return None
    asked = table.asks[0]
    # Translators: {seat} is a player's name.
    return "🙋 " + pen.t(
        "{name} asks to play in place of {seat}.",
        name=pen.name(asked.person),
        seat=player(pen, table, asked.seat),
    )


def request_buttons(pen: Pen, snapshot: Snapshot) -> list[Part]:
    if not snapshot.table.asks:
        return []
    asker = snapshot.table.asks[0].person.id
    return [
        # Translators: One person, who asked for a seat.
        button(ids.of(snapshot, "admit", asker), pen.t("Let them in"), Style.GREEN),
        button(ids.of(snapshot, "deny", asker), pen.t("No")),
    ]
