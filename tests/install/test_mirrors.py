"""Which mirrors and proxies are handed on to pip."""

import pytest

from tools.install.pip import mirrors, proxies

pytestmark = pytest.mark.usefixtures("unset")

A, B = "https://a.example/simple", "https://b.example/simple"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("uv.toml", f'index-url = "{A}"'),
        ("uv.toml", f'[pip]\nindex-url = "{A}"'),
        ("pyproject.toml", f'[[tool.uv.index]]\nurl = "{A}"\ndefault = true'),
        (
            "config/uv/uv.toml",
            f'[[index]]\nurl = "{B}"\nexplicit = true\n[[index]]\nurl = "{A}"\ndefault = true',
        ),
    ],
)
def test_each_of_uvs_files_can_name_the_mirror(tmp_path, file, text):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(text)
    assert mirrors(tmp_path, "") == [{"PIP_INDEX_URL": A}]


@pytest.mark.parametrize("variable", ["UV_DEFAULT_INDEX", "UV_INDEX_URL"])
def test_variables_win_over_files_and_then_pips_over_uvs(tmp_path, monkeypatch, variable):
    (tmp_path / "uv.toml").write_text(f'index-url = "{A}"')
    assert mirrors(tmp_path, f"global.index-url='{A}'") == [{}]
    monkeypatch.setenv(variable, B)
    assert mirrors(tmp_path, f"global.index-url='{A}'") == mirrors(tmp_path, "") == [{"PIP_INDEX_URL": B}]
    monkeypatch.setenv("PIP_INDEX_URL", A)
    assert mirrors(tmp_path, "") == [{}]


@pytest.mark.parametrize("variable", ["UV_INDEX", "UV_EXTRA_INDEX_URL"])
def test_an_added_index_is_tried_alone_before_pips_own(tmp_path, monkeypatch, variable):
    monkeypatch.setenv(variable, f"own={A}")
    assert mirrors(tmp_path, "") == [{"PIP_INDEX_URL": A}, {}]


def test_a_mirror_on_plain_http_is_trusted_as_uv_trusts_it(tmp_path, monkeypatch):
    monkeypatch.setenv("UV_DEFAULT_INDEX", "http://me:secret@a.example:81/simple")
    assert mirrors(tmp_path, "")[0]["PIP_TRUSTED_HOST"] == "a.example:81"


@pytest.mark.parametrize(
    ("written", "found"),
    [
        ("http://me:secret@host:8080", ["http://me:secret@host:8080"]),
        ('"office:8080" # mine', ["office:8080"]),
        ("off", []),
        ('"OFF" # at home', []),
        ("None", []),
        ("socks5://host:1080", []),
        ("", []),
    ],
)
def test_only_an_http_proxy_of_the_bots_becomes_pips(tmp_path, monkeypatch, written, found):
    monkeypatch.chdir(tmp_path)
    text = f"# DISCORD_PROXY=http://old:1\nexport DISCORD_PROXY = {written}\nHOKM_PACE=2"
    (dotenv := tmp_path / ".env").write_text(text, "utf-16", newline="\r\n")
    assert [way["https_proxy"] for way in proxies()] == found
    dotenv.unlink()
    monkeypatch.setenv("DISCORD_PROXY", written)
    assert [way["https_proxy"] for way in proxies()] == found
