import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.ddqn.learner import draw_actions
from agents.rink.scripted import ScriptedPilot
from game.rink.actions import ACTION_COUNT, ACTION_OF, ALONG, HOLD, action
from game.rink.race import Races
from game.rink.replayed import paths_of
from game.rink.results import clean_finish
from game.rink.state import NOBODY, Foul, Phase
from tests.ice import closest_approach, flying, outside_blocks, race_out, sideways_g, skate, speeds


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
    assert sideways_g(places).max() <= config.bodies["elite"].grip + 1e-6
    assert closest_approach(places) >= config.physics.skater_width - 1e-6
    assert abs(places.real).max() < 30
    assert abs(places.imag).max() < 15
    assert 0 <= states["fitness"].min() <= states["fitness"].max() <= 1
    unpunished = (states["foul"] == Foul.NONE) & (states["phase"] == Phase.RACING)
    assert outside_blocks(places, config.track)[unpunished].min() >= 0


def test_those_random_races_do_crash_and_finish(config):
    mild, wild = (
        race_out(start(config, range(30), 8), [Reckless(0, wildness)])[-1] for wildness in (0.05, 1)
    )
    assert {*mild["foul"].ravel(), *wild["foul"].ravel()} == set(Foul) - {Foul.JUDGED}
    assert (mild["phase"] == Phase.FINISHED).any()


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
    branches = Races.from_snapshot(config.conditions, snapshot.pick([1, 1]))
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
    """Seat 0 replays what it skated alone; seat 1 is live."""
    alone = skate(flying(config, replayed), 70)
    races = flying(config, replayed, live)
    races.replay_seats(paths_of(alone), [[0, NOBODY]])
    return skate(races, 60, 0, action(HOLD)), alone[:61, 0]


def test_a_live_skater_is_blocked_by_a_replayed_one_and_penalised(config):
    states, alone = with_replayed(config, replayed=(-10, 1, 9), live=(-13, 1, 12))
    assert states["x"][:, 0] == pytest.approx(alone["x"])
    assert states["foul"][-1].tolist() == [Foul.NONE, Foul.FROM_BEHIND]
    assert (states["progress"][:, 1] < states["progress"][:, 0]).all()


def test_touching_a_replayed_skater_who_is_going_around_is_no_foul(config):
    def outcome(swerve):
        races = flying(config, (-14, 2.0, 12), (-14, 1.25, 12))
        path = paths_of(skate(flying(config, (-14, 2.0 - swerve, 12)), 10))
        races.replay_seats(path, [[0, -1]])
        races.skaters["swerve"][0, 0] = swerve
        live = skate(races, 2, action(HOLD), action(HOLD, 0))[:, 1]
        return live["impact"].max() > config.rules.brush_speed, live["foul"][-1]

    assert outcome(0.0) == (True, Foul.LANE_CHANGE)
    assert outcome(1.5) == (True, Foul.NONE)


def test_a_replayed_skater_goes_around_a_live_one_and_keeps_their_times(config):
    states, alone = with_replayed(config, replayed=(-14, 0.5, 12), live=(-8, 0.5, 9))
    assert states["progress"][:, 0] == pytest.approx(alone["progress"])
    assert closest_approach(states["x"] + 1j * states["y"]) > config.physics.skater_width
    assert states["speed"][:, 1] == pytest.approx(9)
    assert not states["foul"].any()
    assert states["swerve"][-1, 0] == 0
