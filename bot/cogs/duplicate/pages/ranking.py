"""The standings of a daily deal or a challenge, as lines of text."""

from collections import Counter
from collections.abc import Sequence

from bot.events.formats import RULES_OF
from bot.events.model import Event, Standing
from bot.locales.voice import N_
from bot.ui.events.duplicate_words import names, percent
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import MEDALS, dotted

PAGE = 10
OTHER_EDITION = "†"
ON_TRUST = N_("A friend who has played could tell you the cards, so this rests on trust.")


def standings(event: Event) -> list[Standing]:
    return RULES_OF[event.format].standings(event)


def standing_lines(pen: Pen, event: Event, shown: Sequence[Standing], reader: int | None = None) -> list[str]:
    t, done = pen.t, boards_finished(event)
    other_edition = {one.sides[0] for one in event.fixtures if one.edition != event.edition}
    lines = [
        dotted(
            f"{MEDALS.get(row.rank) or f'`{t.number(row.rank)}`'} **{percent(pen, row.points)}**",
            (f"**{name}**" if row.entrant == reader else name)
            + OTHER_EDITION * (row.entrant in other_edition),
            # Translators: Boards played.
            t("{done} of {all}", done=done[row.entrant], all=event.rounds)
            if done[row.entrant] != event.rounds
            else None,
        )
        for row, name in zip(shown, names(pen, event, [row.entrant for row in shown]), strict=True)
    ]
    note = t("Played some boards after the computers were updated, so they may have answered differently.")
    return [*lines, *[f"-# {OTHER_EDITION} {note}"] * bool(other_edition)]


def boards_finished(event: Event) -> Counter[int]:
    return Counter(one.sides[0] for one in event.fixtures if one.result)
