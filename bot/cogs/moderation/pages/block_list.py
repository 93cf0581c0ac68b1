"""A player's list of blocks, with the people whom they might add to it."""

from collections.abc import Sequence
from functools import partial

from bot.storage.people.blocks import Block, key_of
from bot.table.marks import handle
from bot.table.model import Person, Table
from bot.table.names import WHOLE_NAME, told_apart
from bot.ui.kit import ids
from bot.ui.kit.components import GREY, Choice, Screen, boxed, menu
from bot.ui.kit.paging import MOST_CHOICES, Page
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name

LISTED = 10


def company(table: Table, user: int) -> list[Person]:
    """The others who sit or have played at the table."""
    people = (*(seat.person for seat in table.seats), *(one.person for one in table.tenures))
    return list({one.id: one for one in people if one and 0 < one.id != user}.values())


def screen(
    pen: Pen,
    user: int,
    blocks: Sequence[Block],
    tables: Sequence[Table],
    page: int = 0,
    note: str | None = None,
) -> Screen:
    t, shown, blocked = pen.t, Page(blocks, LISTED, page), {one.key for one in blocks}
    people = {one.key: Person(-1, "") if one.name is None else Person(1, one.name) for one in shown.items}
    others: dict[int, Choice] = {}
    for table in tables:
        for one in company(told_apart(table), user):
            if key_of(user, one.id) not in blocked:
                value = f"{table.id}:{handle(table.id, one.id)}"
                others.setdefault(
                    one.id, Choice(value, pen.plain_name(one, WHOLE_NAME), table_name(pen, table))
                )
    to_block = list(others.values())[:MOST_CHOICES]
    to_unblock = [Choice(key, pen.plain_name(one, WHOLE_NAME)) for key, one in people.items()]
    text = pen.text(
        note and f"✅ {note}",
        "### " + t("Blocked players"),
        "-# "
        + t("You are never matched with them, and neither of you can invite the other. They are not told."),
        *(f"- {pen.name(one, WHOLE_NAME)}" for one in people.values()),
        None if blocks else t("You have blocked nobody."),
        shown.label(t),
    )
    return boxed(
        [
            text,
            menu(ids.of_page("block:add"), t("Block a player"), to_block) if to_block else None,
            menu(ids.of_page("block:undo", shown.number), t("Unblock a player"), to_unblock)
            if blocks
            else None,
            *shown.turners(t, partial(ids.of_page, "block:list")),
        ],
        GREY,
    )
