"""The names of things, in each game's own words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.ai import Level
from bot.engine.cards import NO_TRUMP, Move, card_of
from bot.engine.rules import Game, Rules, Tradition, Trump
from bot.engine.terms import Outcome, Phase
from bot.engine.view import SeatView
from bot.locales.voice import N_, Voice
from bot.table.model import Person, Table
from bot.table.setup import Clock
from bot.ui.kit.components import runs_right_to_left
from bot.ui.kit.pen import SUIT_NAMES, Pen

SIDE_MARKS = ("🔵", "🟧", "🟣")  # the first two differ in shape too
ROBOT, CROWN = "🤖", "👑"
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}  # by place

PRESETS = {
    "hokm": N_("Hokm"),
    "hokm-13": N_("Hokm 13"),
    "court-piece": N_("Court Piece"),
    "double-sar": N_("Double Sar"),
    "be-ranga": N_("Be-ranga"),
    "hidden-rung": N_("Hidden Rung"),
    "satat": N_("Satat"),
    "troefcall": N_("Troefcall"),
}
# Where a game is picked, it has every name by which someone might look for it.
KNOWN_AS = PRESETS | {
    # Translators: put first the name that your readers use. Typing any of them finds the game.
    "court-piece": N_("Court Piece (Rung, Rang, Single Sar, Coat Piece)"),
    "double-sar": N_("Double Sar (Double Sir)"),
    "troefcall": N_("Troefcall (Tjall)"),
}
GAMES = {Game.HOKM: N_("Hokm"), Game.COURT_PIECE: N_("Court Piece")}
CALLS = {
    **SUIT_NAMES,
    # Translators: Saras, Naras and Tak-naras are Hokm's no-trump calls. Transliterate them.
    "saras": N_("Saras"),
    "naras": N_("Naras"),
    "tak-naras": N_("Tak-naras"),
    # Translators: to let one's last card choose trump, unseen.
    "blind": N_("Blind", "call"),
}
DECISIONS = {
    # Translators: a button that asks for a new deal, and the option that allows it.
    "redeal": N_("Redeal"),
    "keep": N_("Keep it"),  # Translators: the card just drawn.
    "skip": N_("Take the next"),
    "stop": N_("Stop"),  # Translators: after the first seven tricks, end the hand.
    "continue": N_("Go on"),  # Translators: after the first seven tricks, play for all of them.
    "reveal": N_("Reveal trump"),
}
CLOCKS = {
    Clock.FAST: N_("Fast clock"),
    Clock.NORMAL: N_("Normal clock"),
    Clock.OFF: N_("No clock"),
    Clock.DAILY: N_("Daily clock"),
}
LEVELS = {
    Level.EASY: N_("Easy computers"),
    Level.NORMAL: N_("Normal computers"),
    Level.EXPERT: N_("Expert computers"),
}


class Terms(NamedTuple):
    """One tradition's words for the trump caller and for sweeps."""

    hakem: str
    kot: str
    kots: str
    koti: str  # a kot against the hakem
    bam: str  # every trick, after going on at 7-0


_CALLER = N_("trump caller")  # Translators: who names trump in Court Piece and Troefcall. Fills {hakem}.
_KAP = N_("kap")  # Translators: Troefcall's word for taking the first seven tricks. Fills {kot}.
_SWEEP = N_("sweep")  # Translators: a plain noun for taking the first seven tricks, in Satat. Fills {kot}.
# No player has checked these words, and no Mauritian one was found for a sweep. Their sources:
# - Rung, Rang, Double Sir, Hidden Rung: https://www.pagat.com/national/pakistan.html
# - Coat Piece, Single Sar, sar, bavney: the descriptions and source code of Court Piece apps
# - rang, sar, court, goon court: the Saraiki Wiktionary's entry for the game, in Urdu
# - the suits: https://ur.wikipedia.org/s/ex15, https://depawali.in/52-playing-cards-names-in-hindi-and-english
# - Tjall, kap, baunie, koppel: https://www.tsbn.nl/, https://en.wikipedia.org/wiki/Troefcall
# - trump maker: https://gambiter.com/cards/whist/satat.html
TERMS = {
    Tradition.HOKM: Terms(
        N_("hakem"),  # Translators: Hokm's word for who names trump. Fills {hakem}.
        N_("kot"),  # Translators: Hokm's word for a sweep. Fills {kot}.
        N_("kots"),
        N_("hakem koti"),  # Translators: Hokm's word for a kot against the hakem. Fills {koti}.
        N_("bam"),  # Translators: Hokm's word for taking every trick. Fills {bam}.
    ),
    Tradition.RUNG: Terms(
        _CALLER,
        N_("court"),  # Translators: Court Piece's word for a sweep. Fills {kot}.
        N_("courts"),
        N_("goon court"),  # Translators: a court against the trump caller. Fills {koti}.
        N_("bavney"),  # Translators: Court Piece's word for taking every trick. Fills {bam}.
    ),
    Tradition.SATAT: Terms(
        N_("trump maker"),  # Translators: who names trump in Satat. Fills {hakem}.
        _SWEEP,
        N_("sweeps"),
        _SWEEP,
        N_("full sweep"),  # Translators: plain words for taking every trick, in Satat. Fills {bam}.
    ),
    Tradition.TROEFCALL: Terms(
        _CALLER,
        _KAP,
        N_("kaps"),
        _KAP,
        N_("baunie"),  # Translators: Troefcall's word for taking every trick. Fills {bam}.
    ),
}
# Translators: in Be-ranga nobody calls trump, so this is who wears the crown and leads first. Fills {hakem}.
_STARTER = N_("starter")


