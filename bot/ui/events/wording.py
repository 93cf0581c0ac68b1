"""A tournament's people, rounds and results in words."""

from collections.abc import Iterable, Sequence

from bot.events.model import Decision, Deed, Entrant, Event, Fixture, Format, Standing
from bot.events.tournaments import organising, progress
from bot.locales.voice import N_
from bot.table.model import Person
from bot.table.names import SHORT_NAME, namesakes
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Style, button
from bot.ui.kit.pen import Pen, quoted, when
from bot.ui.kit.words import MEDALS, dotted

FORMATS = {
    Format.KNOCKOUT: N_("Knockout", "a tournament's format"),
    Format.SWISS: N_("Swiss", "a tournament's format"),
    Format.LEAGUE: N_("League", "a tournament's format"),
}
MOST_NAMED = 20

_LAST_ROUNDS = (N_("Final", "a knockout's last round"), N_("Semi-finals"), N_("Quarter-finals"))
_HOW = {
    Decision.WALKOVER: N_("walkover", "won because the other side did not play"),
    # Translators: How a match was decided.
    Decision.NO_SHOW: N_("neither came"),
    # Translators: How a match was decided.
    Decision.UNFINISHED: N_("not finished"),
    # Translators: How a match was decided.
    Decision.RULED: N_("set by the organiser"),
}


