"""Each reason's words are checked against the engine, with none of the computer players' code."""

from functools import cached_property
from operator import ge
from random import Random

import pytest

from bot.ai import Reason, advise, why
from bot.ai.reading import Reading
from bot.ai.reasons import reason_for
from bot.ai.teaching import explain
from bot.engine.cards import NO_TRUMP, SUITS, card_of, strength
from bot.engine.tricks import Play, best_play, collects
from tests.ai.positions import GAMES, positions, staged, to_move
from tests.ai.test_players import SEVEN_TRICKS, SWEEP


class Position:
    def __init__(self, match):
        self.match, self.rules, self.hand, self.view = match, match.rules, match.hands[-1], to_move(match)
        self.seat, self.trump, self.led, self.trick = (
            match.turn,
            self.view.trump,
            self.view.led,
            self.hand.trick,
        )
        self.partner = self.rules.after(self.seat, 2) if self.rules.players == 4 else None
        self.rivals = [seat for seat in range(self.rules.players) if seat not in (self.seat, self.partner)]
        to_play = [self.rules.after(self.seat, n) for n in range(1, self.rules.players - len(self.trick))]
        self.rivals_to_play = [seat for seat in to_play if seat in self.rivals]
        self.best = best_play(self.trick, self.hand.trump, self.rules) if self.trick else None
        self.partner_leads = bool(self.best) and self.best.seat == self.partner
        self.moves = {move: Choice(self, move) for move in match.legal}

    def held(self, suit, seat=None):
        cards = self.view.hand if seat is None else self.hand.held[seat]
        return [card for card in cards if self.rules.suit(card) == suit]

    def rank(self, card):
        return strength(card, self.trump)

    @cached_property
    def unseen(self):
        view = self.view
        played = {play.card for trick in view.tricks for play in trick.plays} | {p.card for p in view.trick}
        return set(self.rules.deck) - played - {*view.hand, *view.discards, view.hidden, self.rules.wild}

    def can_beat(self, plays):
        """The unseen cards that would take the trick from the last seat."""
        return {
            card
            for card in self.unseen
            if best_play([*plays, Play(-1, card, self.view.trump_known)], self.trump, self.rules).seat == -1
        }

    def discards(self, seat):
        tricks = [*(trick.plays for trick in self.view.tricks), self.view.trick]
        return [
            play.card
            for plays in tricks
            for play in plays
            if play.seat == seat and play.trump_known and play.card != self.rules.wild
            if play.card[1] not in (self.rules.suit(plays[0].card), self.trump)
        ]

    def invites(self, suit):
        """Whether the partner led it, asked for it or is out of it."""
        led = any((t.plays[0].seat, t.plays[0].card[1]) == (self.partner, suit) for t in self.view.tricks)
        asked = any(card[0] in "789" and card[1] == suit for card in self.discards(self.partner)[:1])
        return led or asked or not self.held(suit, self.partner)

    def collects(self, play):
        return self.hand.pile > 0 and collects(self.hand.tricks, play, self.rules)


class Choice:
    def __init__(self, position, move):
        self.p, self.move, self.card = position, move, card_of(move) or position.view.offered
        self.suit = position.rules.suit(self.card) if self.card else move[6:]
        self.held, self.is_trump = position.held(self.suit), self.suit == position.trump
        self.rank = self.card and position.rank(self.card)

    @cached_property
    def plays(self):
        after = self.p.match.play(self.move).hands[-1]
        return after.trick or after.tricks[-1].plays, after.trump

    @cached_property
    def wins(self):
        return self.move != "reveal" and best_play(*self.plays, self.p.rules).seat == self.p.seat

    @cached_property
    def higher(self):
        return [card for card in self.p.unseen if card[1] == self.suit and self.p.rank(card) > self.rank]

    @property
    def top(self):
        return not self.higher

    @property
    def collects(self):
        return self.wins and self.p.collects(self.plays[0][-1])

    @property
    def beaten_by(self):
        return self.p.can_beat(self.plays[0]) if self.p.rivals_to_play else set()

    @property
    def voids(self):
        return self.held == [self.card] and not self.is_trump and self.p.held(self.p.trump)

    @property
    def asks(self):
        first_discard = (
            self.p.led not in (None, self.suit) and not self.is_trump and not self.p.discards(self.p.seat)
        )
        return self.p.partner is not None and first_discard and self.card[0] in "789"

    @property
    def wanted(self):
        can_trump = self.voids and any(card[1] == self.suit for card in self.p.unseen)
        return can_trump or any(Choice(self.p, card).top for card in self.held if card != self.card)

    @property
    def kept(self):
        """The side cards that would be left."""
        cards = [Choice(self.p, card) for card in self.p.view.hand if card != self.card]
        return [card for card in cards if card.suit and not card.is_trump]

    @property
    def pips(self):
        return sum(map(self.p.rank, self.held))


