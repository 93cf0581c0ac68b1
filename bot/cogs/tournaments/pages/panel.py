"""The organiser's private panel."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from bot.cogs.tournaments.pages import entering, public_message
from bot.events.model import Event, Fixture, Format, Stage
from bot.events.tournaments import organising, progress, repeating
from bot.locales.voice import N_
from bot.table.model import Person
from bot.ui.events.wording import Wording
from bot.ui.kit import ids
from bot.ui.kit.components import (
    GREY,
    Choice,
    Part,
    Screen,
    Style,
    boxed,
    button,
    link,
    menu,
    rows,
    user_menu,
)
from bot.ui.kit.paging import Page
from bot.ui.kit.pen import Pen

MORE_TIME = {600: N_("Ten more minutes"), 3600: N_("One more hour"), 86400: N_("One more day")}
CHOICES = 25
PLAYS_ON = N_(
    "A rated match in progress plays on as an ordinary table, and still counts for ratings. Any other table closes."
)


class Purpose(StrEnum):
    """Why the organiser is picking a player."""

    SUBSTITUTE = "substitute"
    WITHDRAW = "withdraw"


def panel(w: Wording, done: str | None = None) -> Screen:
    t, event, of_event = w.t, w.event, partial(ids.of_event, w.event.id)
    running = event.stage is Stage.RUNNING
    timed = event.starts_at if event.taking_entries else progress.wait_ends(event)
    spans = [Choice(str(seconds), t(label)) for seconds, label in MORE_TIME.items()]
    people = [
        button(of_event("whom", Purpose.SUBSTITUTE, 0), t("Substitute", "verb: replace a player")),
        button(of_event("whom", Purpose.WITHDRAW, 0), t("Withdraw someone")),
    ]
    results = button(of_event("results", 0, 0), t("Set a result"), Style.BLUE)
    return _boxed(
        w,
        [done, "-# " + t("Whatever you change here is announced with your name.")],
        menu(of_event("time"), t("Give more time"), spans)
        if timed or (running and event.format is Format.LEAGUE)
        else None,
        *rows(people if event.entrants and not event.over else []),
        *rows([results if organising.correctable(event) else None, _repost_button(w)]),
        *rows(
            [None if event.over else button(of_event("off"), t("Call it off"), Style.RED), _stop_button(w)]
        ),
        back=False,
    )


def already_open(pen: Pen, event: Event, url: str) -> Screen:
    w = Wording(pen, event)
    return pen.say(
        w.t("You already have one open here: **{title}**.", title=w.title),
        _repost_button(w),
        button(ids.of_event(event.id, "another"), w.t("Open another", "tournament")),
        link(url, w.t("Go to it")),
    )


def brought_here(pen: Pen, event: Event) -> Screen:
    w = Wording(pen, event)
    return pen.say(
        w.t("I could no longer reach the channel of **{title}**, so it goes on here.", title=w.title),
        button(ids.of_event(event.id, "organise"), w.t("Organise", "verb")),
        button(ids.of_event(event.id, "another"), w.t("Open another", "tournament")),
    )


def whom(w: Wording, purpose: Purpose, number: int) -> Screen:
    """Picks a player. The search is quicker, but only the list has those who have left the server."""
    t, of_event = w.t, partial(ids.of_event, w.event.id)
    players = [player for one in w.event.entrants if not one.withdrawn for player in one.players]
    page = Page(sorted(players, key=lambda one: one.name.casefold()), CHOICES, number)
    choices = [Choice(str(one.id), w.pen.plain_name(w.tagged(one))) for one in page.items]
    return _boxed(
        w,
        [
            t("Who is to be replaced?") if purpose is Purpose.SUBSTITUTE else t("Who is to be withdrawn?"),
            page.label(t),
        ],
        menu(of_event("player", purpose), t("Pick from the list"), choices) if choices else None,
        user_menu(of_event("found", purpose), t("Search for a player")) if page.count > 1 else None,
        *page.turners(t, partial(of_event, "whom", purpose)),
    )


def substitute(w: Wording, gone: Person) -> Screen:
    picker = user_menu(ids.of_event(w.event.id, "swap", gone.id), w.t("Pick the substitute"))
    lines = [
        w.t("Who plays in the place of {name}?", name=w.name(gone)),
        "-# " + w.t("I will ask them, and nothing changes until they say yes."),
    ]
    return _boxed(w, lines, picker)


def withdraw(w: Wording, person: Person, by: Person) -> Screen:
    entrant = w.event.entrant_of(person.id)
    if entrant is None or w.event.taking_entries:
        warning = w.t("Their entry is removed. They can enter again, and a partner stays in.")
    elif entrant.has(by.id):
        warning = entering.withdrawal_warning(w, entrant)
    else:
        # Translators: The forms are for one player and for partners.
        out = w.t.plural(
            "{names} will lose any match still to play, and cannot come back.",
            "{names} will lose any match still to play, and cannot come back.",
            len(entrant.players),
            names=w.side(entrant.id),
        )
        warning = f"{out} {w.t(PLAYS_ON)}"
    sure = button(
        ids.of_event(w.event.id, "remove", person.id),
        w.t("Withdraw", "take someone else out of a tournament"),
        Style.RED,
    )
    return _boxed(w, [w.t("Withdraw {name}?", name=w.name(person)), warning], *rows([sure]))


def results(w: Wording, entrant: int, number: int) -> Screen:
    """Picks a match to correct, from one entrant's or, with `entrant` 0, from all."""
    t, of_event = w.t, partial(ids.of_event, w.event.id)
    fixtures = [one for one in organising.correctable(w.event) if entrant in (0, *one.sides)]
    page = Page(sorted(fixtures, key=lambda one: (bool(one.result), -one.round)), CHOICES, number)
    choices = [Choice(str(one.id), w.plain_match(one), w.plain_result(one)) for one in page.items]
    return _boxed(
        w,
        [t("Which match?") if choices else t("No result of theirs can still be changed."), page.label(t)],
        menu(of_event("match"), t("Pick from the list"), choices) if choices else None,
        user_menu(of_event("whose"), t("Search for a player")) if page.count > 1 or entrant else None,
        *page.turners(t, partial(of_event, "results", entrant)),
    )


