import numpy as np
import pytest

from benchmarks import key_player
from game.racing.keyboard import KeyboardPilot
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import load_pilot
from game.recordings.fitness_ahead import fitness_at_the_finish
from game.rink.actions import ACTION_COUNT, ALONG, DIRECTION_OF, EFFORT_OF, action
from game.rink.piloted import PilotedRaces
from tests.ice import Holder, flying, race_out


def tap(keyboard, *intentions):
    for intention in intentions:
        keyboard.press(intention)
        keyboard.release(intention)


@pytest.mark.parametrize("assist", [True, False])
def test_every_tap_between_two_ticks_is_skated(config, assist):
    keyboard = KeyboardPilot(assist, 0.85)
    tap(keyboard, "flat_out", "glide", "push")
    states = race_out(flying(config, (-14, 0.3, 11.5)), [keyboard], ticks=4)
    assert EFFORT_OF[states["action"][1:, 0, 0]].tolist() == [5, -1, 3, 0]


def test_keys_reach_all_56_actions_without_the_assist(config):
    reached = set()
    for effort_keys in [
        ["brake"],
        ["glide"],
        [],
        *([*["push_softer"] * 4, *["push_harder"] * n, "push"] for n in range(5)),
    ]:
        for steering in ([], ["move_in"], ["move_out"]):
            keyboard = KeyboardPilot(False, 0.85)
            for intention in effort_keys + steering:
                keyboard.press(intention)
            races = flying(config, (0, 3, 10))
            reached |= {PilotedRaces(races, [keyboard]).choose_actions()[0, 0] for _ in range(8)}
    assert reached == set(range(ACTION_COUNT))


def test_letting_go_of_one_of_two_keys_keeps_pushing(config):
    keyboard = KeyboardPilot(False, 0.85)
    keyboard.hold("push")
    keyboard.hold("push")
    keyboard.release("push")
    assert PilotedRaces(flying(config, (0, 1, 10)), [keyboard]).choose_actions()[0, 0] == action(3)


@pytest.mark.parametrize(("rival_x", "stays"), [(-14, True), (10, False)])
def test_the_line_stays_moved_only_while_a_rival_is_alongside(config, rival_x, stays):
    keyboard = KeyboardPilot(True, 0.5)
    tap(keyboard, "move_out", "move_out")
    races = flying(config, (-14, 1.2, 8), (rival_x, 0.1, 8))
    race_out(races, [keyboard, Holder()], [0, 1], ticks=30)
    assert keyboard.shift == pytest.approx(1 if stays else 0)


def test_leaning_takes_a_shorter_line_at_more_strain(config):
    def two_laps(*keys):
        keyboard = KeyboardPilot(True, 0.85)
        for key in keys:
            keyboard.hold(key)
        return race_out(flying(config, (-14, 1, 13)), [keyboard], ticks=170)[:, 0, 0]

    safe, bold = two_laps(), two_laps("lean")
    assert bold["progress"][-1] > safe["progress"][-1] + 1
    corners = abs(safe["x"]) > 18, abs(bold["x"]) > 18
    assert bold["strain"][corners[1]].mean() > safe["strain"][corners[0]].mean() + 0.02


def test_right_moves_the_line_outwards(config):
    keyboard = KeyboardPilot(True, 0.85)
    keyboard.press("move_out")
    states = race_out(flying(config, (-14, 0.2, 11)), [keyboard], ticks=15)[:, 0, 0]
    assert DIRECTION_OF[states["action"][2]] < ALONG
    assert states["offset"][-1] > 2.5


@pytest.mark.parametrize(
    ("distance", "seed"), [*((500, n) for n in range(5)), (1000, 0), (1500, 0)]
)
def test_pressing_nothing_finishes_cleanly_behind_even_the_easy_field(config, distance, seed):
    result = key_player.play(config, key_player.spectator, "easy", seed, distance)
    assert result.status == "finished"
    assert result.place >= 3  # unless rivals fall or are penalised, it is last


@pytest.mark.parametrize("keys", [{"flat_out", "move_in"}, {"flat_out", "move_out"}])
def test_the_assist_survives_a_key_held_down_all_race(config, keys):
    results = [key_player.play(config, lambda *_: keys, "medium", seed) for seed in range(16)]
    assert all(len(result.splits) == 5 for result in results)
    assert sum(result.status == "finished" for result in results) >= 12


def test_late_keys_win_most_races_on_easy_and_lose_most_on_hard(config):
    wins = {
        level: sum(
            key_player.play(config, key_player.racer, level, seed).place == 1 for seed in range(15)
        )
        for level in ("easy", "hard")
    }
    assert wins["easy"] > 7.5 > wins["hard"]


@pytest.mark.parametrize(("gap", "leader"), [(1.5, "idle"), (6, "idle"), (2, "constant")])
def test_the_wheel_is_held_in_the_slipstream_without_a_touch(config, gap, leader):
    keyboard = KeyboardPilot(True, 0.85)
    keyboard.hold("hold_wheel")
    races = flying(config, (-14, 0.5, 11), (gap - 14, 0.3, 11))
    states = race_out(races, [keyboard, load_pilot(leader)], [0, 1], ticks=300)[150:, 0]
    gaps = states["progress"][:, 1] - states["progress"][:, 0]
    assert 0.7 < gaps.min() < gaps.max() < 3
    assert states["shelter"][:, 0].mean() > 0.2
    assert not states["impact"].any()


def test_with_nobody_ahead_the_wheel_key_keeps_the_steady_pace(config):
    def skated(*keys):
        keyboard = KeyboardPilot(True, 0.85)
        keyboard.held += keys
        return race_out(flying(config, (0, 0.3, 10)), [keyboard], ticks=100)["speed"]

    assert (skated("hold_wheel") == skated()).all()


@pytest.mark.parametrize(("key", "distance"), [("flat_out", 500), ("flat_out", 1000), ("", 1000)])
def test_the_bar_foretells_the_fitness_at_the_finish(config, key, distance):
    race = LiveRace(Lineup(distance, 0, difficulty="easy", skaters=1), config)
    replay = key_player.skate(race, lambda *_: {key})
    end = int(replay.header.results[0].time * 10)
    foretold = [fitness_at_the_finish(replay, tick, 0) for tick in range(end // 2, end, 7)]
    assert np.median(abs(np.array(foretold) - replay.states["fitness"][end, 0])) < 0.05
