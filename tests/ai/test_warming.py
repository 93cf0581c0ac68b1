import subprocess
import sys

import pytest

from bot.ai import is_compiled, obstacle, ready, warm_up, warming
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
        choose(to_move(match), Level.EXPERT, 0, 0.11)
print(len(compilations.buffer))
"""
    assert run(program) == "0\n"


def test_looking_for_an_obstacle_loads_neither_numba_nor_numpy():
    assert (
        run("import sys, bot.ai; bot.ai.obstacle(); print({'numba', 'numpy'} & set(sys.modules))")
        == "set()\n"
    )


def test_without_numba_the_search_is_ready_but_never_compiled(monkeypatch, caplog):
    caplog.set_level("INFO")
    monkeypatch.setattr(warming, "_compiled", None)
    monkeypatch.setitem(sys.modules, "numba", None)
    assert (warm_up(), warm_up(), is_compiled(), ready()) == (False, False, False, True)
    assert [(record.levelname, "numba is not" in record.message) for record in caplog.records] == [
        ("INFO", True)
    ]


def test_expert_plays_and_reviews_in_a_process_that_has_no_numba():
    program = """
import sys
sys.modules.update(numba=None, llvmlite=None)
from bot.ai import Level, choose
from bot.ai.reading import Reading
from bot.ai.search import review
from tests.ai.positions import positions, to_move
view = [to_move(match) for match in positions("hokm", 1) if len(match.legal) > 2][-1]
print(choose(view, Level.EXPERT, 0) in view.legal, review.compare(Reading(view), view.legal[:2], 32, 0).won.ndim)
"""
    assert run(program) == "True 2\n"


@pytest.mark.parametrize("numpy", ["raise ImportError('no libopenblas')", "raise RuntimeError('old CPU')"])
def test_where_numpy_cannot_load_normal_plays_and_the_log_says_why(tmp_path, numpy):
    (tmp_path / "numpy.py").write_text(numpy)
    program = f"""
import logging, sys
logging.basicConfig(stream=sys.stdout)
sys.path.insert(0, {str(tmp_path)!r})
from bot import ai
print(ai.warm_up(), ai.ready(), *map(ai.playing_level, ai.Level))
"""
    warning, answers = run(program).splitlines()
    assert warning.endswith(numpy.split("'")[1])
    assert answers == "False False easy normal normal"


def test_under_too_small_a_limit_nothing_is_compiled_and_the_log_gives_the_figures(monkeypatch, caplog):
    monkeypatch.setattr(warming, "_compiled", None)
    caplog.set_level("INFO")
    monkeypatch.setattr(warming, "_compile_in_child", lambda _: pytest.fail("the compiler was started"))
    monkeypatch.setenv("SERVER_MEMORY", "256")
    assert not warm_up()
    assert obstacle() in caplog.text
    assert f"needs {memory.NUMBA_NEEDS // memory.MB} MB" in caplog.text
    assert "is 268 MB" in caplog.text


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
    monkeypatch.setattr(warming, "_compiled", None)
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
