"""What the chances alone say of a race: where they fell, and what would have raised them."""

import numpy as np

from game.coaching.chances import Chances, splits_of
from game.coaching.live_chances import LearnedChances
from game.coaching.words import lap_words
from game.racing.branch import snapshot_at
from game.recordings.replay import Replay
from game.rink.race_kind import kind_of
from game.rink.state import TICK
from game.season.words import percent
from game.sport.laps import places_by_crossing
from game.sport.race import Race
from game.sport.result import Result

MOST_FALLS, LEAST_FALL, LEAST_RISE = 2, 0.05, 0.03  # laps that are named; and of the chance
QUICKER = 0.15, 0.3  # s, of an opener
FRESHER = 0.1, 0.2  # of the fitness bar
LAPS_OUT = 3  # laps to go at which a long race is looked at


def falls_of(replay: Replay, chances: Chances, seat: int) -> list[str]:
    """The laps in which the chance fell most, in order."""
    at_lines, header = chances.goal[chances.lines, seat], replay.header
    laps, drops = len(header.conditions.track.line_crossings(header.distance)), -np.diff(at_lines)
    result, sentences = header.result_of(seat), []
    for n in sorted(np.argsort(-drops, kind="stable")[:MOST_FALLS].tolist()):
        if drops[n] >= LEAST_FALL:
            when = lap_words(laps - n) if n else "On the opening lap"
            if n == laps - 1 and result and result.status == "PEN" and chances.known:
                when = "With the penalty"
            elif n == laps - 1 and _waited_for_the_times(header.race, result, chances):
                when = "Once the round's times were in,"
            change = f"{percent(at_lines[n])} to {percent(at_lines[n + 1])}"
            sentences.append(f"{when} the chance {chances.goal_words} fell from {change}.")
    return sentences


def _waited_for_the_times(race: Race, result: Result | None, chances: Chances) -> bool:
    """Whether the skater lay at the bell and at the finish where some go through by time."""
    if not (result and chances.rule and chances.rule.by_time):
        return False
    last_places = {result.place, *places_by_crossing(race).get(result.lane, [])[-2:]}
    return last_places == {chances.places + 1}


def what_would_have_helped(replay: Replay, chances: Chances, seat: int) -> str:
    """In a race of which every tick is known. Empty if none of the things that are tried would."""
    sprint = kind_of(replay.header.distance).flat_out_start
    crossings = len(replay.header.conditions.track.line_crossings(replay.header.distance))
    crossing = 0 if sprint else crossings - 1 - LAPS_OUT
    if not 0 <= crossing < min(len(splits_of(replay.header)[seat]), crossings - 1):
        return ""
    before = chances.goal[chances.lines[crossing + 1], seat]
    tried = _by_learning(replay, chances, seat, crossing, sprint)
    for words, after in tried.items():
        if after - before >= LEAST_RISE:
            change = f"{percent(before)} → {percent(after)}"
            return f"{words}: {change} {chances.goal_words} from there."
    return ""


def _by_learning(
    replay: Replay, chances: Chances, seat: int, crossing: int, sprint: bool
) -> dict[str, float]:
    ticks = [round(chances.times[chances.lines[crossing + 1]] / TICK)] * len(QUICKER)
    races, learned = snapshot_at(replay, ticks), LearnedChances()
    own = races.skaters[:, seat]
    if sprint:
        own["progress"] += own["speed"] * QUICKER
        words = [f"With an opener {seconds:.2f} s quicker" for seconds in QUICKER]
    else:
        room = 1 - own["fitness"][0]
        own["fitness"] += np.minimum(FRESHER, room)
        words = [
            f"With {min(more, room):.0%} more of the fitness bar at {LAPS_OUT} laps to go"
            for more in FRESHER
        ]
    after = learned.of_races(races, learned.skills_at(replay, ticks))
    return dict(zip(words, after[:, seat, chances.places - 1].tolist(), strict=True))
