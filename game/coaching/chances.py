"""A race's chances for the review: on every tick if it was simulated, and else at the line."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.coaching.live_chances import LearnedChances, has_chances
from game.recordings.replay import Header, Replay
from game.rink.goal import Goal
from game.rink.state import TICK, Foul, Phase
from game.season.hindsight import KnownThen, known_before
from game.sport.stages import USUAL_PLACES, qualifying_places
from game.sport.words import winners
from game.support.parallel import Progress

NEVER_SURE = 0.002  # the least chance of anyone who is still racing, and of their missing the goal


@dataclass(frozen=True, eq=False)
class Chances:
    """The last moment is the official result, if the race has one."""

    times: np.ndarray  # s [moment]
    laps_to_go: np.ndarray
    win: np.ndarray  # [moment, seat]
    goal: np.ndarray  # of being among the first `places`
    places: int
    lines: np.ndarray  # the moments of the gun and of each crossing by the leader
    known: KnownThen | None = None  # for a race that has them only at the line

    @property
    def goal_words(self) -> str:
        return "to win" if self.places == 1 else f"to make the top {self.places}"

    def at(self, time: float | np.ndarray) -> np.ndarray:
        """[..., seat], of the goal, as last known at `time` [s]."""
        moments = np.searchsorted(self.times, time + 1e-6) - 1
        return np.asarray(self.goal[np.maximum(moments, 0)])


def usual_goal(header: Header) -> Goal:
    """To advance in a qualifying round, and otherwise to win."""
    qualifying = header.places_raced_for > 1 or (qualifying_places(header.race) or 0) > 1
    return Goal.ADVANCE if qualifying else Goal.WIN


def places_for(header: Header, goal: Goal) -> int:
    """Where all would advance, winning is all that is left to race for."""
    stated = qualifying_places(header.race) or header.places_raced_for
    places = stated if stated > 1 else header.conditions.rules.qualifying_places or USUAL_PLACES
    return places if goal == Goal.ADVANCE and places < len(header.entries) else 1


def winner_is_absent(header: Header) -> bool:
    """Whether somebody won who is not on the ice: their row is missing, or has no splits."""
    placed = any(result.place for result in header.results)
    return placed and not any(winner.lane in header.lanes for winner in winners(header.results))


def splits_of(header: Header) -> list[tuple[float, ...]]:
    """By seat."""
    return [result.splits if (result := header.result_in(lane)) else () for lane in header.lanes]


def known_for(headers: Sequence[Header], progress: Progress = lambda _: None) -> list[KnownThen]:
    return known_before([(header.race, header.lanes) for header in headers], progress)


def chances_of(replay: Replay, places: int, known: KnownThen | None = None) -> Chances:
    """`known` saves a pass through the season."""
    header, track = replay.header, replay.header.conditions.track
    splits, lines = splits_of(header), track.line_crossings(header.distance)
    reached = max(map(len, splits))
    line_times = [0.0, *(min(own[n] for own in splits if len(own) > n) for n in range(reached))]
    if has_chances(header):
        times = np.arange(max(replay.tick_at(replay.finish)[0], 1)) * TICK
        ticks, known = np.arange(len(times)), None
        learned, skaters = LearnedChances().of_replay(replay, ticks), replay.states[ticks]
        racing = ((skaters["phase"] == Phase.RACING) & (skaters["foul"] == Foul.NONE))[..., None]
        learned = np.where(racing, learned.clip(NEVER_SURE, 1 - NEVER_SURE), learned)
        win, goal = learned[..., 0], learned[..., places - 1]
        to_go = (lines[-1] - skaters["progress"].max(1).clip(0)) / track.lap
        to_go = np.minimum.accumulate(to_go)
    else:
        known = known or known_for([header])[0]
        times = np.array(line_times[: len(lines)])
        win, goal = (own[: len(times)] for own in known.through(splits, len(lines), places))
        to_go = ((lines[-1] - np.array([0.0, *lines])) / track.lap)[: len(times)]
    if header.complete or winners(header.results):
        ended = np.array(
            [(r.place or 0) if (r := header.result_in(lane)) else 0 for lane in header.lanes]
        )
        times, to_go = np.append(times, max(replay.finish, times[-1] + TICK)), np.append(to_go, 0.0)
        win, goal = np.vstack([win, ended == 1]), np.vstack([goal, (ended > 0) & (ended <= places)])
    at_lines = np.searchsorted(times, np.array(line_times) - 1e-6).clip(max=len(times) - 1)
    return Chances(times, to_go.clip(0), win, goal, places, at_lines, known)