def terms(t: Voice, rules: Rules) -> dict[str, str]:
    """Fills `{hakem}`, `{kot}`, `{kots}`, `{koti}` and `{bam}`."""
    named = TERMS[rules.tradition]
    if rules.trump is Trump.FIRST_DISCARD:
        named = named._replace(hakem=_STARTER)
    return {key: t(word) for key, word in named._asdict().items()}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def order(call: str) -> str:
    """The ranks of a no-trump call, best first. Always shown, since the calls' names differ between cities."""
    ranks = NO_TRUMP[call][::-1]
    return f"\u2066{' '.join(ranks[:3])} … {ranks[-1]}\u2069"


def call(pen: Pen, name: str) -> str:
    if name in NO_TRUMP:
        return f"{pen.t(CALLS[name])} ({order(name)})"
    return pen.t(CALLS[name]) if name == "blind" or pen.spelled else f"{pen.card(name)} {pen.t(CALLS[name])}"


def move(pen: Pen, made: Move) -> str:
    if card := card_of(made):
        return pen.card(card)
    return pen.t(DECISIONS[made]) if made in DECISIONS else call(pen, made.partition(":")[2])


def kot(t: Voice, rules: Rules, outcome: Outcome) -> str:
    named = TERMS[rules.tradition]
    if rules.go_on and outcome.tricks[outcome.winner] == rules.tricks:
        return t(named.bam)
    return t(named.kot if outcome.winner == rules.side(outcome.hakem) else named.koti)


def trump_is_hidden(view: SeatView) -> bool:
    return view.rules.trump is Trump.HIDDEN and view.phase is Phase.PLAY and not view.trump_known


def winning(pen: Pen) -> str:
    """The mark beside the card that has won the trick, or is winning it."""
    return pen.t("(best card)") if pen.spelled else "⭐"


def plain_player(pen: Pen, table: Table, seat: int) -> str:
    person = table.seats[seat].person
    return pen.plain_name(person) if person else pen.t(table.start.cast.names[seat])


def player(pen: Pen, table: Table, seat: int) -> str:
    return in_seat(pen, table, table.seats[seat].person, seat)


def in_seat(pen: Pen, table: Table, person: Person | None, seat: int) -> str:
    return pen.name(person) if person else f"{pen.t(table.start.cast.names[seat])}\u00a0{ROBOT}"


def team(pen: Pen, table: Table, side: int) -> str:
    return partners(pen.t, [player(pen, table, seat) for seat in table.rules.seats_of(side)])


def partners(t: Voice, names: Sequence[str]) -> str:
    return t("{one} & {other}", one=names[0], other=names[1]) if len(names) > 1 else names[0]


def tally(t: Voice, counts: Iterable[int]) -> str:
    return dashed(t, map(t.number, counts))


def dashed(t: Voice, items: Iterable[str]) -> str:
    # In a right-to-left line the first number must stay on the right; a mark keeps each one apart.
    # The word joiners keep a line from breaking at the dash.
    return ("\u2060\u200f–\u200f\u2060" if t.language.rtl else "–\u2060").join(items)


def marked(t: Voice, counts: Iterable[int]) -> str:
    """Each side's figure beside its colour."""
    return " ".join(f"{mark}\u00a0{t.number(n)}" for mark, n in zip(SIDE_MARKS, counts, strict=False))


def winner_first(counts: tuple[int, ...], winner: int) -> tuple[int, ...]:
    return counts[winner:] + counts[:winner]


def listed(t: Voice, items: Iterable[str]) -> str:
    return t(", ").join(items)


def dotted(*items: str | None) -> str:
    """Joins items with a raised dot, or in Persian with a bar, since the dot looks like its zero."""
    present = list(filter(None, items))
    line = " · ".join(present)
    return " | ".join(present) if runs_right_to_left(line) else line
