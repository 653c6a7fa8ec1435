import numpy as np
import pytest

from agents.evaluation.seeds import TRAINING_SEEDS
from agents.experiment.paper import PaperReward, paper_inputs
from agents.ticks.training_races import EARLIER_SELF, ERRATIC, LEARNER, TrainingRaces
from game.rink.actions import HOLD, action
from game.rink.observation import Observations
from game.rink.state import Phase
from game.support.errors import UserError
from tests.ice import closest_approach, flying


def test_the_mix_holds_every_kind_of_race(config_with):
    mix = TrainingRaces(
        config_with("training: {races_at_once: 1000, replayed_races: 4}"), np.random.default_rng(0)
    )
    skaters, heats = mix.races.skaters, mix.races.heats
    present, replayed = skaters["phase"] != Phase.ABSENT, (skaters["path"] >= 0).any(1)
    assert replayed.mean() == pytest.approx(0.3, abs=0.05)
    assert {1, 5, 8} <= set(present.sum(1))
    assert {EARLIER_SELF, ERRATIC} <= set(mix.seating[present])
    assert (skaters["phase"][mix.seating == LEARNER] == Phase.RACING).sum() == 1000
    assert heats["seed"][~replayed].min() >= TRAINING_SEEDS

    boxed = np.flatnonzero(~replayed & (heats["tick"] > 0))
    assert len(boxed) > 5
    for race in boxed:
        field, own = skaters[race, :5], skaters[race, mix.seats[race]]
        assert closest_approach(np.array([field["x"] + 1j * field["y"]] * 2)) > 0.9
        assert own["offset"] == field["offset"].min()
        assert (field["progress"] > own["progress"]).sum() == 3


def test_the_papers_preset_is_the_papers_table(config):
    paper = config.with_preset("paper").training
    learner = paper.learner
    assert (learner.learning_rate, learner.batch, learner.memory, learner.target_every) == (
        1e-4,
        100,
        100,
        70,
    )
    assert (len(paper.hidden_layers) + 1, paper.inputs, learner.loss) == (8, "paper", "squared")
    assert config.with_preset("paper_repaired").training == paper.model_copy(
        update={"reward_kind": "race"}
    )


def test_a_wrong_preset_is_named(config, config_with):
    with pytest.raises(UserError, match="the presets are default, ticks, plain"):
        config.with_preset("papers")
    with pytest.raises(UserError, match=r"line 1: presets\.mine\.learner\.batch"):
        config_with("presets: {mine: {learner: {batch: many}}}")


def test_the_papers_inputs_and_rewards(config):
    races = flying(config, (13.9, 1, 10), (0, 1, 10), distance=222)
    seat = np.array([0])
    assert paper_inputs(Observations(races, seat, seat))[0] == pytest.approx(
        [13.9 / 30, -0.6, 0.2, 1, 10 / 14, 0]
    )
    reward, rewards = PaperReward(races, seat, config.training.reward), []
    while races.racing[0, 0]:
        races.step([[action(HOLD)] * 2])
        rewards += reward.for_step().round(6).tolist()
    # 1 for fitness on every tick; with it lap + 1 for each of a lap's six stages.
    assert rewards[:2] == [3, 1]
    assert (rewards.count(3), rewards.count(4)) == (6, 6)
    assert rewards[-1] == pytest.approx(1 + (1.39 / 2) ** 2, abs=0.01)
