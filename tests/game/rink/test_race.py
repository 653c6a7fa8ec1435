import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.ddqn.stepwise import draw_actions
from agents.scripts.paced import PacedPilot
from agents.scripts.scripted import ScriptedPilot
from game.rink.actions import ACTION_COUNT, ACTION_OF, ALONG
from game.rink.race import Races
from game.rink.replayed import paths_of
from game.rink.results import clean_finish
from game.rink.state import NOBODY, Foul, Phase
from tests.ice import (
    Holder,
    closest_approach,
    flying,
    outside_blocks,
    race_out,
    sideways_g,
    skate,
    speeds,
)


def start(config, seeds, seats=5, distance=500):
    return Races.at_start(config.conditions, distance, seeds, config.same_bodies(count=seats))


class Reckless:
    """Mostly pushes and mostly steers gently, so that it reaches race speed in a crowd."""

    def __init__(self, seed, wildness):
        self.random, self.wildness = np.random.default_rng(seed), wildness

    def act(self, observations):
        count, random = len(observations.seat), self.random
        outwards = observations.races.skaters["offset"][observations.race, observations.seat] < 0.8
        tame = ACTION_OF[
            random.integers(4, 8, count), ALONG + random.integers(0, 2, count) - outwards
        ]
        return np.where(
            random.random(count) < self.wildness, random.integers(ACTION_COUNT, size=count), tame
        )


class AnyAllowed:
    def __init__(self, seed):
        self.random = np.random.default_rng(seed)

    def act(self, observations):
        return draw_actions(observations.allowed, self.random)


@settings(max_examples=120)
@given(st.integers(0, 10**6), st.integers(1, 8), st.sampled_from([0, 0.05, 0.3, 1]))
def test_physics_holds_under_random_actions(config, seed, seats, wildness):
    states = race_out(start(config, [seed], seats), [Reckless(seed, wildness)], ticks=700)[:, 0]
    places = states["x"] + 1j * states["y"]
    np.testing.assert_allclose(speeds(places), states["speed"][1:], atol=1e-9)
    on_their_feet = states["down"][2:] == 0
    assert sideways_g(places)[on_their_feet].max() <= config.bodies["elite"].grip + 1e-6
    assert states["speed"].max() < config.bodies["elite"].top_speed
    assert closest_approach(places) >= config.physics.skater_width - 1e-6
    assert abs(places.real).max() < 30
    assert abs(places.imag).max() < 15
    assert 0 <= states["fitness"].min() <= states["fitness"].max() <= 1
    unpunished = (states["foul"] == Foul.NONE) & (states["phase"] == Phase.RACING)
    never_down = ~np.logical_or.accumulate(states["down"] > 0)
    assert outside_blocks(places, config.track)[unpunished & never_down].min() >= 0


def test_those_random_races_do_crash_and_finish(config):
    mild, wild = (
        race_out(start(config, range(30), 8), [Reckless(0, wildness)]) for wildness in (0.05, 1)
    )
    fouls = {*mild["foul"][-1].ravel(), *wild["foul"][-1].ravel()}
    assert fouls >= {Foul.NONE, Foul.INSIDE_BLOCKS, Foul.FROM_BEHIND, Foul.LANE_CHANGE}
    fell = (mild["down"] > 0).any(0)
    assert (fell & (mild["phase"][-1] == Phase.FINISHED)).any()


def test_alone_any_allowed_action_is_clean(config):
    final = race_out(start(config, range(200), 1), [AnyAllowed(0)])[-1]
    assert clean_finish(final).all()


def test_the_seed_decides_the_race_whatever_else_is_in_the_batch(config):
    alone = race_out(start(config, [7]), [ScriptedPilot()], ticks=400)
    among = race_out(start(config, [3, 7, 9]), [ScriptedPilot()], ticks=400)
    assert alone[:, 0].tobytes() == among[:, 1].tobytes()
    assert (among["x"][-1, 0] != among["x"][-1, 1]).all()


def test_reaction_and_form_are_drawn_as_configured(config):
    skaters = start(config, range(2000)).skaters
    assert (skaters["reaction"].min(), skaters["reaction"].max()) == pytest.approx(
        (0.1, 0.3), abs=1e-3
    )
    assert (skaters["form"].mean(), skaters["form"].std()) == pytest.approx((1, 0.02), abs=1e-3)
    assert abs(np.corrcoef(skaters["form"][:, 0], skaters["form"][:, 1])[0, 1]) < 0.06


def test_a_restored_snapshot_carries_on_exactly(config):
    races = start(config, [5, 6])
    race_out(races, [ScriptedPilot()], ticks=150)
    snapshot = races.snapshot()
    first = race_out(races, [ScriptedPilot()], ticks=250)
    branches = Races.from_snapshot(snapshot.pick([1, 1]))
    again = race_out(branches, [ScriptedPilot()], ticks=250)
    assert again[:, 0].tobytes() == again[:, 1].tobytes() == first[:, 1].tobytes()


@pytest.mark.parametrize("actions", [[[0]], [[0, 56]], [[-1, 0]]])
def test_impossible_actions_are_refused(config, actions):
    with pytest.raises(ValueError, match="actions"):
        start(config, [0], 2).step(actions)


def test_a_club_track_of_100_metres_works(config_with):
    config = config_with("track: {straight: 26.45, block_radius: 7.0}")
    final = race_out(start(config, range(10)), [ScriptedPilot()])[-1]
    assert config.track.laps(500) == 5
    assert clean_finish(final).mean() > 0.95


def with_replayed(config, replayed, live):
    """Seat 0 replays what it skated alone, until it is set loose. Seat 1 is live."""
    alone = skate(flying(config, replayed), 70)
    races = flying(config, replayed, live)
    races.replay_seats(paths_of(alone), [[0, NOBODY]])
    states = race_out(races, [PacedPilot(), Holder()], [0, 1], ticks=60)
    return states[:, 0], alone[:61, 0]


def test_a_replayed_skater_whom_nobody_troubles_keeps_to_their_path(config):
    states, alone = with_replayed(config, replayed=(-10, 1, 10), live=(-11.5, 1, 10))
    assert states["x"][:, 0] == pytest.approx(alone["x"])
    assert (states["path"][:, 0] == 0).all()


def test_running_into_a_replayed_skater_is_a_foul_and_sets_them_loose(config):
    states, _ = with_replayed(config, replayed=(-10, 1, 9), live=(-13, 1, 12))
    hit = states["impact"][:, 0].argmax()
    assert states["foul"][-1].tolist() == [Foul.NONE, Foul.FROM_BEHIND]
    assert states["path"][hit, 0] == NOBODY
    assert states["speed"][hit + 1, 0] > 10


def test_a_replayed_skater_who_is_held_up_goes_round_within_grip(config):
    states, _ = with_replayed(config, replayed=(-14, 0.5, 12), live=(-6, 0.5, 9))
    places = states["x"] + 1j * states["y"]
    assert states["path"][[0, -1], 0].tolist() == [0, NOBODY]
    assert states["progress"][-1, 0] > states["progress"][-1, 1]
    assert sideways_g(places).max() <= config.bodies["elite"].grip + 1e-6
    assert not states["impact"].any()
