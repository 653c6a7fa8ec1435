"""Tries a team's options in the engine, to show where each leads and what its chances are."""

import numpy as np

from agents.relay.choices import half_laps
from agents.relay.ordinary import OrdinaryTeams
from game.racing.agent import Options, TeamAgent
from game.recordings.thoughts import PATH_STEP
from game.rink.observation import Observations
from game.rink.piloted import PilotedRaces
from game.rink.skill import Skill

OPTIONS, TRIES, TICKS = 3, 8, 50


def tried_options(
    agent: TeamAgent, seen: Observations, orders: np.ndarray, cornering: np.ndarray, skill: Skill
) -> Options:
    """`orders` and `cornering` are [row, option]. Each is tried with the same few draws of new
    luck, among rivals who are taken to be ordinary."""
    shape = *orders.shape, TRIES
    rows, _, tries = np.indices(shape).reshape(len(shape), -1)
    start, own = seen.races.snapshot(seen.race[rows]), (np.arange(len(rows)), seen.seat[rows])
    start.heats["seed"] = TRIES * start.heats["tick"] + tries
    start.pilot_states["order"][own] = orders.repeat(TRIES)
    start.pilot_states["cornering"][own] = cornering.repeat(TRIES)
    start.pilot_states["stretch"][own] = half_laps(seen)[rows]
    seating = np.zeros(start.skaters.shape, np.int64)
    seating[own] = 1
    piloted = PilotedRaces.from_snapshot(start, [OrdinaryTeams(), agent], seating)
    points = []
    for tick in range(TICKS):
        if tick % PATH_STEP == 0:
            racers = piloted.races.skaters[own]
            points.append([racers["x"], racers["y"]])
        piloted.step()
    chances = agent.chances(piloted.races, np.where(seating, skill, Skill.ORDINARY))[own]
    x, y = np.median(np.moveaxis(np.array(points), 0, -1).reshape(2, *shape, -1), axis=3)
    return Options(orders, cornering, chances.reshape(shape).mean(2), x + 1j * y)
