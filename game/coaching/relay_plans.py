"""Compares relay line-ups: who skates, in what order, and how long each one's legs are.

There are thousands, so they are first skated alone and without luck, one question at a time. The
few that are left then race the same rivals in the same races.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import Any

import numpy as np

from game.coaching.plans import Share
from game.coaching.relay_trials import Plan, RelayTrials
from game.racing.lineup import fresh_seed
from game.racing.pilots import RIVAL
from game.racing.relay_lineup import RelayLineup, TeamPlace, check_teams, level_with
from game.rink.model import SEED_LIMIT, Body
from game.rink.relay.legs import has_fixed_legs, planned_legs
from game.settings.config import Config
from game.sport.relay import TEAM_SIZE, USUAL_TEAMS, Relay, check_team
from game.support.errors import UserError
from game.support.intervals import share_interval
from game.support.parallel import Progress, part_of

MOST_ATHLETES = 12
TIRED = 0.6  # fitness at the gun of an athlete who is said to be tired
LEG_LAPS = 1.0, 1.5, 2.0
METRES_RACED = 450_000  # by each plan that is left
CLEAR = 2.0  # standard errors by which one plan must trail another to be called behind


@dataclass(frozen=True)
class RelayPlanResult:
    plan: Plan
    about: str  # why it is among those compared
    wins: Share
    time: float | None  # s, the median of its clean races
    behind: float  # s by which its mean margin over the best rival trails the best plan's
    is_behind: bool  # whether both that and its fewer wins are more than luck could explain
    laps: tuple[float, ...]  # that each skater has in all
    finisher: str

    @property
    def figures(self) -> dict[str, Any]:
        skaters = [
            {"name": place.who.name, "leg": place.laps, "laps": laps}
            for place, laps in zip(self.plan, self.laps, strict=True)
        ]
        about = {"about": self.about, "skaters": skaters, "finisher": self.finisher}
        wins = {"win_rate": self.wins.value, "interval": [self.wins.low, self.wins.high]}
        behind = {"behind": round(self.behind, 2), "clearly_behind": self.is_behind}
        return about | wins | {"median_time": self.time} | behind


@dataclass(frozen=True)
class RelayPlans:
    relay: Relay
    distance: int  # m
    fixed: bool  # whether the rules set the legs
    level: tuple[Body, ...]  # of the rivals
    races: int  # for each plan
    results: list[RelayPlanResult]  # the best first

    def start(self, plan: Plan, config: Config, played: bool) -> RelayLineup:
        """A new race by that plan, which an ordinary team keeps to unless it is `played`."""
        level = config.play.difficulty if played else None
        field: dict[str, Any] = {"athletes": plan, "level": self.level, "strength": 1.0}
        start = self.distance, fresh_seed(), None, RIVAL
        return RelayLineup(
            *start, assist=config.play.assist, relay=self.relay, difficulty=level, **field
        )


def _picked(ranked: Sequence[TeamPlace], relay: Relay) -> Plan:
    """The first four who make a team, in that order. In the mixed relay the women are first."""
    if relay != Relay.MIXED:
        return tuple(ranked[:TEAM_SIZE])
    women, men = ([p for p in ranked if p.who.sex == sex] for sex in ("female", "male"))
    return *women[:2], *men[:2]


def _orders(plan: Plan, relay: Relay) -> list[Plan]:
    if relay != Relay.MIXED:
        return list(permutations(plan))
    return [a + b for a, b in product(permutations(plan[:2]), permutations(plan[2:]))]


def _with_legs(plan: Plan, laps: Iterable[float]) -> Plan:
    return tuple(place._replace(laps=own) for place, own in zip(plan, laps, strict=True))


def _candidates(
    squad: Sequence[TeamPlace], trials: RelayTrials, fixed: bool, progress: Progress
) -> dict[Plan, str]:
    """The few line-ups that are worth racing, each with why."""
    relay, parts = trials.relay, [part_of(progress, n / 4, (n + 1) / 4) for n in range(4)]
    ranked = [plan[0] for plan in trials.alone(((each,) * TEAM_SIZE for each in squad), parts[0])]
    team = _picked(ranked, relay)
    usual = trials.alone(_orders(team, relay), parts[1])
    lengths = [(1.5,) * TEAM_SIZE] if fixed else product(LEG_LAPS, repeat=TEAM_SIZE)
    by_legs = trials.alone((_with_legs(usual[0], laps) for laps in lengths), parts[2])
    best = usual if by_legs[0] == usual[0] else trials.alone(_orders(by_legs[0], relay), parts[3])
    found = [
        (best[0], "the fastest in a time trial"),
        (usual[0], "the fastest with the usual legs"),
    ]
    found.append((_picked(squad, relay), "the order as listed"))
    if spares := [place for place in ranked if place not in team]:
        suits = [
            p
            for p in ranked
            if p in team and (relay != Relay.MIXED or p.who.sex == spares[0].who.sex)
        ]
        swapped = (
            spares[0]._replace(laps=p.laps) if p.entrant == suits[-1].entrant else p
            for p in best[0]
        )
        found.append(
            (tuple(swapped), f"the fastest, but with {spares[0].who.name} for {suits[-1].who.name}")
        )
    else:
        found.append((best[1] if fixed else by_legs[1], "the next fastest in a time trial"))
    found.append((usual[-1] if fixed else by_legs[-1], "the slowest in a time trial"))
    return {plan: next(why for each, why in found if each == plan) for plan, _ in found}


def compare_relay_plans(
    squad: Sequence[TeamPlace],
    relay: Relay,
    config: Config,
    distance: int | None = None,
    seed: int = 0,
    count: int | None = None,
    progress: Progress = lambda _: None,
) -> RelayPlans:
    """The rivals are three ordinary teams, as strong as the squad's best four."""
    distance = distance or relay.distance
    if len(squad) > MOST_ATHLETES:
        raise UserError(f"A relay plan chooses among at most {MOST_ATHLETES} athletes.")
    check_team([place.who for place in squad], relay, spares=True)
    check_teams(config, distance, USUAL_TEAMS)
    laps, trials = config.track.laps(distance), RelayTrials(squad, relay, distance, config)
    fixed = has_fixed_legs(relay == Relay.MIXED, laps)
    candidates = _candidates(squad, trials, fixed, part_of(progress, 0, 0.25))
    plans = list(candidates)
    bodies = [trials.bodies[place.entrant] for place in plans[0]]
    level = level_with(bodies, [place.who.sex for place in plans[0]], relay)
    count = count or USUAL_TEAMS * round(METRES_RACED / distance / USUAL_TEAMS)
    seeds = np.random.default_rng(seed).integers(SEED_LIMIT, size=count)
    wins, times, margins = trials.among_rivals(plans, level, seeds, part_of(progress, 0.25, 1))

    ranking, results = np.argsort(-margins.mean(1), kind="stable").tolist(), []
    for n in ranking:
        plan, lost, clean = plans[n], margins[ranking[0]] - margins[n], np.isfinite(times[n])
        wins_less = wins[n].mean() <= share_interval(int(wins[ranking[0]].sum()), count)[0]
        legs = planned_legs([round(2 * place.laps) for place in plan], laps, fixed)
        results.append(
            RelayPlanResult(
                plan=plan,
                about=candidates[plan],
                wins=Share(round(wins[n].mean(), 4), *share_interval(int(wins[n].sum()), count)),
                time=round(float(np.median(times[n, clean])), 3) if clean.any() else None,
                behind=float(lost.mean()),
                is_behind=bool(wins_less and lost.mean() > CLEAR * lost.std() / count**0.5),
                laps=tuple(sum(n for who, n in legs if who == m) / 2 for m in range(TEAM_SIZE)),
                finisher=plan[legs[-1][0]].who.name,
            )
        )
    return RelayPlans(relay, distance, fixed, tuple(level), count, results)
