"""The public lobby, and the opener's panel for changing it."""

from functools import partial

from bot.engine.presets import full_target
from bot.locales.voice import N_
from bot.table.clocks import Due, clock_in_force
from bot.table.lobby import seating
from bot.table.model import Seat, Table
from bot.table.setup import QUICK_TARGET, Pace
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import Choice, Part, Screen, Style, boxed, button, divider, menu, rows
from bot.ui.kit.pen import Pen, quoted, when
from bot.ui.kit.table_name import table_name
from bot.ui.kit.words import SIDE_MARKS, dotted
from bot.ui.table import talk
from bot.ui.table.deal import deal_rows

NOT_DRAWN = N_("Not rated: this server rates only drawn partners")
DICE = "🎲"  # stands for a side's colour while the sides are still to be drawn


def lobby(pen: Pen, snapshot: Snapshot, *, ping: bool = False) -> Screen:
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    friends = table.lobby.open_since is None
    whose = t("{name}'s table", name=pen.name(table.opener))
    heading = [f"### {quoted(table.title)}", whose] if table.title else [f"### {whose}"]
    has_room = not all(seat.person or seat.held_for for seat in table.seats)
    return boxed(
        [
            pen.text(*heading, *setup_lines(pen, table)),
            *seat_rows(pen, snapshot),
            pen.text(
                _next_step(pen, snapshot),
                closing_line(pen, snapshot),
                *cut_lines(pen, table),
                *talk.talk_lines(pen, snapshot),
            ),
            *rows(
                [
                    button(action("start"), t("Start", "verb"), Style.GREEN),
                    button(action("hand"), t("My hand", "the cards held")),
                    button(action("invite"), t("Invite", "verb"))
                    if friends and table.kind.admits_strangers
                    else None,
                    button(action("ping"), t("Ping players")) if ping and friends and has_room else None,
                    decline_button(pen, snapshot) if table.awaited and table.kind.admits_strangers else None,
                ]
            ),
            divider(),
            *partner_rows(pen, snapshot),
            *rows(
                [
                    _length_button(pen, snapshot) if friends else None,
                    button(action("rules"), t("Rules")),
                    language_button(pen, snapshot),
                ]
            ),
            pen.text("-# " + table_name(pen, table)),
        ]
    )


def seat_rows(pen: Pen, snapshot: Snapshot) -> list[Part]:
    rules = snapshot.table.rules
    teams = [
        [_seat_button(pen, snapshot, seat) for seat in rules.seats_of(side)] for side in range(rules.sides)
    ]
    if rules.players > rules.sides:
        return [row for team in teams for row in rows(team)]
    return rows(one for (one,) in teams)


def partner_rows(pen: Pen, snapshot: Snapshot) -> list[Part]:
    """The opener's switch for the draw, and in a rematch the swap."""
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    if not (table.has_partners and table.kind.admits_strangers and seating.is_among_friends(table)):
        return []
    if table.drawn:
        return rows([button(action("partners"), t("Choose partners"))])
    swap = button(action("swap"), t("Swap partners")) if table.series.lineup else None
    return rows([button(action("partners", "drawn"), t("Draw partners")), swap])


def decline_button(pen: Pen, snapshot: Snapshot) -> Part:
    return button(ids.of(snapshot, "decline"), pen.t("I can't come"))


def cut_lines(pen: Pen, table: Table) -> list[str]:
    return [
        "✂️ " + pen.t("{name} cut the deck: {word}", name=pen.name(seat.person), word=quoted(seat.cut))
        for seat in table.seats
        if seat.person and seat.cut
    ]


def closing_line(pen: Pen, snapshot: Snapshot) -> str | None:
    if snapshot.table.tempo.watched or Due.EXPIRY not in snapshot.due:
        return None
    return "-# " + pen.t(
        "If nobody starts it, this lobby closes {when}.", when=when(snapshot.due[Due.EXPIRY])
    )


def name_line(pen: Pen, table: Table) -> str:
    """The table's name, with its title if it has one."""
    return dotted(table_name(pen, table), title_line(pen, table))


def title_line(pen: Pen, table: Table) -> str | None:
    return f"**{quoted(table.title)}**" if table.title else None


def setup_lines(pen: Pen, table: Table) -> list[str | None]:
    t = pen.t
    pace = t(options.PACES[Pace.QUICK]) if table.pace_in_force is Pace.QUICK else None
    clock = t(words.CLOCKS[table.setup.clock])
    if clock_in_force(table) is not table.setup.clock:
        # Translators: {clock} is such as 'Normal clock'.
        clock = t("{clock} for two or more people", clock=clock)
    return [
        options.summary(t, table.rules),
        "-# "
        + dotted(
            clock,
            options.level_name(t, table.setup.level),
            pace,
            _rating(pen, table),
            rematches(pen, table),
        ),
        f"{DICE} " + t("Partners are drawn when the match starts.") if table.drawn else None,
        "📝 " + t("The rules above have been changed.") if table.lobby.amended else None,
    ]


