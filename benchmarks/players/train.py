"""Learns the search's policies, and writes them to `bot/ai/search/weights/`.

python -m benchmarks.players.train [FAMILY...]

What does not pay, in points of `hokm` hands won by the policy alone (± 0.1):

- 4,000 more rounds gain 0.0, or 0.1 with 128 hidden units, which double the weights. 32 units lose 0.4.
- 6,000 more rounds, rewarded mostly by the score, gain 0.1.
- 11 more features (guessed suit lengths, tricks needed, sure tricks), with 60% more weights, gain 0.2. They were
  added to the stored policy for 4,000 more rounds: it then won 50.3 against its old self, and 50.1 without them.
- Copying 27,000 of the search's own choices loses up to 0.5, the more the harder they are learned.
- Rewarding the lead in tricks when the hand is decided, and not all thirteen, loses 2.8.

And in the full search, measured at effort 0.3 on the deals that could go either way (± 0.5):

- Playing an `expert`'s seat out in the style learned by watching it, as well as weighing its play so, gains nothing.
- A shrewd seat that guesses a quarter of the cards, or all of them, does as well as one that guesses half.

A learned value has not been tried. In place of playouts it would only remove their noise, and by the search's own
reckoning 25 rounds of them gain nothing over ten.
"""

import argparse
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.players.learning import QUESTION, adam, encourage, explore
from benchmarks.players.mirror import follow, mirror, retrace
from benchmarks.players.styles import Player, random_style
from bot.ai.reading import Reading
from bot.ai.search import expert
from bot.ai.search.bitboard import NO_SUIT, TABLE
from bot.ai.search.features import ROWS
from bot.ai.search.kernels import Array
from bot.ai.search.native import compiled, loading
from bot.ai.search.playout import play_out
from bot.ai.search.policy import EXPERT, SHREWD, SKILLED, USUAL, WEIGHTS, blank_policies, policies_of
from bot.ai.search.position import bits_of, empty_table
from bot.ai.search.stakes import ALL_PLAYED, DECIDED, stakes_of
from bot.ai.search.units import WIDTH
from bot.engine.match import Match
from bot.engine.presets import make_rules
from bot.engine.rules import Rules, Trump
from bot.engine.shuffle import Shuffle
from bot.engine.terms import Phase


class Course(NamedTuple):
    games: Sequence[Mapping[str, object]]
    watched: int  # hands
    rounds: int  # of practice, each of BATCH hands
    shrewd_rounds: int = 0  # with none, the family has only the first two styles
    searched: int = 0  # hands that the search plays, to be watched


Seating = Callable[[Array, Rules, np.random.Generator], None]

BATCH = 512
_WATCHED_EFFORT = 0.1
_COURTESY = 0.02  # in plain wins: the reward for a lead that the conventions ask for
COURSES = {
    "four": Course(
        [*[{}] * 6, {"no_trump": True}, {"preset": "satat"}, {"preset": "hokm-13"}],
        8000,
        16_000,
        8000,
        10_800,
    ),
    "pile": Course(
        [
            {"preset": "double-sar"},
            {"preset": "be-ranga"},
            {"preset": "hidden-rung"},
            {"preset": "double-sar", "first_pickup": 5, "pickup_at_twelve": False},
        ],
        2000,
        7000,
    ),
    "three": Course([{"players": 3}] * 3 + [{"players": 3, "no_trump": True}], 1200, 3000),
    "two": Course([{"players": 2}] * 3 + [{"players": 2, "no_trump": True}], 1200, 4000),
}


class Learner:
    """Trains one style of a pair of policies, in place."""

    def __init__(self, policies: Array, style: int) -> None:
        self.policies, self.style, self.steps = policies, style, 0
        self.state = np.zeros(
            (4, ROWS, WIDTH), np.float32
        )  # the weights, the gradient, and Adam's two moments
        self.state[0] = policies["rows"][style]

    def learn(self, tables: Array, moves: Array, amounts: Array, rate: float) -> None:
        """Makes each table's move likelier by its amount, or less likely if that is negative."""
        self.steps += 1
        encourage(tables, moves, amounts, self.policies, self.style, self.state[1])
        adam(self.state.reshape(4, -1), self.steps, rate, self.policies["rows"][self.style].ravel())


def searching(_: Random) -> Player:
    """`expert`, at a table of experts."""
    return lambda view: expert.move(Reading(view, experts=range(view.rules.players)), 0, _WATCHED_EFFORT)


