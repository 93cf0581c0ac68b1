"""What a tournament's organiser presses."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from bot.cogs.tournaments.opening import bring_here, may_organise
from bot.cogs.tournaments.pages import panel, public_message
from bot.cogs.tournaments.pages.panel import Purpose
from bot.cogs.tournaments.picks import numbers, picked_number, picked_person
from bot.events.model import Entrant, Event, Stage
from bot.events.tournaments import entries, organising, repeating
from bot.hosting.events.live_event import LiveEvent
from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.moderating import record
from bot.routing.routes import Argument, Handler, number, tournament_button
from bot.storage.people.mod_log import Action
from bot.table.model import Person
from bot.table.refusal import Refusal
from bot.ui.events.wording import Wording
from bot.ui.kit.components import Screen
from bot.ui.kit.refusals import UNKNOWN_BUTTON


def organisers(verb: str, argument: Argument | None = None) -> Callable[[Handler], Handler]:
    """A button that is only for the organiser, and for those who could have opened the tournament."""

    def register(handler: Handler) -> Handler:
        @wraps(handler)
        async def guarded(context: Context, live: LiveEvent, *arguments: Any) -> None:
            if not may_organise(context, live.event):
                only = N_("Only {name}, the organiser, or a moderator can do that.")
                raise Refusal(
                    only if live.event.place.server else N_("Only {name}, the organiser, can do that."),
                    name=live.event.organiser,
                )
            await handler(context, live, *arguments)

        return tournament_button(verb, argument)(guarded)

    return register


@organisers("start", bool)
async def start(context: Context, live: LiveEvent, sure: bool) -> None:
    event = live.event
    entering = event.stage is Stage.ENTERING
    if entering and not sure and entries.is_early(event, context.request.at) and entries.can_start(event):
        await _show(context, live, panel.start_early)
        return
    # A late Start early must not end the check-in that it meant to open.
    if not (sure and event.stage is Stage.CHECKING_IN):
        again = entering and event.check_in_from  # so it mentions everyone once more
        with context.causing_noise(pings=len(event.named) if again else 0):
            await live.start()
    if live.event.stage is Stage.CHECKING_IN:
        said = context.t(
            "The check-in is open. Press **Start** again to begin with those who have checked in."
        )
        starts = public_message.start_line(Wording(context.pen, live.event))
        await context.replace(context.pen.say(f"{said}\n{starts}"))


@organisers("organise")
async def show_panel(context: Context, live: LiveEvent) -> None:
    await _show(context, live, panel.panel)


@organisers("down")
async def post_again(context: Context, live: LiveEvent) -> None:
    if live.event.id not in context.delivery.events.messages or context.realm != live.event.realm:
        raise Refusal(N_("This tournament is over."))
    await bring_here(context, live)


@organisers("time")
async def more_time(context: Context, live: LiveEvent) -> None:
    if (seconds := picked_number(context)) not in panel.MORE_TIME:
        raise Refusal(UNKNOWN_BUTTON)
    await _change(
        context,
        live,
        organising.more_time,
        seconds,
        logged=Action.MORE_TIME,
        pings=live.event.stage is Stage.CHECKING_IN,
    )


def _purpose_and_page(text: str) -> tuple[Purpose, int]:
    purpose, page = text.split(":")
    return Purpose(purpose), number(page)


@organisers("whom", _purpose_and_page)
async def list_players(context: Context, live: LiveEvent, asked: tuple[Purpose, int]) -> None:
    await _show(context, live, panel.whom, *asked)


@organisers("found", Purpose)
@organisers("player", Purpose)
async def pick_player(context: Context, live: LiveEvent, purpose: Purpose) -> None:
    organising.removable(live.event, context.person, user := picked_number(context))
    if purpose is Purpose.SUBSTITUTE:
        await _show(context, live, panel.substitute, live.event.named[user])
    else:
        await _show(context, live, panel.withdraw, live.event.named[user], context.person)


@organisers("swap", int)  # someone who has been forgotten has an id below zero
async def substitute(context: Context, live: LiveEvent, gone: int) -> None:
    replaced = live.event.named.get(gone)
    with context.causing_noise(pings=1, messages=1):
        await live.offer_place(context.person, gone, comer := picked_person(context))
    await record(context, live.event, Action.OFFERED_PLACE, replaced)
    asked = context.t(
        "I have asked {name}. Nothing changes until they say yes.", name=context.pen.name(comer)
    )
    await _show(
        context, live, panel.panel, "✅ " + (context.t("Done.") if comer.id == context.person.id else asked)
    )


@organisers("remove", int)
async def withdraw(context: Context, live: LiveEvent, user: int) -> None:
    await _change(
        context, live, organising.withdraw, user, logged=Action.WITHDREW, player=live.event.named.get(user)
    )


@organisers("results", partial(numbers, count=2))
async def list_results(context: Context, live: LiveEvent, asked: list[int]) -> None:
    await _show(context, live, panel.results, *asked)


@organisers("whose")
async def results_of(context: Context, live: LiveEvent) -> None:
    await _show(context, live, panel.results, _picked_entrant(context, live.event).id, 0)


@organisers("match")
async def pick_match(context: Context, live: LiveEvent) -> None:
    await _show(
        context, live, panel.ruling, organising.rulable(live.event, context.person, picked_number(context))
    )


@organisers("rule", partial(numbers, count=3))
async def rule(context: Context, live: LiveEvent, asked: list[int]) -> None:
    match, warned_of, winner = asked
    fixture = organising.rulable(live.event, context.person, match)
    if (later := organising.next_in_bracket(live.event, fixture)) and later.id != warned_of:
        await _show(context, live, panel.ruling, fixture)
    else:
        await _change(
            context,
            live,
            organising.rule,
            match,
            winner or None,
            logged=Action.RULED,
            pings=bool(later or live.event.over),
        )


@organisers("off", bool)
async def call_off(context: Context, live: LiveEvent, sure: bool) -> None:
    if sure:
        await _change(context, live, organising.call_off, logged=Action.CALLED_OFF)
    else:
        await _show(context, live, panel.call_off)


@organisers("last", bool)
async def stop_repeating(context: Context, live: LiveEvent, sure: bool) -> None:
    if sure:
        await _change(context, live, repeating.stop, logged=Action.STOPPED_REPEAT)
    else:
        await _show(context, live, panel.stop_repeating)


def _picked_entrant(context: Context, event: Event) -> Entrant:
    if (entrant := event.entrant_of(picked_number(context))) is None:
        raise Refusal(organising.NOT_IN)
    return entrant


async def _change(
    context: Context,
    live: LiveEvent,
    act: Callable[..., Event],
    *arguments: Any,
    logged: Action,
    player: Person | None = None,
    pings: bool = False,
) -> None:
    """Makes a change, which is announced. With `pings` the announcement mentions people, and is charged as one ping."""
    with context.causing_noise(pings=pings, messages=1):
        await live.change(act, context.person, *arguments)
    try:  # the answer goes first, or it would wait while the standings and every lobby are redrawn
        await _show(context, live, panel.panel, "✅ " + context.t("Done."))
    finally:
        await record(context, live.event, logged, player)


async def _show(context: Context, live: LiveEvent, screen: Callable[..., Screen], *arguments: Any) -> None:
    await context.replace(screen(Wording(context.pen, live.event), *arguments))
