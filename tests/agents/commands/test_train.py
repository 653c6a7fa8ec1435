import json
import signal

import pytest

from agents.ticks.task import TickTask


@pytest.fixture
def train(command, tmp_path):
    small = tmp_path / "small.yaml"
    small.write_text(
        "training: {races_at_once: 8, validation_races: 2, replayed_races: 3, "
        "learner: {warm_up: 50, memory: 5000}}\n"
        "league: {ticks_at_once: 3000, distances: [500], validation_races: 2, learner: {batch: 64}}"
    )
    return lambda *more: command(
        "--config", small, "train", "rink", "--out", tmp_path / "run", "--json", *more
    )


def test_ctrl_c_stops_at_a_checkpoint_and_resume_carries_on(train, command, tmp_path, monkeypatch):
    steps, usual_step = [], TickTask.step

    def step(task, actions):
        steps.append(1)
        if len(steps) in (30, 50):
            signal.raise_signal(signal.SIGINT)
        return usual_step(task, actions)

    monkeypatch.setattr(TickTask, "step", step)
    status, output, error = train("--seed", 3, "--preset", "ticks")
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


def test_a_budget_in_steps_ends_a_run_and_a_larger_one_extends_it(train, command, tmp_path):
    first = json.loads(train("--steps", 500)[1])
    assert first["finished"]
    assert first["steps"] >= 500
    assert "give a larger --steps" in train("--resume")[2]
    assert "give only one" in train("--resume", "--steps", 9000, "--minutes", 9)[2]
    assert json.loads(train("--resume", "--steps", first["steps"] + 1)[1])["steps"] > first["steps"]
    assert command("race", "--pilot", tmp_path / "run", "--out", tmp_path / "a.replay")[0] == 0


def test_an_exploiter_meets_only_its_victim_and_resumes_only_against_it(train, tmp_path):
    assert "drop --preset" in train("--against", "rival", "--preset", "plain")[2]
    assert "pilot 'nobody'" in train("--against", "nobody")[2]
    assert train("--against", "rival", "--steps", 50)[0] == 0
    assert list(json.loads((tmp_path / "run" / "run.json").read_text())["threats"]) == ["rival"]
    assert "began with --against rival" in train("--resume", "--steps", 9000)[2]
