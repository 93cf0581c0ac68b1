"""Reads what the draw of partners needs: each player's rating, and their last partner."""

from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Connection, select

from bot.storage.schema import members, players, tables
from bot.storage.stats.ratings import Skill, shown
from bot.table.lobby.partners import Form
from bot.table.model import Table
from bot.table.results.figures import partners

LOOKED_BACK = 10  # matches, since those played alone have no partner


def of(connection: Connection, realm: int, users: Collection[int]) -> dict[int, Form]:
    rated = members.c.guild_id == realm, members.c.user_id.in_(users), members.c.mu.is_not(None)
    mu = {
        row.user_id: row.mu
        for row in connection.execute(select(members.c.user_id, members.c.mu).where(*rated))
    }
    return {
        user: Form(shown(mu.get(user, Skill().mu)), _last_partner(connection, realm, user)) for user in users
    }


def _last_partner(connection: Connection, realm: int, user: int) -> int | None:
    theirs = players.c.user_id == user, players.c.guild_id == realm, players.c.started_at.is_not(None)
    latest = select(tables.c.state).join(players, players.c.table_id == tables.c.id).where(*theirs)
    for state in connection.scalars(latest.order_by(players.c.started_at.desc()).limit(LOOKED_BACK)).all():
        with suppress(ValueError, LookupError, TypeError):  # a damaged table spoils no other
            for one, other in partners(Table.from_json(state)):
                if user in (one, other):
                    return other if user == one else one
    return None
