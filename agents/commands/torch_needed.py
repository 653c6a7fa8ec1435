"""torch is an extra. A command that needs it says how to add it to this very installation."""

import json
import os
import shlex
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from game.support import paths
from game.support.errors import UserError


def require_torch(command: str) -> None:
    if find_spec("torch") is None:
        raise UserError(
            f"{command} needs PyTorch, which is not installed. To add it, run:\n{install_command()}"
        )


def install_command() -> str:
    """It never names the project alone, which would fetch a stranger's package from an index."""
    wanted = ["-r", str(paths.TRAIN_REQUIREMENTS)]
    if (Path(sys.prefix) / "uv-receipt.toml").is_file() and (source := _source()):
        # uv drops what was added to a tool's environment by hand, so the tool is installed anew.
        python = f"{sys.version_info.major}.{sys.version_info.minor}"
        options = ["--python", python, "--compile-bytecode"]
        return _typed(["uv", "tool", "install", *options, f"insideline[train] @ {source}"])
    if find_spec("pip") is None:  # an environment that uv made
        return _typed(["uv", "pip", "install", "--python", sys.executable, *wanted])
    return _typed([sys.executable, "-m", "pip", "install", *wanted])


def _source() -> str | None:
    """The address that the project was installed from."""
    try:
        origin = json.loads(metadata.distribution("insideline").read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        return None
    if "vcs_info" not in origin:
        return str(origin["url"])
    revision = origin["vcs_info"].get("requested_revision")
    return f"git+{origin['url']}" + (f"@{revision}" if revision else "")


def _typed(words: list[str]) -> str:
    if os.name == "nt":
        return " ".join(f'"{word}"' if " " in word else word for word in words)
    return shlex.join(words)
