"""Each skater's chances through a race. The agent estimates them at every tick of a simulated race.
For a real race the season's forecast gives them, at each crossing of the line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from game.coaching.live_chances import LearnedChances, has_learned_chances
from game.recordings.replay import Header, Replay
from game.rink.goal import Goal
from game.rink.model import CHANCE_PLACES
from game.rink.state import TICK, Foul, Phase
from game.season.before_race import KnownBefore, known_before
from game.sport.qualifying import USUAL_PLACES, Rule, went_through
from game.sport.stages import rule_of
from game.sport.words import winners
from game.support.errors import UserError
from game.support.parallel import Progress

MIN_CHANCE = 0.002  # while a skater is racing, their chance stays this far from 0 and from 1


@dataclass(frozen=True, eq=False)
class Chances:
    """Chances at a series of moments. The last is the official result, if the race has one."""

    times: np.ndarray  # s [moment]
    laps_to_go: np.ndarray  # [moment]
    win: np.ndarray  # [moment, seat]: the chance of winning
    success: np.ndarray  # the chance of the goal: qualifying by `rule`, or else the first `places`
    places: int  # how many places are sure to reach the goal
    crossings: np.ndarray  # the indices of the moments at the gun and at the leader's crossings
    known_before: KnownBefore | None = None  # by the season; None for a simulated race
    rule: Rule | None = None  # the round's qualifying rule, if the goal is to qualify from it

    @property
    def goal(self) -> Goal:
        return Goal.ADVANCE if self.rule or self.places > 1 else Goal.WIN

    @property
    def races_for(self) -> float:
        """The goal as an agent takes it, with the share by time as a fraction of a place."""
        return self.places + (self.rule.share_by_time if self.rule else 0.0)

    @property
    def goal_words(self) -> str:
        if self.rule:
            return "to reach the A final" if self.rule.to_the_a_final else "to go through"
        return "to win" if self.places == 1 else f"to make the top {self.places}"

    def at(self, time: float | np.ndarray) -> np.ndarray:
        """Return the chances of the goal [..., seat] at the last moment up to `time` [s]."""
        moments = np.searchsorted(self.times, time + 1e-6) - 1
        return np.asarray(self.success[np.maximum(moments, 0)])


def usual_goal(header: Header) -> Goal:
    """Return the default goal, which is to advance in a qualifying round and otherwise to win."""
    qualifying = header.places_raced_for > 1 or _qualifying_rule(header)
    return Goal.ADVANCE if qualifying else Goal.WIN


def _qualifying_rule(header: Header) -> Rule | None:
    """Return the rule of the race's round. A time trial has none."""
    return rule_of(header.race) if len(header.entries) > 1 else None


def places_for(header: Header, goal: Goal) -> Rule | int:
    """Return the round's rule, or how many places reach the goal. It is 1 if all would qualify."""
    if goal == Goal.ADVANCE and (rule := _qualifying_rule(header)):
        return rule
    places = header.places_raced_for
    if places == 1:
        places = header.conditions.rules.qualifying_places or USUAL_PLACES
    return places if goal == Goal.ADVANCE and places < len(header.entries) else 1


def winner_is_absent(header: Header) -> bool:
    """Whether somebody won who is not on the ice: their row is missing, or has no splits."""
    placed = any(result.place for result in header.results)
    return placed and not any(winner.lane in header.lanes for winner in winners(header.results))


def splits_of(header: Header) -> list[tuple[float, ...]]:
    """Return the split times of each seat."""
    return [result.splits if (result := header.result_in(lane)) else () for lane in header.lanes]


def season_knowledge(
    headers: Sequence[Header], progress: Progress = lambda _: None
) -> list[KnownBefore]:
    return known_before([(header.race, header.lanes) for header in headers], progress)


def chances_of(replay: Replay, target: Rule | int, known: KnownBefore | None = None) -> Chances:
    """Return the chances of the `target`, which is a qualifying rule or a number of places. Pass
    what was `known` before a real race if it is at hand, since working it out reads the season."""
    header, track = replay.header, replay.header.conditions.track
    if header.relay and not has_learned_chances(header):
        raise UserError("A relay's chances are known only in a simulated race among rivals.")
    target = 1 if header.relay else target
    known = None if has_learned_chances(header) else known or season_knowledge([header])[0]
    rule, places = None, target
    if isinstance(places, Rule):
        rule = (known and known.rule) or places  # the season may have the round's other heats
        places = min(rule.places, CHANCE_PLACES)
    splits, crossings = splits_of(header), header.crossings
    splits_timed = max(map(len, splits))
    leader_times = [
        0.0,
        *(min(own[n] for own in splits if len(own) > n) for n in range(splits_timed)),
    ]
    if known is None:
        times = np.arange(max(replay.tick_at(replay.finish)[0], 1)) * TICK
        ticks = np.arange(len(times))
        learned, skaters = LearnedChances().of_replay(replay, ticks), replay.states[ticks]
        racing = ((skaters["phase"] == Phase.RACING) & (skaters["foul"] == Foul.NONE))[..., None]
        learned = np.where(racing, learned.clip(MIN_CHANCE, 1 - MIN_CHANCE), learned)
        win, success = learned[..., 0], learned[..., places - 1]
        to_go = (crossings[-1] - skaters["progress"].max(1).clip(0)) / track.lap
        to_go = np.minimum.accumulate(to_go)
    else:
        known = replace(known, by_time=rule.share_by_time if rule else 0.0)
        times = np.array(leader_times[: len(crossings)])
        win, success = (
            own[: len(times)] for own in known.at_every_crossing(splits, len(crossings), places)
        )
        success = success.clip(max=1 - MIN_CHANCE) if len(splits) > 1 else success
        to_go = ((crossings[-1] - np.array([0.0, *crossings])) / track.lap)[: len(times)]
    if header.complete or winners(header.results):  # add the official result as the last moment
        results = [header.result_in(lane) for lane in header.lanes]
        final_places = np.array([(result and result.place) or 0 for result in results])
        succeeded = (final_places > 0) & (final_places <= places)
        if rule or header.places_raced_for == places > 1:
            qualified = (r and went_through(r, header.results, places) for r in results)
            succeeded = np.array([bool(each) for each in qualified])
        times, to_go = np.append(times, max(replay.finish, times[-1] + TICK)), np.append(to_go, 0.0)
        win, success = np.vstack([win, final_places == 1]), np.vstack([success, succeeded])
    at_crossings = np.searchsorted(times, np.array(leader_times) - 1e-6).clip(max=len(times) - 1)
    return Chances(times, to_go.clip(0), win, success, places, at_crossings, known, rule)