def high(p, order):
    return sum(strength(card, order) >= 9 for card in p.view.hand) if order in NO_TRUMP else 0


# Of the position, the move advised and the other move.
CLAIMS = {
    Reason.JUDGEMENT: lambda p, m, o: m is not o,
    Reason.ONLY_MOVE: lambda p, m, o: len(p.moves) == 1,
    Reason.LONGER_SUIT: lambda p, m, o: o.suit in SUITS and len(m.held) > len(o.held),
    Reason.STRONGER_SUIT: lambda p, m, o: (
        len(m.held) == len(o.held)
        and m.pips > o.pips
        and all(map(ge, sorted(map(p.rank, m.held)), sorted(map(p.rank, o.held))))
    ),
    Reason.HIGH_IN_ORDER: lambda p, m, o: high(p, m.suit) > max(1, high(p, o.suit)),
    Reason.NO_LONG_SUIT: lambda p, m, o: m.suit == "blind" and all(len(p.held(suit)) < 3 for suit in SUITS),
    Reason.WEAK_HAND: lambda p, m, o: m.move == "redeal" and not any(c[0] in "KQJ" for c in p.view.hand),
    Reason.MAKE_TRUMP: lambda p, m, o: not p.trump and m.plays[1] == m.suit and len(m.held) > len(o.held),
    Reason.REVEAL_TO_TRUMP: lambda p, m, o: (
        m.move == "reveal" and p.led and not p.held(p.led) and not p.partner_leads
    ),
    Reason.NO_NEED_TO_REVEAL: lambda p, m, o: o.move == "reveal" and p.partner_leads,
    Reason.DRAW_TRUMP: lambda p, m, o: m.move == "keep" and m.is_trump,
    Reason.DRAW_HIGH: lambda p, m, o: m.move == "keep" and m.rank >= 9,
    Reason.TRY_NEXT: lambda p, m, o: m.move == "skip" and not m.is_trump and not m.top,
    Reason.NOTHING_TO_LOSE: lambda p, m, o: m.move == "continue" and not p.rules.points.failed_sweep,
    Reason.ALL_TOP_CARDS: lambda p, m, o: m.move == "continue" and all(Choice(p, c).top for c in p.view.hand),
    Reason.TAKE_THE_KOT: lambda p, m, o: m.move == "stop" and p.rules.points.failed_sweep,
    Reason.KEEP_HIGHER: lambda p, m, o: m.rank < o.rank and (m.suit == o.suit or not m.is_trump),
    Reason.BOTH_SMALL: lambda p, m, o: m.rank < o.rank and len(o.higher) > 3 and not o.is_trump,
    Reason.KEEP_TRUMP: lambda p, m, o: o.is_trump and not m.is_trump,
    Reason.KEEP_TOP: lambda p, m, o: o.top and not m.top,
    Reason.KEEP_GUARD: lambda p, m, o: (
        m.suit != o.suit and len(Choice(p, max(o.held, key=p.rank)).higher) == len(o.held) - 1 > 0
    ),
    Reason.KEEP_WILD: lambda p, m, o: o.card == p.rules.wild,
    Reason.MAKE_VOID: lambda p, m, o: m.voids and not (o.voids and any(c[1] == o.suit for c in p.unseen)),
    Reason.SHORTEN: lambda p, m, o: len(m.held) < len(o.held) and not m.is_trump and p.held(p.trump),
    Reason.TOP_TRUMP: lambda p, m, o: not p.led and m.is_trump and m.top and not (o.is_trump and o.top),
    Reason.DRAW_TRUMPS: lambda p, m, o: not p.led and m.is_trump and not o.is_trump and p.hand.trump_known,
    Reason.TOP_CARD: lambda p, m, o: m.top and m.wins and not (o.top and o.wins),
    Reason.PARTNER_MAY_TRUMP: lambda p, m, o: (
        m.suit != o.suit and not m.is_trump and not p.held(m.suit, p.partner)
    ),
    Reason.RIVAL_MAY_TRUMP: lambda p, m, o: (
        m.suit != o.suit and not o.is_trump and any(not p.held(o.suit, seat) for seat in p.rivals)
    ),
    Reason.FORCE_OUT: lambda p, m, o: (
        len(m.higher) == 1
        and sum(Choice(p, c).higher == m.higher for c in m.held) > 1
        and o.higher != m.higher
    ),
    Reason.LEAD_LOW: lambda p, m, o: not p.led and m.rank < min(o.rank, 9) and not o.top,
    Reason.LEAD_LONG: lambda p, m, o: not p.led and m.rank < 9 and len(m.held) > max(len(o.held), 2),
    Reason.TAKE_PILE: lambda p, m, o: m.collects and not (o.collects and (p.led or o.top)),
    Reason.STOP_PILE: lambda p, m, o: (
        m.wins and not o.wins and p.best.seat in p.rivals and p.collects(p.best)
    ),
    Reason.SAVE_FOR_PILE: lambda p, m, o: (
        p.rules.pile and o.wins and not o.collects and not (m.wins and m.top)
    ),
    Reason.PARTNER_WINNING: lambda p, m, o: p.partner_leads and not m.wins and (o.wins or o.rank > m.rank),
    Reason.GUARD_PARTNER: lambda p, m, o: (
        p.partner_leads and p.rivals_to_play and not o.wins and m.beaten_by < p.can_beat(p.trick)
    ),
    Reason.CANNOT_WIN: lambda p, m, o: (
        m.rank < o.rank and "reveal" not in p.moves and not any(c.wins for c in p.moves.values())
    ),
    Reason.LEAVE_TO_PARTNER: lambda p, m, o: (
        p.partner is not None and len(p.trick) == 1 and o.wins and not m.wins and p.can_beat(p.trick)
    ),
    Reason.SAVE_HIGH: lambda p, m, o: o.wins and o.beaten_by and not m.wins,
    Reason.WINS_TRICK: lambda p, m, o: m.wins and not m.beaten_by and not o.wins and not p.partner_leads,
    Reason.TRUMP_IN: lambda p, m, o: (
        m.is_trump and not p.held(p.led) and m.wins and not o.wins and not p.partner_leads
    ),
    Reason.TAKE_LEAD: lambda p, m, o: m.wins and not o.wins and not p.partner_leads,
    Reason.HIGH_ENOUGH: lambda p, m, o: m.wins and (m.rank < o.rank or o.card == p.rules.wild),
    Reason.HARDER_TO_BEAT: lambda p, m, o: o.wins and m.wins and m.beaten_by < o.beaten_by,
    Reason.OVERTRUMP: lambda p, m, o: o.is_trump and o.suit != p.led and m.beaten_by < o.beaten_by,
    Reason.EQUAL: lambda p, m, o: m.suit == o.suit and m.higher == o.higher and m.wins == o.wins,
    Reason.TAKE_OVER_TO_CASH: lambda p, m, o: (
        p.partner_leads and m.wins and not (o.wins or m.beaten_by) and any(card.top for card in m.kept)
    ),
    Reason.TAKE_OVER_TO_FEED: lambda p, m, o: (
        p.partner_leads and m.wins and not o.wins and any(not p.held(c.suit, p.partner) for c in m.kept)
    ),
    Reason.TOP_OF_TOUCHING: lambda p, m, o: (
        not p.led and m.suit == o.suit and m.higher == o.higher and m.rank > o.rank
    ),
    Reason.LOWEST_OF_TOUCHING: lambda p, m, o: (
        p.led and m.suit == o.suit and m.higher == o.higher and m.rank < o.rank and m.wins == o.wins
    ),
    Reason.RETURN_SUIT: lambda p, m, o: (
        m.suit != o.suit
        and any((t.plays[0].seat, t.plays[0].card[1]) == (p.partner, m.suit) for t in p.view.tricks)
    ),
    Reason.ANSWER_SIGNAL: lambda p, m, o: (
        m.suit != o.suit and p.discards(p.partner)[0] in [rank + m.suit for rank in "789"]
    ),
    Reason.ASK_FOR_SUIT: lambda p, m, o: m.asks and m.wanted and not o.asks,
    Reason.ASK_FOR_NOTHING: lambda p, m, o: o.asks and not o.wanted and not m.asks,
    Reason.FURTHER_JUDGEMENT: lambda p, m, o: m is not o and p.partner is not None,
    Reason.OTHER_LEAD: lambda p, m, o: not p.led and m.suit != o.suit and p.invites(o.suit),
    Reason.FALSE_SIGNAL: lambda p, m, o: m.asks and not m.wanted,
}


