"""Plans for a race to come, compared over many simulated races."""

import math
from dataclasses import dataclass, field
from typing import Literal, Self

import numpy as np

from game.coaching.choices import odds_moved
from game.coaching.continuations import draw_seeds, is_over_for, skate_out
from game.coaching.next_race import NextRace
from game.coaching.plan_orders import Plan, plans_for
from game.racing.lineup import Start, fresh_seed
from game.racing.pilots import HUMAN, PLAN, RIVAL, seated
from game.recordings.replay import Entry, Header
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

METRES_SKATED = 135_000  # for each plan, unless the number of races is given
LEAST_RACES = 80
APART = 2.0  # standard errors between two plans, in the same races, that tell them apart
LEVEL = 0.03  # the most by which a level plan's share of the goal is behind the best's

# Beside the best plan. One that is "unsure" is behind by no more than luck could explain.
Standing = Literal["best", "level", "unsure", "behind"]


@dataclass(frozen=True)
class Share:
    value: float
    low: float  # of its 95% interval
    high: float

    @classmethod
    def of(cls, hits: np.ndarray, plan: int, forecast: float | None, level: np.ndarray) -> Self:
        """`hits` are [plan, race], from 0 to 1. A forecast stands for the mean of the `level`
        plans."""
        shares = (hits[plan].mean(), *share_interval(round(hits[plan].sum()), hits.shape[1]))
        if forecast is not None:
            shares = tuple(_set_to(forecast, hits[level].mean(), share) for share in shares)
        return cls(*(round(float(share), 4) for share in shares))

    def __str__(self) -> str:
        return f"{percent(self.value)} ({percent(self.low)} to {percent(self.high)})"


def _set_to(forecast: float, usual: float, share: float) -> float:
    """It keeps its odds against the `usual` share, but the gap is capped at the simulated one: one
    success in 90 races and two are far apart in odds, and say the same."""
    gaps = odds_moved(forecast, usual, share) - forecast, share - usual
    return forecast + min(gaps, key=abs)


@dataclass(frozen=True)
class Verdict:
    plan: Plan
    races: int
    goal: Goal
    places: int  # that are sure to reach the goal
    wins: Share
    top_two: Share
    through: Share  # by place or by time
    simulated: float  # the share of the goal, before it is set to a forecast
    standing: Standing

    @property
    def level(self) -> bool:
        """With the best, or the best itself."""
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


def rule_for(heat: NextRace, config: Config) -> Rule:
    return heat.rule or Rule(config.rules.qualifying_places or USUAL_PLACES)


