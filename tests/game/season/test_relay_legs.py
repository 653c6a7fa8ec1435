"""Real relays: their replays, the legs that a user gives, and what an athlete's page then has."""

import numpy as np
import pytest

from game.coaching.debrief import debrief, debrief_of
from game.racing.branch import Branch
from game.rebuild.from_season import replay_of
from game.recordings.replay_file import load_rink_replay
from game.rink.state import Phase
from game.season.database import reading
from game.season.races import load_races
from game.support import paths
from game.support.errors import UserError
from tests.rebuilt import faults
from tests.relays import sheet_text

TEAM = "Ada Velt, Bo Kest 2, Cai Norn 1, Dan Oske"


@pytest.fixture
def legs(add, command, tmp_path):
    """Gives North legs in race 1, and returns the command's outcome."""
    (tmp_path / "relay.csv").write_text(sheet_text())
    (tmp_path / "own.csv").write_text(
        "Date,Event,Name,Time\n2026-03-13,500 m,Ada Velt,44.1\n2026-03-13,500 m,Zia Rel,44.5\n"
    )
    add(tmp_path / "relay.csv", tmp_path / "own.csv")
    return lambda text: command("season", "legs", 1, "north", text)


def the_relay():
    with reading() as database:
        return load_races(database, [1])[0].race


def test_a_real_relay_is_drawn_with_assumed_exchanges(legs, config):
    replay = load_rink_replay(replay_of(1, config).path)
    members, teams = replay.relay
    assert faults(the_relay(), replay)[0] < 0.001
    assert teams["leg"][-1].tolist() == [17, 17]
    places = members["x"] + 1j * members["y"]
    assert abs(np.diff(places, axis=0)).max() < 1.6  # nobody jumps
    assert (members["phase"] == Phase.ABSENT).mean() > 0.6
    assert 0.1 < members["fitness"][-1].min() < members["fitness"][-1].max() < 0.9
    with pytest.raises(UserError, match="only assumed"):
        Branch.at(replay, 100, 1)


def test_without_legs_the_debrief_compares_three_laps_at_a_time(legs):
    told = "the team gained 0.60 s from lap 3 to lap 6; the team lost 0.40 s from lap 18 to lap 21."
    assert f"The most against South: {told}" in debrief(the_relay(), 1).facts


def test_legs_reach_the_debrief_the_replay_and_the_page_and_are_undone(
    legs, config, figures, command
):
    path = replay_of(1, config).path
    assert legs(TEAM)[0] == 0
    assert [leg.laps for leg in the_relay().results[0].legs[:5]] == [1.5, 2, 1, 1.5, 1.5]
    assert replay_of(1, config).path == path
    replay = load_rink_replay(path)
    assert replay.header.entries[0].members[1].name == "Bo Kest"
    assert np.unique(replay.relay.teams["mark"][:, 0])[:3].tolist() == [3, 7, 9]
    assert any("Bo Kest lost 0.20 s in 5 legs" in f for f in debrief_of(replay.header, 1).facts)
    page = figures("scout", "Ada Velt")
    assert (page["starts"], page["relays"][0]["team"], page["relays"][0]["legs"][0]) == (
        1,
        "North",
        1.5,
    )
    assert figures("scout", "Zia Rel")["relays"] == []
    command("season", "undo")
    assert figures("scout", "Ada Velt")["relays"] == []


@pytest.mark.parametrize(
    "text",
    [
        "Ada Velt 1,5; Bo Kest 2; Cai Norn 1; Dan Oske 1½",
        " Ada  Velt,Bo Kest: 2 laps, Cai Norn 1.0,, Dan Oske 1,5,",
        "Ada Velt\nBo Kest 2\nCai Norn 1\nDan Oske\n",
    ],
)
def test_legs_as_people_type_them(legs, text):
    legs(TEAM)
    clean = the_relay().results[0].legs
    legs("")
    assert (the_relay().results[0].legs, legs(text)[0]) == ((), 0)
    assert the_relay().results[0].legs == clean


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ada, Bo, Cai", "this has 3"),
        ("Ada, Bo, Cai, ada", "this has 3"),
        ("Ada 1.3, Bo, Cai, Dan", "counted in half laps"),
        ("Ada 5, Bo 5, Cai 5, Dan 5, Ada 5", "make 25 laps, and the relay has 27"),
        ("Ada" * 2000, "at most 5000 characters"),
    ],
)
def test_legs_that_cannot_be_are_refused(legs, text, words):
    status, _, error = legs(text)
    assert (status, words in error, the_relay().results[0].legs) == (2, True, ())


@pytest.mark.parametrize("name", ["Ada Velt", "Cai Norn"])
def test_an_erased_athlete_leaves_no_name_in_a_relay(legs, command, name):
    legs(TEAM)
    assert command("season", "remove", "--athlete", name, "--for-good")[0] == 0
    names = {leg.name for leg in the_relay().results[0].legs}
    assert (name in names, "Bo Kest" in names, len(names)) == (False, True, 4)
    assert name.encode() not in paths.SEASON.read_bytes()
