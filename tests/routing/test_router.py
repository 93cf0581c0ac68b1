"""Screens and handlers agree on every verb, and no verb reads as a move."""

import ast
from pathlib import Path

import pytest

import bot.features
from bot.routing import routes
from bot.routing.routes import ANY_MOVE, ROUTES, Scope, page_button, table_button
from bot.ui.kit import ids
from bot.ui.kit.components import button

SOURCE = Path(bot.__file__).parent


def named_by(*functions):
    """The first text given to each call of these functions, or to a `partial` of one, in any screen."""
    found = set()
    for path in (*SOURCE.glob("ui/**/*.py"), *SOURCE.glob("cogs/**/*.py")):
        tree = ast.parse(path.read_bytes())
        decorators = {one for node in ast.walk(tree) for one in getattr(node, "decorator_list", [])}
        for call in (
            node for node in ast.walk(tree) if isinstance(node, ast.Call) and node not in decorators
        ):
            called = call.args[0] if ast.unparse(call.func) == "partial" else call.func
            if ast.unparse(called).endswith(functions):
                found |= {*[one.value for one in call.args if isinstance(one, ast.Constant)][:1]}
    return found


def verbs(scope):
    return {name for its, name in ROUTES if its is scope} - {ANY_MOVE}


def test_each_verb_on_a_screen_has_a_handler_and_each_handler_a_button():
    assert named_by("ids.of", "action") == verbs(Scope.TABLE)
    assert named_by("ids.of_duplicate") == verbs(Scope.DUPLICATE)
    assert named_by("of_event") == verbs(Scope.TOURNAMENT)
    pages = {"pick" if name.startswith("pick:") else name for name in verbs(Scope.PAGE)}
    assert named_by("ids.of_page", ".id") == pages
    assert named_by("handler_of") <= verbs(Scope.TABLE) | pages


@pytest.mark.parametrize("verb", ["keep", "Reveal", "trump", "pass", "discard", "as", "10h", "sit:2"])
def test_a_verb_that_would_shadow_a_move_is_refused(verb):
    with pytest.raises(ValueError, match="shadow a move"):
        table_button(verb)


@pytest.mark.parametrize(("declare", "name"), [(table_button, "sit"), (page_button, "past:list")])
def test_a_name_has_one_handler(declare, name):
    with pytest.raises(ValueError, match="has a handler"):
        declare(name)(print)


async def test_a_new_button_is_one_handler_and_one_line_of_a_screen(club):
    @table_button("wave", routes.number)
    async def wave(at, times):
        await at.say(f"{at.person.name} waves {times} times")

    try:
        (ali,) = await club.start(1)
        line = button(ids.of(club.live.snapshot, "wave", 3), "Wave")
        assert (await ali.send(ali.view, line["custom_id"])).text == "Ali waves 3 times"
        assert "no longer works" in (await ali.send(ali.view, line["custom_id"] + "x")).text
    finally:
        del ROUTES[Scope.TABLE, "wave"]
