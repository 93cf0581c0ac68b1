import subprocess
import sys

import pytest

from bot.ai import obstacle, ready, warm_up, warming
from bot.runtime import memory


def run(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout


def test_importing_the_players_loads_neither_numba_nor_numpy():
    assert run("import sys, bot.ai; print({'numba', 'numpy'} & set(sys.modules))") == "set()\n"


@pytest.mark.usefixtures("search")
@pytest.mark.long
def test_the_process_that_warms_up_compiles_nothing_itself_then_or_at_a_move():
    program = """
from numba.core import event
from bot.ai import Level, choose, warm_up
from tests.ai.positions import positions, to_move
with event.install_recorder("numba:compile") as compilations:
    assert warm_up()
    for match in positions("hidden-rung", 1):
        choose(to_move(match), Level.EXPERT, 0, 0.01)
print(len(compilations.buffer))
"""
    assert run(program) == "0\n"


def test_looking_for_an_obstacle_loads_neither_numba_nor_numpy():
    assert (
        run("import sys, bot.ai; bot.ai.obstacle(); print({'numba', 'numpy'} & set(sys.modules))")
        == "set()\n"
    )


def test_without_numba_the_search_is_never_ready(monkeypatch, caplog):
    monkeypatch.setattr(warming, "_ready", None)
    monkeypatch.setitem(sys.modules, "numba", None)
    assert (warm_up(), warm_up(), ready()) == (False, False, False)
    assert ["needs numba" in record.message for record in caplog.records] == [True]


def test_under_too_small_a_limit_nothing_is_compiled_and_the_log_gives_the_figures(monkeypatch, caplog):
    monkeypatch.setattr(warming, "_ready", None)
    monkeypatch.setattr(warming, "_start", lambda: pytest.fail("the compiler was started"))
    monkeypatch.setenv("SERVER_MEMORY", "256")
    assert not warm_up()
    assert obstacle() in caplog.text
    assert f"needs {memory.NUMBA_NEEDS // memory.MB} MB" in caplog.text
    assert "is 256 MB" in caplog.text


@pytest.mark.parametrize("limit", [None, memory.NUMBA_NEEDS, 512 * memory.MB])
def test_a_limit_that_is_unknown_or_large_enough_is_no_obstacle(monkeypatch, limit):
    pytest.importorskip("numba")
    monkeypatch.setattr(memory, "limit", lambda: limit)
    assert obstacle() is None


def test_a_compiler_that_fails_is_reported_in_its_own_words(monkeypatch, caplog, tmp_path):
    pytest.importorskip("numba")
    (tmp_path / "numba.py").write_text("raise ImportError('no LLVM here')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(warming, "_ready", None)
    assert not warm_up()
    assert "no LLVM here" in caplog.text


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one(monkeypatch, tmp_path):
    pytest.importorskip("numba")
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    with warming._cache_folder() as folder:
        (folder / "probe").touch()
    assert not folder.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="there the child finishes its work first")
def test_the_compiler_ends_with_its_parent(tmp_path):
    with warming.FileLock(tmp_path / "lock"):  # holds the child up, as a long compilation would
        program = (
            f"from bot.ai.warming import _child; print('started', flush=True); _child({str(tmp_path)!r})"
        )
        done = subprocess.run([sys.executable, "-c", program], input=b"", capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (1, b"started\n", b"")
