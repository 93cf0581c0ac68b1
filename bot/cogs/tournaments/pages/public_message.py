"""A tournament's one public message."""

from functools import partial

from bot.events.formats import TOURNAMENTS
from bot.events.model import Event, Format, Stage
from bot.events.tournaments import entries, progress, swiss
from bot.table.setup import Clock
from bot.ui.events.wording import FORMATS, Wording
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import GOLD, GREEN, GREY, Part, Screen, Style, boxed, button, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import dotted

ENTRIES, LINES = 24, 8  # the rest are under Full list


def public_screen(pen: Pen, event: Event) -> Screen:
    w, t, of_event = Wording(pen, event), pen.t, partial(ids.of_event, event.id)
    organise = button(of_event("organise"), t("Organise", "verb"))
    language = pen.language_button(of_event("language"))
    if event.stage is Stage.CALLED_OFF:
        return boxed([_heading(w, w.called_off()), *rows([w.full_list() if event.fixtures else None])], GREY)
    if event.stage is Stage.FINISHED:
        results = [w.full_list(), button(of_event("csv"), t("Export CSV")), organise, language]
        return boxed(
            [
                _heading(w, w.champions()),
                pen.text(w.voided(), *_leaders(w, LINES), w.tie_breaks()),
                *rows(results),
            ],
            GOLD,
        )
    withdraw = button(of_event("withdraw"), t("Withdraw", "leave a tournament oneself"))
    if event.stage is Stage.RUNNING:
        return boxed(
            [
                _heading(w, w.voided()),
                *_round(w),
                *rows([w.my_table(), w.full_list()]),
                *rows([withdraw, organise, language]),
            ]
        )
    enter = button(
        of_event("enter"),
        t("Enter", "join a tournament")
        if event.stage is Stage.ENTERING
        else t("Check in", "verb: confirm that one has come"),
        Style.GREEN,
    )
    return boxed(
        [
            _heading(w, None),
            pen.text(*_entries(w)),
            pen.text(*_before_start(w), _absence(w), w.tie_breaks()),
            *rows([enter, withdraw, w.full_list() if len(event.entrants) > ENTRIES else None]),
            *rows([button(of_event("start"), t("Start", "verb"), Style.BLUE), organise, language]),
        ],
        GREEN,
    )


def start_line(w: Wording) -> str:
    t, event = w.t, w.event
    if event.starts_at is None:
        return t("It starts when {name} presses **Start**.", name=w.name(event.organiser))
    return t("It starts {date} ({when}).", date=when(event.starts_at, "F"), when=when(event.starts_at))


def check_in_line(w: Wording) -> str:
    return w.t("Check in here from {time}.", time=when(entries.due_at(w.event), "t"))


def _heading(w: Wording, news: str | None) -> Part:
    t, event = w.t, w.event
    length = None
    if event.format is Format.LEAGUE:
        # Translators: How long each round of a league lasts.
        length = t.plural("{n} day a round", "{n} days a round", event.round_days)
    elif event.rounds and not event.fixtures:
        least = swiss.fewest_entrants(event.rounds)
        length = (
            t("{n} rounds, or fewer with under {least} entrants", n=event.rounds, least=least)
            if event.rounds > 1
            else t.plural("{n} round", "{n} rounds", event.rounds)
        )
    host = t("organised by {name}", name=w.name(event.organiser))
    return w.pen.text(
        f"### 🏆 {w.title}",
        options.summary(t, event.setup.rules),
        "-# " + dotted(t(FORMATS[event.format]), length, t(words.CLOCKS[event.setup.clock]), host),
        news,
        _repeats(w),
    )


def _repeats(w: Wording) -> str | None:
    if (series := w.event.series) is None:
        return None
    if series.next_at:
        return "🔁 " + w.t("The next one starts {date}.", date=when(series.next_at, "F"))
    if series.stopped:
        return "🔁 " + w.t("It no longer repeats.")
    return "🔁 " + (w.t("It repeats every day.") if series.days == 1 else w.t("It repeats every week."))


