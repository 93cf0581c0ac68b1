"""Which picture a private view or a result should have."""

from collections.abc import Callable
from functools import partial

from bot.art.poster import draw_poster
from bot.art.scene import Poster
from bot.art.seat_table import draw_seat_table
from bot.delivery.painter import MOST_LATE
from bot.delivery.sync.late_picture import LatePicture
from bot.delivery.tables.audience import Audience
from bot.storage.matches.messages import Handle
from bot.ui.table import posters, private

MATCH_END = -1  # the occasion of a picture that follows the last hand


def of_view(audience: Audience, user: int, handle: Handle) -> LatePicture | None:
    """A view's picture is the first thing to go under load. It then stays away until the next hand."""
    if not _may_have_one(audience, handle):
        return None
    pen, snapshot = audience.pen(user), audience.snapshot
    if (shown := private.view_picture(pen, snapshot, audience.viewer(user, handle.place))) is None:
        return None
    outbox, painter = audience.services.outbox, audience.services.painter

    async def draw_if_spare(draw: Callable[[], bytes]) -> bytes | None:
        others_wait = outbox.write_queue.crowded or (len(outbox.budget) > 0 and not handle.token)
        spare = not others_wait and painter.take_if_plenty(outbox.time.now())
        return await painter.picture(draw) if spare else None

    if isinstance(shown, Poster):
        alt, draw = posters.alt_text(shown), partial(draw_poster, shown)
    else:
        alt = pen.t("The table from your seat. The text below says the same.")
        draw = partial(draw_seat_table, shown)
    occasion = MATCH_END if snapshot.table.ending else snapshot.view(None).number
    return LatePicture(shown, alt, partial(draw_if_spare, draw), occasion)


def of_result(audience: Audience, handle: Handle) -> LatePicture | None:
    """The poster goes between the text and the buttons, since the top of a long result is off a phone's screen."""
    if not _may_have_one(audience, handle):
        return None
    if (poster := posters.match_poster(audience.public_pen, audience.snapshot)) is None:
        return None
    outbox, painter = audience.services.outbox, audience.services.painter

    async def draw() -> bytes | None:
        free = painter.take_if_free(outbox.time.now(), MOST_LATE)
        return await painter.picture(partial(draw_poster, poster)) if free else None

    return LatePicture(poster, posters.alt_text(poster), draw, MATCH_END, place=1)


def _may_have_one(audience: Audience, handle: Handle) -> bool:
    place = handle.place
    return bool(
        audience.services.painter.draws_tables
        and place
        and (place.private or audience.channels[place.channel].may_attach)
    )
