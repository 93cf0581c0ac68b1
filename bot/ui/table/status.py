"""The state of play in words. The public table and the private views share these lines."""

from functools import partial
from itertools import chain

from bot.engine.cards import NO_TRUMP
from bot.engine.rules import Trump
from bot.engine.scoring import streaks
from bot.engine.terms import Outcome, Phase
from bot.engine.tricks import Play
from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.table.clocks import Due
from bot.table.model import Dropped, Ending, Presence, Respite, Table, Vote
from bot.table.play import endings
from bot.table.play.absence import outlasted
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Style, button
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import CROWN, ROBOT, SIDE_MARKS, dotted, player
from bot.ui.table.hand import explain
from bot.ui.table.hand.cards import by_suit
from bot.ui.table.hand.explain import Namer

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
_WANTS: dict[Ending | Respite, str] = {
    Ending.CONCEDED: N_("{name} wants to concede."),
    Ending.CANCELLED: N_("{name} wants to cancel the match."),
    Respite.PAUSE: N_("{name} wants to pause the match, for up to 14 days."),
}
# Translators: {tricks} is such as 7–3.
_ONE_WON = N_("{team} won the hand {tricks}: **+{points}**", "one player")
_PAIR_WON = N_("{team} won the hand {tricks}: **+{points}**", "two partners")
_YOU_WON = N_("You won the hand {tricks}: **+{points}**")
_WE_WON = N_("We won the hand {tricks}: **+{points}**")
_THEY_WON = N_("They won the hand {tricks}: **+{points}**")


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


