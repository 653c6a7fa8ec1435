"""What the chances alone say about a race: where they dropped, and what would have raised them."""

import numpy as np

from game.coaching.advice_words import lap_words
from game.coaching.chances import Chances, splits_of
from game.coaching.live_chances import LearnedChances
from game.racing.branch import snapshot_at
from game.recordings.replay import Replay
from game.rink.race_kind import kind_of
from game.rink.state import TICK
from game.season.words import percent
from game.sport.laps import places_by_crossing
from game.sport.race import Race
from game.sport.result import Result

MAX_DROPS = 2  # laps that are named
MIN_DROP = 0.05  # by which the chance must drop in a lap for it to be named
MIN_RISE = 0.03  # by which a change must raise the chance to be suggested
QUICKER_OPENERS = 0.15, 0.3  # s off the opening lap that are tried in a sprint
EXTRA_FITNESS = 0.1, 0.2  # shares of the fitness bar that are tried in a long race
LAPS_OUT = 3  # laps to go at which that fitness is added


def largest_drops(replay: Replay, chances: Chances, seat: int) -> list[str]:
    """Return a sentence on each of the laps in which the chance dropped most, in order of time."""
    header = replay.header
    laps, result = len(header.crossings), header.result_of(seat)
    at_lines = chances.success[chances.crossings, seat]
    drops = -np.diff(at_lines)
    sentences = []
    for n in sorted(np.argsort(-drops, kind="stable")[:MAX_DROPS].tolist()):
        if drops[n] >= MIN_DROP:
            when = lap_words(laps - n) if n else "On the opening lap"
            if n == laps - 1 and result and result.status == "PEN" and chances.known_before:
                when = "With the penalty"
            elif n == laps - 1 and _depended_on_other_heats(header.race, result, chances):
                when = "Once the round's times were in,"
            change = f"{percent(at_lines[n])} to {percent(at_lines[n + 1])}"
            sentences.append(f"{when} the chance {chances.goal_words} fell from {change}.")
    return sentences


def _depended_on_other_heats(race: Race, result: Result | None, chances: Chances) -> bool:
    """Whether the skater was one place outside the cut at the bell and at the finish, in a round
    where some qualify by time."""
    if not (result and chances.rule and chances.rule.by_time):
        return False
    last_places = {result.place, *places_by_crossing(race).get(result.lane, [])[-2:]}
    return last_places == {chances.places + 1}


def what_would_have_helped(replay: Replay, chances: Chances, seat: int) -> str:
    """Suggest a quicker opener or more fitness, if that raises the chance in a simulated race."""
    sprint = kind_of(replay.header.distance).flat_out_start
    crossings = len(replay.header.crossings)
    crossing = 0 if sprint else crossings - 1 - LAPS_OUT
    if not 0 <= crossing < min(len(splits_of(replay.header)[seat]), crossings - 1):
        return ""
    before = chances.success[chances.crossings[crossing + 1], seat]
    for words, after in _what_if_chances(replay, chances, seat, crossing, sprint).items():
        if after - before >= MIN_RISE:
            change = f"{percent(before)} → {percent(after)}"
            return f"{words}: {change} {chances.goal_words} from there."
    return ""


def _what_if_chances(
    replay: Replay, chances: Chances, seat: int, crossing: int, sprint: bool
) -> dict[str, float]:
    ticks = [round(chances.times[chances.crossings[crossing + 1]] / TICK)] * len(QUICKER_OPENERS)
    races, learned = snapshot_at(replay, ticks), LearnedChances()
    own = races.skaters[:, seat]
    if sprint:
        own["progress"] += own["speed"] * QUICKER_OPENERS
        words = [f"With an opener {seconds:.2f} s quicker" for seconds in QUICKER_OPENERS]
    else:
        room = 1 - own["fitness"][0]
        own["fitness"] += np.minimum(EXTRA_FITNESS, room)
        words = [
            f"With {min(more, room):.0%} more of the fitness bar at {LAPS_OUT} laps to go"
            for more in EXTRA_FITNESS
        ]
    after = learned.of_races(races, learned.skills_at(replay, ticks))
    return dict(zip(words, after[:, seat, chances.places - 1].tolist(), strict=True))
