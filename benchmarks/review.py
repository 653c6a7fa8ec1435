"""`python -m benchmarks.review [KIND…]`: planted blunders found, and whether advice helps again."""

import itertools
import sys

import numpy as np

from agents.pilots import register_pilots
from game.coaching.choices import Choices
from game.coaching.continuations import draw_seeds
from game.coaching.moments import Moment, moments_of
from game.coaching.review import choices_in, review_without_advice
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.rebuild.rebuild import rebuild
from game.recordings.replay import Replay
from game.settings.config import Config
from game.settings.config_file import load_config
from tests.coached import KINDS, blundered, quiet

EACH, OWN_RACES, FIRST_SEED = 8, 30, 1000  # blunders of a kind; half as many more from splits
A_LAP, AGAIN = 9.0, 200  # s; and races


def _advice(replay: Replay, lane: int) -> tuple[Choices, list[Moment]]:
    choices = choices_in(replay, review_without_advice(replay, replay.header.seat_of(lane)))
    return choices, moments_of(choices, np.random.default_rng(0), quiet)


def _helps_again(choices: Choices, moments: list[Moment]) -> list[bool]:
    """With new seeds among the other kind of rival, skated to the finish."""
    if not moments:
        return []
    seeds, tried = draw_seeds(AGAIN, np.random.default_rng(1)), [m.choice for m in moments]
    return list(choices.skate(tried, seeds, choices.fields.swapped, None, quiet).rises.mean(1) > 0)


def _share(hits: list[bool]) -> str:
    return f"{sum(hits)} of {len(hits)}"


def blunders(config: Config, kind: str) -> None:
    planted = (blundered(config, kind, seed) for seed in itertools.count(FIRST_SEED))
    costly = ((replay, began) for replay, began in planted if began is not None)
    for source, count in (("every tick", EACH), ("splits", EACH // 2)):
        found, helped = list[bool](), list[bool]()
        for replay, began in itertools.islice(costly, count):
            header = replay.header
            seen = rebuild(header.race, config) if source == "splits" else replay
            choices, moments = _advice(seen, header.lanes[header.featured_seat])
            found.append(any(abs(moment.time - began) <= A_LAP for moment in moments))
            helped += _helps_again(choices, moments)
        print(f"{kind}, from {source}: {_share(found)} found; {_share(helped)} helped again")


def own_races(config: Config) -> None:
    advised = []
    for seed, distance in zip(range(OWN_RACES), itertools.cycle((500, 1000, 1500))):
        replay = LiveRace(Lineup(distance, FIRST_SEED + seed), config).run()
        advised.append(bool(_advice(replay, replay.header.lanes[replay.header.featured_seat])[1]))
    print(f"{_share(advised)} of the agent's own races got advice")


def main() -> None:
    register_pilots()
    config = load_config()
    for kind in sys.argv[1:] or KINDS:
        blunders(config, kind)
    if not sys.argv[1:]:
        own_races(config)


if __name__ == "__main__":
    main()