def places(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[tuple[int, str]]:
    """Every seat from the leader on, with its card or a placeholder."""
    rules, cards = view.rules, {play.seat: _before_name(pen, view, play) for play in view.trick}
    leader = view.trick[0].seat if view.trick else view.tricks[-1].winner if view.tricks else view.hakem
    seats = (*range(leader, rules.players), *range(leader))
    return [(seat, cards.get(seat, "⏳" if seat == snapshot.turn else "▫️")) for seat in seats]


def _before_name(pen: Pen, view: SeatView, play: Play) -> str:
    return explain.played(pen, view, play) + (":" if pen.spelled else "")


def absence(pen: Pen, table: Table, seat: int) -> str | None:
    t, one = pen.t, table.seats[seat]
    if one.presence is not Presence.HERE:
        why = t("has left", "a player") if one.presence is Presence.LEFT else t("away", "a player")
        return f"{why} {ROBOT}"
    if table.slow and one.overdue:
        # Translators: Follows a player's name.
        return "⏱ " + t("missed two moves")
    # Translators: Follows a player's name.
    return "⏱ " + t("ran out of time") if one.missed else None


def trick(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[str]:
    """A line for every seat, so that the message keeps its height."""
    table, best = snapshot.table, explain.winning_seat(view)
    return [
        dotted(
            f"{mark} {SIDE_MARKS[view.rules.side(seat)]} {player(pen, table, seat)}"
            + (f" {words.winning(pen)}" if seat == best else ""),
            absence(pen, table, seat),
        )
        for seat, mark in places(pen, snapshot, view)
    ]


def last_trick(pen: Pen, table: Table, view: SeatView) -> str:
    told = told_trick(pen, view, partial(player, pen, table), " · ")
    return "\n".join(told) or pen.t("Last trick: none yet")


def told_trick(pen: Pen, view: SeatView, name: Namer, apart: str) -> list[str]:
    """The last trick's winning card and why it won, then the others in the order played."""
    if (found := explain.last_trick(view)) is None:
        return []
    last, under = found
    cells = {play.seat: f"{_before_name(pen, view, play)}\u00a0{name(play.seat)}" for play in last.plays}
    best = cells.pop(last.winner), words.winning(pen), explain.why_won(pen, last, under, view.rules)
    # Translators: The trick before this one. {play} is its winning card and player.
    return [pen.t("Last trick: {play}", play=" ".join(filter(None, best))), apart.join(cells.values())]


def brief_trick(pen: Pen, view: SeatView, name: Namer) -> str:
    """The last trick on one line, in the order played."""
    last = view.tricks[-1]
    cards = (
        explain.played(pen, view, play) + (words.winning(pen) if play.seat == last.winner else "")
        for play in last.plays
    )
    # Translators: The trick before this one, on one short line. {name} played first, and may be 'you'.
    return pen.t(
        "Last, led by {name}: {cards}",
        name=name(last.plays[0].seat),
        cards=(pen.t(", ") if pen.spelled else " ").join(cards),
    )


def news(pen: Pen, table: Table, view: SeatView) -> str | None:
    name = partial(player, pen, table)
    lines = (
        *opening(pen, table, view, name, partial(words.team, pen, table)),
        explain.exchange(pen, view),
        explain.revealed(pen, view, name),
        explain.playing_on(pen, view),
    )
    return "\n".join(filter(None, lines)) or None


def opening(pen: Pen, table: Table, view: SeatView, name: Namer, team: Namer) -> list[str]:
    """How the hand began: the draw for hakem, or the last hand's result. Shown until the first trick is over."""
    t, previous = pen.t, view.previous
    if view.tricks or (view.rules.draws and view.phase in (Phase.DRAW, Phase.PLAY)):
        return []
    if previous is None:
        cards = ("… " if len(table.draw) > DRAW_SHOWN else "") + pen.cards(table.draw[-DRAW_SHOWN:])
        drawn = {"cards": cards, "name": name(view.hakem), **words.terms(t, view.rules)}
        # Translators: Cards are turned up to find who calls trump first, and the last one falls to {name}.
        return [t("Drawing for {hakem}: {cards} picks {name}", **drawn)]
    turned = [play.card for past in previous.tricks for play in past.plays if play.face_down]
    lines = (
        *(_outcome(pen, table, view.outcomes[-1], team, view.seat) if view.outcomes else ()),
        # Translators: The cards that were played face down in the last hand.
        t("face down: {cards}", cards=pen.cards(turned)) if turned else None,
        explain.redealt(pen, view, name),
        pen.cards(previous.shown),
    )
    return [line for line in lines if line]


def outcome(pen: Pen, table: Table, ended: Outcome) -> str:
    return "\n".join(filter(None, _outcome(pen, table, ended, partial(words.team, pen, table))))


def _outcome(
    pen: Pen, table: Table, ended: Outcome, team: Namer, reader: int | None = None
) -> tuple[str, str | None]:
    """Who won a hand, and why. Each subject has its own sentence, since the verb differs in most languages."""
    t, rules = pen.t, table.rules
    ours, pairs = reader is not None and rules.side(reader) == ended.winner, rules.players == 4
    if reader is None or not (ours or pairs):
        won = _PAIR_WON if pairs else _ONE_WON
    else:
        won = (_WE_WON if ours else _THEY_WON) if pairs else _YOU_WON
    tricks = words.tally(t, words.winner_first(ended.tricks, ended.winner))
    line = t(won, team=team(ended.winner), tricks=tricks, points=ended.points)
    mark = f"💥 **{words.sentence(words.kot(t, table.rules, ended))}!**" if ended.kot else "🏁"
    return f"{mark} {line}", explain.why_ended(pen, ended, table.rules)


def claimed(pen: Pen, snapshot: Snapshot, name: Namer | None = None) -> str | None:
    """Who ended the last hand with The rest are mine, and on a second line the cards that they showed."""
    if snapshot.claimed is None:
        return None
    seat, cards = snapshot.claimed
    who = name(seat) if name else player(pen, snapshot.table, seat)
    # Translators: {name} may be 'you'. The cards that they showed follow.
    line = "🙌 " + pen.t("Result made certain by {name}, with:", name=who)
    return f"{line}\n{pen.cards(chain(*by_suit(cards)))}"


def proposal(pen: Pen, table: Table, vote: Vote) -> str:
    awaited = words.listed(pen.t, (player(pen, table, seat) for seat in endings.awaited(table, vote)))
    line = pen.t(_WANTS[vote.ending], name=player(pen, table, vote.seat))
    return f"✋ {line} " + (pen.t("Waiting for {names}.", names=awaited) if awaited else "")


def dropped(pen: Pen, table: Table, what: Dropped) -> str:
    t, name = pen.t, player(pen, table, what.vote.seat)
    if what.refused_by is None:
        return "✋ " + t("{name}'s proposal has lapsed, and the match goes on.", name=name)
    if what.refused_by == what.vote.seat:
        return "✋ " + t("{name} withdrew the proposal.", name=name)
    return "✋ " + t(
        "{name} said no to the proposal, and the match goes on.", name=player(pen, table, what.refused_by)
    )


def request(pen: Pen, table: Table) -> str | None:
    if not table.asks:
        return None
    asked = table.asks[0]
    # Translators: {seat} is a player's name.
    return "🙋 " + pen.t(
        "{name} asks to play in place of {seat}.",
        name=pen.name(asked.person),
        seat=player(pen, table, asked.seat),
    )


def request_buttons(pen: Pen, snapshot: Snapshot) -> list[Part]:
    if not snapshot.table.asks:
        return []
    asker = snapshot.table.asks[0].person.id
    return [
        # Translators: One person, who asked for a seat.
        button(ids.of(snapshot, "admit", asker), pen.t("Let them in"), Style.GREEN),
        button(ids.of(snapshot, "deny", asker), pen.t("No")),
    ]


def stayed_away(pen: Pen, table: Table, seat: int) -> str | None:
    """Which opponents of that seat missed their deadlines at a slow table, or None if they simply left."""
    theirs = (one for n, one in enumerate(table.seats) if table.rules.side(n) != table.rules.side(seat))
    overdue = [one for one in theirs if one.overdue and one.occupant and table.slow]
    if not overdue:
        return None
    names = words.listed(pen.t, (pen.name(one.person) for one in overdue if one.person))
    if table.paused_at is not None and all(one.away and one.back_at is None for one in overdue):
        return pen.t("Not back when the pause ended: {names}.", names=names)
    return pen.t("Missed two moves in a row: {names}.", names=names)


def win_offer(pen: Pen, table: Table, seat: int | None = None) -> str:
    """Tells a player that they may take the win, and why."""
    if seat is None:
        seat = next((n for n in range(len(table.seats)) if outlasted(table, n)), 0)
    if why := stayed_away(pen, table, seat):
        return f"{why} " + pen.t("You may take the win, or play on.")
    return pen.t("Every opponent has gone, so you may take the win.")


def given_up(pen: Pen, table: Table) -> str | None:
    """How a match that has a winner ended early."""
    t, name = pen.t, table.ended_by and pen.name(table.ended_by)
    if table.ending is Ending.FORFEITED:
        if why := stayed_away(pen, table, table.rules.seats_of(table.winner or 0)[0]):
            return t("{name} took the win.", name=name) + f" {why}"
        return t("{name} took the win, as every opponent had gone.", name=name)
    if table.ending is Ending.CONCEDED:
        return t("{name} conceded.", name=name) if name else t("The match was conceded.")
    return None


def closing(pen: Pen, snapshot: Snapshot) -> str:
    """Why the table is over."""
    t, table = pen.t, snapshot.table
    if snapshot.void:
        return "🚫 " + t("This result is void, and no longer counts")
    if table.level_with_winner is not None:
        one, other = (words.team(pen, table, side) for side in table.winners)
        return "🏆 " + t("{one} and {other} share the win", one=one, other=other)
    if table.winner is not None:
        team, n = words.team(pen, table, table.winner), len(table.rules.seats_of(table.winner))
        if table.ending is not Ending.PLAYED:
            # Translators: The forms are for one player and for partners.
            return "🏆 " + t.plural("{team} won the match", "{team} won the match", n, team=team)
        score = words.tally(t, words.winner_first(snapshot.view(None).score, table.winner))
        # Translators: The forms are for one player and for partners. {score} is such as 7–3.
        return "🏆 " + t.plural(
            "{team} won the match {score}", "{team} won the match {score}", n, team=team, score=score
        )
    if table.ending is Ending.EXPIRED and table.waited_for is not None:
        return t(
            "This table expired while waiting for {name}, whose loss it is",
            name=player(pen, table, table.waited_for),
        )
    if table.ending is Ending.EXPIRED and table.rated and snapshot.abandoners:
        names = words.listed(t, (pen.name(table.named[user]) for user in sorted(snapshot.abandoners)[:4]))
        if table.slow:
            return t("This table expired, as a loss for staying away: {names}", names=names)
        return t("This table expired, as a loss for leaving: {names}", names=names)
    if table.ended_by:
        return t("{name} closed this table", name=pen.name(table.ended_by))
    if table.ending is Ending.EXPIRED:
        return (
            t("This table expired: nobody played on")
            if table.started_at
            else t("This lobby expired: nobody started it")
        )
    if table.ending is Ending.LAPSED:
        return t("No result: nobody came back from the pause")
    if table.ending is Ending.OVERTAKEN:
        return t("The event has closed this table")
    if table.ending is Ending.REMOVED:
        return t("This table closed: the bot was removed from its server")
    return (
        t("The players cancelled this match")
        if table.started_at
        else t("This lobby closed: its players left")
    )
