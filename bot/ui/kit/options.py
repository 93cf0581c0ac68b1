"""Each preset and option explained in a line, and the menu that offers those that fit."""

# Translators, of this whole file: Rules' names and explanations fill menus: at most 100 characters.

from collections.abc import Callable, Mapping, Sequence

from bot import ai
from bot.ai import Level
from bot.engine.presets import OPTIONS, PRESETS, Option, full_target
from bot.engine.rules import Kot, Rules, Value
from bot.locales.voice import N_, Voice
from bot.table.clocks import LIMITS
from bot.table.setup import QUICK_TARGET, Clock, Pace, Setup
from bot.ui.kit import words
from bot.ui.kit.components import Choice, Part, menu

SWITCHES = "switches"  # the menu that holds every on-or-off option
TARGETS = (1, QUICK_TARGET, 5, 7, 10, 15, 20)

_PRESETS = {
    "hokm": N_("The Iranian game: the first side to seven tricks takes the hand"),
    "hokm-13": N_("Trump comes from your first five cards; only all thirteen tricks score extra"),
    "court-piece": N_(
        "Single Sar or Coat Piece, from Pakistan and India: beating the trump caller scores more"
    ),
    "double-sar": N_("Rung in which tricks pile up until one player wins two in a row"),
    "be-ranga": N_("Double Sar with no call: the first card off suit sets trump"),
    "hidden-rung": N_("Double Sar with the trump face down until someone reveals it"),
    "satat": N_("From Mauritius: the two of hearts beats everything, and a sweep earns an exchange of cards"),
    "troefcall": N_("Suriname and the Netherlands: take 5 points for a kap, or risk them for a baunie's 15"),
}
# A label and a line, by an option's name or by `name:value`.
_OPTIONS = {
    "players:2": (N_("Two players"), N_("Each builds a hand by drawing from the stock")),
    "players:3": (N_("Three players"), N_("Everyone for themselves, with 17 cards each")),
    "players:4": (N_("Four players"), N_("Two teams, with partners opposite")),
    "kot:first-seven": (N_("Court: first seven tricks"), N_("Taking the first seven tricks is a court")),
    "kot:all-thirteen": (N_("Court: all thirteen tricks"), N_("Only taking all thirteen tricks is a court")),
    "kot:seven-hands": (N_("Court: seven hands running"), N_("Only winning seven hands in a row is a court")),
    "scoring:points": (N_("Score by points"), N_("Every hand scores, and a court scores more")),
    "scoring:kots": (N_("Score by courts"), N_("Only courts score")),
    "bam": ("{bam}", N_("After 7–0 the sweepers may go on: all thirteen tricks win the match")),
    "no_trump": (
        N_("No-trump calls"),
        N_("Adds saras (aces high), naras (twos high) and tak-naras (ace, then low)"),
    ),
    "redeal": (N_("Redeal"), N_("With no ace or picture card in the first five, ask for a new deal")),
    "blind_call": (N_("Blind call"), N_("The {hakem} may let their last card choose trump")),
    "seven_hands": (N_("Seven hands running"), N_("A side's seventh hand in a row is a court")),
    "pickup_at_twelve": (N_("Pick-up at trick 12"), N_("The pile may be collected at the twelfth trick")),
    "ace_rule": (N_("Ace rule"), N_("Two wins in a row with aces do not collect the pile")),
    "hints": (N_("Hints"), N_("Everyone gets a Hint button, and the match is not rated")),
}
_LEVELS = {
    Level.EASY: N_("Gentle company for learning"),
    Level.NORMAL: N_("They count cards and play with their partner"),
    Level.EXPERT: N_("They guess the unseen cards and think ahead"),
}
# These labels say "pauses", because the lobby's Quick button already means a short match.
PACES = {
    Pace.QUICK: N_("Short pauses"),
    Pace.NORMAL: N_("Normal pauses"),
    None: N_("Short pauses when alone"),
}
_PACES = {
    Pace.QUICK: N_("Half the wait for computers' cards, and after each trick"),
    Pace.NORMAL: N_("Time to see every card"),
    None: N_("Short for one person with computers, and otherwise normal"),
}
AUTO = "auto"  # a menu's value for a pace or a level that depends on who is playing
_AUTO_LEVELS = {
    Level.NORMAL: N_("Normal computers, easy for a newcomer"),
    Level.EXPERT: N_("Expert computers, easy for a newcomer"),
}


def summary(t: Voice, rules: Rules) -> str:
    """The rules in a line."""
    changed = [_label(t, name, value, rules) for name, value in rules.options if name != "target"]
    # Translators: The match's length, in a list of its rules.
    target = t.plural("first to {n} point", "first to {n} points", rules.target)
    return words.dotted(f"**{t(words.PRESETS[rules.preset])}**", target, *changed)


