"""Whose turn it is, the trump, the score and the hand's news, for the public table and the private views."""

from functools import partial
from itertools import chain

from bot.engine.cards import NO_TRUMP
from bot.engine.rules import Trump
from bot.engine.scoring import streaks
from bot.engine.terms import Outcome, Phase
from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.table.clocks import Due
from bot.table.model import Presence, Table
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import CROWN, ROBOT, SIDE_MARKS, dotted, player
from bot.ui.table import moments
from bot.ui.table.hand import explain
from bot.ui.table.hand.cards import by_suit
from bot.ui.table.hand.explain import Namer
from bot.ui.table.slow import daily

DRAW_SHOWN = 6

_DOING = {
    # Translators: Choosing it. Nobody's gender is known, here or anywhere.
    Phase.CALL: N_("{name} is calling trump"),
    Phase.HIDE: N_("{name} is hiding a trump"),
    Phase.DISCARD: N_("{name} is discarding"),
    # Translators: Cards from the stock.
    Phase.DRAW: N_("{name} is drawing"),
    # Translators: Giving one in the exchange.
    Phase.PASS: N_("{name} is passing a card"),
    # Translators: It is their turn.
    Phase.PLAY: N_("{name} to play"),
    Phase.GO_ON: N_("{name} may stop or go on"),
}


def waiting_for(pen: Pen, snapshot: Snapshot, view: SeatView) -> str:
    if snapshot.table.on_pause:
        return pen.t("Paused until everyone is back")
    if snapshot.turn is None:
        return pen.t("Paused: everyone is away")
    return pen.t(_DOING[view.phase], name=player(pen, snapshot.table, snapshot.turn))


def deadline(pen: Pen, snapshot: Snapshot) -> str | None:
    if Due.TIMEOUT in snapshot.due:
        return f"⏱ {when(snapshot.due[Due.TIMEOUT])}"
    if snapshot.table.paused and Due.EXPIRY in snapshot.due:
        return pen.t(
            "Press **My hand** to play on. The table closes {when}.", when=when(snapshot.due[Due.EXPIRY])
        )
    return None


def trump(pen: Pen, view: SeatView) -> str:
    t = pen.t
    if view.trump is None:
        if view.rules.trump is Trump.FIRST_DISCARD:
            return t("Trump: the first card off suit")
        return t("Trump: hidden") if view.phase is Phase.PLAY else t("Trump: not chosen yet")
    if view.trump in NO_TRUMP:
        return t("No trump: **{call}**", call=words.call(pen, view.trump))
    if view.hidden:
        # Translators: Follows 'Trump: hidden'.
        return dotted(t("Trump: hidden"), t("you hid {card}", card=pen.card(view.hidden)))
    if view.shown:
        return dotted(t("Trump: **{call}**", call=t(words.CALLS[view.trump])), pen.card(view.shown))
    return t("Trump: **{call}**", call=words.call(pen, view.trump))


def hakem(pen: Pen, table: Table, view: SeatView, name: str | None = None) -> str:
    t, title = pen.t, words.sentence(words.terms(pen.t, view.rules)["hakem"])
    kept = view.outcomes and view.outcomes[-1].hakem == view.hakem
    streak = streaks(view.outcomes, view.rules)[-1] if kept else 0
    # Translators: Follows the name of whoever calls trump. It counts hands.
    run = t.plural("won the last hand", "won {n} in a row", streak) if streak else None
    return dotted(f"{CROWN} {title}: {name or player(pen, table, view.hakem)}", run)


def progress(pen: Pen, view: SeatView) -> str:
    # Translators: Small print, about 30 letters. {target} points win the match.
    return pen.t("Hand {number} · first to {target}", number=view.number, target=view.rules.target)


