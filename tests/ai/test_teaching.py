from functools import cached_property

import pytest

from bot.ai import Level, Reason, advise, choose, judge, warming
from bot.ai.reading import Reading
from bot.ai.reasons import reason_for
from bot.engine.cards import card_of, strength
from bot.engine.tricks import best_play
from tests.ai.positions import GAMES, positions, staged, to_move
from tests.ai.test_players import SEVEN_TRICKS, SWEEP


class Truth:
    """A move as the engine sees it, with every card in view."""

    def __init__(self, match, move):
        self.match, self.move, self.rules, self.hand = match, move, match.rules, match.hands[-1]
        self.seat, self.trump, self.led = match.turn, self.hand.trump, to_move(match).led
        self.mine, self.partner = to_move(match).hand, match.rules.after(match.turn, 2)
        self.card = card_of(move) or to_move(match).offered
        self.suit = self.card[1] if self.card else move[-1]

    def rank(self, card):
        return strength(card, self.trump)

    def of_suit(self, cards, suit=None):
        return [card for card in cards if self.rules.suit(card) == (suit or self.suit)]

    def wins(self, move):
        after = self.match.play(move).hands[-1]
        plays = after.trick or after.tricks[-1].plays
        return best_play(plays, after.trump, self.rules).seat == self.seat

    @cached_property
    def winners(self):
        return [move for move in self.match.legal if card_of(move) and self.wins(move)]

    @cached_property
    def higher_elsewhere(self):
        others = [card for seat, held in enumerate(self.hand.held) if seat != self.seat for card in held]
        return [card for card in self.of_suit(others) if self.rank(card) > self.rank(self.card)]

    @property
    def lowest(self):
        return self.card == min(self.of_suit(self.mine), key=self.rank)

    @property
    def longest(self):
        return all(len(self.of_suit(self.mine)) >= len(self.of_suit(self.mine, suit)) for suit in "SHDC")

    @property
    def collects(self):
        """Whether the pile goes home in every ending of the trick that this card wins."""
        ends = [self.match.play(self.move)]
        while len(ends[0].hands[-1].tricks) == len(self.hand.tricks):
            ends = [end.play(move) for end in ends for move in end.legal[:2] if move != "reveal"]
            if not ends:
                return True
        tricks = [end.hands[-1].tricks[-1] for end in ends]
        return all(trick.collected > 1 for trick in tricks if trick.winner == self.seat)


CLAIMS = {
    Reason.ONLY_MOVE: lambda t: t.match.legal == (t.move,),
    Reason.BEST_CHANCE: lambda t: len(t.match.legal) > 1,
    Reason.LONGEST_SUIT: lambda t: t.longest,
    Reason.HIGH_IN_ORDER: lambda t: sum(strength(card, t.move[6:]) >= 9 for card in t.mine) >= 2,
    Reason.NO_LONG_SUIT: lambda t: all(len(t.of_suit(t.mine, suit)) < 3 for suit in "SHDC"),
    Reason.WEAK_HAND: lambda t: not any(card[0] in "KQJ" for card in t.mine),
    Reason.SPARE_CARD: lambda t: t.lowest,
    Reason.KEEP_TRUMP: lambda t: t.move == "keep" and t.suit == t.trump,
    Reason.KEEP_HIGH: lambda t: t.move == "keep" and t.rank(t.card) >= 9,
    Reason.TRY_NEXT: lambda t: t.move == "skip" and t.suit != t.trump and t.rank(t.card) < 12,
    Reason.NOTHING_TO_LOSE: lambda t: t.move == "continue" and not t.rules.points.failed_sweep,
    Reason.TAKE_THE_KOT: lambda t: t.move == "stop" and t.rules.points.failed_sweep,
    Reason.REVEAL_TO_TRUMP: lambda t: t.move == "reveal" and t.led and not t.of_suit(t.mine, t.led),
    Reason.MAKE_TRUMP: lambda t: not t.trump and t.match.play(t.move).hands[-1].trump == t.suit and t.longest,
    Reason.DRAW_TRUMPS: lambda t: not t.led and t.suit == t.trump and t.hand.trump_known,
    Reason.TOP_CARD: lambda t: not t.higher_elsewhere and t.wins(t.move),
    Reason.PARTNER_MAY_TRUMP: lambda t: t.suit != t.trump and not t.of_suit(t.hand.held[t.partner]),
    Reason.MAKE_VOID: lambda t: t.of_suit(t.mine) == [t.card] and t.of_suit(t.mine, t.trump),
    Reason.FORCE_OUT: lambda t: len(t.higher_elsewhere) <= 1 < len(t.of_suit(t.mine)),
    Reason.LEAD_LOW: lambda t: not t.led and t.lowest and len(t.of_suit(t.mine)) > 1,
    Reason.TAKE_PILE: lambda t: t.wins(t.move) and t.collects,
    Reason.PARTNER_WINNING: lambda t: (
        t.rules.players == 4
        and best_play(t.hand.trick, t.trump, t.rules).seat == t.partner
        and t.lowest
        and not t.wins(t.move)
    ),
    Reason.CANNOT_WIN: lambda t: not t.winners and t.lowest,
    Reason.CHEAPEST_WINNER: lambda t: (
        t.match.play(t.move).hands[-1].tricks[len(t.hand.tricks)].winner == t.seat
        and all(t.rank(card) >= t.rank(t.card) for card in t.of_suit(t.winners))
    ),
    Reason.TRUMP_IN: lambda t: t.suit == t.trump and not t.of_suit(t.mine, t.led) and t.wins(t.move),
    Reason.PLAY_HIGH: lambda t: t.wins(t.move) and len(t.hand.trick) < t.rules.players - 1,
    Reason.SAVE_HIGH: lambda t: t.lowest and t.winners and not t.wins(t.move),
}


