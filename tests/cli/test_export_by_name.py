"""`hokm-bot export` takes a table's name."""

import json
from dataclasses import replace

from bot.storage.matches import states
from bot.table.naming import name_of
from tests.cli.test_commands import PEOPLE, open_venue, run  # noqa: F401

# ruff: noqa: F811


async def test_a_name_finds_its_match_and_of_several_the_numbers_are_listed(run, sqlite_url):
    async with open_venue(sqlite_url) as venue:
        live = await venue.start(PEOPLE[:4], target=1)
        number, (emblem, digits) = live.table.id, name_of(live.table.id)
        name = f"{emblem.english.lower()} {digits}"
        assert json.loads(run("export", name)[1])["table"] == number
        assert "no such table" in run("export", f"{emblem.english} {(digits + 1) % 100}")[2]

        twin = live.state._replace(table=replace(live.table, id=number + 4320))
        await venue.services.database.write(states.create, twin, None)
        status, printed, error = run("export", name)
    assert (status, printed) == (1, "")
    assert {line.split()[0] for line in error.splitlines()[1:]} == {str(number), str(number + 4320)}
    assert PEOPLE[0].name in error