def scores(pen: Pen, table: Table, view: SeatView) -> list[str]:
    t, rules, lines = pen.t, view.rules, []
    for side in range(rules.sides):
        run = view.runs[side] if rules.seven_hands else 0
        figures = dotted(
            t.plural("**{n}** trick", "**{n}** tricks", view.taken[side]),
            t.plural("**{n}** point", "**{n}** points", view.score[side]),
            # Translators: Hands won in a row.
            t.plural("{n} hand running", "{n} hands running", run) if run else None,
        )
        if view.seat is None or rules.players < 4:  # names last, where a phone can wrap them
            lines.append(dotted(f"{SIDE_MARKS[side]} {figures}", words.team(pen, table, side)))
        else:
            ours = rules.side(view.seat) == side
            whose = t("Us", "before our score") if ours else t("Them", "before their score")
            lines.append(f"{SIDE_MARKS[side]} {whose}: {figures}")
    if pile := explain.pile(pen, view, partial(player, pen, table)):
        lines.append(pile)
    return lines


def absence(pen: Pen, table: Table, seat: int) -> str | None:
    t, one = pen.t, table.seats[seat]
    if one.removed:
        return t("removed", "a player, by a moderator") + f" {ROBOT}"
    if one.presence is not Presence.HERE:
        why = t("has left", "a player") if one.presence is Presence.LEFT else t("away", "a player")
        return f"{why} {ROBOT}"
    if one.overdue and not table.tempo.covers:
        return "⏱ " + daily.why_overdue(pen, table, seat)
    # Translators: Follows a player's name.
    return "⏱ " + t("ran out of time") if one.missed else None


def news(pen: Pen, table: Table, view: SeatView) -> str | None:
    name = partial(player, pen, table)
    lines = (
        *(
            ()
            if moments.hand_just_ended(view)
            else opening(pen, table, view, name, partial(words.team, pen, table))
        ),
        explain.exchange(pen, view),
        explain.revealed(pen, view, name),
        moments.kot_line(pen, view),
    )
    return "\n".join(filter(None, lines)) or None


def opening(pen: Pen, table: Table, view: SeatView, name: Namer, team: Namer) -> list[str]:
    """How the hand began: the draw for hakem, or the last hand's result. Shown until the first trick is over."""
    t, previous = pen.t, view.previous
    if view.tricks or (view.rules.draws and view.phase in (Phase.DRAW, Phase.PLAY)):
        return []
    if previous is None:
        cards = ("… " if len(table.start.draw) > DRAW_SHOWN else "") + pen.cards(
            table.start.draw[-DRAW_SHOWN:]
        )
        drawn = {"cards": cards, "name": name(view.hakem), **words.terms(t, view.rules)}
        # Translators: Cards are turned up to find who calls trump first, and the last one falls to {name}.
        return [t("Drawing for {hakem}: {cards} picks {name}", **drawn)]
    lines = (
        *(_outcome(pen, table, view.outcomes[-1], team, view.seat) if view.outcomes else ()),
        turned_up(pen, view),
        explain.redealt(pen, view, name),
        pen.cards(previous.shown),
    )
    return [line for line in lines if line]


def turned_up(pen: Pen, view: SeatView) -> str | None:
    tricks = view.previous.tricks if view.previous else ()
    turned = [play.card for past in tricks for play in past.plays if play.face_down]
    # Translators: The cards that were played face down in the last hand.
    return pen.t("face down: {cards}", cards=pen.cards(turned)) if turned else None


def outcome(pen: Pen, table: Table, ended: Outcome) -> str:
    return "\n".join(filter(None, _outcome(pen, table, ended, partial(words.team, pen, table))))


def _outcome(
    pen: Pen, table: Table, ended: Outcome, team: Namer, reader: int | None = None
) -> tuple[str, str | None]:
    """Who won a hand, and why."""
    mark = moments.kot_cry(pen, table.rules, ended) if ended.kot else "🏁"
    won = moments.who_won(pen, table.rules, ended, team, reader)
    return f"{mark} {won}", explain.why_ended(pen, ended, table.rules)


def claimed(pen: Pen, snapshot: Snapshot, name: Namer | None = None) -> str | None:
    """Who ended the last hand with The rest are mine, and on a second line the cards that they showed."""
    if snapshot.claimed is None:
        return None
    seat, cards = snapshot.claimed
    who = name(seat) if name else player(pen, snapshot.table, seat)
    # Translators: {name} may be 'you'. The cards that they showed follow.
    line = "🙌 " + pen.t("Result made certain by {name}, with:", name=who)
    return f"{line}\n{pen.cards(chain(*by_suit(cards)))}"
