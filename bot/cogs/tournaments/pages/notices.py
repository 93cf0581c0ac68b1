"""What a tournament tells its chat once: a call to play, a request to a partner, and the news.

They are plain messages, the only sort whose words a phone's notification shows.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from bot.cogs.tournaments.pages import public_message
from bot.cogs.tournaments.pages.entering import answer_buttons, offer_buttons, offer_line
from bot.cogs.tournaments.pages.panel import PLAYS_ON
from bot.engine.presets import full_target
from bot.events.model import Announcement, Deed, Entrant, Event, Fixture, Format, Offer, Stage
from bot.events.tournaments import entries, organising, progress, repeating, substitutes, swiss
from bot.table.model import Person
from bot.table.setup import Clock
from bot.ui.events.display import REQUEST, Notices
from bot.ui.events.wording import Wording
from bot.ui.kit import ids
from bot.ui.kit.components import Part, Screen, Style, button, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import dotted

MENTIONS = 64  # in one message: each takes 24 of its 2,000 characters
CONCERN_THEIR_PEOPLE = {
    Deed.DECLINED,
    Deed.DECLINED_PLACE,
    Deed.MORE_TIME,
    Deed.WITHDREW,
    Deed.LEFT_OUT,
    Deed.INHERITED,
}
FRESH = 20 * 3600  # older news is not posted, since an ended event forgets its posted notices after a day


def due(event: Event, now: float) -> Notices:
    """The notices that should exist now. Delivery posts each one once."""
    found: dict[tuple[str, int], Callable[[Wording], Screen]] = {}
    for news in event.news:
        # The message of an edition that nobody entered says so, and that is enough on each quiet day.
        quiet = news.deed is Deed.CALLED_OFF and event.series and not (event.entrants or news.by)
        if now < news.at + FRESH and not quiet:
            found["news", news.id] = partial(_news, news=news)
    for entrant in event.entrants if event.taking_entries else ():
        if entrant.asked:
            found[f"{REQUEST}-{entrant.id}", entrant.asked.id] = partial(_request, asker=entrant)
    for side, offer in substitutes.open_offers(event).items():
        found[f"{REQUEST}-{side}-{offer.at:.0f}", offer.comer.id] = partial(_offer, side=side, offer=offer)
    for number, absent in _newly_absent(event).items():
        found["absent", number] = partial(_absent, absent=absent)
    for batch, people in _unchecked(event).items():
        found[f"check-in-{event.check_in_from or event.starts_at:.0f}", batch] = partial(
            _reminder, people=people
        )
    if event.stage is Stage.RUNNING and (
        event.format is Format.LEAGUE or now < max(event.round_from, event.moved_at) + FRESH
    ):
        # Batches are cut from the whole round, so that they are the same after a result or a restart.
        matches, size = progress.matches(event, event.round), MENTIONS // event.setup.rules.players
        name = f"round-{event.round}" + f"-{event.moved_at:.0f}" * bool(event.moved_at)
        for start in range(0, len(matches), size):
            if waiting := [one for one in matches[start : start + size] if not one.result]:
                found[name, start // size] = partial(_call_to_play, matches=waiting)
    corrected_at = event.news[event.crowned_by - 1].at if event.crowned_by else 0
    if event.stage is Stage.FINISHED and now < max(event.ended_at or 0, corrected_at) + FRESH:
        name = f"champions-{event.crowned_by}" if event.crowned_by else "champions"
        found[name, min((one.id for one in progress.champions(event)), default=0)] = _champions
    return {key: partial(_worded, words, event) for key, words in found.items()}


def _worded(words: Callable[[Wording], Screen], event: Event, pen: Pen) -> Screen:
    return words(Wording(pen, event))


def _unchecked(event: Event) -> dict[int, list[Person]]:
    batches = defaultdict(list)
    for entrant in event.entrants if event.stage is Stage.CHECKING_IN else ():
        for player in entrant.players:
            if all(one.id != player.id for one in entrant.checked_in):
                batches[(entrant.id - 1) // (MENTIONS // event.side_size)].append(player)
    return batches


def _newly_absent(event: Event) -> dict[int, list[Entrant]]:
    """Absent entrants by the round that they missed, while a later round remains."""
    missed = defaultdict(list)
    to_come = event.stage is Stage.RUNNING and event.round < progress.rounds(event)
    for entrant in entries.left_out(event) if to_come else ():
        if (last := progress.latest(event, entrant)) and last.round >= event.round - 1:
            missed[last.round].append(entrant)
    return missed


def _notice(
    w: Wording, lines: Sequence[str], people: Iterable[Person] = (), buttons: Iterable[Part] = ()
) -> Screen:
    users = tuple(one.id for one in people if one.id > 0)[:MENTIONS]
    first, *rest = lines
    text = w.pen.text(dotted(f"**{w.title}**", first), *rest)["content"]
    # On a line of their own, since right-to-left text would separate each @ from its name.
    mentions = " ".join(f"<@{user}>" for user in users)
    return Screen(rows(buttons), ping=users, content=f"{text}\n{mentions}".rstrip())


def _call_to_play(w: Wording, matches: Sequence[Fixture]) -> Screen:
    due_at = (
        None
        if w.event.setup.clock is Clock.DAILY
        else next((one.due_at for one in matches if one.due_at), None)
    )
    people = (player for one in matches for player in progress.players_of(w.event, one))
    return _notice(w, [w.round(w.event.round), w.come_by(due_at)], people, [w.my_table()])


def _reminder(w: Wording, people: Sequence[Person]) -> Screen:
    check_in = button(
        ids.of_event(w.event.id, "enter"), w.t("Check in", "verb: confirm that one has come"), Style.GREEN
    )
    lines = [public_message.start_line(w), w.t("**Check in** now, or it starts without you.")]
    return _notice(w, lines, people, [check_in])


def _request(w: Wording, asker: Entrant) -> Screen:
    line = w.t("{name} asks you to be their partner.", name=w.name(asker.players[0]))
    return _notice(w, [line], filter(None, [asker.asked]), answer_buttons(w, asker.players[0]))


def _offer(w: Wording, side: int, offer: Offer) -> Screen:
    return _notice(w, [offer_line(w, offer)], [offer.comer], offer_buttons(w, side))


def _absent(w: Wording, absent: Sequence[Entrant]) -> Screen:
    return _notice(
        w, [w.left_out(absent)], (player for one in absent for player in one.players), [w.my_table()]
    )


def _champions(w: Wording) -> Screen:
    best = (player for one in progress.champions(w.event)[:4] for player in one.players)
    early = w.event.format is Format.SWISS and w.event.round < swiss.rounds(w.event)
    why = [w.t("It ended early, since too few were left to play another round.")] if early else []
    return _notice(w, [w.champions(), *why], best, [w.full_list()])


def _news(w: Wording, news: Announcement) -> Screen:
    event = w.event
    fixture = event.fixture(news.fixture) if news.fixture else None
    again = fixture if news.deed is Deed.REPLAY else fixture and organising.next_in_bracket(event, fixture)
    lines, people = [_deed(w, news)], list(news.people[:1]) if news.deed is Deed.SUBSTITUTED else []
    if news.deed is Deed.MORE_TIME and event.stage is Stage.ENTERING:
        lines.append(public_message.check_in_line(w))
    if news.deed is Deed.MORE_TIME and news.people:
        lines.append(w.t("That is so far off that everyone checks in again."))
    if news.deed in CONCERN_THEIR_PEOPLE:
        people = [one for one in news.people if not (news.by and one.id == news.by.id)]
    overtakes = news.deed is Deed.CALLED_OFF or (news.deed is Deed.WITHDREW and news.by not in news.people)
    if (
        (overtakes or (fixture and not fixture.overruled and news.deed is Deed.RULED))
        and event.fixtures
        and event.setup.rules.target >= full_target(event.setup.rules)
    ):
        lines.append(w.t(PLAYS_ON))
    # Where the ruling itself let the next round begin, that round's own call is enough.
    if again and again in event.undecided and (news.deed is Deed.REPLAY or _was_open(event, again, news)):
        lines += [w.t("To be played afresh:"), w.match(again), w.come_by(again.due_at)]
        people = progress.players_of(event, again)
    return _notice(
        w, lines, people, [w.my_table()] if again and people and event.stage is Stage.RUNNING else []
    )


def _was_open(event: Event, fixture: Fixture, news: Announcement) -> bool:
    return event.round_from < news.at and len(fixture.sides) > 1


def _deed(w: Wording, news: Announcement) -> str:
    t, event, name = w.t, w.event, w.name(news.by) if news.by else ""
    match news.deed:
        case Deed.MORE_TIME:
            until = event.starts_at if event.taking_entries else progress.wait_ends(event)
            if until is None:
                return t("{name} gave more time.", name=name)
            return t("{name} gave more time, until {date}.", name=name, date=when(until, "f"))
        case Deed.SUBSTITUTED:
            gone, comer = map(w.name, news.people)
            # Translators: All three are people's names.
            return t("{name} put {comer} in the place of {gone}.", name=name, comer=comer, gone=gone)
        case Deed.WITHDREW:
            if news.by is None or [news.by.id] == [one.id for one in news.people]:
                # Translators: The forms are for one person and for more.
                return t.plural(
                    "{names} withdrew.", "{names} withdrew.", len(news.people), names=w.together(news.people)
                )
            # Translators: The organiser took them out of the tournament.
            return t("{name} withdrew {names}.", name=name, names=w.together(news.people))
        case Deed.RULED:
            fixture = event.fixture(news.fixture or 0)
            return (
                # Translators: {round} is such as 'Final' or 'Round 2 of 5'. The match follows.
                t("{name} set a result ({round}):", name=name, round=w.round(fixture.round))
                + f"\n{w.match(fixture)}"
            )
        case Deed.REPLAY:
            return t("A table was closed, or its result was voided.")
        case Deed.DECLINED:
            return t(
                "{name} cannot be your partner. Pick another under **Enter**, or be drawn one.", name=name
            )
        case Deed.DECLINED_PLACE:
            return t("{name} does not want to be a substitute.", name=name)
        case Deed.INHERITED:
            return t("The organiser has left, so {name} runs it now.", name=w.name(news.people[0]))
        case Deed.LEFT_OUT:
            return t("Left out, with no partner or no check-in: {names}", names=w.people(news.people))
        case Deed.STOPPED_REPEATING:
            if news.by:
                return t("{name} stopped it from repeating.", name=name)
            return t("Nobody entered {n} times in a row, so it no longer repeats.", n=repeating.MOST_EMPTY)
        case Deed.CALLED_OFF:
            return w.called_off()
