"""Tactical plans for a race to come, compared over many simulated races."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from game.coaching.continuations import draw_seeds, is_over_for, skate_out
from game.coaching.next_race import NextRace
from game.racing.lineup import Start, fresh_seed
from game.racing.pilots import RIVAL, SHIPPED_AGENT, load_pilot, pilot_of_tactic
from game.recordings.replay import Entry, Header
from game.rink.actions import ACTION_OF, BRAKE, DIRECTION_OF, GLIDE
from game.rink.bodies import as_body, drawn_bodies
from game.rink.model import BODY, Track
from game.rink.observation import Observations, RinkPilot
from game.rink.race import Races
from game.rink.race_kind import kind_of
from game.rink.results import UNPLACED, final_places
from game.rink.state import Tactic
from game.settings.config import Config
from game.support.intervals import share_interval
from game.support.parallel import Progress

FIRST_CORNER = 45.0  # m for which a sprint is flat out, whatever the plan
ROOM_AHEAD, ROLLING = 1.5, 3.0  # m that a follower leaves at the start, once at these m/s
PASSING_LAPS = 4  # the last so many each have a plan
METRES_SKATED = 160_000  # for each plan, unless the number of races is given
LEAST_RACES = 150


@dataclass(frozen=True)
class Plan:
    name: str
    orders: tuple[tuple[float, str], ...]  # m of progress from which each pilot has the seat


@dataclass(frozen=True)
class Verdict:
    plan: Plan
    races: int
    wins: int
    top_two: int

    def share(self, hits: int) -> str:
        low, high = share_interval(hits, self.races)
        return f"{hits / self.races:.0%} ({low:.0%} to {high:.0%})"

    @property
    def figures(self) -> dict[str, object]:
        return {
            "name": self.plan.name,
            "win_rate": round(self.wins / self.races, 4),
            "interval": share_interval(self.wins, self.races),
            "top_two_rate": round(self.top_two / self.races, 4),
            "top_two_interval": share_interval(self.top_two, self.races),
        }


def plans_for(track: Track, distance: int) -> list[Plan]:
    follow, attack, flat = map(
        pilot_of_tactic, (Tactic.FOLLOWING, Tactic.LEADING, Tactic.FULL_SPEED)
    )
    plans = [Plan("lead from the gun", ((0.0, flat), (FIRST_CORNER, attack)))]
    laps = list(enumerate(track.line_crossings(distance)[:-1].tolist(), 2))
    start: tuple[tuple[float, str], ...]
    if kind_of(distance).flat_out_start:
        start, passing_laps = ((0.0, flat), (FIRST_CORNER, follow)), laps[1:][-PASSING_LAPS:]
    else:  # every other one of the last laps
        start, passing_laps = ((0.0, follow),), laps[::-2][:PASSING_LAPS][::-1]
    for lap, begins in passing_laps:
        plans.append(Plan(f"follow and pass on lap {lap}", (*start, (begins, attack))))
    plans.append(Plan("flat out all the way", ((0.0, flat),)))
    return [*plans, Plan("race it as the agent would", ((0.0, SHIPPED_AGENT),))]


class PlannedPilot:
    def __init__(self, plan: Plan) -> None:
        self.name, self.starts = plan.name, [start for start, _ in plan.orders[1:]]
        self.pilots = [load_pilot(name) for _, name in plan.orders]
        self.hangs_back = plan.orders[0][1] == pilot_of_tactic(Tactic.FOLLOWING)

    def act(self, observations: Observations) -> np.ndarray:
        races, race, seat = observations.races, observations.race, observations.seat
        stages = np.searchsorted(self.starts, races.skaters["progress"][race, seat])
        actions = np.zeros(len(race), np.int64)
        for stage in np.unique(stages):
            rows = stages == stage
            actions[rows] = self.pilots[stage].act(Observations(races, race[rows], seat[rows]))
        return _letting_one_by(actions, observations) if self.hangs_back else actions


def _letting_one_by(actions: np.ndarray, observations: Observations) -> np.ndarray:
    """At their own pace the strongest would lead from the start, with nobody to follow."""
    field, rows = observations.races.skaters[observations.race], np.arange(len(actions))
    own, gliding = field[rows, observations.seat], ACTION_OF[GLIDE - BRAKE, DIRECTION_OF[actions]]
    in_front = own["progress"] > field["progress"].max(1) - ROOM_AHEAD
    starting = (own["progress"] < FIRST_CORNER) & (own["speed"] > ROLLING)
    eases = in_front & starting & observations.allowed[rows, gliding] & (field.shape[1] > 1)
    return np.where(eases, gliding, actions)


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
) -> list[Verdict]:
    """The best first. Every plan meets the same fields with the same luck."""
    heat.check(config)
    plans, seat = plans_for(config.track, heat.distance), heat.lane - 1
    count = count or max(METRES_SKATED // heat.distance, LEAST_RACES)
    seeds = draw_seeds(count, np.random.default_rng(seed))
    races = Races.at_start(config.conditions, heat.distance, seeds, _fields(heat, config, seeds)[1])
    start = races.snapshot().pick(np.tile(np.arange(count), len(plans)))
    pilots: list[RinkPilot] = [load_pilot(RIVAL), *(PlannedPilot(p) for p in plans)]
    seating = np.zeros(start.skaters.shape, int)
    seating[:, seat] = 1 + np.repeat(np.arange(len(plans)), count)
    finals = skate_out(config.conditions, start, pilots, seating, is_over_for(seat), progress)
    places = final_places(finals)[:, seat].reshape(len(plans), count)
    verdicts = [
        Verdict(plan, count, int(np.sum(own == 1)), int(np.sum((own != UNPLACED) & (own <= 2))))
        for plan, own in zip(plans, places, strict=True)
    ]
    return sorted(verdicts, key=lambda verdict: (-verdict.wins, -verdict.top_two))


@dataclass(frozen=True, kw_only=True)
class PlannedRace(Start):
    """One race by a plan, to watch."""

    heat: NextRace = field(repr=False)
    plan: Plan

    @classmethod
    def of(cls, heat: NextRace, plan: Plan) -> Self:
        return cls(heat.distance, fresh_seed(), heat.lane, heat=heat, plan=plan)

    def check(self, config: Config) -> None:
        self.heat.check(config)

    def agent(self) -> RinkPilot:
        return PlannedPilot(self.plan)

    def line_up(self, config: Config) -> tuple[Header, Races]:
        names, bodies = _fields(self.heat, config, np.array([self.seed]))
        known = {*self.heat.seated} | (
            {self.lane} if self.heat.athlete[1] not in config.bodies.values() else set()
        )
        entries = [
            Entry(
                lane=lane,
                name=name,
                pilot=RIVAL,
                role="rival",
                body=as_body(body),
                fitted=lane in known or bool(self.heat.rivals),
            )
            for lane, (name, body) in enumerate(zip(names[0], bodies[0], strict=True), 1)
        ]
        seat = self.heat.lane - 1
        entries[seat] = entries[seat].model_copy(update={"pilot": "plan", "role": "agent"})
        header = Header.now(
            name=f"Plan: {self.plan.name}",
            distance=self.distance,
            seed=self.seed,
            conditions=config.conditions,
            entries=entries,
        )
        return header, Races.at_start(config.conditions, self.distance, [self.seed], header.bodies)
