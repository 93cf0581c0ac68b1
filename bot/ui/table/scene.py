"""What the pictures of a table show."""

from bot.art.scene import Chair, Scene, Side
from bot.engine.cards import SUITS
from bot.engine.rules import Trump
from bot.engine.terms import Phase
from bot.engine.tricks import best_play
from bot.engine.view import SeatView
from bot.table.names import parts
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.table import status


def scene(pen: Pen, snapshot: Snapshot) -> Scene:
    t, table, view = pen.t, snapshot.table, snapshot.view(None)
    rules = view.rules
    plays = view.trick or (view.tricks[-1].plays if view.tricks else ())
    cards = {play.seat: play.card for play in plays}
    best = best_play(plays, view.trump, rules).seat if plays else None
    names = [
        parts(seat.person) if seat.person else (words.plain_player(pen, table, number), "")
        for number, seat in enumerate(table.seats)
    ]
    chairs = tuple(
        Chair(
            name=names[number][0],
            side=rules.side(number),
            card=cards.get(number),
            winning=number == best,
            hakem=number == view.hakem,
            to_move=number == snapshot.turn,
            computer=not seat.present,
            # Translators: In the table's picture.
            fallback=t("Seat {n}", n=number + 1),
            tag=names[number][1],
            # A stranger is known by their display name alone.
            username=seat.person.username
            if seat.person and not (table.lobby.open_since and seat.guest_from)
            else "",
        )
        for number, seat in enumerate(table.seats)
    )
    return Scene(
        chairs=chairs,
        clockwise=rules.clockwise,
        sides=tuple(
            Side(t.number(tricks), t.number(points))
            for tricks, points in zip(view.taken, view.score, strict=True)
        ),
        trump=view.trump if view.trump in tuple(SUITS) else None,
        trump_text=_trump_caption(pen, view),
        # Translators: In the table's picture: about 8 letters.
        tricks_label=t("Tricks"),
        points_label=t("Points"),
        caption=t("Last trick", "the one before this")
        if plays and not view.trick
        else status.progress(pen, view),
        # Translators: In the table's picture: about 9 letters. The tricks that nobody has collected yet.
        pile=t("Pile: {n}", n=view.pile) if view.pile else "",
        rtl=t.language.rtl,
    )


def _trump_caption(pen: Pen, view: SeatView) -> str:
    if view.trump is None:
        hidden = view.rules.trump is Trump.HIDDEN and view.phase is Phase.PLAY
        return pen.t("Hidden", "the trump") if hidden else pen.t("No trump yet")
    return pen.t("Trump", "noun") if view.trump in tuple(SUITS) else pen.t(words.CALLS[view.trump])