def _entries(w: Wording) -> list[str]:
    t, entrants = w.t, w.event.entrants
    if not entrants:
        return [t("Nobody has entered yet.")]
    whole = [one for one in entrants if len(one.players) == w.event.side_size]
    alone = [one for one in entrants if len(one.players) < w.event.side_size]
    counted = (
        t.plural("**{n} pair**", "**{n} pairs**", len(whole))
        if w.event.side_size > 1
        else t.plural("**{n} player**", "**{n} players**", len(whole))
    )
    # Translators: That many entered alone, and get a partner by lot.
    groups = ((counted, whole), (t("**{n} to be drawn a partner**", n=len(alone)), alone))
    return [
        f"{label}: {w.some([w.entry(one) for one in group[:ENTRIES]], len(group))}"
        for label, group in groups
        if group
    ]


def _before_start(w: Wording) -> list[str | None]:
    t, event = w.t, w.event
    if event.stage is Stage.CHECKING_IN:
        check_in = t("**Check in** now, or it starts without you.")
    else:
        check_in = check_in_line(w)
    unheard = event.place.tokens_only and event.starts_at
    return [
        t("**Enter**, then pick a partner or be drawn one.") if event.side_size > 1 else None,
        start_line(w),
        check_in if event.starts_at else None,
        t("I can remind you here only soon after a press, so come back on time.") if unheard else None,
    ]


def _round(w: Wording) -> list[Part]:
    t, event = w.t, w.event
    matches, due_at = progress.matches(event, event.round), progress.wait_ends(event)
    if not event.fixtures:
        return [w.pen.text(t("The draw is being made.", "a tournament's pairings"))]
    byes = [one.sides[0] for one in event.in_round(event.round) if len(one.sides) == 1]
    decided, earlier = (
        sum(bool(one.result) for one in matches),
        sum(one.round < event.round for one in event.undecided),
    )
    next_round = TOURNAMENTS[event.format].due_at(event)
    lines = [
        # Translators: Matches of this round.
        dotted(f"**{w.round(event.round)}**", t("{n} of {total} decided", n=decided, total=len(matches))),
        *map(w.match, matches[:LINES]),
        _more(w, len(matches) - LINES),
        "⏭️ " + t("Bye: {names}", names=w.some([*map(w.side, byes[:4])], len(byes))) if byes else None,
        t("Matches of earlier rounds still open: {n}", n=earlier) if earlier else None,
        "-# " + w.left_out(absent) if (absent := entries.left_out(event)) else None,
    ]
    ranked = event.format is not Format.KNOCKOUT and any(one.result for one in event.fixtures)
    guide = [
        w.come_by(due_at),
        next_round and t("The next round opens {when}, or once this one is decided.", when=when(next_round)),
        _absence(w),
        w.tie_breaks(),
    ]
    texts = (lines, _leaders(w, LINES // 2) if ranked else [], guide)
    return [w.pen.text(*(line or None for line in text)) for text in texts if text]


def _leaders(w: Wording, count: int) -> list[str | None]:
    standings = TOURNAMENTS[w.event.format].standings(w.event)
    return [*map(w.standing, standings[:count]), _more(w, len(standings) - count)]


def _more(w: Wording, count: int) -> str | None:
    return "-# " + w.t("{n} more under **Full list**", n=count) if count > 0 else None


def _absence(w: Wording) -> str:
    t, event = w.t, w.event
    if event.setup.clock is Clock.DAILY:
        return "-# " + t("Matches start at once, with a day for each move. If neither side plays, both lose.")
    if event.format is Format.LEAGUE:
        return "-# " + t(
            "Agree a time with your opponents. A side that never comes loses; if neither does, both lose."
        )
    return "-# " + t(
        "Come within ten minutes of each round, or lose by walkover. If neither side comes, both lose."
    )
