import itertools
import json
import re
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from game.coaching.advice_words import what_to_do
from game.coaching.chances import chances_of
from game.coaching.choices import Choices
from game.coaching.review import review, review_without_advice, with_advice
from game.coaching.story import contacts, curves, passes
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.recordings.replay_file import load_replay, save_replay
from game.rink.goal import Goal
from game.rink.state import SKATER, TICK
from tests import coached


@pytest.fixture(scope="module")
def blundered(config):
    races = (coached.blundered(config, "wide", seed) for seed in itertools.count())
    return next(race for race in races if race[1] is not None)


def test_review_finds_a_wide_corner_and_saves_the_better_race(command, blundered, tmp_path):
    replay, began = blundered
    save_replay(replay, tmp_path / "r.replay")
    status, output, _ = command(
        "review", tmp_path / "r.replay", "--out", tmp_path / "r.pdf", "--json"
    )
    found = min(json.loads(output)["moments"], key=lambda moment: abs(moment["time"] - began))
    assert abs(found["time"] - began) < 3
    assert re.fullmatch(r"[\w ,]+: .*tighter.*: <?\d+% → >?\d+% to win", found["advice"])
    assert min(found["rise"], found["chance_after"] - found["chance_before"]) >= 0.03
    better = load_replay(tmp_path / found["replay"])
    tick = better.header.parent.tick
    assert (better.states[: tick + 1] == replay.states[: tick + 1]).all()
    assert (status, (tmp_path / "r.pdf").read_bytes()[:4]) == (0, b"%PDF")


def test_advice_is_confirmed_on_new_seeds_and_agrees_with_the_chart(blundered, monkeypatch):
    replay, seen, skate = blundered[0], [], Choices.skate
    monkeypatch.setattr(Choices, "skate", lambda *given: seen.append(given[2:4]) or skate(*given))
    found = review(replay, replay.header.featured_seat)
    (narrowing, _), (confirming, own_kind), (_, other_kind) = seen
    assert not set(narrowing) & set(confirming)
    assert own_kind.skills.tolist() != other_kind.skills.tolist()
    assert found.moments
    for moment in found.moments:
        on_the_chart = found.chances.at(moment.choice.end * TICK)[found.seat]
        assert moment.chance_before == pytest.approx(on_the_chart, abs=0.005)


def test_a_cancelled_review_stops(blundered):
    def cancel(share):
        raise CancelledError

    with pytest.raises(CancelledError):
        with_advice(blundered[0], review_without_advice(blundered[0], 0), progress=cancel)


def test_the_agents_own_race_gets_no_advice(config):
    replay = LiveRace(Lineup(500, 3), config).run()
    assert review(replay, replay.header.featured_seat).moments == []


@pytest.mark.parametrize(
    ("strain", "words"), [(0.97, None), (0.85, "take the corner with more grip in hand")]
)
def test_a_fall_is_advised_against_only_by_a_choice_that_was_safer(replay, strain, words):
    usual = np.zeros((10, 1), SKATER)
    usual["phase"], usual["strain"] = 1, 0.98
    better = usual.copy()
    usual["down"][5:], better["strain"], better["exertion"] = 4, strain, 1
    difference = what_to_do(replay.header, better, usual, 0)
    assert (difference and difference.advice) == words


SHEET = """Round,Lane,Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5
Heat,1,Ada,7.0,9.3,8.8,{}
Heat,2,Bea,7.1,9.3,8.8,8.9,9.1
Heat,3,Cy,7.3,9.3,8.8,8.9,9.1
Heat,4,Di,7.5,9.3,8.8,8.9,9.1
"""


@pytest.fixture
def imported(command, tmp_path):
    def race(last_laps):
        sheet = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        sheet.write_text(SHEET.format(last_laps))
        output = command("import", sheet, "--out", tmp_path / sheet.stem, "--json")[1]
        return json.loads(output)["races"][0]["file"]

    return race


def test_later_laps_change_no_earlier_chance(command, imported):
    files = imported("8.9,9.0"), imported("9.6,9.9")
    held, faded = (
        np.array(r["win"]) for r in json.loads(command("chances", *files, "--json")[1])["races"]
    )
    assert held.shape == (5, 4)  # the gun, and each crossing but the last
    assert (held[:4] == faded[:4]).all()
    assert held[4, 0] > 0.6 > 0.1 > faded[4, 0]
    assert 0 < faded.min() <= held.max() < 1
    assert held.sum(1) == pytest.approx(1, abs=0.01)


def test_a_heat_from_splits_is_reviewed_by_lap_and_for_advancing(command, imported):
    file = imported("8.9,9.0")
    found = json.loads(command("review", file, "--lane", 4, "--json")[1])
    assert (found["goal"], "rests on estimates" in found["basis"]) == ("advance", True)
    assert found["chances"]["laps_to_go"] == [4.5, 4, 3, 2, 1, 0]
    assert all(
        re.match(r"(With \d laps to go|On the last lap): ", m["advice"]) for m in found["moments"]
    )
    to_win = review_without_advice(load_replay(Path(file)), 1, Goal.WIN)
    assert re.fullmatch(
        r"A move looks to have been open with \d laps to go: 2nd, and .* In real 500 m races, \d+% "
        r"of those who lie 2nd then win, against \d+% from 1st\.",
        to_win.opening,
    )


def test_chances_share_out_the_win_and_end_with_the_winner(replay):
    shares = chances_of(replay, 1).win
    assert shares.sum(1) == pytest.approx(1, abs=0.05)
    assert shares[:-1].max() < 1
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
