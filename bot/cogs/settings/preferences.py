"""Handles the buttons of a player's options and language, and `/hokm language`."""

from functools import partial

from bot.hosting.events.live_event import LiveEvent
from bot.routing.context import Context, TableContext
from bot.routing.routes import duplicate_button, page_button, table_button, tournament_button
from bot.routing.shared import prefer, speak
from bot.storage.people.preferences import SWITCHES
from bot.table.lobby import invitations
from bot.table.play.cover import Back
from bot.table.refusal import seat_of
from bot.ui.kit import ids
from bot.ui.kit.components import Screen
from bot.ui.kit.language import language_menu, language_picker
from bot.ui.table.hand.more import more_screen
from bot.ui.table.lobby import invitation
from bot.ui.table.result import result_box, result_buttons


@page_button("language", str)
async def language(context: Context, code: str | None) -> None:
    before = context.t
    if code:
        await speak(context, code)
    await context.replace(language_picker(context.pen, changed=context.t is not before))


@table_button("language", str, takes_seat_back=Back.UNLESS_LEFT)
async def language_at_table(at: TableContext, code: str) -> None:
    """Sets the player's language, or with no code opens the menu of languages."""
    if code:
        await speak(at, code)
    choose = partial(ids.of, at.snapshot, "language")
    if _may_read_result(at):
        sheet = result_box(at.pen, at.snapshot, at.person.id)
        onward = result_buttons(at.pen, at.snapshot, None) if at.seated else []
        screen = Screen([sheet, *language_menu(at.pen, choose), *onward])
        await (at.replace(screen) if code else at.reply.send(screen))  # a last view that was pressed stays
    elif invitations.is_invited(at.table, at.person.id):
        await at.show_panel(invitation.in_own_language, invitations.need_invitation)
    elif code and at.table.counts_on(at.person.id) and not at.table.ending:
        await (at.close_panel() if at.on_own_message else at.show_view())
    else:
        await at.show_panel(lambda pen, *_: language_picker(pen, choose, changed=bool(code)))


@tournament_button("language")
@duplicate_button("language")
async def language_at_event(context: Context, _: LiveEvent) -> None:
    await language(context, None)


def _may_read_result(at: TableContext) -> bool:
    table = at.table
    ours = at.person.id in table.named or (table.posted and table.realm == at.realm)
    return table.winner is not None and table.kind.in_history and ours


def _switched(text: str) -> dict[str, bool]:
    name, _, state = text.partition(":")
    if name not in (*SWITCHES, "cards_played") or state not in ("on", "off"):
        raise ValueError(text)
    return {name: state == "on"}


@table_button("option", _switched, takes_seat_back=Back.UNLESS_LEFT)
async def option(at: TableContext, change: dict[str, bool]) -> None:
    await prefer(at, **change)
    await (at.show_view() if at.own_view else at.show_panel(more_screen, seat_of))
    if "auto_play" in change:
        at.live.reconsider()
