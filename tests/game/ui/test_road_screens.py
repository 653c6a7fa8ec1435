import csv
import json
import re
import zipfile

import pytest
from PIL import Image, ImageSequence

from game.coaching.road_energy import race_words, turn_words
from game.racing.road_lineup import RoadLineup
from game.racing.road_live import LiveRoadRace
from game.recordings.library import recordings
from game.recordings.replay_file import load_replay
from game.road.rules import Move
from game.support import paths
from game.ui.screens.road import RoadScreen
from game.ui.screens.road_replay import RoadReplayScreen
from game.ui.views.road_panels import chance_text


def riding(window, **choices):
    window.app.push(RoadScreen(window.app, RoadLineup(3, by_hand=True, **choices)))
    return window.screen.race


def test_from_the_menu_a_race_is_watched_recorded_listed_and_replayed(window):
    window.choose("Road")
    window.keys("return", "v")
    window.wait(22)
    assert isinstance(window.screen, RoadReplayScreen)
    assert window.screen.showing_results
    ridden = window.screen.replay
    assert ridden.header.winner.name == "Agent"

    window.keys("escape", "escape")
    window.choose("Replays")
    assert window.cells(0)[1:4] == ["Road", "Agent against Rival", "Agent"]
    window.keys("return")
    assert window.screen.replay.header == ridden.header
    assert (window.screen.replay.states == ridden.states).all()


def test_turn_by_turn_waits_for_keys_and_loses_none(window):
    race = riding(window)
    window.wait(3)
    assert race.turn == 0
    window.keys("space", "up", "right")
    window.wait(3)
    assert race.replay().states["move"][1:, 0].tolist() == [Move.SPRINT, Move.LEFT, Move.STRAIGHT]


def test_real_time_goes_straight_on_without_a_key(window):
    race = riding(window, real_time=True)
    window.keys("up", "down")
    window.wait(3 + 1.5)
    assert race.replay().states["move"][1:, 0].tolist() == [Move.RIGHT, *[Move.STRAIGHT] * 2]


def test_a_replay_says_that_hints_were_shown(window):
    riding(window)
    window.keys("h", "space")
    window.wait(1)
    window.keys("escape")
    (found,) = recordings(paths.REPLAYS)
    assert (found.header.hinted, found.header.verdict) == (True, "Broken off")


def test_a_duel_has_no_hint(window):
    riding(window, duel=True, rival="ddqn")
    window.keys("h")
    assert "no hints in a duel" in window.app.notice


@pytest.mark.parametrize(
    ("chance", "text"), [(1, "100%"), (0.999999, "99.99%"), (0.5, "50.00%"), (1e-9, "0.01%")]
)
def test_a_chance_is_never_rounded_to_certainty(chance, text):
    assert chance_text(chance) == text


@pytest.fixture
def ride_file(command, tmp_path):
    assert command("road", "--pilot", "sprint", "--seed", 1, "--out", tmp_path / "r.replay")[0] == 0
    return tmp_path / "r.replay"


def test_exports(command, ride_file, tmp_path):
    for name, *more in (("r.csv",), ("r.gif", "--to", 2), ("r.png",), ("r.mp4", "--to", 0.5)):
        assert command("export", ride_file, tmp_path / name, *more)[0] == 0
    rows = list(csv.DictReader((tmp_path / "r.csv").read_text().splitlines()))
    assert len(rows) == load_replay(ride_file).states.size
    assert [rows[2][name] for name in ("t", "rider", "row", "move")] == ["0.60", "1", "2", "sprint"]
    frames = ImageSequence.Iterator(Image.open(tmp_path / "r.gif"))
    assert sum(frame.info["duration"] for frame in frames) == 2000


def test_a_ride_that_does_not_fit_its_road_is_refused(command, ride_file, tmp_path):
    with zipfile.ZipFile(ride_file) as good, zipfile.ZipFile(tmp_path / "bad.replay", "w") as bad:
        header = json.loads(good.read("header.json"))
        header["rules"]["rows"] = 10
        for name in good.namelist():
            bad.writestr(name, json.dumps(header) if name == "header.json" else good.read(name))
    status, _, error = command("export", tmp_path / "bad.replay", tmp_path / "x.png")
    assert (status, "do not match its road" in error) == (2, True)
    assert "a road race" in command("race", "--race", ride_file, "--out", tmp_path / "y")[2]


@pytest.mark.parametrize("seed", range(4))
def test_the_energy_that_a_duel_tells_of_adds_up(config, seed):
    replay = LiveRoadRace(RoadLineup(seed, duel=True), config).run()
    for seat in (0, 1):
        told = dict(
            re.findall(r"(began with|won|spent|ended with) (\d+)", race_words(replay, seat))
        )
        began, won, spent = (int(told.get(word, 0)) for word in ("began with", "won", "spent"))
        assert began + won - spent == int(told["ended with"])
        turns = " ".join(turn_words(replay, turn, seat) for turn in range(len(replay.states)))
        assert (sum(map(int, re.findall(r"\+(\d)", turns))), turns.count("−1")) == (won, spent)
