"""Turning a start list into a race to plan for, with a body and a racing style for each starter."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.coaching.next_race import NextRace
from game.coaching.plans import PlanResult, compare_plans
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import FRONT_RUNNER, LATE_KICKER, QUICK_STARTER, SHIPPED_AGENT
from game.rink.bodies import relative
from game.rink.goal import Goal
from game.rink.model import MAX_SKATERS
from game.season.athlete_stats import best_lap
from game.season.database import reading
from game.season.forecast import Chances, Forecaster
from game.season.forecast_cache import forecaster_of
from game.season.page import Page, page_of
from game.season.patterns import patterns_of
from game.season.people import People, everyone
from game.season.round_forecast import round_chances
from game.season.scouting import Card, cards_for, chances_for, starters_in
from game.season.squad import required_squad
from game.settings.config import Config
from game.sport.qualifying import ASSUMED_RULE
from game.sport.race import StartList
from game.support.errors import UserError
from game.support.parallel import Progress

MAX_PAGES = 200
STRENGTH_PER_SCORE = 0.035  # share of peak power for each unit of form (in log-odds), as fitted
MAX_STRENGTH_GAP = 0.12  # share of peak power by which a starter may differ from the heat's mean
LAP_TIME_EXPONENT = -0.31  # a lap's time is proportional to strength raised to this power
# By a pattern that the season finds in an athlete's races: a factor on their burst, and a pilot.
BURSTS = {"quick opener": 1.03, "slow opener": 0.97, "fades": 1.03}
STYLES = {"front-runner": FRONT_RUNNER, "sits back": LATE_KICKER, "quick opener": QUICK_STARTER}


class Briefing(NamedTuple):
    """Everything that is shown on a heat's page."""

    heat: StartList
    cards: list[Card]
    own_lane: int | None
    plans: list[PlanResult]  # for the coach's athlete, the best first; empty if none can be made


def next_race_of(
    heat: StartList,
    chances: Chances,
    own_lane: int,
    people: People,
    forecaster: Forecaster,
    config: Config,
) -> NextRace:
    """Build the race, with lanes renumbered from 1. An unknown starter counts as average."""
    distance, count = heat.distance or config.race.distance, len(heat.starters)
    if not 2 <= count <= MAX_SKATERS:
        raise UserError(f"a plan takes a heat of 2 to {MAX_SKATERS} starters, and this has {count}")
    starters = starters_in(heat, people)
    pages = [None if s.athlete is None else page_of(people.by_id[s.athlete]) for s in starters]
    form = forecaster.prospects(starters, distance).form
    gaps = np.clip(STRENGTH_PER_SCORE * (form - form.mean()), -MAX_STRENGTH_GAP, MAX_STRENGTH_GAP)
    level = _field_strength([page for page in pages if page], distance, config)
    seated, pilots = {}, {}
    lanes = {lane: n for n, lane in enumerate(sorted(heat.starters), 1)}
    for (lane, who), page, share in zip(heat.starters.items(), pages, gaps, strict=True):
        habits = [each.name for each in patterns_of(page.races, page.person.id)] if page else []
        burst = next((BURSTS[name] for name in habits if name in BURSTS), 1.0)
        seated[lanes[lane]] = who.name, relative(config.body(), level * (1 + share), burst)
        pilots[lanes[lane]] = next((STYLES[n] for n in habits if n in STYLES), SHIPPED_AGENT)
    own, index = lanes[own_lane], list(heat.starters).index(own_lane)
    (usual,) = round_chances(forecaster, [starters], heat.distance or 0, ASSUMED_RULE)
    forecast = float(usual.win[index]), float(usual.advance[index])
    through = float(chances.advance[index]) if heat.rule else None
    return NextRace(
        distance, own, seated[own], count, (), seated, pilots, forecast, heat.rule, through
    )


def briefing_for(
    heat: StartList,
    chances: Chances,
    own_lane: int | None,
    people: People,
    forecaster: Forecaster,
    config: Config,
    goal: Goal | None = None,
) -> Briefing:
    cards = cards_for(heat, people, chances, own_lane)
    plans = []
    if own_lane in heat.starters and heat.distance and 2 <= len(cards) <= MAX_SKATERS:
        race = next_race_of(heat, chances, own_lane, people, forecaster, config)
        plans = compare_plans(race, config, goal=goal or race.usual_goal)
    return Briefing(heat, cards, own_lane, plans)


def squad_briefings(
    heats: Sequence[StartList], config: Config, progress: Progress
) -> list[Briefing]:
    """Return a page for each start of one of the squad, in the order of the heats."""
    with reading(progress) as database:
        squad = required_squad(database)
    starts = [
        (n, lane) for n, heat in enumerate(heats) for lane in squad.lanes_among(heat.starters)
    ]
    if not 0 < len(starts) <= MAX_PAGES:
        count = f"{len(starts)} of these starts are the squad's; the limit is {MAX_PAGES}"
        raise UserError(f"{count}." if starts else "None of the squad is on this start list.")
    people, forecaster = everyone(squad.invented), forecaster_of(squad.invented, progress)
    chances, pages = chances_for(heats, people, forecaster), list[Briefing]()
    for n, lane in starts:
        progress(len(pages) / len(starts))
        pages.append(briefing_for(heats[n], chances[n], lane, people, forecaster, config))
    return pages


def _field_strength(pages: list[Page], distance: int, config: Config) -> float:
    """Return the strength at which the default body matches the starters' median best lap."""
    laps = [
        lap
        for page in pages
        for race in page.at(distance).races
        if (lap := best_lap(race.race, race.result_of(page.person.id)))
    ]
    if not laps:
        return 1.0
    race = LiveRace(Lineup(distance, 0, rivals=SHIPPED_AGENT), config).run().header.race
    usual = np.median([lap for result in race.results if (lap := best_lap(race, result))])
    return float(np.clip((np.median(laps) / usual) ** (1 / LAP_TIME_EXPONENT), 0.4, 1.1))
