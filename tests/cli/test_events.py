"""The commands that work on the database cover events."""

import json
from datetime import UTC

from bot.events.model import Format
from tests.cli.test_commands import run  # noqa: F401
from tests.hosting.events.test_events import NUMBER, begun, concede, gather, settled
from tests.hosting.venue import PEOPLE, PLACE, open_venue

# ruff: noqa: F811


async def test_an_event_is_exported_backed_up_and_moved_in_mid_round_and_then_finishes(
    run, any_url, monkeypatch, tmp_path
):
    async with open_venue(first := f"sqlite:///{tmp_path / 'first.db'}") as venue:
        monkeypatch.setenv("DATABASE_URL", first)
        live = await begun(venue, 3, Format.SWISS)
        await concede(await gather(live, live.event.undecided[0]))
        await settled(venue)
        board = await venue.duplicate.next_board(
            await venue.duplicate.daily(PLACE, PEOPLE[0], UTC), PEOPLE[0]
        )
        await venue.services.tasks.idle()
        exported = run("export-event", str(NUMBER))[1]
        assert run("backup", "backup.db")[0] == 0

    document, (match, bye) = json.loads(exported), live.event.in_round(1)
    assert (document["format"], document["finished"]) == ("swiss", False)
    assert [(one["id"], one["players"]) for one in document["entrants"]] == [
        (1, ["1000"]),
        (2, ["1001"]),
        (3, ["1002"]),
    ]
    assert [(one["table"], one["sides"], one["winner"]) for one in document["rounds"][0]] == [
        (str(match.table), [*match.sides], match.sides[0]),
        (None, [*bye.sides], bye.sides[0]),
    ]
    ranks, wins = ([row[key] for row in document["standings"]] for key in ("rank", "wins"))
    assert (ranks[0], sum(wins), wins) == (1, 3, sorted(wins, reverse=True))

    monkeypatch.setenv("DATABASE_URL", "sqlite:///restored.db")
    assert run("restore", "backup.db")[0] == 0
    assert "2 events" in run("copy-db", any_url)[1]
    monkeypatch.setenv("DATABASE_URL", any_url)
    assert "from 1 matches" in run("rebuild-stats")[1]
    assert run("export-event", str(NUMBER))[1] == exported
    async with open_venue(any_url) as venue:
        venue.services.chance.seed(9)
        again = await venue.duplicate.next_board(
            await venue.duplicate.daily(PLACE, PEOPLE[0], UTC), PEOPLE[0]
        )
        assert (again.table.id, again.state.secret) == (board.table.id, board.state.secret)
        while not (live := await settled(venue)).event.over:
            await concede(await gather(live, live.event.undecided[0]))
    assert json.loads(run("export-event", str(NUMBER))[1])["finished"]


async def test_an_event_that_is_not_there_gets_one_line(run, sqlite_url):
    async with open_venue(sqlite_url):
        for number in ("1", "x\ny", "9" * 30, "²"):
            status, _, error = run("export-event", number)
            assert (status, error.count("\n"), "no such event" in error) == (1, 1, True)