def test_every_reason_is_given_and_is_true_whenever_it_is():
    sweep = [SWEEP[0].format(""), *SWEEP[1:]]
    rare = [
        staged(sweep, SEVEN_TRICKS, preset="troefcall"),
        staged(sweep, SEVEN_TRICKS, bam=True),
        staged(["2H 3H 4S 2D 5C", "", "", ""], "", redeal=True, blind_call=True, no_trump=True),
    ]
    given = set()
    for match in (*rare, *(match for game in GAMES for match in positions(game, 6))):
        seat = Reading(to_move(match))
        for move in match.legal:
            given.add(reason := reason_for(seat, move))
            assert CLAIMS[reason](Truth(match, move)), (reason, move, seat.view)
    assert given == set(Reason)


def test_a_hint_says_to_play_low_under_the_partners_winner():
    hands = ["5H", "KH", "3H", "AH 7H 4H 2S 5S 9S 3D 6D 9D JD 4C 7C 9C"]
    assert advise(to_move(staged(hands, "trump:S 5H KH 3H")), 0) == ("4H", Reason.PARTNER_WINNING)


@pytest.fixture
def cheap_trick(search):
    hands = ["5H", "4H", "9H", "AH TH 2H 2S 5S KS AD 6D 9D JD 4C 7C KC"]
    return to_move(staged(hands, "trump:S 5H 4H 9H"))


def test_review_finds_a_trick_thrown_away(cheap_trick):
    mistake = judge(cheap_trick, "2H", 0)
    assert (mistake.played, mistake.better) == ("2H", "TH")
    assert 0 < mistake.chance_played < mistake.chance_better - 0.05 < 1
    assert mistake.cost > 0


def test_review_is_silent_on_the_best_move(cheap_trick):
    assert judge(cheap_trick, "TH", 0) is None


def test_review_is_silent_until_the_search_is_ready(cheap_trick, monkeypatch):
    monkeypatch.setattr(warming, "_ready", None)
    assert judge(cheap_trick, "2H", 0) is None


@pytest.mark.usefixtures("search")
def test_review_finds_a_bad_call():
    assert judge(to_move(staged(["AH KH 9H 4H 2S", "", "", ""], "")), "trump:C", 0).better == "trump:H"


@pytest.mark.usefixtures("search")
def test_review_does_not_mistake_noise_for_a_gap_between_like_suits():
    view = to_move(staged(["AS KS 5S 4S AH 7H 2H AD 7D 2D AC 7C 2C", "", "", ""], "trump:S"))
    best = choose(view, Level.EXPERT, 0)
    twins = [best] if best[1] == "S" else [best[0] + suit for suit in "HDC"]
    assert not any(judge(view, card, seed) for card in twins for seed in range(3))


@pytest.mark.usefixtures("search")
@pytest.mark.parametrize("game", GAMES)
def test_review_judges_any_decision_and_names_only_legal_moves(game):
    for match in list(positions(game, 2))[::14]:
        if mistake := judge(to_move(match), match.legal[-1], 0):
            assert mistake.better in match.legal[:-1]
            assert 0 <= mistake.chance_played <= mistake.chance_better <= 1
