"""My table, which takes an entrant to their match."""

from bot.cogs.tournaments.pages import entering
from bot.events.model import Fixture
from bot.events.tournaments import entries, progress
from bot.hosting.events.live_event import LiveEvent
from bot.hosting.tables.live_table import LiveTable
from bot.routing.context import Context
from bot.routing.routes import number, tournament_button
from bot.table.play import cover
from bot.table.play.cover import Back
from bot.ui.events.wording import Wording

MOST_OFFERED = 10  # of someone's open matches in a league


@tournament_button("play", lambda text: number(text or "0"))
async def my_table(context: Context, live: LiveEvent, wanted: int) -> None:
    person, tables = context.person, await _open_tables(context, live, wanted)
    if not tables:
        await _without_table(context, live)
        return
    fixture = max(tables, key=lambda one: (one.id == wanted, tables[one].snapshot.mover == person.id))
    table = tables.pop(fixture)
    at = await context.at(table)
    await table.arrive(person)
    if cover.comes_back(table.table, person, Back.ALWAYS):
        await table.change(cover.come_back, person)
    await table.note_visit(person)
    if tables and not (wanted or at.own_view):
        await at.reply.send(entering.other_matches(Wording(at.pen, live.event), list(tables)))
    other = context.host.seated_at(live.event.realm, person.id)
    if other and table.table.tempo.takes_live_seat and not at.own_view:
        await at.reply.send(entering.also_seated(at.pen, other.snapshot))
    await at.show_view()


async def _open_tables(context: Context, live: LiveEvent, wanted: int) -> dict[Fixture, LiveTable]:
    own, tables = live.event.entrant_of(context.person.id), {}
    fixtures = progress.to_play(live.event, own) if own and not own.withdrawn else []
    for fixture in sorted(fixtures, key=lambda one: one.id != wanted)[:MOST_OFFERED]:
        # A second try is for a number that was taken, and for a table that has just been closed.
        for _ in range(2):
            if (table := await live.table_of(fixture)) and not table.table.ending:
                tables[fixture] = table
                break
            await live.record_result(fixture)
    return tables


async def _without_table(context: Context, live: LiveEvent) -> None:
    """Tells a player why they have no table, ends their absence, and shows a decided match that is still playing on."""
    user, own = context.person.id, live.event.entrant_of(context.person.id)
    if came_back := bool(
        own in entries.left_out(live.event)
        and live.event.round < progress.rounds(live.event)
        and not live.event.over
    ):
        await live.change(entries.come_back, user)
    await context.reply.send(entering.no_table(Wording(context.pen, live.event), user, came_back=came_back))
    last = progress.latest(live.event, own) if own else None
    table = await context.host.find(last.table) if last and last.table else None
    if table and table.table.in_play and table.table.seat_of(user) is not None:
        at = await context.at(table)
        await table.change(cover.come_back, context.person)
        await at.say(at.t("Your match plays on as an ordinary table."))
        await at.show_view()
