"""The real pip against an index on loopback: whose mirror it follows, and how a failure is named."""

import io
import socket
import ssl
import subprocess
import sys
import tarfile

import pytest
import trustme

from tests.install.toy import Index, slow
from tools.install.causes import NOT_BUILT, NOT_OFFERED, Failed
from tools.install.pip import Pip

pytestmark = slow


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    venv = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    return venv / "bin/python"


@pytest.fixture
def install(python, index, tmp_path, monkeypatch):
    index.add("cards")
    monkeypatch.chdir(tmp_path)

    def install(requirement="cards==1", **settings):
        (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        Pip(python, tmp_path).install([requirement], "--force-reinstall")
        assert any(path.endswith(".whl") for path in index.requests)

    return install


@pytest.fixture
def failure(install, index, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", index.url)

    def failure(*arguments, **settings):
        with pytest.raises(Failed) as caught:
            install(*arguments, **settings)
        return caught.value

    return failure


@pytest.fixture
def closed():
    """A port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.mark.parametrize("variable", ["PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX"])
def test_a_mirror_in_a_variable_is_followed(install, index, monkeypatch, variable):
    monkeypatch.setenv(variable, index.url)
    monkeypatch.setenv("PIP_USER", "1")
    install()


def test_a_mirror_in_pips_file_is_followed_rather_than_one_in_uvs(
    install, index, monkeypatch, tmp_path, closed
):
    (tmp_path / "pip.conf").write_text(f"[global]\nindex-url = {index.url}")
    (tmp_path / "uv.toml").write_text(f'index-url = "http://{closed}/simple"')
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    install()


def test_a_mirror_in_uvs_file_is_followed_with_its_password(install, index, monkeypatch, tmp_path):
    (tmp_path / "uv.toml").write_text(
        f'[[index]]\nname = "my-own"\nurl = "http://me:secret@{index.host}/simple"\ndefault = true'
    )
    index.account = "me:secret"
    install()


def test_what_uvs_first_index_lacks_comes_from_its_default(install, index, monkeypatch):
    with Index() as empty:
        monkeypatch.setenv("UV_INDEX", empty.url)
        monkeypatch.setenv("UV_DEFAULT_INDEX", index.url)
        install()


def test_the_bots_http_proxy_is_used_if_the_index_is_out_of_reach(install, index, monkeypatch, closed):
    monkeypatch.setenv("PIP_INDEX_URL", f"http://{closed}/simple")
    install(DISCORD_PROXY=f"http://{index.host}")


def test_a_socks_variable_does_not_stop_an_installation_that_can_do_without(
    install, index, monkeypatch, closed
):
    monkeypatch.setenv("PIP_INDEX_URL", index.url)
    monkeypatch.setenv("all_proxy", f"socks5://me:secret@{closed}")
    install()


def test_a_host_who_has_only_a_socks_proxy_is_told_what_else_to_set(failure, monkeypatch, closed):
    monkeypatch.setenv("PIP_INDEX_URL", f"http://{closed}/simple")
    failed = failure(DISCORD_PROXY=f"socks5://{closed}")
    assert "index cannot be reached" in failed.cure
    assert "cannot use a SOCKS proxy" in str(failed)


def test_a_proxy_that_is_down_is_named_without_its_password(failure, monkeypatch, closed):
    monkeypatch.setenv("http_proxy", f"http://me:top@secret@{closed}")
    monkeypatch.setenv("PIP_RETRIES", "1")  # a retry's warning speaks only of a connection
    failed = failure()
    assert "The proxy cannot be used" in failed.cure
    assert "secret" not in str(failed)


@pytest.mark.parametrize(
    ("status", "cause"),
    [(401, "refuses"), (403, "refuses"), (404, "mirror is behind"), (502, "cannot be reached")],
)
def test_an_index_that_answers_with_an_error_is_named(failure, index, status, cause):
    index.statuses["cards"] = status
    assert cause in failure().cure


def test_a_wheel_for_another_platform_is_not_taken_for_a_fault_of_the_network(failure, index):
    index.add("cards", "2", tag="py3-none-abacus")
    assert failure("cards==2").cure == NOT_OFFERED


def test_an_unknown_certificate_is_named_and_uvs_variable_for_it_is_the_cure(
    failure, install, index, monkeypatch, tmp_path
):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    secure = Index()
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    secure.files, secure.requests = index.files, index.requests
    with secure:
        monkeypatch.setenv("PIP_INDEX_URL", f"https://{secure.host}/simple")
        assert "PIP_CERT" in failure().cure
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        install()


def test_a_file_that_is_not_the_locked_one_is_refused(failure):
    assert "not the file that uv.lock names" in failure(f"cards==1 --hash=sha256:{'0' * 64}").cure


def test_a_package_that_cannot_be_built_is_named(failure, index):
    files = {
        "pyproject.toml": b'[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]',
        "backend.py": b"def build_wheel(*_, **__): raise SystemExit('error: command gcc failed')",
    }
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(f"cards-3/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text))
    index.files["cards-3.tar.gz"] = data.getvalue()
    assert failure("cards==3").cure == NOT_BUILT
