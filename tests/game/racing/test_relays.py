"""Live relays: line-ups, the keyboard, replays, branches and what is said of them."""

from dataclasses import replace

import numpy as np
import pytest

from game.coaching.commentary import commentary_at
from game.coaching.debrief import debrief_of
from game.coaching.live_chances import chances_by_tick
from game.coaching.thinking import Thinker
from game.racing.branch import Branch
from game.racing.live import LiveRace
from game.racing.relay_lineup import RelayLineup
from game.recordings.replay_file import load_rink_replay, save_replay
from game.rink.state import Foul
from game.sport.relay import Relay
from game.support.errors import UserError
from game.ui.sound.cues import cues_of
from tests.relays import played, practice, squad


@pytest.fixture(scope="module")
def relay(config):
    return LiveRace(practice(pilot="ddqn"), config).run()


def test_a_row_of_results_is_a_team_with_its_legs(figures, tmp_path):
    found = figures("race", "--relay", "Mixed", "--seed", 5, "--out", tmp_path / "a.replay")
    winner = found["results"][0]
    assert (len(found["results"]), len(winner["splits"])) == (4, 18)
    assert sum(leg["laps"] for leg in winner["legs"]) == 18
    assert [leg["member"] for leg in winner["legs"]] == [1, 2, 3, 4] * 2
    assert winner["legs"][-1]["time"] == pytest.approx(winner["time"], abs=0.002)


def test_an_individual_row_has_no_legs(replay):
    assert "legs" not in replay.header.results[0].model_dump()


def test_a_relay_opens_as_it_was_saved(relay, tmp_path):
    save_replay(relay, tmp_path / "a.replay")
    opened = load_rink_replay(tmp_path / "a.replay")
    assert opened.header == relay.header
    for own, theirs in zip(opened.relay, relay.relay, strict=True):
        assert own.tolist() == theirs.tolist()


def test_a_replay_whose_teams_are_impossible_is_refused(relay, tmp_path):
    teams = relay.relay.teams.copy()
    teams["next"] = 9
    save_replay(replace(relay, relay=relay.relay._replace(teams=teams)), tmp_path / "a.replay")
    with pytest.raises(UserError, match="column next"):
        load_rink_replay(tmp_path / "a.replay")


def test_a_branch_by_the_same_pilot_repeats_the_race(relay, config):
    branch = LiveRace(Branch.at(relay, 333, 1), config).run()
    assert [(r.time, r.legs) for r in branch.header.results] == [
        (r.time, r.legs) for r in relay.header.results
    ]
    assert branch.relay.members.tolist() == relay.relay.members.tolist()


def test_the_timing_of_the_key_decides_the_push(config_with):
    config = config_with("physics: {fall_rate: 0}")

    def kinds_and_time(press_at):
        """The kinds of push in the first race, and the mean time. Luck moves one by 0.4 s."""
        lineups = [practice(seed, difficulty="easy", teams=1) for seed in range(1, 13)]
        results = [played(lineup, config, press_at).header.results[0] for lineup in lineups]
        return {leg.exchange for leg in results[0].legs[1:]}, np.mean([r.time for r in results])

    good, early, late = map(kinds_and_time, (1.2, 5, 0))
    assert (good[0], early[0], late[0]) == ({"good"}, {"early"}, {"late"})
    assert good[1] < min(early[1], late[1]) - 0.1


def test_a_second_false_start_stays_with_the_team(config):
    race = LiveRace(practice(difficulty="easy", teams=2), config)
    race.false_start(0)
    race.false_start(0)
    replay = race.run()
    assert replay.states["foul"][-1, 0] == Foul.FALSE_START
    assert replay.header.result_of(0).status == "PEN"


@pytest.mark.parametrize(
    ("chosen", "sexes", "kind", "words"),
    [
        ((0, 1, 2), "ffff", Relay.WOMEN, "four skaters, and this one has 3"),
        ((0, 1, 2, 3, 4), "fffff", Relay.WOMEN, "four skaters, and this one has 5"),
        ((0, 1, 2, 1), "ffff", Relay.WOMEN, "Bo Kest is in the team twice"),
        ((0, 1, 2, 3), "mmmm", Relay.MIXED, "this one has 0 women and 4 men"),
        ((0, 1, 2, 3), "ffm?", Relay.MIXED, "Dan Oske's sex is not known"),
        ((0, 1, 2, 3), "fffm", Relay.WOMEN, "Dan Oske is male, and this is the women's relay"),
    ],
)
def test_a_bad_line_up_gets_a_sentence(config, chosen, sexes, kind, words):
    everyone = squad(config, [1] * 5, [{"f": "female", "m": "male"}.get(sex) for sex in sexes])
    lineup = RelayLineup(kind.distance, 0, relay=kind, athletes=tuple(everyone[n] for n in chosen))
    with pytest.raises(UserError, match=words):
        lineup.check(config)


