"""The questions before leaving or ending a match."""

from functools import partial

from bot.cogs.play.pages.table_lists import owner_and_state
from bot.locales.voice import N_
from bot.table import acts, rights
from bot.table.acts import Leaving
from bot.table.model import Person
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.components import Screen, Style, button
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import name_and_title, table_name
from bot.ui.table import ending_words

_CLOSING = N_("**Close the table** ends it at once with no result, in your name.")
_CLOSING_A_MATCH = N_(
    "**Close the table** has this match played afresh, once. The second time, both sides lose. "
    "To name a winner, press **Organise** on the tournament."
)
_LEAVING = {
    Leaving.SEAT: N_("Give up your seat?"),
    Leaving.CLOSES: N_(
        "You are the only one here, so leaving closes this table for those whose seats are held. Leave?"
    ),
    Leaving.PAUSES: N_("Leave the match? It pauses until you come back. To end it for good, cancel it."),
    Leaving.COSTS_NOTHING: N_(
        "Leave the match? Your opponents left first, so it cannot cost you any rating."
    ),
    Leaving.LOSES: N_(
        "Leave the match? A computer takes your seat, and it counts as your loss unless you come back."
    ),
}


def confirm_leave(pen: Pen, snapshot: Snapshot, person: Person, *, again: bool = False) -> Screen:
    """Asks before leaving. With `again`, the table changed after the player was last asked."""
    t, action, meaning = pen.t, partial(ids.of, snapshot), acts.leaving(snapshot.table, person)
    may_win = rights.may_take_win(snapshot, snapshot.table.seat_of(person.id))
    counts = snapshot.table.conditions.counts and all(one.id != person.id for one in snapshot.table.excused)
    lines = [
        t("The table has changed since that question, so nothing was done.") if again else None,
        ending_words.win_offer(pen, snapshot.table) if may_win else None,
        t("Leave the match? A computer takes your seat until you come back.")
        if meaning is Leaving.LOSES and not counts
        else t(_LEAVING[meaning]),
        "-# " + name_and_title(pen, snapshot.table),
    ]
    return pen.say(
        "\n".join(filter(None, lines)),
        button(action("takewin"), t("Take the win"), Style.GREEN) if may_win else None,
        button(
            action("quit", meaning) if meaning else action("quit"),
            t("Leave", "give up one's seat"),
            Style.RED,
        ),
        button(action("cancel"), t("Cancel the match")) if meaning is Leaving.PAUSES else None,
        button(action("stay"), t("Stay", "keep one's seat")),
    )


def ways_to_end(
    pen: Pen,
    snapshot: Snapshot,
    *,
    playing: bool,
    may_close: bool,
    may_win: bool = False,
    may_remove: bool = False,
) -> Screen:
    t, action = pen.t, partial(ids.of, snapshot)
    lines = [ending_words.win_offer(pen, snapshot.table)] if may_win else []
    own = playing and snapshot.table.kind.run_by_players
    may_pause = own and not snapshot.table.on_pause
    lines += [t("**Pause** stops the clocks until everyone is back, if all agree.")] * may_pause
    lines += [
        t(
            "**Concede** is a loss for your side. **Cancel** leaves no result, and the other players must agree."
        )
    ] * own
    lines += [t("**Concede** is a loss for your side.")] * (playing and not own)
    lines += [t(_CLOSING if snapshot.table.kind.run_by_players else _CLOSING_A_MATCH)] * may_close
    name = "-# " + table_name(pen, snapshot.table)
    return pen.say(
        "\n".join([f"**{owner_and_state(pen, snapshot.table)}**", *lines, name]),
        button(action("takewin"), t("Take the win"), Style.GREEN) if may_win else None,
        button(action("pause"), t("Pause", "verb"), Style.BLUE) if may_pause else None,
        button(action("concede"), t("Concede", "verb: accept defeat"), Style.RED) if playing else None,
        button(action("cancel"), t("Cancel the match")) if own else None,
        button(
            action("close", "lobby") if snapshot.table.in_lobby else action("close"),
            t("Close the table"),
            Style.RED,
        )
        if may_close
        else None,
        button(action("people"), t("Remove a player")) if may_remove else None,
        button(action("stay"), t("Never mind")),
    )
