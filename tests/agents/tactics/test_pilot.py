import numpy as np
import pytest
import safetensors.numpy

from agents.ddqn.layers import apply_layers
from agents.evaluation.fields import invent_races, racecraft
from agents.tactics.features import FEATURE_COUNT, ORDER_COUNT
from agents.tactics.pilot import OUTPUT_COUNT, choices_of
from benchmarks.chances import calibration_error, stated_and_actual
from game.racing.pilots import load_pilot
from game.rink.observation import Observations
from game.rink.orders import Cornering, Order
from game.rink.race import Races
from game.rink.skill import Skill
from game.rink.state import Foul, Phase
from game.support import paths
from game.support.errors import UserError
from tests.ice import flying


def chosen(config, advantages, temperature, count=1):
    """By a skater at the gun, who has nobody to pass or to wait for."""
    biases = np.full(OUTPUT_COUNT, -1, np.float32)
    for part, advantage in advantages.items():
        biases[part] = advantage
    layers = [(np.zeros((FEATURE_COUNT, OUTPUT_COUNT), np.float32), biases)]
    races = Races.at_start(config.conditions, 500, range(count), config.same_bodies(count=1))
    rows = np.arange(count)
    return choices_of(
        layers, Observations(races, rows, 0 * rows), 1 + 0 * rows, temperature + 0.0 * rows
    )


def test_without_temperature_it_takes_the_best_order_that_is_possible(config):
    advantages = {Order.OUTSIDE - 1: 0.9, Order.BRISK - 1: 0.2, ORDER_COUNT + Cornering.TIGHT: 0.1}
    choices = chosen(config, advantages, 0)
    assert (choices.orders, choices.cornering) == ([Order.BRISK], [Cornering.TIGHT])


def test_with_temperature_it_draws_by_the_shares_that_it_reports(config):
    choices = chosen(config, {Order.EVEN - 1: 0.01, Order.BRISK - 1: 0}, 0.01, 4000)
    outputs = np.append(choices.orders - 1, ORDER_COUNT + choices.cornering)
    shares, drawn = choices.probabilities[0], np.bincount(outputs, minlength=OUTPUT_COUNT)
    blind = shares[Order.SAVE - 1]
    assert (shares[Order.EVEN - 1] - blind) / (shares[Order.BRISK - 1] - blind) == pytest.approx(
        np.e, 1e-4
    )
    assert drawn / 4000 == pytest.approx(shares, abs=0.025)
    assert drawn[Order.OUTSIDE - 1] == drawn[Order.REST - 1] == 0 < blind


def test_a_model_without_its_chances_is_refused(tmp_path):
    arrays = safetensors.numpy.load_file(paths.SHIPPED_MODEL)
    del arrays["chances/biases1"]
    with safetensors.safe_open(paths.SHIPPED_MODEL, "np") as file:
        safetensors.numpy.save_file(arrays, tmp_path / "m", file.metadata())
    with pytest.raises(UserError, match="layer 2 is damaged"):
        load_pilot(str(tmp_path / "m"))


def test_in_a_long_race_of_agents_the_lead_changes_and_leading_early_wins_little(config):
    races = invent_races(config, config.body(), 1500, np.arange(60), 6, load_pilot("ddqn"))
    figures = racecraft(races)
    assert figures["lead_changes"] > 2.4
    assert max(figures["leader_wins"][:3]) < 0.4


def chances(races):
    return load_pilot("ddqn").chances(races, np.full(races.skaters.shape, Skill.AGENT))[0]


def near_the_finish(config, *skaters):
    races = flying(config, *skaters, distance=500)
    races.skaters["progress"] += races.heats["length"][0]
    races.skaters["fitness"], races.heats["tick"] = 0.3, 400
    return races


def test_chances_add_up_to_the_places_and_favour_a_clear_leader(config):
    stated = chances(near_the_finish(config, (-5, 0.5, 12), (-9, 0.5, 12), (-13, 0.5, 12)))
    assert stated.sum(0)[:2] == pytest.approx([1, 2], abs=0.01)
    assert min(stated[0, 0], stated[1, 1], stated[2, 2]) > 0.9
    assert (np.diff(stated) >= 0).all()


def test_what_is_settled_has_no_chance_left_in_it(config):
    races = near_the_finish(config, (2, 0.5, 12), (-3, 0.5, 12), (-9, 0.5, 12), (-13, 0.5, 12))
    races.skaters["phase"][0, 0], races.skaters["end_time"][0, 0] = Phase.FINISHED, 39.8
    races.skaters["foul"][0, 1] = Foul.LANE_CHANGE
    stated = chances(races)
    assert stated[:, 0].tolist() == [1, 0, 0, 0]
    assert not stated[1].any()
    assert stated[2, 1] > 0.9


def test_chances_come_true_about_as_often_as_stated(config):
    stated, actual = stated_and_actual(config, 500, 400, agents=1)
    assert calibration_error(stated[:, 0], actual[:, 0])[0] < 0.03
    assert calibration_error(stated[:, 0] ** 2, actual[:, 0])[0] > 0.05


def test_an_agent_with_the_earlier_features_gives_the_orders_that_it_gave():
    path = paths.BASELINES / "ddqn_2" / paths.MODEL_FILE
    arrays = safetensors.numpy.load_file(path)
    stored = [(arrays[f"weights{n}"], arrays[f"biases{n}"]) for n in range(3)]
    features = np.random.default_rng(0).normal(size=(200, FEATURE_COUNT)).astype("f")
    then, now = (
        apply_layers(stored, features[:, :108]),
        apply_layers(load_pilot("ddqn_2").layers, features),
    )
    assert now[:, :19] == pytest.approx(then, abs=1e-5)
    assert (now[:, ORDER_COUNT:].argmax(1) == then[:, ORDER_COUNT:].argmax(1)).all()


def test_a_skater_who_looks_ahead_is_given_the_better_chance(config):
    races = Races.at_start(config.conditions, 1000, [0], config.same_bodies())
    agent, searcher = (
        load_pilot("ddqn").chances(races, np.array([[skill, 1, 1, 1, 1]]))[0, :, 0]
        for skill in (Skill.AGENT, Skill.SEARCHER)
    )
    assert searcher[0] > agent[0] + 0.03
    assert searcher.sum() == pytest.approx(1, abs=0.01)
