"""What a table needs from the database as it opens and starts: its server's rule for ratings, and the draw."""

from dataclasses import replace
from random import Random

from bot.storage.database import Database
from bot.storage.people import preferences
from bot.storage.stats import form
from bot.table.lobby import partners, pickup
from bot.table.play import moves
from bot.table.spec import TableSpec
from bot.table.state import TableState


async def under_server_rules(database: Database, spec: TableSpec) -> TableSpec:
    """The rule is stored with the table, so that rebuilding the statistics does not depend on today's settings."""
    settings = await database.read(preferences.of_realm, spec.realm)
    return replace(spec, conditions=replace(spec.conditions, rated_if_drawn=settings.rates_drawn_only))


async def settled(database: Database, old: TableState, new: TableState, now: float) -> TableState:
    """Starts a lobby of Play's that is ready, and draws the partners in the commit that deals the cards."""
    if pickup.asks_the_silent(new.table):
        table = pickup.settled(new.table, now, new.secret)
        new = moves.deal(new, table, now) if table.in_play else new._replace(table=table)
    table = new.table
    if old.table.in_lobby and table.in_play and table.drawn and not table.solo:
        forms = await database.read(form.of, table.realm, table.occupants)
        shuffle = Random(f"partners {new.secret}").shuffle
        return new._replace(table=partners.drawn(table, forms, shuffle))
    return new
