"""A daily deal or a challenge as a whole: its name, its standings, and what a whole chat may see of it."""

from collections import Counter
from collections.abc import Sequence

from bot.events import duplicate
from bot.events.formats import RULES_OF
from bot.events.model import Event, Format, Standing
from bot.locales.voice import N_
from bot.table.model import Person
from bot.table.names import SHORT_NAME, namesakes
from bot.table.setup import Level
from bot.ui.kit import ids, words
from bot.ui.kit.components import GOLD, GREEN, Screen, Style, boxed, button, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import MEDALS, ROBOT, dotted

PAGE = 10
MOST_NAMED = 20
OTHER_EDITION = "†"
ON_TRUST = N_("A friend who has played could tell you the cards, so this rests on trust.")


def title(pen: Pen, event: Event) -> str:
    if event.format is Format.DAILY:
        return day_title(pen, event.day)
    return "⚔️ " + pen.t("{name}'s challenge", name=pen.name(event.organiser))


def day_title(pen: Pen, day: str) -> str:
    # Translators: {day} is a date in figures.
    return "📅 " + pen.t("Daily deal {day}", day=f"\u2066{day}\u2069")


def computer(pen: Pen, event: Event) -> str:
    name = pen.t("Expert computer") if event.setup.level is Level.EXPERT else pen.t("Normal computer")
    return f"{name}\u00a0{ROBOT}"


def names(pen: Pen, event: Event, entrants: Sequence[int]) -> list[str]:
    """The entrants' names, with a tag on any that look alike."""
    people = [next(iter(event.by_id[one].players), None) for one in entrants]
    tagged = namesakes(tuple(filter(None, people)), SHORT_NAME)
    return [pen.name(tagged.get(one.id, one)) if one else computer(pen, event) for one in people]


def some_names(pen: Pen, event: Event, entrants: Sequence[int], most: int) -> str:
    shown, rest = words.listed(pen.t, names(pen, event, entrants[:most])), len(entrants) - most
    return pen.t("{names} and {n} more", names=shown, n=rest) if rest > 0 else shown


def percent(pen: Pen, share: float) -> str:
    return pen.t("{n}%", n=round(share))


def standings(event: Event) -> list[Standing]:
    return RULES_OF[event.format].standings(event)


def standing_lines(pen: Pen, event: Event, shown: Sequence[Standing], reader: int | None = None) -> list[str]:
    t, done = pen.t, _finished(event)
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


def closing(pen: Pen, event: Event) -> str:
    if event.over:
        return pen.t(duplicate.CLOSED)
    return pen.t("These boards close {when}.", when=when(event.closes_at or 0))


def challenge_screen(pen: Pen, event: Event) -> Screen:
    """A challenge's public message. It shows no scores until the challenge closes."""
    t, done = pen.t, _finished(event)
    people = [one.id for one in event.entrants if one.players]
    heading, language = (
        f"### {title(pen, event)}",
        pen.language_button(ids.of_duplicate(event.id, "language")),
    )
    if event.over:
        table = standing_lines(pen, event, standings(event)[:PAGE]) if people else [t("Nobody played.")]
        results = button(ids.of_duplicate(event.id, "standings", 0), t("See the boards"), Style.BLUE)
        return boxed(
            [pen.text(heading, closing(pen, event), *table), *rows([results, language] if people else [])],
            GOLD,
        )
    finished = some_names(pen, event, [one for one in people if done[one] == event.rounds], MOST_NAMED)
    playing = some_names(pen, event, [one for one in people if done[one] != event.rounds], MOST_NAMED)
    return boxed(
        [
            pen.text(
                heading,
                t(
                    "Everyone plays the same {n} deals, alone with computers, whenever they like. Who plays them best?",
                    n=event.rounds,
                ),
            ),
            pen.text(
                "✅ " + t("Finished: {names}", names=finished) if finished else None,
                "⏳ " + t("Playing: {names}", names=playing) if playing else None,
                t("The standings appear here when it closes, {when}.", when=when(event.closes_at or 0)),
                f"-# {t(ON_TRUST)}",
            ),
            *rows([button(ids.of_duplicate(event.id, "play"), t("Play", "verb"), Style.GREEN), language]),
        ],
        GREEN,
    )


def share_line(pen: Pen, event: Event, entrant: int) -> str:
    """A player's scores as coloured squares, sorted so that none gives away a particular board."""
    shares = sorted(duplicate.shares_of(event, entrant).values(), reverse=True)
    squares = "".join("🟩" if share > 60 else "🟨" if share >= 40 else "🟥" for share in shares)
    streak = duplicate.streak(event, entrant)
    score = f"{squares}\u00a0{percent(pen, sum(shares) / (event.rounds or 1))}"
    return dotted(title(pen, event), score, f"🔥 {pen.t.number(streak)}" if streak > 1 else None)


def shared(pen: Pen, event: Event, person: Person, entrant: int) -> Screen:
    play = ids.of_page("daily") if event.format is Format.DAILY else ids.of_duplicate(event.id, "play")
    return pen.say(
        f"**{pen.name(person)}**\n{share_line(pen, event, entrant)}",
        button(play, pen.t("Play", "verb"), Style.GREEN),
    )


def _finished(event: Event) -> Counter[int]:
    return Counter(one.sides[0] for one in event.fixtures if one.result)
