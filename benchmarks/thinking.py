"""`python -m benchmarks.thinking COUNT`: whether the thinking shown in Watch's races is true."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from agents.pilots import register_pilots
from benchmarks.chances import calibration_error
from game.coaching.thinking import Thinker, choice_ticks, has_choice
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import LOOKAHEAD
from game.recordings.replay import Replay
from game.recordings.replay_file import load_rink_replay, save_replay
from game.recordings.thoughts import Thought
from game.rink.orders import Order
from game.settings.config import Config
from game.settings.config_file import load_config

FIRST_SEED = 900_000


def watched(lineup: Lineup, config: Config) -> tuple[Replay, list[Thought]]:
    """Return the race, and the thoughts as they were shown while it ran."""
    race, thinker = LiveRace(lineup, config), Thinker()
    seat, shown = race.header.featured_seat, {}
    while not race.over:
        race.step()
        if thought := thinker.thought_at(race.replay(), race.tick - 1, seat):
            shown[thought.tick] = thought
    return race.finished_replay(), list(shown.values())


def was_skated(replay: Replay, thought: Thought) -> bool:
    """Whether the choice was the skater's order on every tick until the next choice."""
    later = (n for n in choice_ticks(replay, thought.seat, len(replay.states)) if n > thought.tick)
    ticks = range(thought.tick, next(later, len(replay.states) - 1))
    own = replay.pilot_states[
        [n + 1 for n in ticks if has_choice(replay, n, thought.seat)], thought.seat
    ]
    same = (own["order"] == thought.orders[0]) & (own["cornering"] == thought.cornering[0])
    return bool(same[0] and (same | (own["order"] == Order.NONE)).all())  # A fall ends an order.


def is_same(live: Thought, again: Thought | None) -> bool:
    """A replay keeps the lines to a tenth of a millimetre."""
    if again is None or not np.allclose(live.paths, again.paths, rtol=0, atol=1e-4):
        return False
    return live[:2] == again[:2] and np.array_equal(live[2:5], again[2:5])


def saved_and_opened(replay: Replay) -> Replay:
    with tempfile.TemporaryDirectory() as folder:
        save_replay(replay, Path(folder) / "race.replay")
        return load_rink_replay(Path(folder) / "race.replay")


def main(count: int) -> None:
    register_pilots()
    config, rows = load_config(), []
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        lineup = Lineup((500, 1000, 1500)[seed % 3], seed, pilot=LOOKAHEAD, named=True)
        replay, thoughts = watched(lineup, config)
        opened, thinker = saved_and_opened(replay), Thinker()
        result = replay.header.result_of(replay.header.featured_seat)
        for each in thoughts:
            same = is_same(each, thinker.thought_at(opened, each.tick, each.seat))
            won = bool(result and result.place == 1)
            rows.append((was_skated(replay, each), same, each.chances[0], won))
    skated, alike, stated, wins = np.transpose(rows)
    print(f"of {len(rows)} choices, {skated.sum():.0f} were skated as marked")
    print(f"{alike.sum():.0f} were the same in the replay")
    print(f"the chosen option's calibration error is {calibration_error(stated, wins)[0]:.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
