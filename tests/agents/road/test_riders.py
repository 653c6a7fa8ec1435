import json

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.utils.env_checker import check_env

from agents.road.environment import ENVIRONMENT
from agents.road.evaluation import habits, ride
from agents.road.network import RoadNetwork
from agents.road.simple_riders import RandomRider
from agents.road.task import RoadTask
from game.racing.pilots import load_rider
from game.road.observation import RoadObservations
from game.road.race import RoadRaces
from game.road.rules import Move
from game.settings.config import preset_of


@pytest.fixture
def evaluate(command):
    return lambda *more: json.loads(command("evaluate", "road", "--json", *more)[1])


@pytest.mark.parametrize(
    ("pilot", "exact"),
    [("straight", 0), ("random", 0.3495), ("sprint", 0.4449), ("optimal", 0.99997)],
)
def test_evaluation_agrees_with_the_exact_rates(evaluate, pilot, exact):
    figures = evaluate("--pilot", pilot)
    assert figures["races"] == 10_000
    assert figures["interval"][0] <= exact <= figures["interval"][1]


def test_the_shipped_rider_wins(evaluate):
    assert evaluate("--count", 2000)["win_rate"] >= 0.99


@pytest.mark.parametrize("rival", ["random", "sprint"])
def test_the_duels_agent_beats_the_simple_riders(evaluate, rival):
    assert evaluate("--duel", "--rival", rival, "--count", 1000)["win_rate"] >= 0.8


def test_habits_count_what_was_done(config):
    races = RoadRaces(config.road.course.rules(), 1)
    races.riders[["row", "column", "energy"]][0] = [(7, 0, 0), (8, 3, 0)]
    races.history[0, 0] = races.riders[0]
    for move in (Move.SPRINT, Move.RIGHT, Move.RIGHT, Move.SPRINT):
        races.step([[move, Move.STRAIGHT]])
    # The first sprint has no energy, and the second step right was in the slipstream already.
    assert habits(races) == {
        "steers_for_the_wheel": 0.5,
        "steered_in_per_race": 1,
        "energy_regained_per_race": 4,
        "sprints_by_quarter": [0, 1, 0, 0],
    }


@pytest.mark.parametrize("preset", ["default", "post"])
def test_a_saved_rider_computes_what_its_network_does(config, tmp_path, preset):
    settings = preset_of(config.road.training, config.road.presets, preset)
    rules, random = config.road.course.rules(), np.random.default_rng(0)
    races = ride(rules, (RandomRider(random),) * 2, 5, random)
    images = RoadObservations(races, races.every_race, 0).image(settings.image)
    network = RoadNetwork(rules, settings)
    network.as_rider().save(tmp_path / "model.safetensors")
    values = load_rider(str(tmp_path), rules, random).values(images)
    np.testing.assert_allclose(values, network.advantages(torch.tensor(images)).detach(), atol=1e-6)


def test_a_model_for_other_rules_or_another_scene_is_refused(command, tmp_path):
    (tmp_path / "mine.yaml").write_text("road: {course: {rows: 20, slipstream: [3]}}")
    status, _, error = command("--config", tmp_path / "mine.yaml", "evaluate", "road")
    assert status == 2
    assert "rows 32, not 20; slipstream [2, 1], not [3]" in error
    assert "not for the duel" in command("evaluate", "road", "--duel", "--pilot", "post")[2]
    assert "the rink scene" in command("evaluate", "road", "--pilot", "assets/models/rink")[2]


def test_a_trial_step_is_the_real_one(config):
    settings = preset_of(config.road.training, config.road.presets, "duel")
    task, random = RoadTask(config.road.course, settings), np.random.default_rng(0)
    task.start_races(random)
    for _ in range(35):
        moves = random.integers(4, size=settings.races_at_once)
        tried, (situation, rewards, ended) = task.try_out(moves), task.step(moves)
        np.testing.assert_equal((rewards, ended), (tried.rewards, tried.ended))
        np.testing.assert_equal(situation.features[~ended], tried.following.features[~ended])


@pytest.mark.parametrize("preset", ["default", "duel", "post"])
def test_each_preset_trains_under_other_rules(command, tmp_path, preset):
    small = "most_races: 200, validation_races: 20"
    (tmp_path / "mine.yaml").write_text(
        f"road: {{course: {{rows: 10, columns: 5}}, presets: {{post: {{{small}}}}},"
        f" training: {{{small}, races_at_once: 16, learner: {{warm_up: 100}}}}}}"
    )
    mine, out = ("--config", tmp_path / "mine.yaml"), tmp_path / "run"
    train = *mine, "train", "road", "--out", out, "--preset", preset, "--json"
    status, output, _ = command(*train)
    assert (status, 200 <= json.loads(output)["races"] < 230) == (0, True)
    assert (out / "win_rate.png").read_bytes().startswith(b"\x89PNG")
    assert "has had the 200 races" in command(*train, "--resume")[2]
    duel = ["--duel"] * (preset == "duel")
    assert command(*mine, "evaluate", "road", "--pilot", out, "--count", 5, *duel)[0] == 0


@pytest.mark.parametrize("choices", [{}, {"image": "stacked"}, {"duel": True, "rival": "ddqn"}])
def test_the_environment_passes_gymnasiums_checker(choices):
    check_env(gymnasium.make(ENVIRONMENT, **choices).unwrapped)


def test_the_vector_environment_pays_the_kamikazes_exact_rate():
    races, results = gymnasium.make_vec(ENVIRONMENT, 4000), np.zeros(4000)
    races.reset(seed=0)
    for _ in range(31):
        _, rewards, ended, _, _ = races.step(np.zeros(4000, int))
        assert ((rewards != 0) == ended).all()
        results += rewards
    assert (abs(results) == 1).all()
    assert (results > 0).mean() == pytest.approx(0.4449, abs=0.025)
