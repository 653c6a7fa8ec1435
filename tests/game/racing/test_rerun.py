from dataclasses import replace

import numpy as np
import pytest

from game.racing.athlete_body import ordinary_body, weakest_body
from game.racing.branch import snapshot_at
from game.racing.in_place import races_in_place, skate_in_place
from game.racing.lineup import Entrant
from game.racing.live import LiveRace
from game.racing.pilots import load_pilot
from game.racing.rerun import Rerun
from game.racing.verdict import live_from
from game.rebuild.rebuild import rebuild
from game.recordings.replay_file import load_replay, save_replay
from game.rink.bodies import relative
from game.rink.optimiser import best_solo
from game.rink.race import Races
from game.support.errors import UserError
from tests.rebuilt import planted_error
from tests.sheets import LAPS, SPLITS, timed

TACTICAL = [15, 12, 11.5, 11, 11, 11, 10.5, 10.5, 10.5]


def fitted_time(config, race, lane=1):
    body = weakest_body(rebuild(race, config), lane, config.body())
    return best_solo(config.conditions, body, race.distance, lane, 0.2).time


def test_planted_bodies_are_recovered(config):
    errors = np.array([planted_error(config, seed) for seed in range(10)])
    assert (abs(errors) < 0.5).sum() >= 9
    assert errors.mean() > -0.15


@pytest.mark.parametrize("lane", [1, 2, 3])
def test_an_ordinary_skater_in_the_ordinary_body_gains_nothing(config, lane):
    real = rebuild(timed(LAPS), config)
    races = races_in_place(real, [lane - 1] * 40, [ordinary_body(real, lane)] * 40, range(40))
    *_, final = skate_in_place(races, load_pilot("rival"))
    assert np.median(final["end_time"][:, lane - 1]) == pytest.approx(
        SPLITS[lane - 1, -1], abs=0.15
    )


def test_the_same_splits_in_a_draft_take_a_weaker_body(config):
    following = LAPS[0] + [0.12, 0, 0, 0, 0]
    alone, drafting = (
        fitted_time(config, timed([following])),
        fitted_time(config, timed([following, LAPS[0]])),
    )
    assert alone == pytest.approx(following.sum(), abs=0.25)
    assert drafting > alone + 0.5


def test_a_beginner_who_starts_well_gets_no_faster_body_for_it(config):
    assert fitted_time(config, timed([[10.5, 15.2, 15.8, 16.4, 17]])) > 74.9 * 0.96


def test_a_fast_finish_shows_more_than_the_time_does(config):
    assert fitted_time(config, timed([[15, 12, 11, 10, 9.5, 9.2, 9.1, 9.1, 9.3]], 1000)) < 94.2 - 3


def test_the_agent_races_in_an_athletes_place_among_the_others_as_they_went(config, tmp_path):
    real = rebuild(timed([*LAPS, LAPS[2] + 0.1, []], statuses={4: "PEN", 5: "DNS"}), config)
    rerun = Rerun(500, 0, lane=2, real=real, folder=tmp_path)
    save_replay(LiveRace(rerun, config).run(), tmp_path / "a")
    replay = load_replay(tmp_path / "a")
    results = {result.lane: result for result in replay.header.results}
    assert (results[2].name, results[2].status) == ("Agent", "finished")
    assert (results[4].status, results[5].status) == ("PEN", "DNS")
    loose = live_from(replay.states)
    for seat in (0, 2):
        own = np.array(results[seat + 1].splits)
        replayed = own < loose.get(seat, np.inf) / 10
        np.testing.assert_allclose(own[replayed], SPLITS[seat, replayed], atol=0.002)
        held_until = max(SPLITS[seat, -1], results[2].time * (seat in loose))
        assert SPLITS[seat, -1] - 0.7 < own[-1] < held_until + 0.7
        assert (seat in loose) == (f"{results[seat + 1].name} from" in replay.header.remarks[0])
    assert replay.header.origin.replaced.time == pytest.approx(SPLITS[1, -1])
    np.testing.assert_array_equal(replay.paths["x"][1], real.states["x"][:, 1])  # the ghost

    races = Races.from_snapshot(snapshot_at(replay, [100]))
    for actions in replay.states["action"][101:]:
        races.step([actions])
    assert races.skaters[0].tobytes() == replay.states[-1].tobytes()


def test_a_skater_who_fell_cannot_be_replaced(config, tmp_path):
    real = rebuild(timed([[7.1, 8.9, 24.8, 11.6, 11], LAPS[1]]), config)
    with pytest.raises(UserError, match="their lanes here: 2"):
        Rerun(500, 0, lane=1, real=real, folder=tmp_path).check(config)


def test_a_tactical_race_takes_the_body_from_the_athletes_best_or_says_so(config, tmp_path):
    rerun = Rerun(1000, 0, real=rebuild(timed([TACTICAL], 1000), config), folder=tmp_path)
    bound, _ = rerun.line_up(config)
    save_replay(rebuild(replace(timed(LAPS[:1]), title="Sprint"), config), tmp_path / "best.replay")
    best, _ = rerun.line_up(config)
    assert "lower bound" in bound.remarks[0]
    assert best.remarks[0].endswith("from their best race: Sprint")
    assert best.entries[0].body.peak_power > 1.3 * bound.entries[0].body.peak_power


def test_a_tactical_race_takes_a_profiles_body_only_if_that_is_stronger(config, tmp_path):
    real, elite = rebuild(timed([TACTICAL], 1000), config), config.body("elite")
    who = real.header.results[0].who
    strong, weak = (
        Rerun(1000, 0, real=real, folder=tmp_path, profiled=[Entrant(who, body)]).line_up(config)[0]
        for body in (elite, relative(elite, 0.3))
    )
    assert strong.entries[0].body == elite
    assert strong.remarks[0].endswith("from their profile")
    assert "lower bound" in weak.remarks[0]
