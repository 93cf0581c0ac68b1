"""What a tournament's pictures show."""

from functools import partial

from bot.art import glyphs
from bot.art.bracket import MOST_ROUNDS, MOST_TIES, Bracket, Line, draw_bracket
from bot.art.ladder import Ladder, Rung, draw_ladder
from bot.events.formats import TOURNAMENTS
from bot.events.model import Event, Fixture, Format
from bot.events.tournaments import progress
from bot.table.model import Person
from bot.table.names import WHOLE_NAME, cleaned, parts, stand_in
from bot.ui.events.display import Drawing
from bot.ui.events.wording import Wording
from bot.ui.kit import words
from bot.ui.kit.pen import Pen

RUNGS = 12
BEFORE_TAG = 8  # letters kept of a tagged name, so that the tag is never cut off


def of_tournament(pen: Pen, event: Event) -> Drawing | None:
    if not event.fixtures:
        return None
    w = Wording(pen, event)
    return of_bracket(w, event.round) if event.format is Format.KNOCKOUT else of_standings(w)


def of_bracket(w: Wording, number: int, page: int = 0) -> Drawing:
    return Drawing(
        w.t("The bracket. Full list has it as text."), partial(draw_bracket, bracket(w, number, page))
    )


def of_standings(w: Wording, page: int = 0) -> Drawing:
    t, event = w.t, w.event
    best = {one.id for one in progress.champions(event)}
    rungs = tuple(
        Rung(
            t.number(row.rank),
            _names(w, row.entrant),
            tuple(t.number(round(figure)) for figure in (row.wins, row.buchholz, row.points)),
            row.entrant in best,
            event.by_id[row.entrant].withdrawn,
        )
        for row in TOURNAMENTS[event.format].standings(event)[page * RUNGS : (page + 1) * RUNGS]
    )
    # Translators: Heads of narrow columns in a picture: about 9 letters each.
    ladder = Ladder(
        t("Standings"), (t("Wins", "noun"), t("Buchholz"), t("Points")), rungs, t.language.rtl, _joint(w)
    )
    return Drawing(t("The standings. Full list has them as text."), partial(draw_ladder, ladder))


def bracket(w: Wording, number: int, page: int = 0) -> Bracket:
    """The bracket from round `number` on, or its last three rounds. A round of over eight ties is split into pages."""
    event, last = w.event, progress.rounds(w.event)
    first = max(1, min(number, last - MOST_ROUNDS + 1))
    numbers, ties = range(first, min(first + MOST_ROUNDS, last + 1)), 1 << last - first
    shown, played = min(ties, MOST_TIES), {(one.round, one.slot): one for one in event.fixtures}

    def tie(number: int, slot: int) -> tuple[Line, Line]:
        fixture, feeders = (
            played.get((number, slot)),
            (played.get((number - 1, 2 * slot + n)) for n in (0, 1)),
        )
        sides = [one.result.winner if one and one.result else None for one in feeders]
        if fixture and number == 1:
            sides = [*fixture.sides, None]
        upper, lower = (_line(w, side, fixture, final=number == last) for side in sides[:2])
        return upper, lower

    rounds = tuple(
        tuple(tie(number, slot) for slot in range(page * shown >> depth, (page + 1) * shown >> depth))
        for depth, number in enumerate(numbers)
    )
    part = w.t("Part {n} of {total} of the bracket", n=page + 1, total=ties // shown) if ties > shown else ""
    return Bracket(tuple(map(w.round, numbers)), rounds, part, w.t.language.rtl, _joint(w))


def _line(w: Wording, side: int | None, fixture: Fixture | None, *, final: bool) -> Line:
    if side is None:
        return (
            Line((w.t("Bye", "a round with no opponent"),), won=False)
            if fixture and len(fixture.sides) == 1
            else Line()
        )
    if not (fixture and (result := fixture.result)):
        return Line(_names(w, side))
    score, won = dict(zip(fixture.sides, result.points, strict=False)).get(side), result.winner == side
    champion = final and w.event.by_id[side] in progress.champions(w.event)
    return Line(_names(w, side), "" if score is None else w.t.number(score), won, champion)


def _joint(w: Wording) -> str:
    return words.partners(w.t, ("", "")).strip()


def _names(w: Wording, entrant: int) -> tuple[str, ...]:
    def drawn(person: Person) -> str:
        name, tag = glyphs.drawn_as(*parts(w.tagged(person)), person.username)
        return f"{cleaned(name, BEFORE_TAG if tag else WHOLE_NAME) or w.t(stand_in(person))} {tag}".strip()

    return tuple(map(drawn, w.event.by_id[entrant].players))
