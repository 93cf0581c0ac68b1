import pytest

from tools.install.mirrors import PYPI, choices

pytestmark = pytest.mark.usefixtures("unset")

A, B = "https://a.example/simple", "https://b.example/simple"


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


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
def test_each_of_uvs_files_can_name_the_mirror(tmp_path, monkeypatch, file, text):
    write(tmp_path / file, text)
    assert choices(tmp_path, "") == [{"PIP_INDEX_URL": A}]
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    assert choices(tmp_path, "") == [{}]


def test_variables_win_over_files_and_then_pips_over_uvs(tmp_path, monkeypatch):
    write(tmp_path / "uv.toml", f'index-url = "{A}"')
    pip_config = f"global.index-url='{A}'"
    assert choices(tmp_path, pip_config) == [{}]
    monkeypatch.setenv("UV_INDEX_URL", B)
    assert choices(tmp_path, pip_config) == [{"PIP_INDEX_URL": B}]
    monkeypatch.setenv("PIP_INDEX_URL", A)
    assert choices(tmp_path, pip_config) == [{}]


def test_an_added_index_is_tried_alone_before_pypi_is_asked(tmp_path, monkeypatch):
    monkeypatch.setenv("UV_INDEX", f"own={A}")
    assert choices(tmp_path, "") == [{"PIP_INDEX_URL": A}, {"PIP_INDEX_URL": PYPI, "PIP_EXTRA_INDEX_URL": A}]


def test_a_mirror_on_plain_http_is_trusted_as_uv_trusts_it(tmp_path, monkeypatch):
    monkeypatch.setenv("UV_DEFAULT_INDEX", "http://me:secret@a.example:81/simple")
    assert choices(tmp_path, "")[0]["PIP_TRUSTED_HOST"] == "a.example:81"


def test_a_folder_of_wheels_can_stand_in_for_any_index(tmp_path):
    write(tmp_path / "uv.toml", 'no-index = true\nfind-links = ["my wheels"]')
    [variables] = choices(tmp_path, "")
    assert (variables["PIP_NO_INDEX"], variables["PIP_FIND_LINKS"]) == (
        "1",
        (tmp_path / "my wheels").as_uri(),
    )


def test_links_that_uv_is_given_do_not_displace_the_mirror_in_pips_file(tmp_path, monkeypatch):
    monkeypatch.setenv("UV_FIND_LINKS", B)
    assert choices(tmp_path, f"global.index-url='{A}'") == [{"PIP_FIND_LINKS": B}]


def test_a_file_that_is_not_toml_is_named_and_passed_over(tmp_path, capsys):
    write(tmp_path / "uv.toml", "index-url = ")
    assert choices(tmp_path, "") == [{}]
    assert "uv.toml is not valid TOML" in capsys.readouterr().err
