import numpy as np
import pytest

from game.racing.pilots import load_pilot
from game.rebuild.rebuild import rebuild
from game.recordings.replay_file import load_replay, save_replay
from game.rink.state import Foul, Phase
from game.sport.laps import lost_laps
from game.sport.race import Race
from game.sport.result import results_from_splits
from game.support.errors import Unusable
from tests.ice import outside_blocks
from tests.rebuilt import faults, invented, take_overs
from tests.sheets import LAPS, timed


def assert_skatable(race, replay, greatest_step=0.7):
    error, top_speed, step, apart = faults(race, replay)
    assert error < 0.002
    assert top_speed < 15.5
    assert step < greatest_step
    assert apart > 0.69
    places = replay.states["x"] + 1j * replay.states["y"]
    assert outside_blocks(places, replay.header.conditions.track).min() > 0.1


@pytest.mark.parametrize(("distance", "seats", "count"), [(500, 5, 30), (1000, 1, 2), (1500, 8, 6)])
def test_rebuilt_races_hit_their_splits_and_could_be_skated(config, distance, seats, count):
    races = invented(config, count, distance, seats)
    assert len(races) == count
    for race in races:
        assert_skatable(race, rebuild(race, config))


def test_so_do_races_with_far_more_passes_than_real_ones(config):
    for laps in np.random.default_rng(0).normal([7.1, 8.9, 8.45, 8.6, 8.8], 0.15, (20, 5, 5)):
        assert_skatable(timed(laps), rebuild(timed(laps), config))


def test_a_dead_heat_all_the_way(config):
    race = timed([LAPS[0]] * 2)
    replay = rebuild(race, config)
    assert_skatable(race, replay)
    assert [result.place for result in replay.header.results] == [1, 1]


def test_a_club_oval(config_with):
    race = timed([[12.9, 9.4, 9.1, 9.2, 9.5], [13.1, 9.4, 9.0, 9.0, 9.3]])
    assert_skatable(race, rebuild(race, config_with("track: {straight: 26.45, block_radius: 7.0}")))


def test_skaters_start_at_rest_on_their_own_dots_and_take_a_racing_line(config):
    splits = {lane: tuple(own.cumsum()) for lane, own in zip((2, 4, 7), LAPS, strict=True)}
    states = rebuild(
        Race("", 500, results_from_splits(splits, dict.fromkeys(splits, ""), 5)), config
    ).states
    assert states[["x", "y"]][0].tolist() == [
        pytest.approx(dot, abs=0.01) for dot in ((0, 9.8), (0, 12.4), (1.5, 12.4))
    ]
    assert not states["speed"][:3].any()
    leader = states[100:300, 0]
    assert (
        leader["offset"][abs(leader["x"]) > 22].max()
        < 0.6
        < 1.2
        < leader["offset"][abs(leader["x"]) < 8].min()
    )


def test_the_one_who_passes_goes_around(config):
    states = rebuild(timed(LAPS[:2]), config).states
    level = 300 + np.argmin(abs(np.diff(states["progress"][300:410])))
    assert states["offset"][level, 1] > states["offset"][level, 0] + 0.7


def test_a_fall_a_penalty_and_a_non_starter(config, tmp_path):
    race = timed(
        [[7.1, 8.9, 24.8, 11.6, 11], LAPS[1], LAPS[2, :3], []], statuses={3: "PEN", 4: "DNS"}
    )
    save_replay(rebuild(race, config), tmp_path / "a")
    replay = load_replay(tmp_path / "a")
    assert_skatable(race, replay, greatest_step=1)
    (fall,) = replay.header.origin.falls
    assert 16 < fall.down < fall.up < 40.8
    assert replay.states["speed"][round(10 * fall.up) - 20, fall.lane - 1] < 0.01
    assert [(r.lane, r.status, r.place) for r in replay.header.results] == [
        (2, "finished", 1),
        (1, "finished", 2),
        (3, "PEN", None),
        (4, "DNS", None),
    ]
    assert replay.states[["phase", "foul"]][-1, 2].tolist() == (Phase.STOPPED, Foul.JUDGED)


@pytest.mark.parametrize(
    ("laps", "fallen"),
    [
        ([[7, 9, 8.5, 8.6, 12.5]], [[]]),  # eased up
        ([[7, 9, 19, 22, 10]], [[2]]),  # one fall, and getting up
        ([[15, 9, 9, 9, 9], [7, 9, 9, 9, 9]], [[0], []]),
        ([[9, 10, 16, 10, 10]] * 2, [[], []]),  # the pack slowed
        ([[7, 9, 25, 10, 10]] * 2, [[2], [2]]),
        ([[11, 16, 16, 16, 16], [7, 9, 9, 9, 9]], [[], []]),  # a beginner
    ],
)
def test_which_laps_are_falls(laps, fallen):
    falls = [own for _, own in sorted(lost_laps(timed(laps)).items())]
    assert [[lap for lap, _ in own] for own in falls] == fallen


def test_splits_that_cannot_be_skated_are_refused(config):
    with pytest.raises(Unusable, match="impossible speed"):
        rebuild(timed([[6, 7.2, 7.2, 7.2, 7.2]] * 8), config)


def test_the_agent_can_take_over_anyone_at_any_tick(config):
    random, agent = np.random.default_rng(0), load_pilot("ddqn")
    clean = [take_overs(rebuild(race, config), agent, 50, random) for race in invented(config, 12)]
    assert np.mean(clean) >= 0.98
