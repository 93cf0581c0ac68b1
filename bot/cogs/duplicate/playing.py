"""`/hokm daily`, `/hokm challenge`, and the buttons of their boards."""

from contextlib import suppress

from bot.cogs.duplicate.pages import board_replay, giving_up, overviews, posts
from bot.delivery.sync.reply import Answer
from bot.events import duplicate, expelling
from bot.events.model import Event, Fixture
from bot.hosting.events.duplicate_host import TooMany
from bot.hosting.events.live_event import LiveEvent
from bot.routing.context import Context, TableContext
from bot.routing.routes import (
    Redirect,
    duplicate_button,
    here,
    number,
    page_button,
    page_number,
    routable,
    table_button,
)
from bot.storage.errors import StorageError
from bot.table.model import Ending
from bot.table.play.cover import Back
from bot.table.refusal import Refusal, need_play
from bot.ui.events import board_view
from bot.ui.kit import ids
from bot.ui.kit.refusals import UNKNOWN_BUTTON
from bot.ui.replay import why

COMPUTER_PATIENCE = 1.0  # seconds that a page waits for the computer's own result


@routable
async def daily(context: Context) -> None:
    context.need_home()
    zone = context.realm_settings.value.zone
    await play(context, await context.duplicate.daily(context.place, context.person, zone))


@page_button("daily")
async def daily_by_button(context: Context) -> None:
    raise Redirect(here(daily))


@routable
async def challenge(context: Context) -> None:
    context.need_home()
    context.need_permissions()
    context.need_public_answers()
    try:
        with context.causing_noise(messages=0 if context.place.private else 1):
            live = await context.duplicate.challenge(
                context.place, context.person, context.preferences.value.own_language
            )
    except TooMany as full:
        await context.reply.send(overviews.too_many(context.pen, full.running))
        return
    context.at_event = live.event.id
    await context.delivery.events.messages[live.event.id].post(context.reply)
    if context.reply.given is Answer.THINKING:
        await context.say(context.t("Done."))


@duplicate_button("play")
async def play(context: Context, live: LiveEvent) -> None:
    """Shows the player's next board in place of the page that they pressed, or the standings if none is left."""
    if (table := await context.duplicate.next_board(live, context.person)) is None:
        await standings(context, live, 0)
        return
    pressed = context.request.message if context.on_own_message else None
    at = await context.at(table)
    if pressed and not at.own_view:
        await at.messages.adopt_view(at.person.id, at.place, pressed).answer(at.reply, pressed)
    else:
        await at.show_view()


@table_button("next", takes_seat_back=Back.NEVER)
async def next_board(at: TableContext) -> None:
    await play(at, await _event_of(at))


@table_button("giveup", bool, takes_seat_back=Back.NEVER)
async def give_up(at: TableContext, sure: bool = False) -> None:
    await _event_of(at)
    need_play(at.table)
    if not sure:
        await at.show_panel(lambda pen, snapshot, _: giving_up.confirm_giving_up(pen, snapshot))
        return
    await at.live.vote(at.person, Ending.CONCEDED)
    await at.replace(giving_up.given_up(at.pen, at.snapshot))


@duplicate_button("standings", int)
async def standings(context: Context, live: LiveEvent, page: int) -> None:
    await context.duplicate.computer_has_played(live, COMPUTER_PATIENCE)
    event, preferences = await _without_banned(context, live.event), context.delivery.preferences
    settings = preferences.realm(event.realm)
    await preferences.load([], [event.realm])
    before, next_at = (
        await context.duplicate.day_before(event),
        context.duplicate.next_day_at(event, settings.value.zone),
    )
    before = before and await _without_banned(context, before)
    await context.replace(overviews.overview(context.pen, event, context.person.id, page, before, next_at))


@duplicate_button("board", number)
async def result(context: Context, live: LiveEvent, board: int) -> None:
    duplicate.need_sight(live.event, context.person.id, board)
    event = await _without_banned(context, live.event)
    await context.replace(board_view.page(context.pen, event, board, context.person.id))


@duplicate_button("share")
async def share(context: Context, live: LiveEvent) -> None:
    """Posts the player's score once in the event's own chat. Otherwise it gives them the line to paste."""
    person = context.person
    entrant = duplicate.sharer(live.event, person.id)
    has_readers = context.realm == live.event.realm and not context.place.private
    if entrant.shared or not (has_readers and context.request.permissions.may_post):
        await context.reply.send(overviews.line_to_copy(context.pen, live.event, entrant.id))
        return
    with context.causing_noise(messages=1):
        await live.change(duplicate.share, person.id)
    screen = posts.shared(context.pen_for(public=True), live.event, person, entrant.id)
    await context.reply.send(screen, private=False)


def _board_and_trick(text: str) -> tuple[int, int]:
    board, trick, *_ = text.split(":")
    return number(board), int(trick)


@duplicate_button("replay", _board_and_trick)
async def replay(context: Context, live: LiveEvent, moment: tuple[int, int]) -> None:
    entrant = live.event.entrant_of(context.person.id)
    await _step_through(context, live, entrant.id if entrant else 0, *moment)


@duplicate_button("rival", _board_and_trick)
async def replay_computer(context: Context, live: LiveEvent, moment: tuple[int, int]) -> None:
    await _step_through(context, live, duplicate.COMPUTER, *moment)


@duplicate_button("why", _board_and_trick)
async def why_in_replay(context: Context, live: LiveEvent, moment: tuple[int, int]) -> None:
    entrant = live.event.entrant_of(context.person.id)
    await _say_why(context, live, entrant.id if entrant else 0, "replay", *moment)


@duplicate_button("rival_why", _board_and_trick)
async def why_in_computers(context: Context, live: LiveEvent, moment: tuple[int, int]) -> None:
    await _say_why(context, live, duplicate.COMPUTER, "rival", *moment)


@page_button("past:boards", page_number)
async def list_past(context: Context, page: int) -> None:
    found, total = await context.archive.past_boards(
        context.place, context.person.id, page * overviews.LISTED, overviews.LISTED
    )
    await context.replace(overviews.history(context.pen, found, page, total))


async def _without_banned(context: Context, event: Event) -> Event:
    """By today's bans, since boards that have closed no longer follow them."""
    with suppress(StorageError):
        banned = await context.host.admission.banned(event.realm, event.named)
        return expelling.hiding(event, context.request.at, banned)
    return event


async def _step_through(context: Context, live: LiveEvent, entrant: int, board: int, trick: int) -> None:
    attempt = _visible_attempt(context, live, entrant, board)
    match, opinions = await context.duplicate.replay(live, attempt)
    await context.replace(board_replay.replay(context.pen, live.event, attempt, match, trick, opinions))


async def _say_why(
    context: Context, live: LiveEvent, entrant: int, verb: str, board: int, trick: int
) -> None:
    match = await context.duplicate.face_up(live, _visible_attempt(context, live, entrant, board))
    await context.replace(
        why.page(context.pen, match, 0, trick, ids.of_duplicate(live.event.id, verb, board))
    )


def _visible_attempt(context: Context, live: LiveEvent, entrant: int, board: int) -> Fixture:
    duplicate.need_sight(live.event, context.person.id, board)
    if (attempt := duplicate.played_out(live.event, entrant, board)) is None:
        raise Refusal(UNKNOWN_BUTTON)
    return attempt


async def _event_of(at: TableContext) -> LiveEvent:
    if not at.table.kind.duplicate or (live := await at.events.find(at.table.event or 0)) is None:
        raise Refusal(UNKNOWN_BUTTON)
    return live
