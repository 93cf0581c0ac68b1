"""Holds the bitboard copy of the rules, and the imagined deals, against the engine."""

# ruff: noqa: E402

from collections import Counter

import pytest

from bot.ai import warm_up

pytest.importorskip("numba")
assert warm_up()  # before the search is imported, so that it comes from the cache

import numpy as np

from benchmarks.players.mirror import follow, mirror, retrace
from benchmarks.players.train import deal_tables
from bot.ai.reading import Reading
from bot.ai.search.drawing import tables_after
from bot.ai.search.native import compiled
from bot.ai.search.playout import NO_MOVE, play_out
from bot.ai.search.policy import SHREWD, SKILLED, family, policies_of
from bot.ai.search.position import bits_of, mask
from bot.ai.search.stakes import ALL_PLAYED, DECIDED, stakes_of, tally_of
from bot.ai.search.trials import Trials
from bot.engine.presets import make_rules
from bot.engine.terms import Phase
from tests.ai.positions import GAMES, positions, staged, to_move

retrace.compiled = compiled(retrace.function)
EVERY_CARD = -1


def mirrored(game, hands):
    """Each position of the play, with the table at its first lead and the moves since."""
    start, moves = None, []
    for match in positions(game, hands):
        hand = match.hands[0]
        if hand.phase is not Phase.PLAY:
            continue
        bits = bits_of(hand.trump, match.rules.wild)
        if not hand.tricks and not hand.trick and not hand.must_trump:
            start, moves = mirror(hand), []
        else:
            moves = [*moves, bits[next(move for move in reversed(hand.moves) if move in bits)]]
        yield match, start, moves, bits


def reached(start, moves):
    """The table, its legal moves and its options."""
    return [each[-1] for each in follow(start, np.array(moves, np.int64))]


def tally(table):
    return tally_of(table["taken"].tolist())


@pytest.mark.parametrize("game", GAMES)
def test_the_fast_table_offers_and_collects_what_the_engine_does(game):
    for match, start, moves, bits in mirrored(game, 25):
        hand, (table, legal, options) = match.hands[0], reached(start, moves)
        assert table["turn"] == hand.turn
        assert legal == mask(set(match.legal) - {"redeal"}, bits)
        assert (tally(table), table["pile"]) == (tally_of(hand.taken), hand.pile)
        assert 0 != options == options & legal


@pytest.mark.parametrize("game", GAMES)
def test_a_playout_ends_when_the_hand_does_and_with_its_winner(game):
    for match, start, moves, bits in mirrored(game, 8):
        hand = match.hands[0]
        if len(hand.trick) < match.rules.players - 1:
            continue
        stakes = stakes_of(match.rules, hand.hakem, hand.needs, hand.runs, hand.going_on)
        for move in match.legal:
            after, end = match.play(move).hands[0], tally(reached(start, [*moves, bits[move]])[0])
            assert stakes.ends[DECIDED, end] == (after.phase is not Phase.PLAY)
            assert not after.outcome or stakes.winner[end] == after.outcome.winner


@pytest.mark.parametrize("game", GAMES)
def test_a_playout_ends_alike_whatever_shares_its_batch(game):
    """Tables at every stage of a hand are played out together, and then each alone."""
    found = list(mirrored(game, 2))
    rules, tables = found[0][0].rules, np.array([reached(start, moves)[0] for _, start, moves, _ in found])
    tables["luck"], tables["style"] = np.arange(len(tables)), (0, 1, 1, 0)
    ends = stakes_of(rules, 0, (rules.target,) * rules.sides, (0,) * rules.sides, False).ends

    def endings(some):
        return play_out(some, np.full((1, len(some)), NO_MOVE), ends, policies_of(family(rules)), 2)[
            :, 0
        ].T.tolist()

    assert endings(tables) == [endings(tables[at : at + 1])[0] for at in range(len(tables))]
    assert all(ends[DECIDED, first] and ends[ALL_PLAYED, last] for first, last in endings(tables))


@pytest.mark.parametrize("game", GAMES)
def test_imagined_deals_fit_everything_that_the_seat_has_seen(game):
    for match, start, moves, bits in mirrored(game, 4):
        seat, table = Reading(to_move(match)), reached(start, moves)[0]
        trials = Trials(seat, 0)
        assert trials.possible
        for deal in trials._draw(3):
            for field in ("turn", "placed", "finished", "pile", "taken", "unplayed", "best_power", "voids"):
                assert np.array_equal(deal[field], table[field]), field
            assert deal["held"][seat.seat] == table["held"][seat.seat]
            held = deal["held"].tolist()[: match.rules.players]
            assert tuple(cards.bit_count() for cards in held) == seat.view.counts
            assert sum(held).bit_count() == sum(seat.view.counts)
            for other, cards in enumerate(held):
                for suit, unseen in seat.unseen.items():
                    assert not (seat.lacks(other, suit) and cards & mask(unseen, bits))


def share_won(styles, guessed):
    """How often the first side wins the same 4,000 deals, in which each side is hakem in turn."""
    rules = make_rules({})
    tables = deal_tables(rules, 2000, np.random.default_rng(0))
    stakes, won = stakes_of(rules, 0, (7, 7), (0, 0), False), []
    for side in range(2):
        tables["style"], tables["guessed"] = np.roll(styles * 2, side), np.roll(guessed * 2, side)
        ends = play_out(tables, np.full((1, 2000), NO_MOVE), stakes.ends, policies_of("four"))[DECIDED]
        won.append((stakes.winner[ends] == side).mean())
    return np.mean(won)