EASY_RULES = {Reason.RANDOM_LEAD, Reason.CHEAPEST_WINNER, Reason.CHEAPEST_FOR_PARTNER, Reason.CHEAPEST_LOSER}


def test_every_reason_is_given_and_tells_its_move_from_the_other_whenever_it_is():
    sweep = [SWEEP[0].format(""), *SWEEP[1:]]
    rare = [
        staged([SWEEP[0].format("AH KH QH JH TH"), *SWEEP[1:]], SEVEN_TRICKS, preset="troefcall"),
        staged(sweep, SEVEN_TRICKS, bam=True),
        staged(["2H 3H 4S 2D 5C", "", "", ""], "", redeal=True, blind_call=True, no_trump=True),
    ]
    given, random = set(), Random(0)
    for match in (*rare, *(match for game in GAMES for match in positions(game, 6))):
        seat, position = Reading(to_move(match)), Position(match)
        for move in match.legal:
            _, reason, other = explain(seat, move)
            told = [(reason, other or move)]
            if (played := random.choice(match.legal)) not in (move, "redeal"):  # as a review compares them
                told.append((reason_for(seat, move, played), played))
            if move == played:
                told += [(hint.reason, hint.other or move) for hint in why(seat.view, move)]
            for reason, other in told:
                given.add(reason)
                holds = CLAIMS[reason](position, position.moves[move], position.moves[other])
                assert holds, (reason, move, other, seat.view)
    assert given == set(Reason) - EASY_RULES


