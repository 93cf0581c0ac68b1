"""Calling people to a lobby: Invite with its held seats and title, and the ping of a server's role."""

from contextlib import ExitStack
from functools import partial

from bot.cogs.lobby.pages import invite_dialog
from bot.locales.voice import N_
from bot.routing.context import TableContext
from bot.routing.routes import number, table_button
from bot.routing.shared import bars_guests
from bot.storage.people.preferences import PING_EVERY
from bot.table import removal
from bot.table.lobby import codes, invitations, seating, titles
from bot.table.lobby.invitations import As
from bot.table.model import Person, Table
from bot.table.refusal import Refusal
from bot.ui.kit.pen import when
from bot.ui.kit.refusals import UNKNOWN_BUTTON

JUST_PINGED = N_("That role was pinged a short while ago. You can ping it again {when}.")


@table_button("invite")
async def invite(at: TableContext, note: str | None = None) -> None:
    await at.lobbies.give_code(at.live, at.person)
    no_guests = await bars_guests(at)
    dialog = partial(invite_dialog.dialog, may_mention=_in_tables_realm(at), no_guests=no_guests, note=note)
    await at.show_panel(dialog, codes.need_right)


@table_button("hold", As)
async def hold(at: TableContext, role: As) -> None:
    picked = at.request.picked
    if not (picked and _in_tables_realm(at)):
        raise Refusal(UNKNOWN_BUTTON)
    if any(one.bot for one in picked):
        raise Refusal(N_("Bots cannot play. Pick people: computers fill the empty seats at Start."))
    people = list({one.id: one.person for one in picked}.values())
    called: list[Person] = []
    with ExitStack() as charged:

        def change(table: Table, now: float) -> Table:
            """Runs under the table's lock, so a person who is picked twice at once is mentioned only once."""
            held = invitations.hold(removal.invited_back(table, people), now, at.person, role, people)
            called.extend(invitations.not_yet_invited(table, people))
            charged.enter_context(at.causing_noise(pings=len(called), messages=1 if called else 0))
            return held

        await at.live.change(change)
    await invite(at, None if called == people else at.t("Whoever you invited before is not mentioned again."))
    if called:
        await at.messages.invitations.invite(at.reply, at.place, called)


@table_button("release", number)
async def release(at: TableContext, user: int) -> None:
    await at.live.change(invitations.release, at.person, user)
    await invite(at)


@table_button("decline")
async def decline(at: TableContext) -> None:
    await at.live.change(invitations.decline, at.person)
    await at.say(at.t("The seat is no longer held for you."))


@table_button("title")
async def ask_for_title(at: TableContext) -> None:
    seating.need_opener(at.table, at.person)
    await at.reply.ask(invite_dialog.title_question(at.pen, at.snapshot))


@table_button("titled")
async def retitle(at: TableContext) -> None:
    await at.live.change(titles.retitle, at.person, "".join(at.request.values))
    await invite(at)


@table_button("ping")
async def ping(at: TableContext) -> None:
    codes.need_right(at.table, at.person)
    role = at.realm_settings.value.role_id
    if not (role and _in_tables_realm(at)):
        raise Refusal(
            N_("No role is set for this here. Someone with Manage Server can pick one in `/hokm settings`.")
        )
    if all(seat.person or seat.held_for for seat in at.table.seats):
        raise Refusal(N_("Every seat is taken or held, so there is nobody to call."))
    if at.delivery.outbox.api.may_ping(at.realm, role) is False:
        raise Refusal(
            N_(
                "The role {role} is not mentionable, so nobody was pinged. A moderator can allow anyone to mention it in Server Settings, under Roles."
            ),
            role=f"<@&{role}>",
        )
    with at.taking_turn(PING_EVERY, JUST_PINGED), at.causing_noise(pings=1, messages=1):
        if again := await at.delivery.preferences.claim_ping(at.realm, at.request.at):
            raise Refusal(JUST_PINGED, when=when(again))
        await at.messages.invitations.ping(at.reply, at.place, at.person.id, role)


def _in_tables_realm(at: TableContext) -> bool:
    """Whether a public answer would be seen where the table is."""
    return at.table.posted and at.realm == at.table.realm