def _fields(heat: NextRace, config: Config, seeds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Names and BODY, both [race, seat]."""
    spread = config.field.within_a_heat
    bodies = drawn_bodies(heat.athlete[1], spread, seeds, heat.skaters)
    names = np.array([[f"Rival {n + 1}" for n in range(heat.skaters)]] * len(seeds), object)
    seat = heat.lane - 1
    if heat.rivals:
        known = np.array([body.record() for _, body in heat.rivals], BODY)
        others = [n for n in range(heat.skaters) if n != seat and n + 1 not in heat.seated]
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
) -> list[Verdict]:
    """The best for the goal first. Every plan meets the same fields with the same luck."""
    heat.check(config)
    plans, seat = plans_for(config.track, heat.distance), heat.lane - 1
    count = count or max(METRES_SKATED // heat.distance, LEAST_RACES)
    seeds = draw_seeds(count, np.random.default_rng(seed))
    rule = rule_for(heat, config)
    # Where all would advance, winning is all that is left to race for.
    goal = goal if rule.places < heat.skaters else Goal.WIN
    needed = rule.places if goal == Goal.ADVANCE else 1
    races = Races.at_start(config.conditions, heat.distance, seeds, _fields(heat, config, seeds)[1])
    start = races.snapshot().pick(np.tile(np.arange(count), len(plans)))
    pilots, seats = seated(
        (heat.pilots.get(n + 1, RIVAL), needed, 0.0) for n in range(heat.skaters)
    )
    seating = np.tile(seats, (len(start.heats), 1))
    seating[:, seat] = len(pilots) + np.repeat(np.arange(len(plans)), count)
    pilots += [plan.pilot(needed) for plan in plans]
    finals = skate_out(start, pilots, seating, is_over_for(seat), progress)
    places = final_places(finals.skaters)[:, seat].reshape(len(plans), count)
    times = finals.skaters["end_time"][:, seat].reshape(places.shape)
    return verdicts_on(plans, places, times, heat, rule, goal)


def going_through(places: np.ndarray, times: np.ndarray, rule: Rule) -> np.ndarray:
    """For each race, from 0 to 1. At the next place it is the chance that the time holds, if the
    other heats' times are like those that all the plans had there."""
    through = ((places != UNPLACED) & (places <= rule.places)).astype(float)
    hopeful, others = places == rule.places + 1, rule.likely_heats - 1
    own = times[hopeful]
    faster = (np.sort(own).searchsorted(own) + 0.5) / max(len(own), 1)
    through[hopeful] = sum(
        math.comb(others, n) * faster**n * (1 - faster) ** (others - n)
        for n in range(min(rule.by_time, others + 1))
    )
    return np.asarray(through)


def verdicts_on(
    plans: list[Plan], places: np.ndarray, times: np.ndarray, heat: NextRace, rule: Rule, goal: Goal
) -> list[Verdict]:
    """The athlete's `places` and `times` [s] are [plan, race]. Of two plans that reach the goal
    equally often, the one with the better places comes first."""
    wins, top_two = ((places != UNPLACED) & (places <= n) for n in (1, 2))
    through, count = going_through(places, times, rule), places.shape[1]
    reached, needed = (through, rule.places) if goal == Goal.ADVANCE else (wins.astype(float), 1)
    total_places = np.where(places == UNPLACED, heat.skaters, places).sum(1)
    order = np.lexsort((total_places, -reached.sum(1))).tolist()
    behind = reached[order[0]] - reached
    unsure = behind.mean(1) <= APART * behind.std(1) / np.sqrt(count)
    level = unsure & (behind.mean(1) <= LEVEL)

    forecasts = [*(heat.forecast or (None, None)), heat.forecast_through]
    if not heat.rule and rule.places == USUAL_PLACES:
        forecasts[2] = forecasts[1]
    verdicts: list[Verdict] = []
    for n in order:
        won, placed, gone = (
            Share.of(hits, n, forecast, level)
            for hits, forecast in zip((wins, top_two, through), forecasts, strict=True)
        )
        # Each was set to a forecast of its own. The goal's stands, and the others give way.
        won = won if goal == Goal.WIN else min(won, gone, key=lambda share: share.value)
        placed, gone = (max(own, won, key=lambda share: share.value) for own in (placed, gone))
        standing: Standing = "level" if level[n] else "unsure" if unsure[n] else "behind"
        figures = won, placed, gone, float(reached[n].mean())
        verdicts.append(
            Verdict(plans[n], count, goal, needed, *figures, standing if verdicts else "best")
        )
    return verdicts


@dataclass(frozen=True, kw_only=True)
class PlannedRace(Start):
    """One race against the heat's rivals: by a plan to watch, or by hand."""

    heat: NextRace = field(repr=False)
    plan: Plan
    places: int = 1
    played: bool = False

    @classmethod
    def of(cls, heat: NextRace, verdict: Verdict, played: bool = False) -> Self:
        start = heat.distance, fresh_seed(), heat.lane
        return cls(*start, heat=heat, plan=verdict.plan, places=verdict.places, played=played)

    @property
    def by_hand(self) -> bool:
        return self.played

    def check(self, config: Config) -> None:
        self.heat.check(config)

    def agent(self) -> RinkPilot:
        return self.plan.pilot(self.places)

    def line_up(self, config: Config) -> tuple[Header, Races]:
        names, bodies = _fields(self.heat, config, np.array([self.seed]))
        known = {*self.heat.seated} | (
            {self.lane} if self.heat.athlete[1] not in config.bodies.values() else set()
        )
        entries = [
            Entry(
                lane=lane,
                name=name,
                pilot=self.heat.pilots.get(lane, RIVAL),
                places=self.places,
                role="rival",
                body=as_body(body),
                fitted=lane in known or bool(self.heat.rivals),
            )
            for lane, (name, body) in enumerate(zip(names[0], bodies[0], strict=True), 1)
        ]
        seat = self.heat.lane - 1
        pilot, role = (HUMAN, "human") if self.played else (PLAN, "agent")
        entries[seat] = entries[seat].model_copy(update={"pilot": pilot, "role": role})
        header = Header.now(
            name=f"Plan: {self.plan.name}",
            distance=self.distance,
            seed=self.seed,
            conditions=config.conditions,
            entries=entries,
        )
        return header, Races.at_start(config.conditions, self.distance, [self.seed], header.bodies)
