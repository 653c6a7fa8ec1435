"""Plans for a race to come, compared over many simulated races."""

import math
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Literal, Self

import numpy as np

from game.coaching.choices import shift_odds
from game.coaching.continuations import draw_seeds, is_over_for, skate_out
from game.coaching.next_race import NextRace
from game.coaching.plan_orders import Plan, plans_for
from game.racing.lineup import Start, fresh_seed
from game.racing.pilots import HUMAN, PLAN, RIVAL, load_seating
from game.recordings.replay import Header
from game.recordings.simulation import Entry, Role
from game.rink.bodies import as_body, drawn_bodies
from game.rink.goal import Goal
from game.rink.model import BODY
from game.rink.observation import RinkPilot
from game.rink.race import Races
from game.rink.results import UNPLACED, final_places
from game.season.words import percent
from game.settings.config import Config
from game.sport.qualifying import USUAL_PLACES, Rule
from game.support.intervals import share_interval
from game.support.parallel import Progress

METRES_SKATED = 135_000  # simulated for each plan, unless the number of races is given
MIN_RACES = 80
MIN_STANDARD_ERRORS = 2.0  # by which a plan must trail the best to be called behind
LEVEL_MARGIN = 0.03  # by which a plan's success rate may trail the best and still be called level

# How a plan compares with the best. "unsure" is behind by no more than luck could explain.
Standing = Literal["best", "level", "unsure", "behind"]


@dataclass(frozen=True)
class Share:
    value: float
    low: float  # of its 95% interval
    high: float

    @classmethod
    def of(cls, hits: np.ndarray, plan: int, forecast: float | None, level: np.ndarray) -> Self:
        """Estimate a plan's rate from `hits` [plan, race], each from 0 to 1. With a forecast, rates
        are shifted so that the mean of the plans that are `level` with the best matches it."""
        shares = (hits[plan].mean(), *share_interval(round(hits[plan].sum()), hits.shape[1]))
        if forecast is not None:
            shares = tuple(_calibrated(forecast, hits[level].mean(), share) for share in shares)
        return cls(*(round(float(share), 4) for share in shares))

    def __str__(self) -> str:
        return f"{percent(self.value)} ({percent(self.low)} to {percent(self.high)})"


def _calibrated(forecast: float, usual: float, share: float) -> float:
    """Move `forecast` by the odds ratio of `share` to `usual`, but by no more than their
    difference. One success in 90 races and two are far apart in odds, yet say much the same."""
    gaps = shift_odds(forecast, usual, share) - forecast, share - usual
    return forecast + min(gaps, key=abs)


@dataclass(frozen=True)
class PlanResult:
    """How one plan did over all the simulated races."""

    plan: Plan
    races: int
    goal: Goal
    places: int  # how many places are sure to reach the goal
    wins: Share
    top_two: Share
    through: Share  # qualifying, by place or by time
    simulated: float  # the rate of reaching the goal, before it is calibrated to a forecast
    standing: Standing

    @property
    def level(self) -> bool:
        """Whether this is the best plan, or level with it."""
        return self.standing in ("best", "level")

    @property
    def figures(self) -> dict[str, object]:
        return {
            "name": self.plan.name,
            "orders": self.plan.orders,
            "win_rate": self.wins.value,
            "interval": [self.wins.low, self.wins.high],
            "top_two_rate": self.top_two.value,
            "top_two_interval": [self.top_two.low, self.top_two.high],
            "advance_rate": self.through.value,
            "advance_interval": [self.through.low, self.through.high],
            "simulated_rate": round(self.simulated, 4),
            "level": self.level,
            "standing": self.standing,
        }


