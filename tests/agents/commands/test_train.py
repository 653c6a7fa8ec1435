import json
import signal

import pytest

from agents.rink.task import RinkTask


@pytest.fixture
def train(command, tmp_path):
    small = tmp_path / "small.yaml"
    small.write_text(
        "training: {races_at_once: 8, validation_races: 2, replayed_races: 3, "
        "learner: {warm_up: 50, memory: 5000}}"
    )
    return lambda *more: command(
        "--config", small, "train", "rink", "--out", tmp_path / "run", "--json", *more
    )


def test_ctrl_c_stops_at_a_checkpoint_and_resume_carries_on(train, command, tmp_path, monkeypatch):
    steps, usual_step = [], RinkTask.step

    def step(task, actions):
        steps.append(1)
        if len(steps) in (30, 50):
            signal.raise_signal(signal.SIGINT)
        return usual_step(task, actions)

    monkeypatch.setattr(RinkTask, "step", step)
    status, output, error = train("--seed", 3)
    stopped = json.loads(output)
    assert (status, stopped["finished"], stopped["steps"]) == (130, False, 8 * len(steps))
    assert "--resume" in error

    assert "holds a run" in train()[2]
    assert "has seed 3" in train("--resume", "--seed", 4)[2]
    assert json.loads(train("--resume")[1])["steps"] == 8 * len(steps) > stopped["steps"]
    log = json.loads((tmp_path / "run" / "run.json").read_text())
    assert (log["seed"], len(log["validations"])) == (3, 2)

    status, output, _ = command(
        "evaluate", "rink", "--pilot", tmp_path / "run", "--count", 2, "--json"
    )
    assert (status, json.loads(output)["races"]) == (0, 2)


def test_a_run_ends_when_its_time_is_up(train):
    status, output, _ = train("--minutes", 0.001)
    assert (status, json.loads(output)["finished"]) == (0, True)
    assert "give a larger --minutes" in train("--resume")[2]