def menus(
    t: Voice, setup: Setup, custom_id: Callable[[str], str], *, auto_level: bool | None = None
) -> list[Part]:
    """`auto_level` is for house rules, which alone offer a level that depends on the opener: whether it is on."""
    rules = setup.rules
    presets = [
        Choice(name, t(words.KNOWN_AS[name]), t(_PRESETS[name]), name == rules.preset) for name in PRESETS
    ]
    valued = [option for option in OPTIONS.values() if option.fits(rules) and not _is_switch(option)]
    switches = [
        Choice(name, _label(t, name, True, rules), t(_OPTIONS[name][1], **words.terms(t, rules)), on)
        for name, on in _switches(setup).items()
    ]
    clocks = [
        Choice(clock.value, t(words.CLOCKS[clock]), _clock(t, clock), clock is setup.clock) for clock in Clock
    ]
    playing = ai.playing_level(setup.level)
    levels = [
        Choice(level.value, t(words.LEVELS[level]), t(_LEVELS[level]), level is playing and not auto_level)
        for level in Level
        if ai.playing_level(level) is level
    ]
    if auto_level is not None:
        label = level_name(t, Level.EXPERT, auto_level=True)
        levels.insert(0, Choice(AUTO, label, t("Easy when someone opens their first match"), auto_level))
    paces = [
        Choice(pace.value if pace else AUTO, t(PACES[pace]), t(_PACES[pace]), pace is setup.pace)
        for pace in (None, *Pace)
    ]
    return [
        menu(custom_id("preset"), t("Game", "which variant"), presets),
        *(
            menu(custom_id(option.name), t("Choose", "in an empty menu"), _choices(t, option, rules))
            for option in valued
        ),
        menu(custom_id(SWITCHES), t("Extra rules: none"), switches, many=True),
        menu(custom_id("clock"), t("Choose", "in an empty menu"), clocks),
        menu(custom_id("level"), t("Choose", "in an empty menu"), levels),
        menu(custom_id("pace"), t("Choose", "in an empty menu"), paces),
    ]


def level_name(t: Voice, level: Level, *, auto_level: bool = False) -> str:
    """Names the level that really plays on this host when `level` is chosen."""
    return t((_AUTO_LEVELS if auto_level else words.LEVELS)[ai.playing_level(level)])


def changes(setup: Setup, name: str, picked: Sequence[str]) -> Mapping[str, Value]:
    """The changes to the setup that a pick in one of `menus` asks for."""
    if name == SWITCHES:
        shown = _switches(setup)
        return {
            switch: switch in picked
            for switch in (*shown, *picked)
            if shown.get(switch) != (switch in picked)
        }
    if name == "pace" and AUTO in picked:
        return {name: ""}
    if name == "level" and AUTO in picked:
        return {name: Level.EXPERT.value}
    return {name: int(picked[0]) if picked[0].isdecimal() else picked[0]} if picked else {}


def _is_switch(option: Option) -> bool:
    return isinstance(option.values[0], bool)


def _switches(setup: Setup) -> dict[str, bool]:
    rules = setup.rules
    fitting = [option for option in OPTIONS.values() if option.fits(rules) and _is_switch(option)]
    fixed = "seven_hands" if rules.kot is Kot.SEVEN_HANDS else None
    return {option.name: bool(option.read(rules)) for option in fitting if option.name != fixed} | {
        "hints": setup.hints
    }


def _choices(t: Voice, option: Option, rules: Rules) -> list[Choice]:
    values: Sequence[Value] = option.values
    if option.name == "target":
        values = sorted({*TARGETS, rules.target, full_target(rules)})
    return [
        Choice(
            str(value),
            _label(t, option.name, value, rules),
            _description(t, option.name, value, rules),
            value == option.read(rules),
        )
        for value in values
    ]


def _label(t: Voice, name: str, value: Value, rules: Rules) -> str:
    if isinstance(value, bool):
        rule = words.sentence(t(_OPTIONS[name][0], **words.terms(t, rules)))
        # Translators: {rule} is an extra rule's name.
        return rule if value else t("{rule}: off", rule=rule)
    if name == "target":
        return words.sentence(t.plural("first to {n} point", "first to {n} points", int(value)))
    return (
        t("First pick-up at trick {n}", n=value)
        if name == "first_pickup"
        else t(_OPTIONS[f"{name}:{value}"][0])
    )


def _description(t: Voice, name: str, value: Value, rules: Rules) -> str:
    if name == "target":
        short = int(value) < full_target(rules)
        return t("A short match, not rated") if short else t("A full match")
    return (
        t("The pile cannot be collected earlier")
        if name == "first_pickup"
        else t(_OPTIONS[f"{name}:{value}"][1])
    )


def _clock(t: Voice, clock: Clock) -> str:
    if clock is Clock.DAILY:
        return t("24 hours a move, for players who are seldom online together")
    return t("{n} seconds a move", n=LIMITS[clock]) if clock in LIMITS else t("Take as long as you like")
