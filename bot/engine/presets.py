"""The presets and their options, as data. Nothing else knows a preset by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.rules import Game, GoOn, Kot, Pile, Points, Redeal, Rules, Tradition, Trump, Value

_HOKM = Rules("hokm", Game.HOKM, Points(win=(1, 1), kot=(2, 3)), target=7)
_COURT_PIECE = Rules(
    "court-piece",
    Game.COURT_PIECE,
    Points(win=(1, 2), kot=(3, 4)),
    target=10,
    tradition=Tradition.RUNG,
    crown_to_partner=True,
)
_DOUBLE_SAR = replace(_COURT_PIECE, preset="double-sar", pile=Pile(), kot=Kot.ALL_THIRTEEN)

PRESETS: Mapping[str, Rules] = {
    rules.preset: rules
    for rules in (
        _HOKM,
        replace(
            _HOKM,
            preset="hokm-13",
            points=Points(win=(1, 1), kot=(3, 3)),
            clockwise=True,
            kot=Kot.ALL_THIRTEEN,
            call_from_five=True,
            dealer_rotates=True,
            early_look=True,
        ),
        _COURT_PIECE,
        _DOUBLE_SAR,
        replace(_DOUBLE_SAR, preset="be-ranga", trump=Trump.FIRST_DISCARD),
        replace(_DOUBLE_SAR, preset="hidden-rung", trump=Trump.HIDDEN, pile=Pile(3, pickup_at_twelve=False)),
        Rules(
            "satat",
            Game.COURT_PIECE,
            Points(win=(1, 1), kot=(1, 1)),
            target=7,
            tradition=Tradition.SATAT,
            clockwise=True,
            wild="2H",
            blind_call=True,
            redeal=Redeal("KQJ"),
            exchange=True,
            go_on=GoOn.EXCHANGE,
            crown_to_partner=True,
        ),
        Rules(
            "troefcall",
            Game.COURT_PIECE,
            Points(win=(2, 2), kot=(5, 5), thirteen=(15, 15), failed_sweep=2),
            target=20,
            tradition=Tradition.TROEFCALL,
            clockwise=True,
            draw_rank="J",
            redeal=Redeal("KQJ", whole_hand=True),
            go_on=GoOn.DOUBLE_OR_NOTHING,
        ),
    )
}
DEFAULT_PRESET = _HOKM.preset


class BadRules(ValueError):
    """Rules that cannot be played."""


class Misfit(BadRules):
    """An option that its preset does not take, or does not take beside the option `rival`."""

    def __init__(self, option: str, preset: str, rival: tuple[str, Value] | None = None) -> None:
        beside = f" with {rival[0]}: {rival[1]}" if rival else ""
        super().__init__(f"the option {option} does not fit the preset {preset}{beside}")
        self.option, self.preset, self.rival = option, preset, rival


@dataclass(frozen=True)
class Option:
    """One rule that players may change in some presets, and how it changes `Rules`."""

    name: str
    presets: Sequence[str]
    values: Sequence[Value]
    read: Callable[[Rules], Value]
    apply: Callable[[Rules, Any], Rules]
    rival: Callable[[Rules], tuple[str, Value] | None] = lambda _: None

    def fits(self, rules: Rules) -> bool:
        return rules.preset in self.presets and self.rival(rules) is None


_SWITCH = (False, True)
_PICKUPS = ("double-sar", "be-ranga")
_PILES = (*_PICKUPS, "hidden-rung")
_COURTS = ("court-piece", *_PILES)


def _field(name: str, presets: Sequence[str], values: Sequence[Value] = _SWITCH) -> Option:
    return Option(name, presets, values, lambda r: getattr(r, name), lambda r, v: replace(r, **{name: v}))


def _pile_field(name: str, presets: Sequence[str], values: Sequence[Value] = _SWITCH) -> Option:
    return Option(
        name,
        presets,
        values,
        lambda r: getattr(r.pile, name),
        lambda r, v: replace(r, pile=replace(r.pile or Pile(), **{name: v})),
    )


def _score_by(rules: Rules, scoring: str) -> Rules:
    if scoring == "points":
        return rules
    points = Points(win=(0, 0), kot=(1, 1), thirteen=(1, 3) if rules.pile else None)
    return replace(rules, points=points, kots_only=True, seven_hands=True, target=1)


def _count_hands(rules: Rules, on: bool) -> Rules:
    if rules.kot is Kot.SEVEN_HANDS and not on:
        raise Misfit("seven_hands", rules.preset, ("kot", rules.kot.value))
    return replace(rules, seven_hands=on)


# Applied in this order: an option may change the default or the fit of a later one.
OPTIONS: Mapping[str, Option] = {
    option.name: option
    for option in (
        _field("players", ["hokm"], (2, 3, 4)),
        Option(
            "kot",
            ["court-piece"],
            [kot.value for kot in Kot],
            lambda r: r.kot.value,
            lambda r, v: replace(r, kot=Kot(v), seven_hands=v == Kot.SEVEN_HANDS),
        ),
        Option(
            "scoring", _COURTS, ("points", "kots"), lambda r: "kots" if r.kots_only else "points", _score_by
        ),
        _field("target", list(PRESETS), range(1, 100)),
        Option(
            "bam",
            ["hokm", "court-piece"],
            _SWITCH,
            lambda r: r.go_on is GoOn.MATCH,
            lambda r, on: replace(r, go_on=GoOn.MATCH if on else None),
            lambda r: None if r.kot is Kot.FIRST_SEVEN else ("kot", r.kot.value),
        ),
        _field("no_trump", ["hokm"]),
        Option(
            "redeal",
            ["hokm", "court-piece", "double-sar"],
            _SWITCH,
            lambda r: r.redeal is not None,
            lambda r, on: replace(r, redeal=Redeal("AKQJ") if on else None),
        ),
        replace(
            _field("blind_call", ["hokm", "court-piece", "double-sar"]),
            rival=lambda r: ("players", r.players) if r.draws else None,
        ),
        Option("seven_hands", _COURTS, _SWITCH, lambda r: r.seven_hands, _count_hands),
        _pile_field("first_pickup", _PICKUPS, (2, 3, 4, 5)),
        _pile_field("pickup_at_twelve", _PICKUPS),
        _pile_field("ace_rule", _PILES),
    )
}


def make_rules(chosen: Mapping[str, object]) -> Rules:
    """The rules that a record's `rules` object names: a preset and any of its options."""
    preset = chosen.get("preset", DEFAULT_PRESET)
    if not isinstance(preset, str) or preset not in PRESETS:
        raise BadRules(f"unknown preset {preset!r:.40}; the presets are {', '.join(PRESETS)}")
    for name in chosen.keys() - {"preset", *OPTIONS}:
        raise BadRules(f"unknown option {name!r:.40} for the preset {preset}")
    rules = PRESETS[preset]
    for name, option in OPTIONS.items():
        if name in chosen:
            rules = _with_option(rules, option, chosen[name])
    return rules


