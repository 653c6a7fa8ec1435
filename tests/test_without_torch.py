import json
import shlex
import subprocess
import sys
from importlib import metadata
from types import SimpleNamespace

import pytest

from agents.commands import torch_needed
from game.support import paths

ROOT = paths.DEFAULT_CONFIG.parent
HIDE_TORCH = """
import sys
from importlib.machinery import PathFinder

class AllButTorch(PathFinder):
    @classmethod
    def find_spec(cls, name, *more):
        return None if name == "torch" else super().find_spec(name, *more)

sys.meta_path[sys.meta_path.index(PathFinder)] = AllButTorch
"""


@pytest.fixture
def without_torch(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def run(script, *arguments):
        line = [sys.executable, "-c", HIDE_TORCH + script, *map(str, arguments)]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    "line", ["train rink --out run", "train road --out run", "experiment --out run", "bench"]
)
def test_training_says_which_command_adds_torch(without_torch, tmp_path, line):
    ended = without_torch("import main; main.main()", *line.split())
    assert (ended.returncode, ended.stdout) == (2, "")
    reason, command = ended.stderr.splitlines()
    assert reason.startswith(f"{line.split()[0]} needs PyTorch")
    assert " install " in command and "requirements-train.txt" in command
    assert not (tmp_path / "run").exists()


def test_every_other_kind_of_command_works(without_torch):
    lines = [
        ["train", "rink", "--help"],
        ["experiment", "--help"],
        ["bench", "--help"],
        ["race", "--seed", "1", "--out", "a.replay"],
        *(
            ["race", "--pilot", f.name, "--out", f"{f.name}.replay"]
            for f in paths.BASELINES.iterdir()
        ),
        ["road", "--seed", "1", "--out", "road.replay"],
        ["evaluate", "rink", "--count", "2"],
        ["evaluate", "road", "--count", "2"],
        ["import", str(paths.SAMPLE_SHEET), "--out", "meet"],
        ["review", "a.replay", "--out", "a.pdf"],
        ["export", "a.replay", "a.csv"],
        ["thresholds", str(paths.SAMPLE_TESTS)],
    ]
    script = (
        "import json, main\n"
        "for line in json.loads(sys.argv[1]):\n"
        "    try: main.main(line)\n"
        "    except SystemExit as stop: assert not stop.code, line"
    )
    ended = without_torch(script, json.dumps(lines))
    assert ended.returncode == 0, ended.stderr


def test_only_the_trainers_modules_need_torch(without_torch):
    script = (
        "import importlib, pkgutil, agents, game\n"
        "for top in (agents, game):\n"
        "    for found in pkgutil.walk_packages(top.__path__, top.__name__ + '.'):\n"
        "        try: importlib.import_module(found.name)\n"
        "        except ModuleNotFoundError: print(found.name, file=sys.stderr)"
    )
    ended = without_torch(script)
    assert ended.returncode == 0, ended.stderr
    needing = {name.removeprefix("agents.") for name in ended.stderr.split()}
    trainers = {"ddqn.learner", "ddqn.network", "ddqn.double_dqn", "ddqn.stepwise", "ddqn.training"}
    trainers |= {"ticks.network", "ticks.task", "road.network", "road.task"}
    trainers |= {"league.network", "league.rollouts", "league.task", "league.versions"}
    trainers |= {"commands.training_run", "experiment.presets", "relay.task", "relay.rollouts"}
    assert needing == trainers


def test_the_command_suits_pip_or_an_environment_without_it(monkeypatch):
    wanted = ["-r", str(ROOT / "requirements-train.txt")]
    monkeypatch.setattr(torch_needed, "_typed", shlex.join)
    for pip, words in (
        (object(), [sys.executable, "-m", "pip", "install"]),
        (None, ["uv", "pip", "install", "--python", sys.executable]),
    ):
        monkeypatch.setattr(torch_needed, "find_spec", lambda _, pip=pip: pip)
        assert shlex.split(torch_needed.install_command()) == [*words, *wanted]


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "file:///a%20b", "dir_info": {}}, "file:///a%20b"),
        ({"url": "file:///a", "vcs_info": {"vcs": "git"}}, "git+file:///a"),
        ({"url": "file:///a", "vcs_info": {"requested_revision": "v1"}}, "git+file:///a@v1"),
    ],
)
def test_a_uv_tool_is_installed_again_from_where_it_came(monkeypatch, tmp_path, origin, source):
    (tmp_path / "uv-receipt.toml").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    installed = SimpleNamespace(read_text=lambda _: json.dumps(origin))
    monkeypatch.setattr(metadata, "distribution", lambda _: installed)
    words = shlex.split(torch_needed.install_command())
    assert words[:3] == ["uv", "tool", "install"]
    assert words[-1] == f"insideline[train] @ {source}"
