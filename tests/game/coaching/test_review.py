import itertools
import json
import re
from dataclasses import replace

import numpy as np
import pytest

from game.coaching import chances, moments
from game.coaching.chances import chances_at
from game.coaching.choices import Choice
from game.coaching.moments import Search
from game.coaching.story import contacts, curves, passes
from game.coaching.words import mends_a_lapse, what_to_do
from game.recordings.replay_file import load_replay, save_replay
from game.rink.actions import FLAT_OUT, action
from game.rink.state import SKATER
from game.support import paths
from tests import coached


@pytest.fixture(autouse=True)
def fewer_continuations(monkeypatch):
    monkeypatch.setattr(chances, "POINTS", 4)
    monkeypatch.setattr(moments, "ROUNDS", ((20, 6), (10, 16)))
    monkeypatch.setattr(moments, "CONFIRMING", 60)


@pytest.fixture(scope="module")
def blundered(config):
    races = (coached.blundered(config, seed) for seed in itertools.count(1, 2))  # wide corners
    return next(race for race in races if race[1] is not None)


def test_review_finds_a_wide_corner_and_saves_the_better_race(command, blundered, tmp_path):
    replay, began = blundered
    save_replay(replay, tmp_path / "r.replay")
    status, output, _ = command(
        "review", tmp_path / "r.replay", "--out", tmp_path / "r.pdf", "--json"
    )
    (found,) = (m for m in json.loads(output)["moments"] if abs(m["time"] - began) <= 1)
    assert re.fullmatch(
        r"Lap \d, [\w ]+: .*tighter.*: \d\.\d\d s faster, and \d+% → \d+% to win",
        found["advice"],
    )
    better, seat = load_replay(tmp_path / found["replay"]), replay.header.featured_seat
    tick = better.header.parent.tick
    assert (better.states[: tick + 1] == replay.states[: tick + 1]).all()
    assert better.states["end_time"][-1, seat] < replay.states["end_time"][-1, seat]
    assert (status, (tmp_path / "r.pdf").read_bytes()[:4]) == (0, b"%PDF")


def test_the_figures_come_from_seeds_that_played_no_part_in_the_choice(blundered, monkeypatch):
    search, seen = Search(blundered[0], blundered[0].header.featured_seat), []
    compare = search.compare
    monkeypatch.setattr(search, "compare", lambda *given: seen.append(given[1]) or compare(*given))
    moment = search.moments(np.random.default_rng(0), coached.quiet)[0]
    assert not set(seen[-1]) & set(np.concatenate(seen[:-1]))
    better, usual = compare([moment.choice], seen[-1], coached.quiet)
    gains = usual.times - better.times
    assert gains[abs(gains) < moments.A_FALL].mean() == pytest.approx(moment.gain)


@pytest.mark.parametrize(("strain", "words"), [(0.97, ""), (0.85, "more grip in hand")])
def test_a_fall_is_advised_against_only_by_a_choice_that_was_safer(strain, words):
    usual = np.zeros((10, 1), SKATER)
    usual["phase"], usual["strain"] = 1, 0.98
    better = usual.copy()
    usual["down"][5:], better["strain"], better["exertion"] = 4, strain, 1
    advice = what_to_do(Choice(0, 9, "scripted"), better, usual, 0)
    assert (bool(advice), words in advice) == (bool(words), True)


def test_a_race_from_splits_is_reviewed_by_lap(command, tmp_path):
    header, *rows = paths.SAMPLE_SHEET.read_text().splitlines()
    (tmp_path / "s.csv").write_text("\n".join([header, *rows[5:10]]))
    file = json.loads(command("import", tmp_path / "s.csv", "--out", tmp_path, "--json")[1])[
        "races"
    ][0]["file"]
    found = json.loads(command("review", file, "--lane", 1, "--json")[1])
    assert "rests on estimates" in found["basis"]
    assert found["moments"]
    assert all(re.match(r"Lap \d: ", moment["advice"]) for moment in found["moments"])
    found = json.loads(command("review", file, "--lane", 2, "--json")[1])
    assert (found["moments"], found["summary"]) == ([], "No other choice was clearly better.")


def test_chances_share_out_the_win_and_end_with_the_winner(replay):
    ticks = np.array([0, 200, replay.tick_at(replay.finish)[0]])
    shares = chances_at(replay, ticks, np.arange(40), coached.quiet)
    assert shares.sum(1) == pytest.approx(1, abs=0.03)
    assert shares[0].max() < 1
    assert shares[-1, replay.header.seat_of(replay.header.results[0].lane)] == 1


def test_passes_contacts_and_gaps_of_a_made_up_race(replay):
    states = np.zeros((100, 2), replay.states.dtype)
    states["phase"] = 1
    states["progress"] = np.arange(100)[:, None] * [1.0, 1.1] + [20, 15.05]
    states["impact"][[30, 31, 60], 1] = 0.4
    made_up = replace(replay, states=states)
    assert passes(states) == [(pytest.approx(5.5), 1, 0)]
    assert contacts(made_up) == pytest.approx([3, 6])
    assert curves(made_up, 1)["gap"][[20, 80]] == pytest.approx([0.295, 0])


@pytest.mark.parametrize(("speed", "lapse"), [(0, True), (10, False)])
def test_a_soft_push_is_a_lapse_only_off_the_line(speed, lapse):
    better, usual = np.zeros((2, 10), SKATER)
    better["action"], usual["action"], usual["speed"] = action(FLAT_OUT), action(2), speed
    assert mends_a_lapse(better, usual) == lapse
