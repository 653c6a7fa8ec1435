"""Ordinary teams, the relay's agent, and its training."""

import numpy as np
import pytest

from agents.evaluation.fields import racecraft, real_relays, to_the_finish
from agents.relay.choices import CALLS, allowed_choices
from agents.relay.evaluation import evaluate_team, invented_relays
from agents.relay.rollouts import rewards_of
from game.racing.pilots import load_team
from game.rink.observation import Observations
from game.rink.piloted import PilotedRaces
from game.rink.relay.state import Call
from game.rink.state import SKATER, Foul, Phase
from game.sport.relay import Relay


def test_ordinary_teams_take_about_the_real_time(config):
    piloted = PilotedRaces(
        invented_relays(config, Relay.WOMEN, np.arange(24)), [load_team("rival")]
    )
    races = to_the_finish(piloted, 3000)
    winning = np.median(races.splits[races.counted][:, :, -1].min(1))
    assert winning == pytest.approx(real_relays()["women"]["winning_time_quartiles"][1], rel=0.015)
    assert racecraft(races)["lead_changes"] > 0.5


def test_the_agent_beats_ordinary_teams_in_the_same_bodies(config):
    assert evaluate_team(load_team("ddqn"), config, Relay.MIXED, np.arange(40))["win_rate"] >= 0.45


@pytest.mark.parametrize(("relay", "calls"), [(Relay.MEN, 5), (Relay.MIXED, 1)])
def test_only_the_mixed_relay_leaves_no_legs_to_call(config, relay, calls):
    first = np.zeros(1, np.int64)
    seen = Observations(invented_relays(config, relay, first), first, first)
    assert CALLS[allowed_choices(seen)[0, : len(CALLS)]].tolist() == [Call.NONE, 2, 3, 4, 5][:calls]


def test_a_win_pays_more_than_a_close_second_and_that_more_than_a_penalty(config):
    racers = np.zeros((1, 4), SKATER)
    racers["phase"], racers["end_time"] = Phase.FINISHED, (100, 100.2, 106, 99)
    racers["foul"][0, 3] = Foul.NO_TOUCH
    assert (np.diff(rewards_of(racers, config.relay.training.reward)) < 0).all()


def test_a_trained_model_resumes_and_races_only_relays(command, figures, tmp_path):
    settings, out = tmp_path / "small.yaml", tmp_path / "run"
    settings.write_text(
        "relay: {training: {races_at_once: 2, validation_races: 1, learner: {warm_up: 0}}}"
    )
    train = "--config", settings, "train", "relay", "--out", out
    first = figures(*train, "--steps", 250)["steps"]
    assert figures(*train, "--resume", "--steps", first + 1)["steps"] > first
    options = "evaluate", "rink", "--pilot", out, "--count", 1, "--distance", 1000
    assert figures(*options, "--relay", "mixed")["races"] == 1
    status, _, error = command(*options)
    assert (status, "for the relay scene" in error) == (2, True)