def chosen_in(rules: Rules) -> dict[str, Value]:
    """The inverse of `make_rules`."""
    return {"preset": rules.preset, **dict(rules.options)}


def amend(rules: Rules, changes: Mapping[str, Value]) -> Rules:
    """`rules` with those changes, less any earlier option that no longer fits."""
    chosen = chosen_in(rules) | dict(changes)
    while True:
        try:
            return make_rules(chosen)
        except Misfit as misfit:
            if misfit.option in changes:
                raise
            del chosen[misfit.option]


def full_target(rules: Rules) -> int:
    """The target of a full match under these rules."""
    return make_rules({name: value for name, value in chosen_in(rules).items() if name != "target"}).target


def _with_option(rules: Rules, option: Option, value: object) -> Rules:
    if not option.fits(rules):
        raise Misfit(
            option.name, rules.preset, option.rival(rules) if rules.preset in option.presets else None
        )
    if type(value) is not type(option.values[0]) or value not in option.values:
        values = option.values
        allowed = f"{values[0]} to {values[-1]}" if isinstance(values, range) else ", ".join(map(str, values))
        raise BadRules(f"the option {option.name} takes {allowed.lower()}, not {value!r:.40}")
    if value == option.read(rules):
        return rules
    changed = option.apply(rules, value)
    return replace(changed, options=(*rules.options, (option.name, option.read(changed))))