def test_the_women_of_a_mixed_team_skate_first(config):
    athletes = tuple(squad(config, sexes=("male", "female") * 2))
    header, _ = RelayLineup(2000, 0, 2, relay=Relay.MIXED, athletes=athletes).line_up(config)
    assert [each.name[:3] for each in header.entries[1].members] == ["Bo ", "Dan", "Ada", "Cai"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--distance", 500), "at least 9"),
        (("--distance", 1500), "whole number of laps"),
        (("--skaters", 5), "at most 4"),
        (("--lane", 5), "lanes 1 to 4"),
        (("--pilot", "shover"), "expected ddqn, rival"),
        (("--goal", "advance"), "drop --race and --goal"),
    ],
)
def test_options_that_make_no_relay_are_refused(command, tmp_path, options, words):
    status, _, error = command("race", "--relay", "men", "--out", tmp_path / "a.replay", *options)
    assert (status, words in error) == (2, True), error


def test_the_chances_add_up_and_end_with_the_winner(relay):
    chances = chances_by_tick(relay)
    assert chances.sum(1) == pytest.approx(1, abs=1e-4)
    assert chances[-1].argmax() == relay.header.seat_of(relay.header.results[0].lane)


def test_the_chosen_option_is_the_order_that_was_skated(relay):
    thinker = Thinker()
    for tick in (30, 290, 600):
        thought, pilot = thinker.thought_at(relay, tick, 0), relay.pilot_states[tick + 1, 0]
        assert (thought.orders[0], thought.cornering[0]) == (pilot["order"], pilot["cornering"])
        assert len(set(thought.orders.tolist())) == 3
        start = relay.states[thought.tick, 0]
        assert thought.paths[:, 0] == pytest.approx(complex(start["x"], start["y"]))


def test_each_push_is_heard_and_a_shot_marks_three_laps_to_go(relay, config):
    cues = cues_of(relay, 0, len(relay.states) - 1)
    pushes = np.diff(relay.relay.teams["leg"], axis=0).any(1).sum()
    assert sum(cue.effect == "push" for cue in cues) == pushes > 10
    _, shot = (cue.tick for cue in cues if cue.effect == "gun")
    assert relay.states["progress"][shot].max() == pytest.approx(6 * config.track.lap, abs=1.5)


def test_the_commentary_tells_of_a_tag(config):
    race = LiveRace(practice(teams=2), config)
    for _ in range(100):
        race.step()
    race.races.change_racer(0, 0, down=15)
    replay = race.run()
    tag = next(leg for leg in replay.header.result_of(0).legs if leg.exchange == "tag")
    lines = {commentary_at(replay, tick) for tick in range(100, 300, 2)}
    assert f"{tag.name} takes the tag for {replay.header.entries[0].name}" in lines


def test_a_debriefs_legs_add_up_to_the_margin(relay):
    winner, second = relay.header.results[:2]
    (sentence,) = (
        f for f in debrief_of(relay.header, second.lane).facts if f.startswith("Against")
    )
    parts = [part.split() for part in sentence.split("; ")]
    gains = [float(p[-5]) * (1 if p[-6] == "gained" else -1) for p in parts if "level" not in p]
    assert sum(gains) == pytest.approx(winner.time - second.time, abs=0.025)


def test_a_relay_has_chances_and_a_film_but_no_review(relay, command, figures, tmp_path):
    save_replay(relay, file := tmp_path / "a.replay")
    assert len(figures("chances", file)["races"][0]["win"]) == 9
    assert (
        command("export", file, tmp_path / "a.gif", "--from", 14, "--to", 15, "--thinking")[0] == 0
    )
    status, _, error = command("review", file)
    assert (status, "Its debrief" in error) == (2, True)


def test_a_meets_relay_keeps_to_its_entries(figures, tmp_path):
    found = figures("meet", "--out", tmp_path / "m", "--entries", 9, "--seed", 1, "--relay")
    teams = [{leg["athlete"]["name"] for leg in row["legs"]} for row in found["relay"]["results"]]
    assert [len(team) for team in teams] == [4, 4]
    assert len(teams[0] | teams[1]) == 8
    assert teams[0] | teams[1] < {row["name"] for row in found["ranking"]}