def explained(hands, moves, move):
    return explain(Reading(to_move(staged(hands, moves))), move)[1:]


def test_a_ten_thrown_before_a_three_is_for_the_void():
    hands = ["AD", "4D", "7S 8S 9S TS JS QS KS AS AH 2H 4H 6H 7H", "TC 3H 5H 8H 9H JH QH KH 2S 3S 4S 5S 6S"]
    assert explained(hands, "trump:S AD 4D 7S", "TC") == (Reason.MAKE_VOID, "3H")


TRUMPS = "AS 7S 2H 3H 4H 5H 6H 2C 3C 4C 5C 6C 7C"


def test_the_seven_of_trumps_is_for_the_trick_and_the_ace_needs_a_reason_of_its_own():
    hands, moves = ["AD", "4D", "5D", TRUMPS], "trump:S AD 4D 5D"
    assert explained(hands, moves, "7S") == (Reason.TRUMP_IN, "2H")
    assert explained(hands, moves, "AS") == (Reason.JUDGEMENT, "7S")


def test_the_ace_of_trumps_is_right_before_an_opponent_who_is_out_of_the_suit_too():
    hands = ["AD KD", TRUMPS, "2S 8S 7H 8H 9H TH JH QH 8C 9C TC JC QC", "2D"]
    moves = "trump:S AD 2H 7H 2D KD"
    assert explained(hands, moves, "AS") == (Reason.OVERTRUMP, "7S")


def test_trumping_a_partner_is_explained_only_if_their_card_is_in_danger():
    assert explained(["4D", "AD", "5D", TRUMPS], "trump:S 4D AD 5D", "7S") == (Reason.JUDGEMENT, "2H")
    assert explained(["9D", "4D", TRUMPS, ""], "trump:S 9D 4D", "7S") == (Reason.GUARD_PARTNER, "2H")


def test_a_hint_says_to_play_low_under_the_partners_winner():
    hands = ["5H", "KH", "3H", "AH 7H 4H 2S 5S 9S 3D 6D 9D JD 4C 7C 9C"]
    assert advise(to_move(staged(hands, "trump:S 5H KH 3H")), 0) == ("4H", Reason.PARTNER_WINNING, "AH")


@pytest.mark.usefixtures("search")
def test_a_move_with_no_reason_gives_way_only_to_a_plain_one_that_does_as_well(monkeypatch):
    def hint(hands, moves, experts):
        monkeypatch.setattr("bot.ai.teaching.choose", lambda *_: experts)
        return advise(to_move(staged(hands, moves)), 0)

    assert hint(["AD", "4D", "5D", TRUMPS], "trump:S AD 4D 5D", "AS").move == "7S"
    monkeypatch.setattr("bot.ai.search.review._NO_MATTER", -9)
    assert hint(["AD", "4D", "5D", TRUMPS], "trump:S AD 4D 5D", "AS") == ("AS", Reason.JUDGEMENT, "7S")


def test_nobody_is_told_to_save_a_three():
    hands = ["5S", "AS", "6S", "KS JS 3S 2S"]
    assert explained(hands, "trump:H 5S AS 6S", "2S") == (Reason.BOTH_SMALL, "3S")


def test_no_trick_is_left_to_a_partner_who_cannot_win_it():
    def ducking(led):
        return explained([led, "AC 3C 2H 3H 4H 5H 6H 2S 3S 4S 5S 6S 7S", "", ""], f"trump:C {led}", "3C")

    assert ducking("QC") == (Reason.LEAVE_TO_PARTNER, "AC")
    assert ducking("KC") == (Reason.JUDGEMENT, "AC")
