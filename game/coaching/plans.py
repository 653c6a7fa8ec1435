"""Plans for a race to come, compared over many simulated races."""

from dataclasses import dataclass, field
from typing import Self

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
from game.support.intervals import share_interval
from game.support.parallel import Progress

METRES_SKATED = 135_000  # for each plan, unless the number of races is given
LEAST_RACES = 80
APART = 2.0  # standard errors between two plans, in the same races, that tell them apart


@dataclass(frozen=True)
class Share:
    value: float
    low: float  # of its 95% interval
    high: float

    @classmethod
    def of(cls, hits: np.ndarray, plan: int, forecast: float | None, level: np.ndarray) -> Self:
        """`hits` are [plan, race]. A forecast stands for the mean of the `level` plans."""
        shares = (hits[plan].mean(), *share_interval(int(hits[plan].sum()), hits.shape[1]))
        if forecast is not None:
            shares = tuple(
                share and odds_moved(forecast, hits[level].mean(), share) for share in shares
            )
        return cls(*(round(float(share), 4) for share in shares))

    def __str__(self) -> str:
        return f"{percent(self.value)} ({percent(self.low)} to {percent(self.high)})"


@dataclass(frozen=True)
class Verdict:
    plan: Plan
    races: int
    places: int  # that reach the goal
    wins: Share
    top_two: Share
    level: bool  # with the best, or the best itself

    @property
    def figures(self) -> dict[str, object]:
        return {
            "name": self.plan.name,
            "orders": self.plan.orders,
            "win_rate": self.wins.value,
            "interval": [self.wins.low, self.wins.high],
            "top_two_rate": self.top_two.value,
            "top_two_interval": [self.top_two.low, self.top_two.high],
            "level": self.level,
        }


def level_word(verdict: Verdict, verdicts: list[Verdict]) -> str:
    """Empty for a plan that is the best alone."""
    return "level" if verdict.level and sum(each.level for each in verdicts) > 1 else ""


def conclusion(verdicts: list[Verdict]) -> str:
    goal = "to win" if verdicts[0].places == 1 else "to advance"
    level = sum(verdict.level for verdict in verdicts)
    if level == len(verdicts):
        return f"Ranked by the chance {goal}. All are level: take the one that suits the athlete."
    if level == 1:
        return f"Ranked by the chance {goal}. The first is clearly the best."
    return f"Ranked by the chance {goal}. {level} plans are level at the top."


def plan_lines(verdicts: list[Verdict]) -> tuple[str, ...]:
    """The best plan, for a page."""
    best, others = verdicts[0], "; ".join(v.plan.name for v in verdicts[1:] if v.level)
    return (
        *(f"{n}. {order}" for n, order in enumerate(best.plan.orders, 1)),
        f"With it: wins {best.wins}, in the first two {best.top_two}, by {best.races} simulated "
        "races set to the forecast.",
        f"Level with it: {others}." if others else "No other plan is level with it.",
    )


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
    needed = goal.places(config.rules, heat.skaters)
    races = Races.at_start(config.conditions, heat.distance, seeds, _fields(heat, config, seeds)[1])
    start = races.snapshot().pick(np.tile(np.arange(count), len(plans)))
    pilots, seats = seated(
        (heat.pilots.get(n + 1, RIVAL), needed, 0.0) for n in range(heat.skaters)
    )
    seating = np.tile(seats, (len(start.heats), 1))
    seating[:, seat] = len(pilots) + np.repeat(np.arange(len(plans)), count)
    pilots += [plan.pilot(needed) for plan in plans]
    finals = skate_out(config.conditions, start, pilots, seating, is_over_for(seat), progress)
    places = final_places(finals.skaters)[:, seat].reshape(len(plans), count)
    wins, top_two, reached = ((places != UNPLACED) & (places <= n) for n in (1, 2, needed))
    order = np.lexsort((-wins.sum(1), -top_two.sum(1), -reached.sum(1)))
    behind = reached[order[0]].astype(float) - reached
    level = behind.mean(1) <= APART * behind.std(1) / np.sqrt(count)
    forecasts, verdicts = heat.forecast or (None, None), []
    for n in order.tolist():
        won, placed = (
            Share.of(wins, n, forecasts[0], level),
            Share.of(top_two, n, forecasts[1], level),
        )
        won = won if won.value <= placed.value else placed
        verdicts.append(Verdict(plans[n], count, needed, won, placed, bool(level[n])))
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
