"""The benchmark of commands leaves none out, and runs. Nothing is timed."""

import re
from argparse import Namespace
from unittest.mock import AsyncMock, MagicMock

import pytest

from bot.cli import main
from bot.features import hokm_group

pytest.importorskip("uvloop")

from benchmarks.commands import scenes, verbs
from benchmarks.commands.__main__ import measure


async def test_its_scenes_type_every_command_and_ask_for_every_completion():
    visit = AsyncMock(read=MagicMock())
    cast = MagicMock(
        visit=lambda *_, **__: visit, some=lambda count: [MagicMock()] * count, stopwatch=AsyncMock()
    )
    for scene in scenes.SCENES.values():
        await scene(cast)
    commands = hokm_group().commands
    assert {call.args[1] for call in visit.command.await_args_list} == {one.name for one in commands}
    assert {call.args[1:3] for call in visit.complete.await_args_list} == {
        (command.name, one.name) for command in commands for one in command.parameters if one.autocomplete
    }


def test_it_runs_every_verb(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    listed = re.findall(r"^ {4}(\w[\w-]*)", capsys.readouterr().out, re.MULTILINE)
    assert {one.split()[0] for one in verbs.VERBS} == {*listed, "--help", "--version"}


@pytest.mark.long
async def test_it_times_commands_and_presses_through_the_real_bot(tmp_path, capsys):
    given = Namespace(folder=None, postgres=None, parts=["baseline", "forgetting"], rows=25)
    await measure(100, given, tmp_path)
    rows = [line[:36].strip() for line in capsys.readouterr().out.splitlines()]
    assert {"baseline", "/hokm forget", "forget: forget:no"} <= {*rows}