def watch_hands(
    rules: Rules, hands: int, random: Random, player: Callable[[Random], Player] = random_style
) -> tuple[Array, Array]:
    """The decisions of such players in the real engine, and the options that they took."""
    decisions, chosen = [], []
    for _ in range(hands):
        match = Match(rules, 0).deal(Shuffle("training").deal(random.getrandbits(32), rules))
        players, first = [player(random) for _ in range(rules.players)], None
        while match.turn is not None and match.hands[0].phase is not Phase.GO_ON:
            if first is None and match.hands[0].phase is Phase.PLAY:
                first = match.hands[0]
            match = match.play(players[match.turn](match.view(match.turn)))
        if first:
            bits = bits_of(first.trump, rules.wild)
            moves = [bits[move] for move in match.hands[0].moves[len(first.moves) :]]
            tables, _, offers = follow(mirror(first), np.array(moves, np.int64))
            real = (offers & offers - 1)[:-1].nonzero()[0]
            decisions.append(tables[real])
            chosen += [(int(offers[step]) & (2 << moves[step]) - 1).bit_length() - 1 for step in real]
    return np.concatenate(decisions, dtype=TABLE), np.array(chosen)


def deal_tables(rules: Rules, size: int, random: np.random.Generator) -> Array:
    """Tables at the first lead, with the hakem's longest suit as trump. The engine is too slow for this."""
    bits = bits_of(None, rules.wild)
    decks = random.permuted(np.tile([bits[card] for card in rules.deck], (size, 1)), axis=1)
    five = decks[:, :5, None]
    trumps = ((five >> 4 == np.arange(4)) * (30 + (five & 15))).sum(1).argmax(1)
    tables = empty_table(rules, 0, None).repeat(size)
    if rules.no_trump:
        trumps[:] = NO_SUIT
    if rules.trump is not Trump.FIRST_DISCARD:
        tables["trump"] = trumps
    for seat, cards in enumerate(np.split(decks, rules.players, axis=1)):
        if rules.draws:
            liking = 11 * (cards >> 4 == trumps[:, None]) + np.maximum(cards & 15, 8) ** 2 / 8
            order = np.argsort(-liking - random.normal(0, 6, cards.shape), axis=1)
            cards, thrown = np.split(np.take_along_axis(cards, order, axis=1), 2, axis=1)
            tables["secret"][:, seat] = (1 << thrown).sum(1)
        tables["held"][:, seat] = (1 << cards).sum(1)
    if rules.trump is Trump.HIDDEN:
        hidden = 1 << np.where(decks[:, :5] >> 4 == trumps[:, None], decks[:, :5], 63).min(1)
        tables["hidden"] = tables["secret"][:, 0] = hidden
        tables["held"][:, 0] -= hidden
    return tables


def seat_styles(tables: Array, rules: Rules, random: np.random.Generator) -> None:
    """One side is mostly skilled and the rest often usual, so that neither is taken for granted."""
    sides = np.arange(4) % rules.sides
    learners = sides == random.integers(rules.sides, size=(len(tables), 1))
    skilled = random.random((len(tables), 4)) < np.where(learners, 0.85, 0.6)
    tables["style"] = np.where(skilled, SKILLED, USUAL)
    tables["luck"] = random.integers(2**15, size=len(tables))


def learn_usual(policies: Array, watched: Sequence[tuple[Array, Array]], random: np.random.Generator) -> None:
    policies["rows"][USUAL] = random.normal(0, 1.6, (ROWS, WIDTH)).round()
    imitate(Learner(policies, USUAL), watched, 4, 0.3, random)