def ruling(w: Wording, fixture: Fixture) -> Screen:
    t, event = w.t, w.event
    later = organising.next_in_bracket(event, fixture)
    playing = any(one and not one.result for one in (fixture, later))
    warning = (
        "⚠️ " + t("If you change this, the next match is played afresh:") + f"\n{w.match(later)}"
        if later and later.sides
        else None
    )
    # The id names the match that was warned of, so that a stale panel replays nothing.
    rule = partial(ids.of_event, event.id, "rule", fixture.id, later.id if later else 0)
    wins = [
        # Translators: The forms are for one player and for partners.
        button(
            rule(side),
            t.plural("{names} won", "{names} won", len(event.by_id[side].players), names=w.plain_side(side)),
            Style.BLUE,
        )
        for side in fixture.sides
    ]
    return _boxed(
        w,
        [
            f"**{w.round(fixture.round)}**",
            w.match(fixture),
            warning,
            t(PLAYS_ON) if playing else None,
        ],
        *rows([*wins, button(rule(0), t("Both lose"))], 1),
    )


def start_early(w: Wording) -> Screen:
    of_event = partial(ids.of_event, w.event.id)
    asked = w.t(
        "Start it early? Everyone is called now, and has 15 minutes to check in. If too few do, it is called off."
    )
    return w.pen.say(
        f"{public_message.start_line(w)}\n{asked}",
        button(of_event("start", "sure"), w.t("Start early"), Style.RED),
        button(of_event("stay"), w.t("Never mind")),
    )


def call_off(w: Wording) -> Screen:
    sure = button(ids.of_event(w.event.id, "off", "sure"), w.t("Call it off"), Style.RED)
    again = w.t("The next one then opens. To end the series, press **Stop repeating** first.")
    lines = [w.t("There will be no champion."), w.t(PLAYS_ON), again if repeating.goes_on(w.event) else None]
    return _boxed(w, lines, *rows([sure, _stop_button(w)]))


def stop_repeating(w: Wording) -> Screen:
    sure = button(ids.of_event(w.event.id, "last", "sure"), w.t("Stop repeating"), Style.RED)
    return _boxed(w, [w.t("This one goes ahead, and no other follows it.")], *rows([sure]))


def _stop_button(w: Wording) -> Part | None:
    wanted = repeating.goes_on(w.event) and not w.event.over
    return button(ids.of_event(w.event.id, "last"), w.t("Stop repeating")) if wanted else None


def _repost_button(w: Wording) -> Part | None:
    wanted = w.event.stage is not Stage.CALLED_OFF
    return button(ids.of_event(w.event.id, "down"), w.t("Post it again")) if wanted else None


def _boxed(w: Wording, lines: Sequence[str | None], *parts: Part | None, back: bool = True) -> Screen:
    way_back = (
        button(ids.of_event(w.event.id, "organise"), w.t("Back", "to the screen before")) if back else None
    )
    return boxed([w.pen.text(f"### {w.title}", *lines), *parts, *rows([way_back])], GREY)
