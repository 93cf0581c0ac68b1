"""The leaderboard, as a private page and as posted in a channel."""

from bot.cogs.stats.pages.choice import ALL, PERIODS, Calendar, LeaderboardChoice
from bot.engine.presets import DEFAULT_PRESET, PRESETS
from bot.engine.rules import Rules
from bot.locales.months import month_name
from bot.locales.voice import N_, Voice
from bot.storage.stats.leaderboards import PAGE, LeaderboardLine, LeaderboardPage, Measure, Profile
from bot.storage.stats.ratings import PROVISIONAL_UNTIL
from bot.table.model import Person
from bot.table.names import WHOLE_NAME
from bot.table.results.figures import Figures
from bot.ui.kit import ids, words
from bot.ui.kit.champions import naming
from bot.ui.kit.components import (
    GOLD,
    Choice,
    Part,
    Screen,
    Style,
    boxed,
    button,
    divider,
    menu,
    rows,
)
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import MEDALS, dotted

MONTHS_OFFERED = 21  # a menu holds 25
HOKM = PRESETS[DEFAULT_PRESET]
_MEASURES = {
    Measure.RATING: N_("Rating", "a player's strength"),
    Measure.WINS: N_("Wins", "noun"),
    Measure.PAIRS: N_("Pairs", "partnerships"),
    Measure.KOTS: "{kots}",
    Measure.STREAK: N_("{hakem} streak"),  # Translators: hands won in a row by whoever names trump.
}
_GAMES = {ALL: N_("Every game")} | {game.value: label for game, label in words.GAMES.items()}
COMPANY = {False: N_("Among people"), True: N_("With computers")}


def leaderboard_screen(
    pen: Pen,
    showing: LeaderboardChoice,
    page: LeaderboardPage,
    asker: Person,
    profile: Profile,
    calendar: Calendar | None = None,
    *,
    may_post: bool = False,
    worded_as: Rules = HOKM,
) -> Screen:
    t = pen.t
    leaderboards = [
        Choice(
            f"{measure}:{int(computers)}",
            dotted(_measure(t, measure, worded_as), t(COMPANY[computers])),
            chosen=(measure, computers) == showing[:2],
        )
        for computers in COMPANY
        for measure in _MEASURES
        if not (computers and measure is Measure.RATING)
    ]
    games = [Choice(key, t(label), chosen=key == showing.game) for key, label in _GAMES.items()]
    paging = [
        button(
            showing._replace(page=max(0, showing.page - 1)).id("stats:back"),
            t("Previous", "previous page"),
            enabled=showing.page > 0,
        ),
        button(
            showing._replace(page=showing.page + 1).id("stats:on"),
            t("Next", "next page"),
            enabled=(showing.page + 1) * PAGE < page.players,
        ),
    ]
    post = button(showing.id("stats:post"), t("Post to channel"))
    champions = button(ids.of_page("stats:months", 0), t("Champions"))
    own = profile.totals.get(showing.computers)
    return boxed(
        [
            _ranking(pen, showing, page, calendar, worded_as, asker.id),
            *(
                # Translators: Heads the reader's figures since they began.
                [divider(), pen.text("**" + t("You, all time") + "**", *figure_lines(pen, worded_as, *own))]
                if own
                else []
            ),
            menu(showing.id("stats:board"), t("Choose", "in an empty menu"), leaderboards),
            menu(showing.id("stats:period"), t("Choose", "in an empty menu"), _periods(t, showing, calendar)),
            menu(showing.id("stats:game"), t("Choose", "in an empty menu"), games),
            *rows(paging if page.players > PAGE else []),
            *rows([champions, button(ids.of_page("stats:recent", 0), t("Recent results"))]),
            *rows(
                [
                    button(showing.id("stats:profile"), t("My profile"), Style.BLUE),
                    post if may_post and page.lines else None,
                ]
            ),
        ],
        GOLD,
    )


def posted_leaderboard(
    pen: Pen,
    showing: LeaderboardChoice,
    page: LeaderboardPage,
    calendar: Calendar,
    by: Person,
    worded_as: Rules = HOKM,
) -> Screen:
    # Translators: Finds the reader on the leaderboard.
    own = button(showing.id("stats:back"), pen.t("Where am I?"))
    return boxed([_ranking(pen, showing, page, calendar, worded_as), posted_by(pen, by), *rows([own])], GOLD)