def names_line(pen: Pen, table: Table) -> str:
    return words.listed(pen.t, (pen.name(seat.person) for seat in table.seats if seat.person))


def team_lines(pen: Pen, table: Table) -> list[str]:
    def name(seat: Seat) -> str:
        if seat.held_for:
            return pen.t("Held for {name}", name=pen.name(seat.held_for))
        return pen.name(seat.person) if seat.person else pen.t("free seat")

    if table.drawn:
        return [words.listed(pen.t, map(name, table.seats))]
    teams = (
        [name(table.seats[seat]) for seat in table.rules.seats_of(side)] for side in range(table.rules.sides)
    )
    return [f"{mark} {words.listed(pen.t, team)}" for mark, team in zip(SIDE_MARKS, teams, strict=False)]


def rematches(pen: Pen, table: Table) -> str | None:
    if not table.series.tally or table.drawn:
        return None
    # Translators: Each side's wins, beside its colour.
    return pen.t("Matches so far: {counts}", counts=words.marked(pen.t, table.series.tally))


def language_button(pen: Pen, snapshot: Snapshot) -> Part:
    return pen.language_button(ids.of(snapshot, "language"))


def panel(pen: Pen, snapshot: Snapshot) -> Screen:
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    others = [
        Choice(str(person.id), pen.plain_name(person))
        for seat in table.seats
        if (person := seat.person or seat.held_for) and person.id != table.opener.id
    ]
    return boxed(
        [
            pen.text("### " + t("Change the rules"), options.summary(t, table.rules)),
            *options.menus(t, table.setup, lambda name: ids.of(snapshot, "set", name)),
            menu(ids.of(snapshot, "remove"), t("Remove someone from their seat"), others) if others else None,
            *rows(
                [
                    button(action("start"), t("Start", "verb"), Style.GREEN),
                    button(action("done"), t("Done", "finished with the settings"), Style.BLUE),
                    button(action("help", "rules"), t("Read these rules")),
                ]
            ),
            *deal_rows(pen, snapshot, table.opener.id),
        ]
    )


def _rating(pen: Pen, table: Table) -> str:
    t = pen.t
    if table.lobby.open_since is not None:
        return t("Not rated: open to anyone")
    if table.has_guests:
        return t("Not rated: a guest is playing")
    if table.place.private:  # anyone else would be a guest
        return t("Not rated")
    if table.setup.hints:
        return t("Not rated: hints are on")
    if table.lacks_draw:
        return t(NOT_DRAWN)
    if not table.could_be_rated:
        return t("Not rated: a short match")
    return (
        t("Rated", "the match counts for ratings")
        if all(seat.person for seat in table.seats)
        else t("Rated if people fill every seat")
    )


def _seat_button(pen: Pen, snapshot: Snapshot, number: int) -> Part:
    table, seat = snapshot.table, snapshot.table.seats[number]
    mark = DICE if table.drawn else SIDE_MARKS[table.rules.side(number)]
    custom_id = ids.of(snapshot, "sit", number)
    if seat.person:
        return button(custom_id, f"{mark} {pen.plain_name(seat.person)}", enabled=False)
    label = (
        pen.t("Held for {name}", name=pen.plain_name(seat.held_for)) if seat.held_for else pen.t("Sit here")
    )
    return button(custom_id, f"{mark} {label}", Style.BLUE)


def _length_button(pen: Pen, snapshot: Snapshot) -> Part | None:
    rules = snapshot.table.rules
    if (full := full_target(rules)) <= QUICK_TARGET:
        return None
    if rules.target < full:
        # Translators: A full match, to {n} points.
        return button(ids.of(snapshot, "full"), pen.t("Full: to {n}", n=full))
    # Translators: A short match, to {n} points.
    return button(ids.of(snapshot, "quick"), pen.t("Quick: to {n}", n=QUICK_TARGET))


def _next_step(pen: Pen, snapshot: Snapshot) -> str:
    if all(seat.person for seat in snapshot.table.seats):
        return pen.t("Everyone is here. Press **Start**.")
    if snapshot.table.lobby.open_since is not None:
        return pen.t("Open to anyone: it starts by itself when every seat is taken.")
    if Due.HOLDS_END in snapshot.due:
        return pen.t("Held seats open to everyone {when}.", when=when(snapshot.due[Due.HOLDS_END]))
    if all(seat.person or seat.held_for for seat in snapshot.table.seats):
        return pen.t("If a seat is held for you, press it to sit down.")
    return pen.t("Take a seat, or press **Start**: computers fill the empty ones.")
