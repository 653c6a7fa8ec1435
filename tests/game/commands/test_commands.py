import json
import subprocess
import sys

import pytest

from game.support import paths


def test_race_prints_one_json_document_and_repeats_with_its_seed(command, tmp_path):
    runs = [
        command("race", "--out", tmp_path / name, "--seed", 4, "--lane", 2, "--json")
        for name in "ab"
    ]
    first, second = (json.loads(output)["results"] for _, output, _ in runs)
    assert first == second
    assert {"lane", "name", "pilot", "place", "time", "splits", "status"} <= first[0].keys()
    assert [row["lane"] for row in first if row["pilot"] == "ddqn"] == [2]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b"]


def test_only_force_overwrites(command, replay_file, tmp_path):
    out = tmp_path / "mine.csv"
    out.write_text("mine")
    for arguments in (("export", replay_file, out), ("race", "--out", out)):
        assert command(*arguments)[0] == 2
    assert out.read_text() == "mine"
    assert command("export", replay_file, out, "--force")[0] == 0
    assert out.read_text().startswith("t,lane,")


def test_config_comes_before_the_command(command, tmp_path):
    (tmp_path / "three.yaml").write_text("race: {skaters: 3, distance: 222}")
    _, output, _ = command(
        "--config", tmp_path / "three.yaml", "race", "--out", tmp_path / "r", "--json"
    )
    assert [len(row["splits"]) for row in json.loads(output)["results"]] == [2, 2, 2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("race --out r --lane 0", "lane 0"),
        ("race --out r --distance 42", "distance 42 m"),
        ("race --out r --pilot nobody", "pilot 'nobody'"),
        ("race --out .", "is a folder"),
        ("export gone.replay a.gif", "gone.replay: cannot be read"),
        ("replay gone.replay", "gone.replay: cannot be read"),
        ("play --difficulty absurd", "the levels are easy, medium, hard"),
        ("--config gone.yaml watch", "gone.yaml: cannot be read"),
        ("train rink --out run --minutes 0", "--minutes 0"),
        ("train rink --out run --device abacus", "--device abacus"),
        ("train rink --out run --resume", "checkpoint.safetensors: cannot be read"),
    ],
)
def test_bad_input_is_one_message_and_status_2(command, tmp_path, monkeypatch, line, message):
    monkeypatch.chdir(tmp_path)
    status, output, error = command(*line.split())
    assert (status, output, len(error.splitlines())) == (2, "", 1)
    assert message in error
    assert not list(tmp_path.iterdir())


def test_help_loads_no_heavy_library():
    script = (
        "import sys, main\n"
        "try: main.main(['--help'])\n"
        "finally: print('Loaded:', *{'torch', 'numba', 'pygame'} & sys.modules.keys())"
    )
    folder = paths.DEFAULT_CONFIG.parent
    output = subprocess.check_output([sys.executable, "-c", script], cwd=folder)
    assert output.splitlines()[-1] == b"Loaded:"


@pytest.mark.parametrize("action", ["99", "[1, 2, 3]", "None", "float('nan')"])
def test_a_users_pilot_that_returns_no_action_is_named(command, tmp_path, monkeypatch, action):
    module = f"wrong_{len(action)}"
    (tmp_path / f"{module}.py").write_text(f"class Bad:\n    def act(self, _): return {action}")
    monkeypatch.syspath_prepend(tmp_path)
    status, _, said = command("evaluate", "rink", "--count", 2, "--pilot", f"{module}:Bad")
    assert (status, said[:43]) == (2, "pilot 'Bad': act must return an action from")
