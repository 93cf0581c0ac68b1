"""`/hokm learn`. Its buttons carry all that was played, so it stores nothing and needs no server."""

from bot.cogs.learn.pages.guided_hand import lesson_languages, lesson_screen, page_in
from bot.engine.presets import PRESETS
from bot.engine.rules import Tradition
from bot.routing.context import Context, TableContext
from bot.routing.routes import Call, Redirect, page_button, read, routable
from bot.routing.shared import deal, open_lobby, speak, view_below_table
from bot.table.play import lesson
from bot.table.refusal import seat_of
from bot.table.setup import HOME_GAMES, Level, Setup


@routable
@page_button("learn")
async def learn(context: Context, preset: str | None = None) -> None:
    tradition = PRESETS[preset].tradition if preset else _likely_game(context)
    page = lesson.page((), tradition)
    if not await _as_panel(context, page):
        await context.reply.send(lesson_screen(context.pen, page))


def _likely_game(context: Context) -> Tradition:
    """The game to teach: that of the player's table, else of the house rules, else of their language."""
    if live := context.host.seated_at(context.request.place.realm, context.person.id):
        return live.table.rules.tradition
    house = context.house.rules
    return (HOME_GAMES.get(context.t.code, house) if house == Setup().rules else house).tradition


@page_button("learn:tap", page_in)
async def tap(context: Context, page: lesson.LessonPage) -> None:
    if not (context.request.on_panel and await _as_panel(context, page)):
        await context.replace(lesson_screen(context.pen, page))


@page_button("learn:languages", page_in)
async def languages(context: Context, page: lesson.LessonPage) -> None:
    if context.request.on_panel and (at := await _their_table(context)):
        await at.show_panel(lambda pen, *_: lesson_languages(pen, page), seat_of)
    else:
        await context.replace(lesson_languages(context.pen, page))


@page_button("learn:language", str)
async def language(context: Context, rest: str) -> None:
    code, _, played = rest.partition(":")
    page = read(page_in, played)
    await speak(context, code)
    await tap(context, page)


@page_button("learn:start", lambda text: Tradition(text or Tradition.HOKM))
async def start(context: Context, tradition: Tradition) -> None:
    """Deals the game that was taught, whatever the house plays."""
    if live := context.host.seated_at(context.realm, context.person.id):
        await _close_lesson(context)
        raise Redirect(Call("hand", table=live.table.id))
    context.need_permissions()
    setup = context.house._replace(rules=lesson.TAUGHT[tradition], level=Level.EASY)
    at = await open_lobby(context, setup)
    await _close_lesson(context)
    await view_below_table(at)
    await deal(at)


async def _close_lesson(context: Context) -> None:
    """Closes the lesson, whose cards could be mistaken for the real hand."""
    await context.replace(
        context.pen.say(context.t("Your table is below. `/hokm learn` opens the lesson again."))
    )


async def _as_panel(context: Context, page: lesson.LessonPage) -> bool:
    """Shows a seated learner's lesson as a panel of their table, so that it cannot hide their first hand."""
    if at := await _their_table(context):
        await at.show_panel(lambda pen, snapshot, _: lesson_screen(pen, page, seated=snapshot), seat_of)
    return at is not None


async def _their_table(context: Context) -> TableContext | None:
    live = context.host.seated_at(context.realm, context.person.id)
    return await context.at(live) if live else None
