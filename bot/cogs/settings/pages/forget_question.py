"""The one question that `/hokm forget` asks."""

from collections import Counter
from collections.abc import Iterator

from bot.table.forgetting import Cost
from bot.ui.kit import ids
from bot.ui.kit.components import Screen, Style, button
from bot.ui.kit.pen import Pen


def confirm_forget(pen: Pen, count: Counter[Cost], *, again: bool = False) -> Screen:
    """Asks before forgetting. `count` has the seats, entries and events that would be given up, by kind."""
    t, lines = pen.t, []
    if again:
        lines.append(f"**{t('Nothing is deleted yet. Your games may have changed, so read this again.')}**")
    lines += [
        t(
            "Delete your name, id, settings, ratings and figures, in every server and chat? Other players keep their matches, without your name. This cannot be undone."
        ),
        t("Your data may stay in the bot's backups for some days."),
    ]
    if tables := count[Cost.SEAT_IN_MATCH] + count[Cost.SEAT_IN_LOBBY] + count[Cost.TABLE_ENDS]:
        first = t.plural(
            "You first leave {n} open table, for good:",
            "You first leave {n} open tables, for good:",
            tables,
        )
        lines.append(f"⚠️ {first}")
    if n := count[Cost.SEAT_IN_MATCH]:
        goes_on = t.plural(
            "{n} match goes on with a computer in your seat. You cannot come back, and nobody can join in.",
            "{n} matches go on with a computer in your seat. You cannot come back, and nobody can join in.",
            n,
        )
        lines.append(
            f"- {goes_on} " + t("Your opponents may then take the win, if nobody is left on your side.")
        )
    if n := count[Cost.SEAT_IN_LOBBY]:
        lines.append(
            "- "
            + t.plural(
                "{n} table has not started, and goes on without you.",
                "{n} tables have not started, and go on without you.",
                n,
            )
        )
    if n := count[Cost.TABLE_ENDS]:
        lines.append(
            "- "
            + t.plural(
                "{n} table has nobody else, and ends with no result.",
                "{n} tables have nobody else, and end with no result.",
                n,
            )
        )
    lines += (f"⚠️ {warning}" for warning in _of_events(pen, count))
    return pen.say(
        "\n".join(lines),
        button(ids.of_page("forget:leave"), t("Leave and forget me"), Style.RED)
        if count
        else button(ids.of_page("forget:yes"), t("Forget me"), Style.RED),
        button(ids.of_page("forget:no"), t("Never mind")),
    )


def _of_events(pen: Pen, count: Counter[Cost]) -> Iterator[str]:
    t = pen.t
    if n := count[Cost.ENTRY]:
        out = t.plural(
            "You will be withdrawn from {n} tournament.", "You will be withdrawn from {n} tournaments.", n
        )
        yield (
            f"{out} {t('Where play has begun, so will your partner.')}" if count[Cost.PARTNERS_ENTRY] else out
        )
    if n := count[Cost.ORGANISING]:
        yield t.plural(
            "{n} tournament that you organise loses its name, and is left to others to run.",
            "{n} tournaments that you organise lose their names, and are left to others to run.",
            n,
        )
    if count[Cost.BOARDS]:
        yield t("You cannot finish the boards that you have begun, or play them again.")