def posted_by(pen: Pen, person: Person) -> Part:
    return pen.text("-# " + pen.t("Posted by {name}", name=pen.name(person, WHOLE_NAME)))


def _measure(t: Voice, measure: Measure, worded_as: Rules) -> str:
    return words.sentence(t(_MEASURES[measure], **words.terms(t, worded_as)))


def _ranking(
    pen: Pen,
    showing: LeaderboardChoice,
    page: LeaderboardPage,
    calendar: Calendar | None,
    worded_as: Rules,
    asker: int = 0,
) -> Part:
    t = pen.t
    # Translators: Beside this month's name.
    ends = calendar and showing.month == calendar.now and t("ends {when}", when=when(calendar.ends_at))
    period = month_name(t, showing.month) if showing.month else t(PERIODS[showing.period][0])
    names = naming(pen, [line.people for line in page.lines])
    lines = [_line(pen, line, name, asker) for line, name in zip(page.lines, names, strict=True)]
    provisional = t("A question mark means fewer than {n} rated matches.", n=PROVISIONAL_UNTIL)
    return pen.text(
        "### 🏆 " + dotted(_measure(t, showing.measure, worded_as), t(COMPANY[showing.computers])),
        "-# " + dotted(period, ends or None, None if showing.game == ALL else t(_GAMES[showing.game])),
        # Translators: A board here is a leaderboard.
        *(lines or [t("Nobody is on this board yet. Play a match with `/hokm new`.")]),
        f"-# {provisional}" if any(line.provisional for line in page.lines) else None,
    )


def _periods(t: Voice, showing: LeaderboardChoice, calendar: Calendar | None) -> list[Choice]:
    """The menu of periods. It offers the months around the one on screen, so that any can be reached."""
    months = sorted(
        filter(None, {showing.month, *((calendar.now, *calendar.played) if calendar else ())}), reverse=True
    )
    at = months.index(showing.month) if showing.month else 0
    first = max(0, min(at - MONTHS_OFFERED // 2, len(months) - MONTHS_OFFERED))
    spans = {key: t(label) for key, (label, _) in PERIODS.items() if showing._replace(period=key).exists}
    labels = spans | {str(month): month_name(t, month) for month in months[first : first + MONTHS_OFFERED]}
    now = str(calendar and calendar.now)
    return [
        Choice(key, label, t("This month") if key == now else "", key == showing.period)
        for key, label in labels.items()
    ]


def _line(pen: Pen, line: LeaderboardLine, name: str, asker: int) -> str:
    t = pen.t
    medal = line.place in MEDALS and line.value > 0 and not line.provisional
    place = MEDALS[line.place] if medal else f"`{t.number(line.place):>2}`"
    value = f"**{t.number(line.value)}**" + (t("?", "marks a provisional rating") if line.provisional else "")
    matches = t.plural("{n} match", "{n} matches", line.matches)
    own = any(one.id == asker for one in line.people)
    return dotted(f"{place} {value}", f"__**{name}**__" if own else name, matches)


def figure_lines(pen: Pen, worded_as: Rules, matches: int, figures: Figures) -> list[str]:
    t, terms = pen.t, words.terms(pen.t, worded_as)
    lines = [
        t("Matches: **{won}** won of {played}", won=figures.wins, played=matches),
        t("Hands: **{won}** won of {played}", won=figures.hands_won, played=figures.hands),
        words.sentence(
            # Translators: Sweeps that they scored, and sweeps scored against them.
            t(
                "{kots}: **{given}** given, {taken} taken",
                given=figures.kots_given,
                taken=figures.kots_taken,
                **terms,
            )
        ),
    ]
    if not figures.hakem_hands:
        return lines
    return [
        *lines,
        # Translators: Here {share} is a plain number.
        t(
            "As {hakem}: **{share}%** won, {won} of {played}",
            share=round(100 * figures.hakem_wins / figures.hakem_hands),
            won=figures.hakem_wins,
            played=figures.hakem_hands,
            **terms,
        ),
        t("Longest {hakem} streak: **{n}**", n=figures.streak, **terms),
    ]
