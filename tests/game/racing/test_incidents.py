"""What a replay says of each incident, and who is advanced."""

import json
from dataclasses import replace

import pytest

from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.news import news_at
from game.racing.verdict import with_results
from game.recordings.replay_file import load_replay
from game.rink.actions import HOLD, action
from game.rink.state import Phase
from tests.ice import flying, skate


def told(config, states):
    header, _ = Lineup(1000, 0, lane=1, pilot="rival", skaters=states.shape[1]).line_up(config)
    return with_results(header, states)


def rulings(config, states):
    return [incident.ruling for incident in told(config, states).incidents]


def test_a_penalty_says_who_where_and_why(config):
    (incident,) = told(config, skate(flying(config, (2, 1, 12), (4, 1, 9)), 8)).incidents
    assert (incident.kind, incident.lanes, incident.time) == ("penalty", (1, 2), 0.5)
    assert (incident.x, incident.y) == pytest.approx((7.9, -9), abs=0.11)
    assert incident.words == "Lap 1, straight. Penalty: Rival 1 ran into Rival 2 from behind"


def test_both_falls_of_a_crash_are_told_with_its_penalty(config):
    assert rulings(config, skate(flying(config, (0, 1, 12), (3, 1, 0)), 8)) == [
        "Penalty: Rival 1 ran into Rival 2 from behind",
        "Rival 1 fell",
        "Rival 1 brought Rival 2 down",
    ]


def test_a_fall_that_takes_another_down_is_no_penalty(config):
    races = flying(config, (2, 1, 12), (0, 1, 12))
    races.physics["fall_rate"], races.skaters["strain"][0, 0] = 1, 3
    assert rulings(config, skate(races, 20)) == [
        "Rival 1 lost an edge and fell",
        "Rival 1 fell and took Rival 2 down. No penalty",
    ]


def test_the_pads_and_a_touch_that_is_nobodys_fault_are_told(config):
    states = skate(flying(config, (-14, 5, 12)), 20, action(HOLD, 0))
    assert rulings(config, states) == ["Rival 1 ran into the pads and fell"]
    races = flying(config, (0, 1, 12), (0, 2.6, 12))
    assert rulings(config, skate(races, 5, action(HOLD, 2), action(HOLD, 4))) == [
        "Rival 1 and Rival 2 came together. No penalty"
    ]


@pytest.mark.parametrize(
    ("others", "finish", "mark"),
    [((12, -8, -10), 99, "ADV"), ((12, -8, -10), 80, None), ((12, 10, -10), 99, None)],
    ids=["fouled in second", "qualifies anyway", "fouled in third"],
)
def test_a_victim_who_lay_in_a_qualifying_place_is_advanced(config, others, finish, mark):
    states = skate(flying(config, (-4, 1, 12), (-2, 1, 9), *((x, 1, 9) for x in others)), 8)
    states["phase"][-1], states["end_time"][-1] = Phase.FINISHED, (85, finish, 86, 87, 88)
    results = told(config, states).results
    assert {r.lane: r.mark for r in results if r.mark} == ({2: mark} if mark else {})


def test_incidents_are_saved_printed_and_announced(command, tmp_path):
    race = "race", "--pilot", "shover", "--distance", 1500, "--seed", 1, "--lane", 5
    printed = json.loads(command(*race, "--out", tmp_path / "r.replay", "--json")[1])["incidents"]
    replay = load_replay(tmp_path / "r.replay")
    penalty = next(each for each in replay.header.incidents if each.kind == "penalty")
    assert [each["ruling"] for each in printed] == [e.ruling for e in replay.header.incidents]
    tick = round(penalty.time * 10)
    assert penalty.ruling in news_at(replay, tick)
    assert penalty.ruling not in news_at(replay, tick - 1)


def test_a_live_race_knows_of_a_fall_at_once(config_with):
    config = config_with("physics: {fall_rate: 1}")
    race = LiveRace(replace(Lineup(500, 0), skaters=1), config)
    while not race.races.skaters["down"].any():
        race.step()
    assert news_at(race.replay(), race.tick) == ["Agent lost an edge and fell"]