class Wording:
    """Names one tournament's people, rounds and results in one language."""

    def __init__(self, pen: Pen, event: Event) -> None:
        self.pen, self.t, self.event = pen, pen.t, event
        self._tagged = namesakes(tuple(event.named.values()), SHORT_NAME)

    @property
    def title(self) -> str:
        return quoted(self.event.name) if self.event.name else self.t("Tournament")

    def tagged(self, person: Person) -> Person:
        """The person, with a tag if their name looks like another entrant's."""
        return self._tagged.get(person.id, person)

    def name(self, person: Person) -> str:
        return self.pen.name(self.tagged(person))

    def people(self, people: Sequence[Person]) -> str:
        return self.some([self.name(one) for one in people[:MOST_NAMED]], len(people))

    def some(self, shown: Sequence[str], of: int) -> str:
        listed = words.listed(self.t, shown)
        return self.t("{names} and {n} more", names=listed, n=of - len(shown)) if of > len(shown) else listed

    def together(self, people: Iterable[Person]) -> str:
        return words.partners(self.t, [self.name(one) for one in people])

    def side(self, entrant: int) -> str:
        return self.together(self.event.by_id[entrant].players)

    def plain_side(self, entrant: int) -> str:
        """For a button, a menu or a thread's name."""
        players = self.event.by_id[entrant].players
        return words.partners(self.t, [self.pen.plain_name(self.tagged(one)) for one in players])

    def plain_match(self, fixture: Fixture) -> str:
        return " – ".join(map(self.plain_side, fixture.sides))

    def entry(self, entrant: Entrant) -> str:
        checked = {one.id for one in entrant.checked_in}
        return words.partners(
            self.t, [self.name(one) + "\u00a0✅" * (one.id in checked) for one in entrant.players]
        )

    def round(self, number: int) -> str:
        to_go = progress.rounds(self.event) - number
        if self.event.format is Format.KNOCKOUT and to_go < len(_LAST_ROUNDS):
            return self.t(_LAST_ROUNDS[to_go])
        return self.t("Round {n} of {total}", n=number, total=progress.rounds(self.event))

    def match(self, fixture: Fixture) -> str:
        """A match on one line, with the winner first."""
        result, sides = fixture.result, fixture.sides
        if len(sides) == 1:
            return "⏭️ " + self.t("Bye: {names}", names=self.side(sides[0]))
        first = sides.index(result.winner) if result and result.winner else 0
        one, other = map(self.side, words.winner_first(sides, first))
        # Translators: Two sides of a match.
        versus = self.t("{one} v {other}", one=f"**{one}**" if result and result.winner else one, other=other)
        if result is None:
            return ("⏳ " if fixture.due_at else "🃏 ") + versus
        return ("✅ " if result.winner else "❌ ") + dotted(versus, self.how(fixture))

    def outcome(self, fixture: Fixture) -> str | None:
        """Tells a match's own players who won, and why."""
        if (result := fixture.result) is None:
            return None
        lines = [f"**{self.round(fixture.round)}**", self.match(fixture)]
        if result.how is Decision.WALKOVER:
            (loser,) = (side for side in fixture.sides if side != result.winner)
            entrant, names = self.event.by_id[loser], self.side(loser)
            if entrant.withdrawn:
                lines.append(
                    self.t.plural("{names} withdrew.", "{names} withdrew.", len(entrant.players), names=names)
                )
            else:
                lines.append(self.t("Absent: {names}", names=names))
        elif result.winner is None:
            lines.append(self.t("Both lose"))
        return "\n".join(lines)

    def how(self, fixture: Fixture, first: int | None = None) -> str:
        """The score, or how else the match stands. The side at index `first` leads, by default the winner."""
        if (result := fixture.result) is None:
            # Translators: Beside a match.
            return self.t("waiting for its players") if fixture.due_at else self.t("in play", "a match")
        if result.void:
            return self.t("voided", "a result")
        if result.how is Decision.PLAYED and result.winner:
            first = fixture.sides.index(result.winner) if first is None else first
            return words.tally(self.t, words.winner_first(result.points, first))
        return self.t(_HOW.get(result.how, _HOW[Decision.WALKOVER]))

    def plain_result(self, fixture: Fixture) -> str:
        """Shown beneath `plain_match`, so the score follows the order of the names there."""
        result = fixture.result
        scoreless = result and result.winner and (result.how is not Decision.PLAYED or result.void)
        winner = f"✅ {self.plain_side(result.winner)}" if result and result.winner and scoreless else None
        return dotted(self.round(fixture.round), self.how(fixture, 0), winner)

    def left_out(self, absent: Sequence[Entrant]) -> str:
        names = self.some([self.side(one.id) for one in absent[: MOST_NAMED // 2]], len(absent))
        return self.t("Did not come, and left out until they press **My table**: {names}", names=names)

    def standing(self, row: Standing, *, tie_breaks: bool = False) -> str:
        t, event = self.t, self.event
        medal = MEDALS.get(progress.medal(event, row) or 0)
        # Translators: Two tie-breaks, both numbers.
        broken = t("Buchholz {b}, points {p}", b=row.buchholz, p=round(row.points))
        return f"{medal or f'`{t.number(row.rank)}`'} " + dotted(
            self.side(row.entrant),
            t.plural("{n} win", "{n} wins", row.wins),
            broken if tie_breaks and event.format is not Format.KNOCKOUT else None,
            t("withdrew", "an entrant") if event.by_id[row.entrant].withdrawn else None,
        )

    def champions(self) -> str:
        best = progress.champions(self.event)
        if not best:
            return self.t("It has ended with no champion.")
        names = self.some([self.side(one.id) for one in best[:4]], len(best))
        if len(best) * self.event.side_size == 1:
            return "🏆 " + self.t("Champion: **{names}**", names=names)
        return "🏆 " + self.t("Champions: **{names}**", names=names)

    def called_off(self) -> str:
        if by := next((one.by for one in self.event.news if one.deed is Deed.CALLED_OFF), None):
            return self.t("{name} called the tournament off.", name=self.name(by))
        if self.event.starts_at:
            return self.t("The tournament is off: too few checked in.")
        return self.t("The tournament is off: nobody started it.")

    def voided(self) -> str | None:
        """A warning, if a voided result can still be corrected."""
        if not (
            void := [one for one in organising.correctable(self.event) if one.result and one.result.void]
        ):
            return None
        pairs = [[self.side(side) for side in one.sides] for one in void[:2]]
        whose = self.some(
            [self.t("{one} v {other}", one=one, other=other) for one, other in pairs], len(void)
        )
        return "⚠️ " + self.t.plural(
            "The match {sides} was voided. Its result stands unless the organiser sets another.",
            "The matches {sides} were voided. Their results stand unless the organiser sets others.",
            len(void),
            sides=whose,
        )

    def come_by(self, due_at: float | None) -> str:
        if due_at is None:
            return self.t("Press **My table** to play.")
        return self.t("Press **My table**. A side that has not come loses {when}.", when=when(due_at))

    def tie_breaks(self) -> str | None:
        if self.event.format is Format.KNOCKOUT:
            return None
        ties = self.t("Ties break by Buchholz (your opponents' wins), then head to head, then points.")
        return f"-# {ties} " + self.t("Whoever withdrew or never came ranks last.")

    def my_table(self) -> Part:
        return button(ids.of_event(self.event.id, "play"), self.t("My table"), Style.GREEN)

    def full_list(self) -> Part:
        return button(ids.of_event(self.event.id, "list"), self.t("Full list"))
