from unittest.mock import patch

import pytest

from bot.runtime import memory
from bot.runtime.memory import MB

MACHINE = 8192 * MB


@pytest.fixture
def limit(tmp_path, monkeypatch):
    monkeypatch.delenv("SERVER_MEMORY", raising=False)
    monkeypatch.setattr(memory, "_of_machine", lambda: MACHINE)

    def limit(groups="", limits=()):
        files = {f"sys/fs/cgroup/{name}": f"{size}\n" for name, size in dict(limits).items()}
        for name, text in {"proc/self/cgroup": groups, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return memory.limit(tmp_path)

    return limit


def test_a_container_has_the_limit_of_its_group(limit):
    assert limit("0::/\n", {"memory.max": 256 * MB}) == 256 * MB


def test_the_tightest_of_nested_groups_counts_and_a_neighbour_does_not(limit):
    limits = {
        "a/b/c/memory.max": "max",
        "a/b/memory.max": 900 * MB,
        "a/memory.max": 300 * MB,
        "z/memory.max": MB,
    }
    assert limit("0::/a/b/c\n", limits) == 300 * MB


@pytest.mark.parametrize(("group", "folder"), [("/docker/1", "docker/1/"), ("/docker/1", ""), ("/", "")])
def test_the_first_version_of_cgroups_is_read_on_the_host_and_in_a_container(limit, group, folder):
    groups = f"5:cpu:/other\n4:memory:{group}\n0::/\n"
    assert limit(groups, {f"memory/{folder}memory.limit_in_bytes": 128 * MB}) == 128 * MB


def test_without_a_limit_the_machines_memory_counts(limit):
    assert limit("4:memory:/\n", {"memory/memory.limit_in_bytes": 2**63 - 4096}) == MACHINE
    assert limit("nonsense\n") == MACHINE


@pytest.mark.parametrize(
    ("plan", "expected"), [("200", 209_715_200), ("0", MACHINE), ("-1", MACHINE), ("lots", MACHINE)]
)
def test_a_panels_plan_counts_if_it_is_a_size(limit, monkeypatch, plan, expected):
    monkeypatch.setenv("SERVER_MEMORY", plan)
    assert limit() == expected


def test_where_nothing_can_be_read_the_limit_is_unknown(tmp_path, monkeypatch):
    monkeypatch.delenv("SERVER_MEMORY", raising=False)
    monkeypatch.delattr("os.sysconf", raising=False)
    assert memory.limit(tmp_path) is None


@pytest.mark.parametrize(
    ("plan", "libc", "calls"),
    [(256 * MB, "glibc", 1), (256 * MB, "", 0), (MACHINE, "glibc", 0), (None, "glibc", 0)],
)
def test_threads_share_one_heap_only_on_a_small_host_with_glibc(monkeypatch, plan, libc, calls):
    monkeypatch.setattr(memory, "limit", lambda: plan)
    with patch("platform.libc_ver", return_value=(libc, "")), patch("ctypes.CDLL") as library:
        memory.conserve()
    assert library().mallopt.call_count == calls
