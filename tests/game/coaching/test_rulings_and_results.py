"""What the commentary and the result board say agrees with the race."""

import re
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.commentary import FIRST_SEED, is_true, lines_of, race_of
from game.coaching.commentary import commentary_at
from game.coaching.debrief import debrief_of
from game.coaching.highlights import deciding_moment, photo_finish
from game.coaching.result_words import effort_words, why_words
from game.racing.news import NEWS_TIME, headline_at
from game.recordings.captions import further_penalties
from game.recordings.facts import Incident
from game.recordings.replay_file import load_replay
from game.recordings.standings import standings_at
from game.rink.state import TICK, Foul
from game.sport.words import moment_text
from game.support import paths


@pytest.fixture(scope="module")
def close_race():
    """The agent wins by 0.017 s, after taking the lead from Rival 2 at 35.3 s."""
    return load_replay(paths.MENU_RACE)


def with_header(replay, **changes):
    return replace(replay, header=replay.header.model_copy(update=changes))


def penalty(time, ruling, *lanes):
    return Incident(time=time, kind="penalty", lanes=lanes, where="Lap 2", x=0, y=0, ruling=ruling)


# The last two have a pass that is undone at once, and a leader who falls.
@pytest.mark.parametrize("seed", [*range(FIRST_SEED - 5, FIRST_SEED), 700_056, 700_174])
def test_every_line_agrees_with_the_race(config, seed):
    replay = race_of(config, seed)
    lines = list(lines_of(replay, every=3))
    assert len(lines) > 70
    assert [line for line, tick in lines if not is_true(line, replay, tick)] == []


@pytest.mark.parametrize(
    "line",
    [
        "Rival 2 leads",
        "Agent leads by 0.9 s",
        "Rival 2 takes the lead from Agent",
        "Agent takes the lead from Rival 2 on the outside",
        "Agent lost an edge and fell",
        "2 laps to go: Agent leads Rival 2 by 0.10 s",
        "Agent is flying",
    ],
)
def test_the_checker_knows_a_false_line(close_race, line):
    assert is_true(commentary_at(close_race, 356), close_race, 356)
    assert not is_true(line, close_race, 356)


def test_a_penalised_skater_leads_nobody(close_race):
    states, seat = close_race.states.copy(), int(close_race.states["progress"][250].argmax())
    states["foul"][100:, seat] = Foul.LANE_CHANGE
    replay, name = replace(close_race, states=states), close_race.header.entries[seat].name
    assert name in commentary_at(close_race, 250)
    assert not any(name in commentary_at(replay, tick) for tick in range(100, 400, 3))
    assert standings_at(replay, 250)[-1][:2] == (seat, None)


@pytest.mark.parametrize(("behind", "words"), [(0.0, "holds on"), (0.4, "snatches it")])
def test_only_a_leader_holds_on(close_race, behind, words):
    header, states = close_race.header, close_race.states.copy()
    first = header.seat_of(header.results[0].lane)
    front = np.delete(states["progress"], first, 1).max(1)
    states["progress"][:, first] = front + 0.1 - behind
    moment = deciding_moment(with_header(replace(close_race, states=states), incidents=()))
    assert moment.words == f"Agent {words} by 0.017 s"


def test_a_close_finish_for_any_place_has_a_photo(close_race):
    times = 42.0, 42.5, 42.513, 43.0, 43.5
    pairs = zip(close_race.header.results, times, strict=True)
    results = tuple(result.model_copy(update={"time": time}) for result, time in pairs)
    assert photo_finish(with_header(close_race, results=results)) == results[1:3]


def test_each_of_several_rulings_is_shown(close_race):
    incidents = tuple(penalty(10.0, f"Ruling {n}", 1 + n // 2, 5) for n in range(5))
    replay = with_header(close_race, incidents=incidents)
    shown = " ".join(headline_at(replay, 100 + n) for n in range(round(NEWS_TIME / TICK)))
    assert set(re.findall(r"Ruling (\d)", shown)) == set("01234")
    assert further_penalties(replay.header) == ["Ruling 1 (lap 2)", "Ruling 3 (lap 2)"]


@pytest.mark.parametrize(("time", "decided"), [(20.0, False), (36.0, True)])
def test_a_foul_decides_a_race_only_if_it_cost_something(close_race, time, decided):
    header = with_header(close_race, incidents=(penalty(time, "A foul", 5, 2),)).header
    assert debrief_of(header, 2).beyond_tactics == decided


@pytest.mark.parametrize(
    ("seconds", "text"), [(41.3, "41.3 s"), (59.96, "1:00.0"), (115.1, "1:55.1")]
)
def test_a_moment_is_written_as_the_clock_shows_it(seconds, text):
    assert moment_text(seconds) == text


def test_the_player_is_told_why(close_race):
    entries = list(close_race.header.entries)
    entries[1] = entries[1].model_copy(update={"name": "You"})
    replay = with_header(close_race, entries=tuple(entries))
    assert why_words(replay.header, 1) == (
        "You led at the bell, and were passed by Agent, Rival 1, Rival 5 and Rival 4 in the last "
        "lap. You finished 5th, 0.445 s behind Agent in 1st."
    )
    drafted, their_draft, fitness, _ = map(int, re.findall(r"(\d+)%", effort_words(replay, 1)))
    at_the_bell = round(replay.header.result_of(1).splits[-2] / TICK)
    assert fitness == pytest.approx(100 * replay.states["fitness"][at_the_bell, 1], abs=1)
    assert drafted < their_draft
