"""The names of those who lead a leaderboard or hold a title."""

from collections.abc import Sequence

from bot.storage.stats.seasons import Title
from bot.table.model import Person
from bot.table.names import SHORT_NAME, WHOLE_NAME, namesakes
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import dotted


def naming(pen: Pen, sides: Sequence[Sequence[Person]]) -> list[str]:
    """Each player's or pair's name, with those who look alike told apart."""
    longest = SHORT_NAME if any(len(side) > 1 for side in sides) else WHOLE_NAME
    tagged = namesakes(tuple(dict.fromkeys(one for side in sides for one in side if one.id > 0)), longest)
    return [
        words.partners(pen.t, [pen.name(tagged.get(one.id, one), longest) for one in side]) for side in sides
    ]


def title_line(pen: Pen, mark: str, title: Title | None) -> str | None:
    if title is None:
        return None
    t, names = pen.t, naming(pen, title.holders)
    # Translators: People, at the end of a list of names.
    others = [t("{n} more", n=title.shared_by - len(names))] * (title.shared_by > len(names))
    return dotted(f"{mark} {words.listed(t, names + others)}", t.plural("{n} win", "{n} wins", title.wins))
