"""An event for other programs: its whole schedule as JSON, and its standings as CSV."""

import csv
import io
from itertools import groupby
from typing import Any

from bot.events.duplicate import BOARDS
from bot.events.formats import RULES_OF
from bot.events.model import Event, Fixture, Stage
from bot.table.names import WHOLE_NAME, cleaned


def document(event: Event) -> dict[str, Any]:
    rounds = groupby(sorted(event.fixtures, key=lambda one: one.round), lambda one: one.round)
    sealed = event.format in BOARDS and not event.over
    return {
        "event": str(event.id),
        "name": event.name,
        "format": event.format.value,
        "stage": event.stage.value,
        "finished": event.stage is Stage.FINISHED,
        "rules": dict(event.choices),
        "entrants": [
            {
                "id": one.id,
                "players": [str(player.id) for player in one.players],
                "names": [player.name for player in one.players],
                "seed": one.seed,
                "withdrawn": one.withdrawn,
            }
            for one in event.entrants
        ],
        "rounds": [[_fixture(one, sealed=sealed) for one in fixtures if one.sides] for _, fixtures in rounds],
        "standings": [row._asdict() for row in RULES_OF[event.format].standings(event)],
    }


def spreadsheet(event: Event) -> bytes:
    """The standings as CSV, with the byte order mark by which Excel recognises UTF-8."""
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(
        [
            "rank",
            *(f"player {n + 1}" for n in range(event.side_size)),
            "wins",
            "buchholz",
            "points",
            "withdrawn",
        ]
    )
    for row in RULES_OF[event.format].standings(event):
        entrant = event.by_id[row.entrant]
        names = [_as_text(player.name) for player in entrant.players]
        blanks = [""] * (event.side_size - len(names))
        rows.writerow([row.rank, *names, *blanks, row.wins, row.buchholz, row.points, int(entrant.withdrawn)])
    return text.getvalue().encode("utf-8-sig")


def _fixture(fixture: Fixture, *, sealed: bool) -> dict[str, Any]:
    result = fixture.result
    return {
        "table": fixture.table and str(fixture.table),
        "sides": list(fixture.sides),
        "winner": result and result.winner,
        "how": result and result.how.value,
        "points": list(result.points) if result and not sealed else [],
    }


def _as_text(name: str) -> str:
    """A spreadsheet reads what does not begin with a letter as a formula, a number or a date, unless it is marked."""
    name = cleaned(name, WHOLE_NAME)
    return name if name[:1].isalpha() or not name else f"'{name}"
