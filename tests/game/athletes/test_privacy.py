"""A new replay tells nobody's mass or height."""

import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from game.athletes.body import with_fitted_body
from game.athletes.entrants import entrant_of
from game.athletes.profile import Profile
from game.racing.branch import Branch
from game.racing.lineup import Entrant, Lineup
from game.racing.live import LiveRace
from game.rebuild.standard_bodies import STANDARD_SIZE, prepare_for_simulation, size_of
from game.recordings.bests import best_for, keep_if_best
from game.recordings.replay_file import load_replay, save_replay
from game.rink.model import Body
from game.rink.optimiser import best_solo
from game.support import paths
from tests.people import profile_of

STORED = Path(__file__).parents[2] / "stored" / "athlete-1.json"


def raced(config, entrant, seed=1):
    return LiveRace(Lineup(500, seed, athlete=entrant), config).run()


def raced_at_own_size(config, profile):
    """As the first release did."""
    return raced(config, Entrant(profile.who, Body(**dict(profile.body))))


def by_hand(replay):
    entries = [
        entry.model_copy(update={"role": "human"}) if entry.role == "agent" else entry
        for entry in replay.header.entries
    ]
    return replace(replay, header=replay.header.model_copy(update={"entries": tuple(entries)}))


def test_athletes_of_any_size_with_one_time_leave_the_same_replay(command, tmp_path):
    replays = []
    for mass, height in ((31.5, 138), (96, 191)):
        command("athlete", "set", "A", "--mass", mass, "--height", height, "--best", "500=52")
        command("race", "--athlete", "A", "--seed", 3, "--out", tmp_path / f"{height}.replay")
        replays.append(load_replay(tmp_path / f"{height}.replay"))
    assert profile_of("A").body.mass == 96
    assert replays[0].header.entries == replays[1].header.entries
    assert np.array_equal(replays[0].states, replays[1].states)


@pytest.mark.parametrize(
    ("mass", "height", "time"), [(20, 1.15, 100), (28, 1.3, 80), (100, 1.95, 42)]
)
def test_the_replays_body_is_as_fast_and_is_skated_cleanly(config, mass, height, time):
    profile = with_fitted_body(
        Profile(name="A", mass=mass, height=height, best_times={500: time}), config
    )
    own, public = (
        [best_solo(config.conditions, body, distance).time for distance in (500, 1500)]
        for body in (profile.body, profile.replay_body)
    )
    assert public[0] == pytest.approx(time, rel=0.002)
    assert own == pytest.approx(public, rel=0.005)
    header = raced(config, entrant_of(profile)).header
    assert header.result_of(header.featured_seat).time == pytest.approx(time, rel=0.05)


def test_a_profile_of_format_1_races_at_the_standard_size(config):
    header = raced(config, entrant_of(Profile.load(STORED))).header
    assert {size_of(entry.body) for entry in header.entries} == {STANDARD_SIZE}
    body = header.entries[header.featured_seat].body
    assert best_solo(config.conditions, body, 500).time == pytest.approx(44.8, abs=0.1)


def test_a_branch_of_an_old_replay_holds_no_size(config, replay):
    child = with_fitted_body(Profile(name="A", mass=33, height=1.4, best_times={500: 56}), config)
    old = raced_at_own_size(config, child)
    new = prepare_for_simulation(old)
    for was, now in zip(old.header.entries, new.header.entries, strict=True):
        times = [best_solo(config.conditions, entry.body, 500).time for entry in (was, now)]
        assert (size_of(now.body), times[1]) == (STANDARD_SIZE, pytest.approx(times[0], rel=0.01))
    branch = LiveRace(Branch.at(new, 200, 1), config).run()
    assert set(branch.states["drag"].flat) == {replay.states["drag"][0, 0]}
    assert all(result.place for result in branch.header.results)


def test_a_replay_without_athletes_is_left_alone(config):
    junior = LiveRace(Lineup(500, 1, body="junior", skaters=1), config).run()
    assert prepare_for_simulation(junior) is junior


def test_a_best_of_the_first_release_is_found_and_only_by_its_athlete(config):
    profile = Profile.load(STORED)
    old = by_hand(raced_at_own_size(config, profile))
    key = old.header.entries[old.header.featured_seat].body.model_dump_json()
    digest = hashlib.sha256((key + config.conditions.model_dump_json()).encode()).hexdigest()
    save_replay(old, paths.BESTS / f"500m_{digest[:10]}.replay")
    assert best_for(by_hand(raced(config, entrant_of(profile))).header).header.id == old.header.id
    other = by_hand(raced(config, entrant_of(profile.changed(name="B"))))
    assert best_for(other.header) is None
    assert keep_if_best(other)
    assert best_for(by_hand(raced(config, entrant_of(profile.changed(name="C")))).header) is None
