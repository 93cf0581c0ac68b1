import pytest

from bot.ai import Finding, Level, Mistake, Reason, choose, judge, warming
from tests.ai.positions import GAMES, positions, staged, to_move


@pytest.fixture
def cheap_trick(search):
    hands = ["5H", "4H", "9H", "AH TH 2H 2S 5S KS AD 6D 9D JD 4C 7C KC"]
    return to_move(staged(hands, "trump:S 5H 4H 9H"))


def test_review_finds_a_trick_thrown_away(cheap_trick):
    mistake = judge(cheap_trick, "2H", 0)
    assert (mistake.played, mistake.better) == ("2H", "TH")
    assert 0 < mistake.chance_played < mistake.chance_better - 0.05 < 1
    assert mistake.cost > 0
    assert mistake.reason is Reason.WINS_TRICK


def test_review_is_silent_on_the_best_move(cheap_trick):
    assert judge(cheap_trick, "TH", 0) is Finding.SOUND


def test_review_is_silent_without_numpy(cheap_trick, monkeypatch):
    monkeypatch.setattr(warming, "_load_numpy", lambda: False)
    assert judge(cheap_trick, "2H", 0) is Finding.UNJUDGED


@pytest.mark.usefixtures("search")
def test_review_finds_a_bad_call():
    assert judge(to_move(staged(["AH KH 9H 4H 2S", "", "", ""], "")), "trump:C", 0).better == "trump:H"


@pytest.mark.usefixtures("search")
def test_review_does_not_mistake_noise_for_a_gap_between_like_suits():
    view = to_move(staged(["AS KS 5S 4S AH 7H 2H AD 7D 2D AC 7C 2C", "", "", ""], "trump:S"))
    best = choose(view, Level.EXPERT, 0)
    twins = [best] if best[1] == "S" else [best[0] + suit for suit in "HDC"]
    assert all(judge(view, card, seed) is Finding.SOUND for card in twins for seed in range(3))


@pytest.mark.usefixtures("search")
@pytest.mark.parametrize("game", GAMES)
def test_review_judges_any_decision_and_names_only_legal_moves(game):
    for match in list(positions(game, 2))[::14]:
        if isinstance(mistake := judge(to_move(match), match.legal[-1], 0), Mistake):
            assert mistake.better in match.legal[:-1]
            assert 0 <= mistake.chance_played <= mistake.chance_better <= 1


@pytest.mark.usefixtures("search")
def test_review_owns_that_it_cannot_judge_a_redeal():
    weak = to_move(staged(["2H 3H 4S 2D 5C", "", "", ""], "", redeal=True))
    assert judge(weak, "redeal", 0) is Finding.UNJUDGED


@pytest.mark.usefixtures("search")
def test_review_judges_the_call_the_discards_and_the_draw_for_two():
    def after(moves):
        return to_move(staged(["AS KS 2H 3D 4C", "5H 6H 7H 8H 9H"], moves, players=2))

    drawing = after("trump:S discard:3D discard:4C discard:2H discard:5H discard:6H")
    ace = next(card for card in ("AH", "AD") if card not in drawing.hand)
    assert judge(after(""), "trump:D", 0).better == "trump:S"
    assert judge(after("trump:S"), "discard:AS", 0).better in {"discard:2H", "discard:3D", "discard:4C"}
    assert judge(drawing._replace(offered=ace), "skip", 0).better == "keep"
    assert judge(drawing._replace(offered=ace), "keep", 0) is Finding.SOUND


@pytest.mark.usefixtures("search")
def test_review_does_not_count_spare_tricks_once_no_kot_is_possible(monkeypatch):
    def finding(moves, chances):
        hands = ["AS 2S AH 2H", "3H KH", "4H 5H", "6H 7H"]
        view = to_move(staged(hands, f"trump:S AH 3H 4H 6H {moves}"))
        monkeypatch.setattr("bot.ai.search.review.improvement", lambda *_: (view.legal[0], *chances, 0.2))
        return judge(view, view.legal[-1], 0)

    lost_one = "2H KH 5H 7H"
    assert finding(lost_one, (0.99, 1)) is Finding.SOUND
    assert isinstance(finding(lost_one, (0.9, 1)), Mistake)
    assert isinstance(finding("", (0.99, 1)), Mistake)
