"""The 💬 button, and saying a phrase. Each press is answered by redrawing the view, so no message is added."""

from contextlib import nullcontext
from dataclasses import replace

from bot.delivery.tables.farewells import show_farewell
from bot.delivery.tables.table_messages import TableMessages
from bot.routing.context import TableContext
from bot.routing.routes import read, table_button
from bot.table import talk
from bot.table.phrases import Phrase
from bot.table.play.cover import Back
from bot.table.refusal import Refusal, seat_of
from bot.ui.kit.pen import Pen


@table_button("talk", bool, takes_seat_back=Back.NEVER)
async def open_phrases(at: TableContext, close: bool) -> None:
    messages, user, now = await _messages(at), at.person.id, at.request.at
    messages.audience.choosing_phrase.discard(user)
    if close:
        seat_of(at.table, at.person)  # or someone who has no view to redraw would get no answer
    else:
        seat = talk.need_voice(at.table, now, at.person)
        if not talk.must_rest(at.table, seat, now):
            messages.audience.choosing_phrase.add(user)
            messages.audience.drop_note(user, _enough)
        elif at.table.ending:
            raise Refusal(talk.ENOUGH)
        else:
            messages.audience.note(user, _enough)  # a refusal would come below the cards
    await _redraw(at, messages)


@table_button("say", str, takes_seat_back=Back.NEVER)
async def say(at: TableContext, named: str) -> None:
    """The phrase is in the button's id, or else it was picked in a menu."""
    messages, phrase = await _messages(at), read(Phrase, named or at.request.value)
    messages.audience.choosing_phrase.discard(at.person.id)
    with view.held() if (view := at.own_view) else nullcontext():  # the answer will bring it up to date
        await at.live.say(at.person, phrase)
        await _redraw(at, messages)


def _enough(pen: Pen) -> str:
    return pen.t(talk.ENOUGH)


async def _messages(at: TableContext) -> TableMessages:
    """Refuses once talk is over. A restart or `/hokm forget` ends it early, so the pressed view may still offer it."""
    number, pressed = at.table.id, at.request.message
    if messages := at.delivery.tables.get(number) or at.delivery.farewells.tables.get(number):
        return messages
    if pressed and at.request.private and at.seated and at.table.winner is not None:
        silent = replace(at.snapshot, dispersed=True)
        await at.delivery.last_views.answer(silent, at.person.id, at.place, at.reply, pressed)
    raise Refusal(talk.DISPERSED)


async def _redraw(at: TableContext, messages: TableMessages) -> None:
    user, pressed = at.person.id, at.request.message
    if at.table.ending:
        show_farewell(messages, at.snapshot)
    view = messages.views.get(user)
    if not (pressed and at.request.private and at.seated):
        return
    if view is None or view.handle.message_id != pressed:  # an older view, but the one that they are using
        view = messages.adopt_view(user, at.place, pressed)
    await view.answer(at.reply, pressed)