def learn_expert(policies: Array, name: str, games: Sequence[Rules], hands: int) -> None:
    """Goes on from the skilled style, by watching a search that has the styles learned so far."""
    save(policies[:EXPERT], name)
    policies_of.cache_clear()
    deals = Random(1)
    watched = [watch_hands(rules, hands // len(games), deals, searching) for rules in games]
    policies["rows"][EXPERT] = (0.5 * policies["rows"][SKILLED]).round()
    imitate(Learner(policies, EXPERT), watched, 5, 0.1, np.random.default_rng(2))


def imitate(
    learner: Learner,
    watched: Sequence[tuple[Array, Array]],
    passes: int,
    rate: float,
    random: np.random.Generator,
) -> None:
    steps = passes * sum(len(chosen) for _, chosen in watched) // BATCH
    for step in range(steps):
        tables, chosen = watched[step % len(watched)]
        batch = random.integers(len(tables), size=BATCH)
        learner.learn(tables.take(batch), chosen[batch], np.ones(BATCH), rate * (1 - step / steps))


def is_courteous(tables: Array, moves: Array) -> Array:
    """Whether each move leads a side suit that the partner led last, or can trump."""
    each, partner, suit = np.arange(len(tables)), tables["turn"] ^ 2, moves >> 4
    voids = tables["voids"][each, partner]
    invited = (voids >> suit & ~voids >> tables["trump"] & 1 == 1) | (tables["leader"][each, suit] == partner)
    return invited & (tables["placed"] == 0) & (tables["players"] == 4) & (suit != tables["trump"])


def seat_guessers(tables: Array, rules: Rules, random: np.random.Generator) -> None:
    """Every seat has worked out a quarter, a half or three quarters of the cards."""
    one, other = random.integers(2**63, size=(2, len(tables), 4))
    share = random.integers(3, size=(len(tables), 1))
    tables["guessed"] = np.choose(share, (one & other, one, one | other))
    tables["luck"] = random.integers(2**15, size=len(tables))


def learn_skilled(policies: Array, games: Sequence[Rules], rounds: int, random: np.random.Generator) -> None:
    policies["rows"][SKILLED] = (0.5 * policies["rows"][USUAL]).round()
    practise(policies, games, np.linspace(1, 0, rounds, endpoint=False), seat_styles, random)


def learn_shrewd(policies: Array, games: Sequence[Rules], rounds: int) -> None:
    """Goes on from the skilled style, in a copy where it takes that style's place."""
    pupil = blank_policies(1)
    pupil["rows"] = policies["rows"][SKILLED]
    practise(
        pupil, games, np.linspace(0.6, 0, rounds, endpoint=False), seat_guessers, np.random.default_rng(1)
    )
    policies["rows"][SHREWD] = pupil["rows"][SKILLED]


def practise(
    policies: Array, games: Sequence[Rules], schedule: Array, seat: Seating, random: np.random.Generator
) -> None:
    """Climbs the skilled style's expected worth, plus `curiosity` times its entropy.

    `schedule` has, for each round, the share of a whole course that is left. One trick seldom decides a hand,
    so it learns from the number of tricks first, and from the score only later.
    """
    learner = Learner(policies, SKILLED)
    positions, questions = np.empty(53 * BATCH, TABLE), np.empty(53 * BATCH, QUESTION)
    for rules, left in zip(cycle(games), schedule.tolist()):
        stakes = stakes_of(rules, 0, (rules.target,) * rules.sides, (0,) * rules.sides, False)
        tables = deal_tables(rules, BATCH, random)
        seat(tables, rules, random)
        size = explore(
            tables, stakes.ends[ALL_PLAYED], policies, int(random.integers(2**62)), positions, questions
        )
        # Playouts are fastest beside others that start at the same point.
        order = (4 * positions["finished"][:size] + positions["placed"][:size]).argsort(kind="stable")
        tables, asked = positions.take(order), questions.take(order)
        moves = asked["moves"].T.copy()
        tallies = play_out(tables, moves, stakes.ends, policies, stages=2)
        side, by_tricks = tables["turn"] % rules.sides, min(0.5 + left, 1)
        worth = (1 - by_tricks) * stakes.worth[side, tallies[DECIDED]]
        worth += by_tricks * stakes.promise[side, tallies[ALL_PLAYED]] + _COURTESY * is_courteous(
            tables, moves
        )
        curiosity = 0.012 + 0.08 * left**2
        gains = worth[1] - worth[0] + curiosity * asked["doubt"]
        learner.learn(tables, moves[1], gains * asked["weight"], 0.8 * left)


def save(policies: Array, name: str) -> None:
    np.savez_compressed(WEIGHTS / f"{name}.npz", rows=policies["rows"])


def train(name: str) -> None:
    course, random = COURSES[name], np.random.default_rng(0)
    policies = blank_policies(4 if course.shrewd_rounds else 2)
    games, habits = [make_rules(game) for game in course.games], Random(0)
    learn_usual(
        policies, [watch_hands(rules, course.watched // len(games), habits) for rules in games], random
    )
    learn_skilled(policies, games, course.rounds, random)
    if course.shrewd_rounds:
        learn_shrewd(policies, games, course.shrewd_rounds)
        learn_expert(policies, name, games, course.searched)
    save(policies, name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Learns the policies of the expert's search.")
    parser.add_argument(
        "families", nargs="*", metavar="FAMILY", help=f"of {', '.join(COURSES)}; all by default"
    )
    names = parser.parse_args().families or COURSES
    loading.load()
    retrace.compiled = compiled(retrace.function)
    for name in names:
        train(name)
