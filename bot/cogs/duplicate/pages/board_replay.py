"""Replays a board trick by trick: a player's attempt with the computer's choices beside it, or the computer's own."""

from collections.abc import Sequence

from bot import ai
from bot.events import duplicate
from bot.events.model import Event, Fixture
from bot.table.results.past import PastMatch, SecondOpinion
from bot.ui.events import board_view, duplicate_words
from bot.ui.kit import ids, words
from bot.ui.kit.components import Screen, boxed, button, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import dotted
from bot.ui.replay import open_hand, why
from bot.ui.replay.open_hand import state_of_play, stepping


def replay(
    pen: Pen,
    event: Event,
    attempt: Fixture,
    match: PastMatch,
    trick: int,
    opinions: Sequence[SecondOpinion] | None,
) -> Screen:
    """One trick of the replay. `opinions` is None if the computer is not available."""
    t, hand, name = pen.t, match.hands[0], duplicate_words.computer(pen, event)
    last = len(hand.tricks) - 1
    trick, own = max(0, min(trick, last)), attempt.sides != (duplicate.COMPUTER,)
    mine, rivals = (
        ids.of_duplicate(event.id, "replay", attempt.round),
        ids.of_duplicate(event.id, "rival", attempt.round),
    )
    rival = duplicate.played_out(event, duplicate.COMPUTER, attempt.round)
    if own:
        notes = _advice(pen, event, attempt, trick, opinions)
    else:
        notes = [
            # Translators: {computer} is such as 'Expert computer', and {name} is its name at the table.
            t(
                "{computer} has your seat here, as {name}.",
                computer=name,
                name=words.in_seat(pen, match.table, None, 0),
            )
        ]
    stem = (
        ids.of_duplicate(event.id, "why", attempt.round)
        if own
        else ids.of_duplicate(event.id, "rival_why", attempt.round)
    )
    reasons = why.offer(pen, match, 0, trick, stem)
    its_result = rival and rival.result and f"-# {name}: {board_view.outcome(pen, rival.result)}"
    return boxed(
        [
            pen.text(
                "### "
                + t(
                    "Board {n}, trick {trick} of {tricks}", n=attempt.round, trick=trick + 1, tricks=last + 1
                ),
                state_of_play(pen, match, 0, trick),
            ),
            divider(),
            pen.text(*open_hand.trick(pen, match, 0, trick)),
            divider(),
            pen.text(*notes, its_result or None),
            *stepping(pen, mine if own else rivals, trick, 0, last),
            *rows(
                [reasons, button(ids.of_duplicate(event.id, "board", attempt.round), t("Back to the result"))]
            ),
        ]
    )


def _advice(
    pen: Pen, event: Event, attempt: Fixture, trick: int, opinions: Sequence[SecondOpinion] | None
) -> list[str]:
    t, name = pen.t, duplicate_words.computer(pen, event)
    if opinions is None:
        return [t("{name} is not running now, so its choices are missing. Try again later.", name=name)]
    lines = [
        "✅ " + t("{name} would also choose {move}.", name=name, move=words.move(pen, one.made))
        if one.made == one.advised
        else "💡 "
        + t(
            "You chose {move}. {name} would choose {other}.",
            move=words.move(pen, one.made),
            name=name,
            other=words.move(pen, one.advised),
        )
        for one in opinions
        if one.trick == trick
    ]
    differing = sorted({one.trick + 1 for one in opinions if one.made != one.advised})
    updated = t("These are the choices of the updated computer, not of the one that these boards began with.")
    return [
        *(lines or [t("You had no choice to make in this trick.")]),
        "-# "
        + dotted(
            # Translators: {tricks} is a list of their numbers.
            t(
                "Tricks where you differ: {tricks}",
                tricks=words.listed(t, map(t.number, differing)) or t("none", "no tricks"),
            ),
            t("It sees only what you saw."),
        ),
        *[f"-# {updated}"] * ({event.edition, attempt.edition} != {ai.EDITION}),
    ]
