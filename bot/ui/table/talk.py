"""Talk at a table: the 💬 button, the phrases to choose from, and the lines that players and computers say."""

from collections.abc import Sequence

from bot.locales.voice import N_
from bot.table import talk
from bot.table.lobby.computer_names import FACES
from bot.table.model import Table
from bot.table.phrases import Phrase
from bot.table.remarks import Occasion, remark
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Choice, Part, Screen, Style, button, divider, menu, rows
from bot.ui.kit.pen import Pen
from bot.ui.table.viewer import Viewer

MOST_COMPONENTS = 39  # Discord allows 40, counting those inside others, and the table's picture may need one

PHRASES = {
    # Translators: what one player says to the others. Keep it short: it is also a button.
    Phrase.WELL_PLAYED: ("👏", N_("Well played")),
    Phrase.THANKS: ("🙏", N_("Thanks")),
    Phrase.SORRY: ("🙈", N_("Sorry, partner")),
    Phrase.GOOD_LUCK: ("🍀", N_("Good luck")),
    Phrase.ARE_YOU_THERE: ("👋", N_("Are you there?")),
    Phrase.GOOD_GAME: ("🤝", N_("Good game")),
}
_IN_LOBBY = (Phrase.THANKS, Phrase.GOOD_LUCK, Phrase.ARE_YOU_THERE)
_AFTER_MATCH = (Phrase.WELL_PLAYED, Phrase.THANKS, Phrase.SORRY, Phrase.GOOD_GAME)

# By seat, like `FACES`.
REMARKS = (
    {
        # Translators: said by a calm computer player, a man, after a kot or on losing the crown.
        Occasion.GAVE_KOT: N_("Slowly, slowly, and all ours."),
        Occasion.SUFFERED_KOT: N_("I think I need some tea."),
        Occasion.LOST_CROWN: N_("That crown was heavy anyway."),
    },
    {
        # Translators: said by a sly computer player, a woman, after a kot or on losing the crown.
        Occasion.GAVE_KOT: N_("Oh, did you want one too?"),
        Occasion.SUFFERED_KOT: N_("Let us never speak of this."),
        Occasion.LOST_CROWN: N_("That crown is only a loan."),
    },
    {
        # Translators: said by a proud computer player, a man, after a kot or on losing the crown.
        Occasion.GAVE_KOT: N_("They will sing of this hand!"),
        Occasion.SUFFERED_KOT: N_("Who shuffled these cards?"),
        Occasion.LOST_CROWN: N_("A lion needs no crown."),
    },
    {
        # Translators: said by a cheerful computer player, a woman, after a kot or on losing the crown.
        Occasion.GAVE_KOT: N_("Sweets for everyone!"),
        Occasion.SUFFERED_KOT: N_("Well, it can only get better!"),
        Occasion.LOST_CROWN: N_("It never fitted over my ears."),
    },
)


def talk_button(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Part | None:
    """Opens the phrases, or closes them. It keeps its width, so that no button beside it moves."""
    if _speaking_seat(snapshot, viewer) is None:
        return None
    label = pen.t("Talk", "say a phrase") if pen.spelled else "💬"
    if viewer.choosing_phrase:
        return button(ids.of(snapshot, "talk", "close"), label, Style.BLUE)
    return button(ids.of(snapshot, "talk"), label)


def talk_lines(pen: Pen, snapshot: Snapshot) -> list[str]:
    """What everyone may read, oldest first. Whoever has left takes their words with them."""
    table, lines = snapshot.table, []
    if table.start.at is not None and (said := remark(table, snapshot.view(None))):
        line = pen.t(REMARKS[said.seat][said.occasion])
        lines.append(_line(pen, FACES[said.seat], words.player(pen, table, said.seat), line))
    spoken = [
        (seat.said.at, _line(pen, "💬", pen.name(seat.occupant), _phrase(pen, seat.said.shown)))
        for seat in table.seats
        if seat.occupant and seat.said and seat.said.shown
    ]
    return lines + [line for _, line in sorted(spoken, key=lambda one: one[0])]


def with_talk(pen: Pen, snapshot: Snapshot, viewer: Viewer, screen: Screen) -> Screen:
    """Adds the talk to a private view: above the heading, since a chat is anchored at the bottom and the cards stay still.

    A match's last view may be taller than a phone, so there it goes just above the buttons.
    """
    table = snapshot.table
    if viewer.preferences.muted or (table.ending and table.winner is None):
        return screen
    seat = _speaking_seat(snapshot, viewer)
    waits = seat is not None and table.in_play and talk.must_wait(table, snapshot.view(seat))
    choosing = seat is not None and viewer.choosing_phrase
    lines = [*talk_lines(pen, snapshot), None if seat is None else _held_line(pen, table, seat)]
    if choosing and waits and not lines[-1]:
        lines.append("-# " + pen.t("At this table a phrase waits until the hand ends."))
    text = [pen.text(*lines)] if any(lines) else []
    if not (text or choosing):
        return screen
    forms, room = [text], MOST_COMPONENTS - _count(screen.parts)
    if choosing:
        buttons, short = _pickers(pen, snapshot, waits=waits)
        forms = [text + buttons, text + short, short, text]
    added = next((form for form in forms if _count(form) <= room), [])
    at = _first_row(screen.parts) if table.ending else _heading(screen.parts)
    return screen._replace(parts=[*screen.parts[:at], *added, *screen.parts[at:]])


def _heading(parts: list[Part]) -> int:
    """In play, a divider stands above the heading. Other views begin with theirs."""
    return parts.index(divider()) if divider() in parts else 0


def _speaking_seat(snapshot: Snapshot, viewer: Viewer) -> int | None:
    seat = snapshot.table.seat_of(viewer.user)
    silent = viewer.preferences.muted or snapshot.dispersed
    return None if seat is None or silent or not talk.has_company(snapshot.table, seat) else seat


def _pickers(pen: Pen, snapshot: Snapshot, *, waits: bool) -> tuple[list[Part], list[Part]]:
    """The phrases as buttons, and as a menu for a view that has no room for so many components."""
    table = snapshot.table
    offered = [
        phrase
        for phrase in (_IN_LOBBY if table.in_lobby else _AFTER_MATCH if table.ending else Phrase)
        if (phrase is not Phrase.SORRY or table.rules.sides < table.rules.players)
        and not (phrase is Phrase.ARE_YOU_THERE and waits)  # it would be asked long after it mattered
    ]
    buttons = rows((button(ids.of(snapshot, "say", one), _phrase(pen, one)) for one in offered), 2)
    choices = (Choice(one, _phrase(pen, one)) for one in offered)
    return buttons, [menu(ids.of(snapshot, "say"), pen.t("Say something"), choices)]


def _held_line(pen: Pen, table: Table, seat: int) -> str | None:
    said = table.seats[seat].said
    if not (said and said.held):
        return None
    return "-# ⏳ " + pen.t("“{phrase}” is sent when this hand ends.", phrase=pen.t(PHRASES[said.held][1]))


def _phrase(pen: Pen, phrase: Phrase) -> str:
    emoji, text = PHRASES[phrase]
    return pen.t(text) if pen.spelled else f"{pen.t(text)} {emoji}"


def _line(pen: Pen, mark: str, name: str, text: str) -> str:
    return f"**{name}**: {text}" if pen.spelled else f"{mark} **{name}**: {text}"


def _first_row(parts: Sequence[Part]) -> int:
    return next((n for n, part in enumerate(parts) if part["type"] == 1), len(parts))


def _count(parts: Sequence[Part]) -> int:
    return sum(1 + ("accessory" in part) + _count(part.get("components", ())) for part in parts)
