"""What the pictures of a table show."""

from bot.art.scene import Chair, Scene, Side
from bot.engine.cards import SUITS
from bot.engine.rules import Trump
from bot.engine.terms import Phase
from bot.engine.tricks import best_play
from bot.engine.view import SeatView
from bot.table.lobby.computer_names import FACES
from bot.table.names import parts
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.table import kind_screens, moments, status


def scene(pen: Pen, snapshot: Snapshot, reader: int | None = None) -> Scene:
    """The table as a bystander sees it, or from the seat `reader`, which is then at the bottom."""
    t, table, view = pen.t, snapshot.table, snapshot.view(reader)
    rules, shown = view.rules, _last_hand(snapshot, view) or view
    plays = shown.trick or (shown.tricks[-1].plays if shown.tricks else ())
    cards = {play.seat: play.card for play in plays}
    best = _best(shown)
    chairs = []
    for number in words.winner_first(tuple(range(rules.players)), reader or 0):
        seat = table.seats[number]
        name, tag = parts(seat.person) if seat.person else (words.plain_player(pen, table, number), "")
        # A stranger is known by their display name alone. Only the host's own chat sees the public picture.
        stranger = table.lobby.open_since and (seat.guest_from or reader is not None)
        chairs.append(
            Chair(
                name=t("You") if number == reader else name,
                side=rules.side(number),
                card=cards.get(number),
                winning=number == best,
                hakem=number == view.hakem,
                to_move=number == snapshot.turn,
                computer=not seat.present,
                # Translators: In the table's picture.
                fallback=t("Seat {n}", n=number + 1),
                tag="" if number == reader else tag,
                username=seat.person.username if seat.person and not stranger else "",
                face="" if seat.person else FACES[number],
            )
        )
    return Scene(
        chairs=tuple(chairs),
        clockwise=rules.clockwise,
        sides=tuple(
            Side(t.number(tricks), t.number(points))
            for tricks, points in zip(shown.taken, view.score, strict=True)
        ),
        trump=shown.trump if shown.trump in tuple(SUITS) else None,
        trump_text=_trump_caption(pen, shown),
        # Translators: In the table's picture: about 8 letters.
        tricks_label=t("Tricks"),
        points_label=t("Points") if reader is None or kind_screens.of(table).shows_points else "",
        caption=t("Last trick", "the one before this")
        if plays and not shown.trick
        else status.progress(pen, view),
        # Translators: In the table's picture: about 9 letters. The tricks that nobody has collected yet.
        pile=t("Pile: {n}", n=view.pile) if view.pile else "",
        rtl=t.language.rtl,
    )


def _last_hand(snapshot: Snapshot, view: SeatView) -> SeatView | None:
    """The hand that has just ended, whose last trick stays on the table until trump is called again."""
    ended = moments.hand_just_ended(view)
    if not (ended and view.previous) or view.trump is not None:
        return None
    tricks = () if snapshot.claimed else view.previous.tricks
    return view._replace(tricks=tricks, taken=ended.tricks, trump=ended.trump)


def _best(view: SeatView) -> int | None:
    if view.trick:
        return best_play(view.trick, view.trump, view.rules).seat
    return view.tricks[-1].winner if view.tricks else None


def _trump_caption(pen: Pen, view: SeatView) -> str:
    if view.trump is None:
        hidden = view.rules.trump is Trump.HIDDEN and view.phase is Phase.PLAY
        return pen.t("Hidden", "the trump") if hidden else pen.t("No trump yet")
    return pen.t("Trump", "noun") if view.trump in tuple(SUITS) else pen.t(words.CALLS[view.trump])
