import numpy as np
import pytest

from agents.evaluation.fields import invent_races, racecraft
from agents.scripts.scripted import ScriptedPilot
from benchmarks.key_player import holder, skate
from benchmarks.packs import among_rivals
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from tests.ice import Holder, flying, race_out


@pytest.mark.parametrize("distance", [1000, 1500])
@pytest.mark.parametrize("pilot", ["ddqn", "time_trial"])
def test_ordinary_skaters_let_nobody_get_away(config, pilot, distance):
    assert racecraft(among_rivals(config, pilot, distance, np.arange(60)))["breakaways"] <= 0.1


def test_a_player_who_goes_flat_out_from_the_gun_is_caught(config_with):
    config = config_with("play: {levels: {hard: 1.0}}")
    for seed in range(3):
        replay = skate(LiveRace(Lineup(1500, seed, 1, difficulty="hard"), config), holder)
        assert replay.header.result_in(1).place != 1


def skated(config, *skaters, laps, fitness=0.6, ticks=100):
    """The first skater holds their speed, and the others are ordinary."""
    races = flying(config, *skaters, distance=1500)
    races.skaters["progress"] += laps * config.track.lap
    races.skaters["fitness"] = fitness
    seating = [0] + [1] * (len(skaters) - 1)
    return race_out(races, [Holder(), ScriptedPilot(ordinary=True)], seating, ticks=ticks)[:, 0]


def test_one_closes_a_gap_and_the_next_comes_along_in_the_draft(config):
    states = skated(config, (4, 0.3, 11.8), (-8, 0.3, 11), (-9.5, 0.3, 11), laps=2, ticks=200)
    leader, chaser, follower = states["progress"][-1]
    assert max(leader - chaser, chaser - follower) < 5
    assert states["fitness"][-1, 2] > states["fitness"][-1, 1]


def test_a_tired_chaser_is_relieved_by_a_fresher_one(config):
    def second_place(fitness):
        skaters = (13, 0.3, 11.5), (-12, 0.3, 11.5), (-13.5, 0.3, 11.5)
        states = skated(config, *skaters, laps=2, fitness=[1, fitness, 0.6], ticks=120)
        return 1 + states["progress"][-1, 1:].argmax()

    assert (second_place(0.7), second_place(0.45)) == (1, 2)


def test_the_beaten_ease_off_so_a_field_comes_apart_at_the_end(config):
    races = invent_races(config, config.body(), 1500, np.arange(80), 6)
    first_to_last = racecraft(races)["first_to_last"]
    assert first_to_last[6] < 0.8
    assert 1.8 < first_to_last[-1] < 3.2
