"""The ids of table buttons: `hokm:TABLE:STEP:ACTION`. Messages already sent depend on this form."""

import re
from typing import NamedTuple

from bot.table.model import Table
from bot.table.state import Snapshot

_FORM = re.compile(r"hokm:([0-9]{1,18}):([0-9]{1,9}):(.+)")


class ButtonId(NamedTuple):
    table: int
    step: int
    action: str

    def __str__(self) -> str:
        return f"hokm:{self.table}:{self.step}:{self.action}"


def of(snapshot: Snapshot, action: str) -> str:
    return f"hokm:{snapshot.table.id}:{snapshot.step}:{action}"


def parse(custom_id: str) -> ButtonId | None:
    found = _FORM.fullmatch(custom_id)
    return ButtonId(int(found[1]), int(found[2]), found[3]) if found else None


def jump_url(table: Table, message: int | None) -> str:
    return f"https://discord.com/channels/{table.guild}/{table.channel}" + (f"/{message}" if message else "")


def dm_url(channel: int) -> str:
    return f"https://discord.com/channels/@me/{channel}"
