"""What an entrant is told privately: their entry, and where they stand when they have no table."""

from collections.abc import Sequence
from functools import partial

from bot.cogs.tournaments.pages import public_message
from bot.events.formats import TOURNAMENTS
from bot.events.model import Decision, Entrant, Fixture, Offer, Stage
from bot.events.tournaments import progress, substitutes
from bot.table.model import Person
from bot.table.snapshot import Snapshot
from bot.ui.events.wording import Wording
from bot.ui.kit import ids
from bot.ui.kit.components import Part, Screen, Style, button, rows, user_menu
from bot.ui.kit.pen import Pen, when

MOST_ASKERS = 3


def entry(w: Wording, user: int) -> Screen:
    t, event, of_event = w.t, w.event, partial(ids.of_event, w.event.id)
    own = event.entrant_of(user)
    assert own is not None
    alone, partner = len(own.players) < event.side_size, [one for one in own.players if one.id != user]
    askers = [one.players[0] for one in event.entrants if alone and one.asked and one.asked.id == user]
    checking = event.stage is Stage.CHECKING_IN
    if checking and not any(one.id == user for one in own.checked_in):
        state = t("**Check in** now, or it starts without you.")
    else:
        state = "✅ " + (t("You are checked in.") if checking else t("You are in."))
    lines = [
        state,
        t("Your partner is {name}.", name=w.name(partner[0])) if partner else None,
        t("You have asked {name}, who can accept under **Enter**.", name=w.name(own.asked))
        if own.asked
        else None,
        t("Pick a partner, or you will be drawn one at the start.") if alone and not own.asked else None,
        public_message.start_line(w),
        public_message.check_in_line(w) if event.starts_at and not checking else None,
    ]
    parts = [w.pen.text(*lines), *([user_menu(of_event("ask"), t("Pick a partner"))] if alone else [])]
    for asker in askers[:MOST_ASKERS]:
        parts += [
            w.pen.text(t("{name} asks you to be their partner.", name=w.name(asker))),
            *rows(answer_buttons(w, asker)),
        ]
    return Screen(
        [*parts, *rows([button(of_event("withdraw"), t("Withdraw", "leave a tournament oneself"))])]
    )


def answer_buttons(w: Wording, asker: Person) -> list[Part]:
    return [
        button(ids.of_event(w.event.id, "accept", asker.id), w.t("Be their partner"), Style.GREEN),
        button(ids.of_event(w.event.id, "decline", asker.id), w.t("No, thanks")),
    ]


def offer_line(w: Wording, offer: Offer) -> str:
    return w.t(
        "{name} asks you to play in the place of {gone}.", name=w.name(offer.by), gone=w.name(offer.gone)
    )


def offer_buttons(w: Wording, entrant: int) -> list[Part]:
    return [
        button(ids.of_event(w.event.id, "take", entrant), w.t("Take the place"), Style.GREEN),
        button(ids.of_event(w.event.id, "pass", entrant), w.t("No, thanks")),
    ]


def confirm_withdrawal(w: Wording, entrant: Entrant) -> Screen:
    of_event = partial(ids.of_event, w.event.id)
    return w.pen.say(
        withdrawal_warning(w, entrant),
        button(of_event("withdraw", "sure"), w.t("Withdraw", "leave a tournament oneself"), Style.RED),
        button(of_event("stay"), w.t("Never mind")),
    )


def withdrawal_warning(w: Wording, entrant: Entrant) -> str:
    # Translators: The forms are for one player and for partners.
    return w.t.plural(
        "{names} will lose any match still to play, and cannot come back. A match in progress counts as conceded.",
        "{names} will lose any match still to play, and cannot come back. A match in progress counts as conceded.",
        len(entrant.players),
        names=w.side(entrant.id),
    )


def no_table(w: Wording, user: int, *, came_back: bool = False) -> Screen:
    own = w.event.entrant_of(user)
    for entrant, offer in () if own else substitutes.open_offers(w.event).items():
        if offer.comer.id == user:
            return w.pen.say(offer_line(w, offer), *offer_buttons(w, entrant))
    back = "✅ " + w.t("You are back in from the next round.") if came_back else None
    last = progress.latest(w.event, own) if own else None
    outcome = w.outcome(last) if last and len(last.sides) > 1 else None
    return w.pen.say("\n".join(filter(None, [outcome, back, _why_no_table(w, own)])), w.full_list())


def other_matches(w: Wording, fixtures: Sequence[Fixture]) -> Screen:
    buttons = (button(ids.of_event(w.event.id, "play", one.id), w.round(one.round)) for one in fixtures)
    return w.pen.say(w.t("You have other matches open in this league:"), *buttons)


def also_seated(pen: Pen, other: Snapshot) -> Screen:
    return pen.say(
        pen.t(
            "You also have a seat at another table, whose clock keeps running. Play both, or leave that one."
        ),
        button(ids.of(other, "hand"), pen.t("My hand there")),
        button(ids.of(other, "leave"), pen.t("Leave that table")),
    )


def _why_no_table(w: Wording, own: Entrant | None) -> str:
    t, event = w.t, w.event
    if event.over:
        return w.champions() if event.stage is Stage.FINISHED else w.called_off()
    if event.taking_entries:
        return f"{t('You are in.') if own else t('Press **Enter** to take part.')} {public_message.start_line(w)}"
    if own is None:
        return t("You are not in this tournament. **Full list** shows how it stands.")
    if own.withdrawn:
        return t("You have been withdrawn from this tournament.")
    if progress.knocked_out(event, own):
        return t("You are out of this tournament. Thank you for playing!")
    last, playing = progress.latest(event, own), len(event.undecided)
    bye = last and last.result and last.result.how is Decision.BYE
    done = t("You have a bye this round, which counts as a win.") if bye else t("Your match is decided.")
    if last and last.round < event.round:
        done = t("You have no match this round.")
    if event.round >= progress.rounds(event):
        return f"{done} " + t("That was the last round. Matches still open: {n}.", n=playing)
    if opens := TOURNAMENTS[event.format].due_at(event):
        return f"{done} " + t("The next round opens {when}, or once this one is decided.", when=when(opens))
    return f"{done} " + t("I will mention you when the next round opens. Matches still open: {n}.", n=playing)
