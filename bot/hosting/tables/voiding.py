"""Takes a result out of the stored statistics, if the moderator may."""

from contextlib import suppress

from bot.hosting.erasing import erase_pasts
from bot.locales.voice import N_
from bot.storage.database import Database
from bot.storage.matches import states
from bot.storage.stats import ratings
from bot.table.refusal import Refusal
from bot.table.results import fairness
from bot.table.state import TableState


async def void(database: Database, realm: int, number: int, moderator: int) -> tuple[TableState, int | None]:
    """Returns the table as it now is, and the number of the rematch whose tally counts that win."""
    await erase_pasts(database)  # or the void would do it in one transaction
    with suppress(states.Unreadable):
        stored = await database.read(states.load, number)
        if stored and stored.table.realm == realm and stored.table.ending:
            fairness.need_voidable(stored.snapshot({}), moderator)
    if await database.read(ratings.is_buried, number, realm):
        raise Refusal(
            N_("That result is too old to void: over {n} rated matches have followed it."),
            n=ratings.MOST_RERATED,
        )
    if (voided := await database.write(states.void, number, realm)) is None:
        raise Refusal(N_("No result here has that number, or it is void already."))
    return voided