def _fields(heat: NextRace, config: Config, seeds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Draw a field for each seed, and return its names and its BODY, both [race, seat]."""
    bodies = drawn_bodies(heat.athlete[1], config.field.within_a_heat, seeds, heat.skaters)
    names = np.array([[f"Rival {n + 1}" for n in range(heat.skaters)]] * len(seeds), object)
    if heat.rivals:
        known = np.array([body.record() for _, body in heat.rivals], BODY)
        others = [n for n in range(heat.skaters) if n + 1 not in (heat.lane, *heat.seated)]
        for race, seed in enumerate(seeds):
            drawn = np.random.default_rng(seed).choice(len(known), len(others), replace=False)
            bodies[race, others] = known[drawn]
            names[race, others] = [heat.rivals[n][0] for n in drawn]
    for lane, (name, body) in {**heat.seated, heat.lane: heat.athlete}.items():
        names[:, lane - 1], bodies[:, lane - 1] = name, body.record()
    return names, bodies


def compare_plans(
    heat: NextRace,
    config: Config,
    seed: int = 0,
    count: int | None = None,
    progress: Progress = lambda _: None,
    goal: Goal = Goal.WIN,
) -> list[PlanResult]:
    """Return the plans, the best first. Every plan meets the same fields with the same luck."""
    heat.check(config)
    plans, seat = plans_for(config.track, heat.distance, heat.skaters), heat.lane - 1
    count = count or max(METRES_SKATED // heat.distance, MIN_RACES)
    seeds = draw_seeds(count, np.random.default_rng(seed))
    rule = heat.rule or Rule(config.rules.qualifying_places or USUAL_PLACES)
    # Where all would advance, winning is all that is left to race for.
    goal = goal if rule.places < heat.skaters else Goal.WIN
    needed = rule.places + rule.share_by_time if goal == Goal.ADVANCE else 1
    races = Races.at_start(config.conditions, heat.distance, seeds, _fields(heat, config, seeds)[1])
    start = races.snapshot().pick(np.tile(np.arange(count), len(plans)))
    names = (heat.pilots.get(lane, RIVAL) for lane in range(1, heat.skaters + 1))
    pilots, seats = load_seating((name, needed, 0.0) for name in names)
    seating = np.tile(seats, (len(start.heats), 1))
    seating[:, seat] = len(pilots) + np.repeat(np.arange(len(plans)), count)
    pilots += [plan.pilot(needed) for plan in plans]
    finals = skate_out(start, pilots, seating, is_over_for(seat), progress)
    places = final_places(finals.skaters)[:, seat].reshape(len(plans), count)
    times = finals.skaters["end_time"][:, seat].reshape(places.shape)
    return verdicts_on(plans, places, times, heat, rule, goal)


def going_through(places: np.ndarray, times: np.ndarray, rule: Rule) -> np.ndarray:
    """Return the chance of qualifying from each race. One place outside the cut, it is the chance
    that the time is fast enough, taking other heats to be like the simulated ones."""
    through = ((places != UNPLACED) & (places <= rule.places)).astype(float)
    next_place = places == rule.places + 1
    others = rule.likely_heats - 1
    own = times[next_place]
    faster = (np.sort(own).searchsorted(own) + 0.5) / max(len(own), 1)
    through[next_place] = sum(
        math.comb(others, n) * faster**n * (1 - faster) ** (others - n)
        for n in range(min(rule.by_time, others + 1))
    )
    return np.asarray(through)


def verdicts_on(
    plans: list[Plan], places: np.ndarray, times: np.ndarray, heat: NextRace, rule: Rule, goal: Goal
) -> list[PlanResult]:
    """Rank the plans by the athlete's `places` and `times` [s], both [plan, race]. Of two plans
    that reach the goal equally often, the one with the better places comes first."""
    wins, top_two = ((places != UNPLACED) & (places <= n) for n in (1, 2))
    through = going_through(places, times, rule)
    count = places.shape[1]
    reached, needed = (through, rule.places) if goal == Goal.ADVANCE else (wins.astype(float), 1)
    total_places = np.where(places == UNPLACED, heat.skaters, places).sum(1)
    order = np.lexsort((total_places, -reached.sum(1))).tolist()
    behind = reached[order[0]] - reached
    unsure = behind.mean(1) <= MIN_STANDARD_ERRORS * behind.std(1) / np.sqrt(count)
    level = unsure & (behind.mean(1) <= LEVEL_MARGIN)

    win_forecast, top_two_forecast = heat.forecast or (None, None)
    top_two_qualify = not heat.rule and rule.places == USUAL_PLACES
    through_forecast = top_two_forecast if top_two_qualify else heat.forecast_through
    by_value = attrgetter("value")
    verdicts: list[PlanResult] = []
    for n in order:
        won = Share.of(wins, n, win_forecast, level)
        placed = Share.of(top_two, n, top_two_forecast, level)
        qualified = Share.of(through, n, through_forecast, level)
        # The three were calibrated separately. Make them agree, without changing the goal's.
        won = won if goal == Goal.WIN else min(won, qualified, key=by_value)
        placed, qualified = max(placed, won, key=by_value), max(qualified, won, key=by_value)
        standing: Standing = "level" if level[n] else "unsure" if unsure[n] else "behind"
        standing = "best" if n == order[0] else standing
        figures = won, placed, qualified, float(reached[n].mean())
        verdicts.append(PlanResult(plans[n], count, goal, needed, *figures, standing))
    return verdicts


@dataclass(frozen=True, kw_only=True)
class PlannedRace(Start):
    """One race against the heat's rivals. The agent follows the plan, or the user skates it."""

    heat: NextRace = field(repr=False)
    plan: Plan
    places: int = 1  # how many places reach the goal
    by_time: float = 0.0  # the share of those at the next place who reach it too

    @classmethod
    def of(cls, heat: NextRace, verdict: PlanResult, played: bool = False) -> Self:
        start = heat.distance, fresh_seed(), heat.lane
        by_time = heat.rule.share_by_time if heat.rule and verdict.goal == Goal.ADVANCE else 0.0
        race = cls(*start, heat=heat, plan=verdict.plan, playing=played)
        return replace(race, places=verdict.places, by_time=by_time)

    def check(self, config: Config) -> None:
        self.heat.check(config)

    def agent(self) -> RinkPilot:
        return self.plan.pilot(self.places + self.by_time)

    def line_up(self, config: Config) -> tuple[Header, Races]:
        names, bodies = _fields(self.heat, config, np.array([self.seed]))
        known = set(self.heat.seated)  # the lanes whose bodies are real athletes'
        if self.lane and self.heat.athlete[1] not in config.bodies.values():
            known.add(self.lane)
        elif self.lane:  # An invented athlete is named after a body, which is no name in a race.
            names[0][self.lane - 1] = "You" if self.playing else "Agent"
        own_pilot = HUMAN if self.playing else PLAN
        own_role: Role = "human" if self.playing else "agent"
        entries = [
            Entry(
                lane=lane,
                name=name,
                pilot=own_pilot if lane == self.heat.lane else self.heat.pilots.get(lane, RIVAL),
                places=self.places,
                by_time=self.by_time,
                role=own_role if lane == self.heat.lane else "rival",
                body=as_body(body),
                fitted=lane in known or bool(self.heat.rivals),
            )
            for lane, (name, body) in enumerate(zip(names[0], bodies[0], strict=True), 1)
        ]
        header = Header.now(
            name=f"Plan: {self.plan.name}",
            distance=self.distance,
            seed=self.seed,
            conditions=config.conditions,
            entries=entries,
        )
        return header, Races.at_start(config.conditions, self.distance, [self.seed], header.bodies)
