"""A project of a few bytes with the real `run.py`, and a package index on loopback that serves its lock."""

import base64
import hashlib
import io
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest

ROOT = Path(__file__).parents[2]
slow = pytest.mark.skipif(
    not os.environ.get("HOKM_TEST_FRESH_CLONE"),
    reason="installs packages, which takes minutes: set HOKM_TEST_FRESH_CLONE=1",
)

_PYPROJECT = """
[project]
name = "toy"
version = "1"
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
_BACKEND = """
import os, shutil, zipfile
def build_editable(folder, *_, **__):
    with zipfile.ZipFile(shutil.copy("toy-1-py3-none-any.whl", folder), "a") as wheel:
        wheel.writestr("toy.pth", os.getcwd())
    return "toy-1-py3-none-any.whl"
"""
_SETTINGS = """
import os, types
def load_settings():
    return types.SimpleNamespace(hokm_search=os.environ.get("HOKM_SEARCH") != "false")
"""
_COMMAND = """
import sys
from importlib.metadata import distributions
def main():
    print(*sys.argv[1:])
    print(*sorted(f"{d.name}-{d.version}" for d in distributions() if d.name not in ("pip", "setuptools", "toy")))
    print(__file__)
"""


def wheel(name: str, version: str, entry_points: str = "") -> bytes:
    files = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": entry_points,
        "RECORD": "",
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for file, text in files.items():
            archive.writestr(zipfile.ZipInfo(f"{name}-{version}.dist-info/{file}"), text)
    return data.getvalue()


class Index(ThreadingHTTPServer):
    """It also answers what is sent to it as an HTTP proxy, as if it had fetched that."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/simple"
        self.files: dict[str, bytes] = {}
        self.requests: list[str] = []
        self.statuses: dict[str, int] = {}  # for any path that holds the word
        self.account = ""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add(self, name: str, version: str = "1", tag: str = "py3-none-any") -> str:
        """Publishes a wheel, and returns its entry for a lock."""
        file = f"{name}-{version}-{tag}.whl"
        self.files[file] = wheel(name, version)
        return (
            f'[[package]]\nname = "{name}"\nversion = "{version}"\nsource = {{}}\n'
            f'wheels = [{{ url = "/{file}", hash = "sha256:{hashlib.sha256(self.files[file]).hexdigest()}" }}]\n'
        )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        index, last = self.server, urlsplit(self.path).path.rstrip("/").rpartition("/")[2]
        index.requests.append(self.path)
        links = "".join(
            f'<a href="/{file}">{file}</a>' for file in index.files if file.startswith(f"{last}-")
        )
        body = index.files.get(last) or links.encode()
        status = next(
            (status for word, status in index.statuses.items() if word in self.path), 200 if body else 404
        )
        if (
            index.account
            and self.headers["Authorization"] != f"Basic {base64.b64encode(index.account.encode()).decode()}"
        ):
            status = 401
        self.send_response(status)
        self.send_header("Content-Type", "application/octet-stream" if last in index.files else "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Toy:
    def __init__(self, folder: Path, index: Index):
        self.folder, self.index = folder, index
        shutil.copytree(ROOT / "tools/install", folder / "tools/install")
        (folder / "bot/runtime").mkdir(parents=True)
        for file in (
            "run.py",
            "tools/__init__.py",
            "bot/__init__.py",
            "bot/__main__.py",
            "bot/runtime/__init__.py",
            "bot/runtime/memory.py",
            "bot/runtime/text.py",
        ):
            shutil.copy(ROOT / file, folder / file)
        for file, text in {
            "pyproject.toml": _PYPROJECT,
            "backend.py": _BACKEND,
            "toy.py": _COMMAND,
            "bot/settings.py": _SETTINGS,
        }.items():
            (folder / file).write_text(text)
        (folder / "toy-1-py3-none-any.whl").write_bytes(
            wheel("toy", "1", "[console_scripts]\nhokm-bot = toy:main")
        )
        self.lock(cards="1")

    def lock(self, cards: str) -> None:
        """orjson has a wheel only for a platform that does not exist."""
        (self.folder / "uv.lock").write_text(
            self.index.add("cards", cards)
            + self.index.add("numba")
            + self.index.add("orjson", tag="py3-none-abacus")
            + self.index.add("uvloop")
        )
        (self.folder / "requirements.txt").write_text(f"cards=={cards}")
        (self.folder / "requirements-full.txt").write_text(
            "-r requirements.txt\nnumba==1\norjson==1\nuvloop==1"
        )

    def start(self, *arguments: str) -> subprocess.Popen:
        self.index.requests.clear()
        command, pipe = [sys.executable, "run.py", *arguments], subprocess.PIPE
        return subprocess.Popen(command, cwd=self.folder, stdout=pipe, stderr=pipe, text=True)

    def run(self, *arguments: str) -> str:
        return self.finish(self.start(*arguments))

    def finish(self, process: subprocess.Popen) -> str:
        """The packages that the command found."""
        output, self.said = process.communicate(timeout=300)
        assert process.returncode == 0, self.said
        self.heard, packages, self.code = output.splitlines()
        return packages
