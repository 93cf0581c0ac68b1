"""Someone who plays Rung or Troefcall meets its words and names, wherever they press."""

import pytest

from bot.engine.presets import PRESETS
from bot.table.lobby.computer_names import Cast
from tests.ui.test_terms import OTHERS, RIGHT, persian_terms


@pytest.mark.parametrize(
    ("preset", "language", "cast"),
    [
        ("court-piece", "en", Cast.SOUTH_ASIA),
        ("court-piece", "ur", Cast.PAKISTAN),
        ("hidden-rung", "ur-Latn", Cast.PAKISTAN),
        ("double-sar", "hi", Cast.INDIA),
        ("troefcall", "fa", Cast.SURINAME),
        ("satat", "en", Cast.MAURITIUS),
        ("hokm", "hi", Cast.IRAN),
    ],
)
async def test_the_game_and_the_tables_language_choose_the_computers(club, preset, language, cast):
    ali = club.join("Ali")
    await ali.slash("language", language=language)
    await club.start([ali], preset=preset)
    assert club.live.table.start.cast is cast


async def test_a_computer_is_the_same_for_everyone_and_after_a_restart(club):
    ali, sara = club.join("Ali"), club.join("Sara")
    await ali.slash("language", language="hi")
    await sara.slash("language", language="fa")
    await club.start([ali, club.join("Reza"), sara], preset="court-piece")
    await club.move(4)
    await ali.slash("language", language="en")
    await club.restart()
    assert "Meera" in (await ali.slash("hand")).text
    assert "میرا" in (await sara.slash("hand")).text


async def test_the_lesson_is_of_the_game_asked_for_and_starts_it(club):
    ali = club.join("Ali")
    page = await ali.slash("learn", preset="troefcall")
    assert "You and **Ruben** are partners" in page.text
    for move in RIGHT:
        await ali.send(
            page, next(one["custom_id"] for one in page.buttons if one["custom_id"].endswith(move))
        )
    assert "Kap! You won" in page.text
    await ali.press(page, "Start")
    assert club.live.table.rules.preset == "troefcall"


@pytest.mark.parametrize(("language", "game"), [("en", ""), ("ur", "rung."), ("nl", "troefcall.")])
async def test_with_nothing_else_to_go_by_the_lesson_follows_the_language(club, language, game):
    ali = club.join("Ali")
    await ali.slash("language", language=language)
    assert f"learn:tap:{game}trump:H" in [one["custom_id"] for one in (await ali.slash("learn")).buttons]


@pytest.mark.parametrize(("language", "preset"), [("ur", "court-piece"), ("nl", "troefcall"), ("fa", None)])
async def test_a_bare_new_is_hokm_and_offers_its_opener_the_game_of_their_language(club, language, preset):
    ali, sara = club.join("Ali"), club.join("Sara")
    for player in (ali, sara):
        await player.slash("language", language=language)
    await club.lobby([ali, sara])

    def offered(player):
        return [action for action in player.view.actions if action.startswith("game:")]

    assert club.live.table.rules.preset == "hokm"
    assert (offered(ali), offered(sara)) == ([f"game:{preset}"] if preset else [], [])
    if preset:
        await sara.send(sara.view, ali.view.actions[f"game:{preset}"])
        assert club.live.table.rules.preset == "hokm"
        await ali.press(ali.view, f"game:{preset}")
        assert (club.live.table.rules, offered(ali)) == (PRESETS[preset], [])


async def test_in_dutch_the_court_piece_board_speaks_of_troefcall(club):
    joost = club.join("Joost")
    await joost.slash("language", language="nl")
    await joost.pick(board := await joost.slash("stats"), "board", "kots:0")
    await joost.pick(board, "game", "court-piece")
    assert "🏆 Kap" in board.text


async def test_a_board_speaks_of_its_own_game(club):
    ali = club.join("Ali")
    await ali.pick(board := await ali.slash("stats"), "board", "kots:0")
    assert "🏆 Kots" in board.text
    await ali.pick(board, "game", "court-piece")
    assert "🏆 Courts" in board.text


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("preset", [rules.preset for rules in OTHERS])
async def test_an_evening_shows_no_persian_term(club, preset, language):
    def look():
        for message in club.messages:
            parts = [{"content": message.raw}, *message.stored.components]
            assert not persian_terms(parts, language), message.text

    ali = club.join("Ali")
    await ali.slash("language", language=language)
    await club.lobby([ali], preset=preset, target=1, level="normal")
    await ali.press(club.table, "rules")
    await ali.slash("learn")
    look()
    await ali.press(club.table, "start")
    for command in ("rules", "tables", "stats", "end"):
        await ali.slash(command)
    await ali.press(ali.view, "more")
    while club.mover:
        if "hint" in ali.view.actions:
            await ali.press(ali.view, "hint")
        look()
        await club.move()
    await ali.pick(board := await ali.slash("stats"), "board", "streak:1")
    look()
    await ali.send(board, next(one["custom_id"] for one in board.buttons if ":profile:" in one["custom_id"]))
    await ali.pick(listed := await ali.slash("history"), "open", listed.menu("open")["options"][0]["value"])
    look()
    await ali.send(
        listed, next(one["custom_id"] for one in listed.buttons if one["custom_id"].endswith(":why"))
    )
    look()
