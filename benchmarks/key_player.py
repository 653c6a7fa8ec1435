"""A test player who only presses keys, and whose presses land 250 ms after what they saw.

`python -m benchmarks.key_player [LEVEL...]` prints how it does at each level.
"""

import itertools
import math
import sys
from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from agents.pilots import register_pilots
from game.racing.lineup import Lineup, usual_agent
from game.racing.live import LiveRace
from game.recordings.replay import Replay
from game.rink.model import Track
from game.rink.state import TICK
from game.settings.config import Config
from game.settings.config_file import load_config
from game.sport.result import Result

Player = Callable[[np.ndarray, int, float, Track], set[str]]  # gives the keys to hold
CRUISING, KICK = 12.0, 500.0  # m/s, and m from the finish at which all that is left is spent
FASTER = 0.2  # m/s
OFF_THE_LINE, MOVES_UP, LAST_LAPS = 15.0, 600.0, 330.0  # m from the start, and from the finish
BREAKAWAY, CLEAR = 15.0, 1.5  # m by which a rival, or the player, leads
LEANS_FROM, LEADING_PACE, TOO_FAST_TO_GO_ROUND = 11.5, 12.4, 12.6  # m/s
DELAY_TICKS = math.ceil(0.25 / TICK)  # a press counts from the tick after it lands


def racer(skaters: np.ndarray, seat: int, to_go: float, track: Track) -> set[str]:
    """Leans, and goes flat out but for holding its speed early in a long race. Steps out when a
    corner ends behind someone slower, and tucks back in unless the pass is nearly made."""
    own = skaters[seat]
    keys = {"lean"} if to_go > KICK and own["speed"] > CRUISING else {"lean", "flat_out"}
    gaps = np.delete(skaters["progress"] - own["progress"], seat)
    beside = np.delete(skaters["offset"] - own["offset"], seat)
    slower = np.delete(skaters["speed"], seat) < own["speed"] - FASTER
    along = own["x"] * -np.sign(own["y"])  # m past the middle of this straight
    coming_out = -track.straight / 2 - 6 < along < -track.straight / 4
    going_in = along > track.straight / 4
    if coming_out and ((gaps > 0) & (gaps < 2.5) & (abs(beside) < 0.4) & slower).any():
        return keys | {"move_out"}
    if going_in and ((gaps > 0.5) & (gaps < 3) & (beside < -0.7)).any():
        return keys | {"move_in"}
    return keys


def sitter(skaters: np.ndarray, seat: int, to_go: float, track: Track) -> set[str]:
    """Holds a wheel until the pace is about to rise, and then goes round to the front. There it
    pushes steadily, until the last three laps."""
    own, rivals = skaters[seat], np.delete(skaters, seat)
    gaps, closing = rivals["progress"] - own["progress"], own["speed"] - rivals["speed"]
    keys = {"lean"} if own["speed"] > LEANS_FROM else set()
    if own["progress"] < OFF_THE_LINE:
        return {"flat_out"}
    if to_go > MOVES_UP and gaps.max() < BREAKAWAY:
        return keys | {"hold_wheel"}
    if gaps.max() < -CLEAR and to_go > LAST_LAPS:
        return keys | ({"push"} if own["speed"] < LEADING_PACE else set())
    if rivals["speed"][gaps.argmax()] > TOO_FAST_TO_GO_ROUND:
        return racer(skaters, seat, 0.0, track)
    in_line = abs(own["offset"] - rivals["offset"]) < 0.8
    blocked = in_line & (gaps > 0) & (gaps < 2 + closing) & (closing > 0)
    return keys | {"flat_out"} | ({"move_out"} if blocked.any() else set())


def holder(skaters: np.ndarray, seat: int, to_go: float, track: Track) -> set[str]:
    return {"flat_out"}


def spectator(skaters: np.ndarray, seat: int, to_go: float, track: Track) -> set[str]:
    return set()


def skate(race: LiveRace, player: Player) -> Replay:
    seat, distance = race.header.featured_seat, race.header.distance
    on_their_way, down = deque([set[str]()] * DELAY_TICKS), set[str]()
    while not race.over:
        skaters = race.races.skaters[0]
        to_go = distance - skaters["progress"][seat]
        on_their_way.append(player(skaters, seat, to_go, race.header.conditions.track))
        keys = on_their_way.popleft()
        for key in sorted(keys - down):
            race.keyboard.press(key)
        for key in down - keys:
            race.keyboard.release(key)
        down = keys
        race.step()
    return race.finished_replay()


def play(config: Config, player: Player, level: str, seed: int, distance: int = 500) -> Result:
    """The player's result, from the lane that `seed` comes round to."""
    lane = 1 + seed % config.race.skaters
    race = LiveRace(
        Lineup(distance, seed, lane, usual_agent(config, level), difficulty=level), config
    )
    return next(r for r in skate(race, player).header.results if r.lane == lane)


def main(levels: Sequence[str]) -> None:
    register_pilots()
    config = load_config()
    players = (500, racer), (500, holder), (1500, sitter), (1500, holder)
    for level, (distance, player) in itertools.product(levels or config.play.levels, players):
        results = [play(config, player, level, seed, distance) for seed in range(1000, 1100)]
        places = [result.place for result in results]
        print(
            f"{distance:>4} m  {player.__name__:<8}{level:<8}of {len(results)}: "
            f"won {places.count(1)}, penalised {places.count(None)}",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
