"""Which release of the bot this is."""

import tomllib
from pathlib import Path


def version() -> str:
    """The bot's version. A checkout's own file goes first, since pip's record is stale after an update."""
    file = Path(__file__).parents[2] / "pyproject.toml"
    project = tomllib.loads(file.read_text("utf-8")).get("project", {}) if file.exists() else {}
    if project.get("name") == "hokm-bot":
        return str(project["version"])
    from importlib import metadata  # it is slow to load

    try:
        return metadata.version("hokm-bot")
    except metadata.PackageNotFoundError:
        return "unknown"
