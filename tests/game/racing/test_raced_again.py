"""What a branch or a rerun keeps of the original's result."""

import pytest

from game.coaching.drills import save_drill, saved_drill
from game.racing.branch import Branch
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.placing import places_among
from game.racing.rerun import Rerun
from game.sport.athlete import Athlete
from game.sport.result import Result
from tests.official import three_skaters, with_results

ADA = Athlete(name="Ada", nation="NED")
PENALISED = {"status": "PEN", "place": None, "time": None, "mark": "YC"}


@pytest.fixture
def real(command, tmp_path):
    return three_skaters(command, tmp_path)


def by_lane(start, config):
    return {r.lane: r for r in LiveRace(start, config).run().header.results}


@pytest.mark.parametrize(
    ("standing", "time", "places"),
    [
        ([(1, 43.0), (2, 44.0)], 43.5, [1, 3, 2]),
        ([(1, 43.0), (1, 43.0), (3, 44.0)], 45.0, [1, 1, 3, 4]),  # a dead heat leaves no gap
        ([(1, 43.0), (2, 44.0)], 43.0, [1, 3, 1]),
        ([(1, 43.9), (2, 43.5)], 45.0, [1, 2, 3]),  # places against the times
        ([(2, 43.7), (3, 44.0)], 42.0, [3, 4, 2]),  # the winner's row is missing
        ([(1, 43.0), (3, 44.0)], 43.1, [1, 4, 2]),
        ([(1, 43.0), (2, None)], 59.0, [1, 3, 2]),
        ([(1, None), (2, 44.0)], 43.0, [1, 3, 2]),
    ],
)
def test_a_new_finish_falls_in_among_results_that_stand(standing, time, places):
    results = [
        Result(lane=lane, name="", place=place, time=own)
        for lane, (place, own) in enumerate(standing, 1)
    ]
    found = places_among({9: time}, results, results)
    assert [found[lane] for lane in sorted(found)] == places


def test_a_skater_who_had_finished_keeps_the_official_time_but_not_the_mark(real, config):
    real = with_results(real, {1: {"time": 42.412, "mark": "Q", "athlete": ADA}, 2: {"mark": "q"}})
    results = by_lane(Branch.at(real, 427, lane=3), config)
    assert (results[1].place, results[1].time, results[1].athlete) == (1, 42.412, ADA)
    assert [result.mark for result in results.values()] == [None] * 3


def test_places_make_room_for_a_winner_who_has_no_seat(real, config):
    places = {lane: {"place": lane + 1} for lane in (1, 2, 3)}
    real = with_results(real, places | {4: {"place": 1, "time": 39.0}, 5: {"place": 5}})
    results = by_lane(Branch.at(real, 200, lane=2), config)
    assert [result.place for result in results.values()] == [1, 2, 3, 4, 5]
    assert (results[4].place, results[5].place, results[5].status) == (1, 5, "finished")


def test_a_rerun_keeps_no_time_as_a_finish(command, config, tmp_path):
    real = three_skaters(command, tmp_path, third="7.6,9.1,,,,DNF")
    no_time = {"status": "finished", "place": 3, "reason": None, "mark": "ADV"}
    real = with_results(real, {1: {"time": 42.412, "athlete": ADA}, 3: no_time})
    # The player presses nothing, and so stays behind and out of everyone's way.
    results = by_lane(Rerun(500, 0, lane=2, real=real, folder=tmp_path, playing=True), config)
    assert (results[1].time, results[1].athlete) == (42.412, ADA)
    cy = results[3]
    assert (cy.status, cy.place, cy.time, cy.mark) == ("finished", 3, None, None)


def test_a_real_penalty_stands_in_a_branch_of_a_branch_and_in_a_drill(real, config, tmp_path):
    real = with_results(real, {1: PENALISED, 2: {"place": 1}, 3: {"place": 2}})
    branch = LiveRace(Branch.at(real, 200, lane=2), config).run()
    again = by_lane(Branch.at(branch, 100, lane=3), config)
    assert (again[1].status, again[1].mark) == ("PEN", "YC")
    assert by_lane(Branch.at(branch, 300, lane=1), config)[1].status == "finished"
    drill = saved_drill(save_drill(real, 200, 2, "Drill", config, tmp_path), config)
    assert by_lane(drill.branch, config)[1].status == "PEN"


def test_a_simulated_penalty_stands_only_from_when_it_was_given(config):
    race = LiveRace(Lineup(500, 0, lane=1, difficulty="easy", assist=False), config)
    race.keyboard.press("flat_out")
    race.keyboard.press("move_in")
    parent = race.run()
    called = int(parent.states["foul"][:, 0].argmax())
    for lane in (1, 2):
        assert by_lane(Branch.at(parent, called, lane), config)[1].status == "PEN"
    assert by_lane(Branch.at(parent, 0, lane=1), config)[1].status == "finished"
