"""What a whole chat sees: a challenge's public message, and a player's shared score."""

from bot.cogs.duplicate.pages.ranking import ON_TRUST, PAGE, boards_finished, standing_lines, standings
from bot.events import duplicate
from bot.events.model import Event, Format
from bot.table.model import Person
from bot.ui.events.duplicate_words import closing, percent, some_names, title
from bot.ui.kit import ids
from bot.ui.kit.components import GOLD, GREEN, Screen, Style, boxed, button, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import dotted

MOST_NAMED = 20


def challenge_screen(pen: Pen, event: Event) -> Screen:
    """A challenge's public message. It shows no scores until the challenge closes."""
    t, done = pen.t, boards_finished(event)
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
