"""The rule book's pages, and the rules in force, written from the same data that the engine plays by."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from bot.cogs.learn.pages import how_to_play, partner
from bot.engine.cards import NO_TRUMP
from bot.engine.rules import GoOn, Kot, Rules, Tradition, Trump
from bot.locales.voice import N_, Voice
from bot.table.clocks import clock_in_force
from bot.table.kinds import ORDINARY, Kind
from bot.table.setup import Clock
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import Part, Screen, Style, boxed, button, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.table.deal import deal_rows

PAGES = {
    "rules": N_("Rules"),
    "how": N_("How to play"),
    "tips": N_("Tips"),
    "partner": N_("How your partner plays"),
}
_HOMES = {
    Tradition.RUNG: N_(
        "In Pakistan and India, Court Piece is also Rung, Rang or Coat Piece. Played without a pile, it is Single Sar."
    ),
    Tradition.SATAT: N_("Satat, or Seven Hands, is how Mauritius plays Court Piece."),
    Tradition.TROEFCALL: N_("Troefcall, or Tjall, is how Suriname and the Netherlands play Court Piece."),
}


def table_page(pen: Pen, snapshot: Snapshot, name: str, user: int) -> Screen:
    """A page as that user reads it at one table."""
    table = snapshot.table
    return page(
        pen,
        table.rules,
        name,
        lambda key: ids.of(snapshot, "help", key, "tab"),
        clock_in_force(table),
        kind=table.kind,
        under_rules=deal_rows(pen, snapshot, user),
    )


def page(
    pen: Pen,
    rules: Rules,
    name: str,
    custom_id: Callable[[str], str],
    clock: Clock = Clock.NORMAL,
    *,
    kind: Kind = ORDINARY,
    under_rules: Sequence[Part] = (),
) -> Screen:
    pages = {key: label for key, label in PAGES.items() if key != "partner" or rules.sides < rules.players}
    t, name = pen.t, name if name in pages else "how"
    writers: dict[str, Callable[[Rules], Iterable[str]]] = {
        "rules": partial(_rules, kind=kind),
        "how": partial(how_to_play.how, kind=kind),
        "tips": how_to_play.tips,
        "partner": partner.conventions,
    }
    lines = writers[name](rules)
    values = _values(pen, rules)
    text = pen.text(
        f"### {t(PAGES[name])}",
        options.summary(t, rules) if name == "rules" else None,
        *(f"- {words.sentence(t(line, **values))}" for line in lines),
        f"- {t(how_to_play.DAILY_CLOCK)}" if name == "rules" and clock is Clock.DAILY else None,
        *(f"-# {t(line)}" for line in how_to_play.at_the_table(clock, kind) if name == "how"),
        f"-# {t(partner.NOTE)}" if name == "partner" else None,
    )
    tabs = (
        button(custom_id(key), t(label), Style.BLUE if key == name else Style.GREY)
        for key, label in pages.items()
    )
    return boxed([text, *(under_rules if name == "rules" else ()), divider(), *rows(tabs, 3)])


def _values(pen: Pen, rules: Rules) -> dict[str, object]:
    t, points = pen.t, rules.points
    thirteen = points.thirteen or points.kot
    return {
        **words.terms(t, rules),
        "win": points.win[0],
        "win_against": points.win[1],
        "sweep": points.kot[0],
        "sweep_against": points.kot[1],
        "all": thirteen[0],
        "all_against": thirteen[1],
        "wins": _either(t, points.win),
        "sweeps": _either(t, thirteen if rules.kot is Kot.ALL_THIRTEEN else points.kot),
        "tricks": rules.tricks,
        "order": words.order("saras"),
        "failed": points.failed_sweep,
        "target": rules.target,
        "first_pickup": rules.pile.first_pickup if rules.pile else 0,
        "wild": pen.card(rules.wild) if rules.wild else "",
        "out": pen.cards(["2C"]),
        "ranks": "`" + " ".join(rules.redeal.ranks) + "`" if rules.redeal else "",
        "rank": f"`{rules.draw_rank}`",
        **{suit: pen.card(suit[0].upper()) for suit in ("spades", "hearts", "diamonds", "clubs")},
        "calls": words.listed(t, (words.call(pen, call) for call in NO_TRUMP)),
    }


def _either(t: Voice, points: tuple[int, int]) -> str:
    return (
        t.number(points[0])
        if points[0] == points[1]
        else t("{one} or {other}", one=points[0], other=points[1])
    )


def _rules(rules: Rules, kind: Kind) -> Iterator[str]:
    if rules.tradition in _HOMES:
        yield _HOMES[rules.tradition]
    for section in (_deal, _trump, _play, _pile, _scoring, _sweep):
        yield from section(rules)
    yield from [how_to_play.ONE_BOARD] if kind.duplicate else _next_hand(rules)
    yield N_(
        "Every deal is fixed beforehand, and **Check the deal** lets anyone prove that afterwards. The bot's operator can still see the cards."
    )


def _deal(rules: Rules) -> Iterator[str]:
    yield {
        4: N_("Four play, in two teams, with 13 cards each. Aces are high."),
        3: N_("Three play, each alone, with 17 cards each; the {out} is out. Aces are high."),
        2: N_("Two play, starting with five cards each. Aces are high."),
    }[rules.players]
    yield N_("Play runs clockwise.") if rules.clockwise else N_("Play runs anticlockwise.")
    yield N_("Cards go face up to each player in turn, and the first {rank} picks the first {hakem}.")


def _trump(rules: Rules) -> Iterator[str]:
    if rules.trump is Trump.FIRST_DISCARD:
        yield N_("Nobody calls trump. The first card that does not follow suit makes its suit trump at once.")
    elif rules.trump is Trump.HIDDEN:
        yield N_("The {hakem} lays one of their first five cards face down. Its suit is trump once revealed.")
        yield N_(
            "A player who cannot follow suit may reveal it, and must then play a trump if they hold one."
        )
        yield N_(
            "The {hakem} may also reveal it to lead a trump. Until then their discards go face down, and may not be trumps."
        )
        yield N_("A card played before the reveal is not a trump.")
    elif rules.call_from_five:
        yield N_("The {hakem} sees five cards and names one of their suits as trump.")
    else:
        yield N_("The {hakem} sees five cards and names any suit as trump.")
    if rules.early_look:
        yield N_("The others may look at their first five meanwhile.")
    if rules.no_trump:
        yield N_("Or there is no trump, and cards rank best first: {calls}.")
    if rules.blind_call:
        yield N_("The {hakem} may call blind: their last card is shown, and its suit is trump.")
    if rules.redeal and rules.redeal.whole_hand:
        yield N_("With none of {ranks} in all 13 cards, the {hakem} may show them and redeal, twice at most.")
    elif rules.redeal:
        yield N_("With none of {ranks} in the five, the {hakem} may redeal, twice at most.")
    if rules.draws:
        yield N_(
            "The {hakem} discards three cards and the other player two. They then draw in turn: keep the top card and lose the second, or skip it and take the second."
        )


def _play(rules: Rules) -> Iterator[str]:
    yield N_(
        "The {hakem} leads first, then each trick's winner. Follow suit if you can. The highest trump wins, else the highest card of the suit led."
    )
    if rules.wild:
        yield N_(
            "The {wild} has no suit, may be played at any turn and wins any trick. When it is led, the others must play a trump if they can."
        )


def _pile(rules: Rules) -> Iterator[str]:
    if rules.pile is None:
        return
    yield N_(
        "Tricks go onto a pile. One player who wins two in a row collects it, from trick {first_pickup} on. The last trick collects what is left."
    )
    if rules.trump is Trump.HIDDEN:
        yield N_("Both winning cards must be played after the reveal.")
    if rules.trump is Trump.FIRST_DISCARD:
        yield N_("Nothing is collected until the trick after the one that sets trump.")
    yield from how_to_play.pile_limits(rules.pile)


def _scoring(rules: Rules) -> Iterator[str]:
    if rules.sides > 2:
        yield N_(
            "A player wins the hand once nobody can catch them. If two tie for the most tricks, the third wins."
        )
    else:
        yield N_("Seven tricks win the hand.")
    if rules.kots_only:
        yield N_("A plain win scores nothing.")
    elif len(set(rules.points.win)) == 1:
        yield N_("A win scores {win}.")
    else:
        yield N_("A win scores {win} for the {hakem}'s side, or {win_against} against it.")
    if rules.kot is Kot.FIRST_SEVEN and len(set(rules.points.kot)) == 1 and not rules.kots_only:
        yield N_("Taking the first seven tricks is a {kot}, and scores {sweep}.")
    elif rules.kot is Kot.FIRST_SEVEN:
        yield N_(
            "Taking the first seven tricks is a {kot}: {sweep} for the {hakem}'s side, or {sweep_against} against it ({koti})."
        )
    if rules.kot is Kot.ALL_THIRTEEN:
        yield N_(
            "Taking all thirteen is a {kot}: {all} for the {hakem}'s side, or {all_against} against it ({koti})."
        )
    if rules.seven_hands:
        yield N_(
            "A side's seventh hand in a row is a {kot}: {sweep} for the {hakem}'s side, or {sweep_against} against it. Any {kot} starts the count again."
        )


def _sweep(rules: Rules) -> Iterator[str]:
    if rules.go_on:
        yield {
            GoOn.MATCH: N_(
                "After the first seven, the sweepers may go on. Taking all {tricks} is a {bam}, and wins the match; a lost trick leaves the {kot}."
            ),
            GoOn.EXCHANGE: N_(
                "After the first seven, the sweepers may go on. Taking all thirteen makes the exchange two cards."
            ),
            GoOn.DOUBLE_OR_NOTHING: N_(
                "After the first seven, the sweepers may go on. Taking all thirteen is a {bam}, and scores {all}; a lost trick scores {failed} for the other side instead."
            ),
        }[rules.go_on]
    if rules.exchange:
        yield N_(
            "After a {kot}, once the next trump is known, everyone passes a card. Losers give a trump, or else their highest card; winners give any but their last of a suit. The {wild} is never passed."
        )


def _next_hand(rules: Rules) -> Iterator[str]:
    yield N_("A {hakem} who wins keeps the crown; otherwise it passes to the next player.")
    if rules.crown_to_partner:
        yield N_("After the {hakem}'s own {kot} it passes to their partner.")
    if rules.dealer_rotates:
        yield N_("The deal moves on one seat every hand.")
    yield N_("The first to {target} wins the match.")