def test_the_shrewd_style_gains_by_the_cards_that_it_has_guessed_and_by_nothing_else():
    assert share_won([SHREWD, SKILLED], [EVERY_CARD, 0]) > 0.53
    assert 0.47 < share_won([SHREWD, SKILLED], [0, 0]) < 0.515


def test_a_long_search_keeps_its_weights_finite():
    """If every stock moved the hunch, the 39th would overflow here."""
    trials = Trials(Reading(to_move(list(positions("hokm", 8))[99])), 0)
    for _ in range(40):
        trials.imagine(1280)
    assert np.isfinite(trials.variety)


def holders(match, card, experts=()):
    trials = Trials(Reading(to_move(match), experts=experts), 0)
    trials.imagine(4000)
    return Counter((trials._draw(1000)["held"] >> trials.bits[card] & 1).argmax(1).tolist())


def test_cards_that_nothing_points_to_are_spread_evenly():
    match = staged(["2S 3S 4S 5S 6S 2H 3H 4H 2D 3D 4D 2C 3C", "", "", ""], "trump:S")
    assert all(290 < holders(match, "AC")[seat] < 380 for seat in (1, 2, 3))


def test_the_hakem_is_imagined_to_be_long_in_trumps():
    match = staged(["AH", "2S 3S 4S 2H 3H 4H 2D 3D 4D 2C 3C 4C 5C", "", ""], "trump:S AH")
    assert holders(match, "9S")[0] > 345  # 316 by chance alone


def test_rivals_who_let_a_king_win_are_not_imagined_to_hold_the_ace():
    hands = ["KH QH JH TH 2S 3S 4S 5S 2D 3D 4D 2C 3C", "3H", "4H", "2H"]
    found = holders(staged(hands, "trump:S KH 3H 4H 2H"), "AH")
    assert found[2] > 2 * max(found[1], found[3])


def test_the_lead_of_a_king_speaks_against_the_ace_only_from_a_partner_who_is_trusted(monkeypatch):
    match = staged(["KH", "3H", "2S 3S 4S 5S 2H 4H 6H 2D 3D 4D 2C 3C 4C", "5H"], "trump:S KH 3H")
    trusted = holders(match, "AH")[0]
    monkeypatch.setattr("bot.ai.conventions.trust", lambda *_: 0)
    assert holders(match, "AH")[0] > trusted + 150


def test_an_expert_is_taken_at_its_word_where_a_person_is_not():
    """It leads the top of touching cards, and loses a trick with its lowest."""
    match = staged(["KH", "9H", "2S 3S 4S 5S 2H 4H 6H 2D 3D 4D 2C 3C 4C", "5H"], "trump:S KH 9H")
    for card, seat in (("AH", 0), ("7H", 1)):
        assert 10 * holders(match, card, [seat])[seat] < holders(match, card)[seat]


def test_a_third_seats_king_speaks_against_the_queen():
    hands = ["5H", "3H", "KH", "2S 3S 4S 5S 2H 4H 6H 2D 3D 4D 2C 3C 4C"]
    assert holders(staged(hands, "trump:S 5H 3H KH"), "QH")[2] < 200


def test_a_partner_who_asks_for_a_suit_is_imagined_to_hold_its_ace():
    def ace_with_partner(discard):
        hands = [
            "AH 9H 2H 2S 4S 6S 8S 3D 5D TD 3C 6C TC",
            "4H",
            f"{discard} 3S 5S 7S 9S TS JS 2C 4C 5C 7C 8C 9C",
            "6H",
        ]
        return holders(staged(hands, f"trump:S AH 4H {discard} 6H"), "AD")[2]

    assert ace_with_partner("8D") > ace_with_partner("6D") + 200


def test_an_imagined_draw_keeps_what_the_seat_chose_and_gives_each_seat_thirteen_cards():
    for match in positions("two", 3):
        view, move = to_move(match), match.legal[0]
        if not view.stock:
            continue
        bits = bits_of(view.trump or move[6:], None)
        for table in tables_after(Reading(view), move, 16, 0)[:2]:
            piles = [*table["held"].tolist()[:2], *table["secret"].tolist()[:2]]
            sizes = [cards.bit_count() for cards in (*piles[:2], piles[2 + view.hakem], sum(piles))]
            assert sizes == [13, 13, 3 + 11, 52]
            thrown = mask([*view.discards, *(card for card in view.hand if move == f"discard:{card}")], bits)
            kept = mask([*view.hand, view.offered], bits) if move == "keep" else 0
            assert (piles[view.seat] & kept, piles[2 + view.seat] & thrown) == (kept, thrown)


def test_a_kot_is_worth_more_than_a_win_but_not_beyond_the_match():
    rules = staged(["", "", "", ""], "").rules
    kot, win = tally_of((0, 7)), tally_of((1, 7))
    early, late = (stakes_of(rules, 0, needs, (0, 0), False).worth[1] for needs in ((7, 7), (7, 1)))
    assert early[kot] - early[win] > 2 > 0.5 > late[kot] - late[win]
