"""What the relay's agent sees: what the window's panel shows, and how strong its own four are."""

import math

import numpy as np

from game.rink.neighbours import rivals_ahead
from game.rink.observation import Observations, Rows
from game.rink.relay.legs import finish_mark
from game.rink.relay.state import MAX_TEAMS, Relays
from game.rink.skill import Skill
from game.rink.state import Phase
from game.rink.track import lap_length
from game.sport.relay import TEAM_SIZE
from game.support.compiler import compiled

FEATURE_SET = "relay-1"
OWN, OF_A_MEMBER, OF_A_RIVAL = 19, 4, 12
FEATURE_COUNT = OWN + TEAM_SIZE * OF_A_MEMBER + (MAX_TEAMS - 1) * OF_A_RIVAL
CHANCE_INPUTS = FEATURE_COUNT + 2 * MAX_TEAMS


def features_of(observations: Observations) -> np.ndarray:
    features = np.zeros((len(observations.race), FEATURE_COUNT), np.float32)
    assert observations.races.relays
    _fill(observations.rows, observations.races.relays, features)
    return features


def chance_inputs(observations: Observations, skills: np.ndarray) -> np.ndarray:
    """The features, with which teams are agents and how strong each is. `skills`: [race, seat]."""
    races, race, seat = observations.races, observations.race, observations.seat
    assert races.relays
    rows, progress = np.arange(len(race))[:, None], races.skaters["progress"][race]
    progress[rows[:, 0], seat] = np.inf
    order = np.argsort(-progress, kind="stable")  # the team itself, and its rivals from the front
    bodies = races.relays.bodies[race].reshape(len(race), -1, TEAM_SIZE)
    strength = np.log(bodies["aerobic_power"] / bodies["mass"]).mean(2)[rows, order]
    more = np.zeros((len(race), 2, MAX_TEAMS), np.float32)
    more[:, 0, : order.shape[1]] = (skills[race] >= Skill.LESSER_AGENT)[rows, order]
    more[:, 1, : order.shape[1]] = np.tanh(20 * (strength - strength[:, :1]))
    return np.hstack([features_of(observations), more.reshape(len(race), -1)])


@compiled
def _team_fitness(relays: Relays, race: int, seat: int) -> float:
    total = 0.0
    for member in range(TEAM_SIZE * seat, TEAM_SIZE * (seat + 1)):
        total += relays.members[race, member].fitness
    return total / TEAM_SIZE


@compiled
def _fill_own(rows: Rows, race: int, seat: int, relays: Relays, out: np.ndarray) -> None:
    racer, body, team = rows.skaters[race, seat], rows.bodies[race, seat], relays.teams[race, seat]
    half_laps = 2 * racer.progress / lap_length(rows.track)
    to_go = max(finish_mark(rows.heats[race], rows.track) - half_laps, 0.0)
    out[0], out[1], out[2] = to_go / 45, math.exp(-to_go / 12), math.exp(-to_go / 3)
    out[3], out[4] = math.exp(-max(half_laps, 0.0)), team.fixed
    out[5 + rivals_ahead(rows.skaters[race], seat)] = 1
    out[9], out[10] = math.tanh(10 * (racer.speed / body.top_speed - 0.76)), body.top_speed / 2 - 8
    out[11], out[12] = (team.mark - half_laps) / 3, team.mark - half_laps < 1
    out[13], out[14] = (team.next_mark - team.mark) / 3, racer.foul > 0
    out[15], out[16], out[17] = racer.offset / 2, 4 * racer.shelter, racer.down > 0
    out[18] = 5 * (_team_fitness(relays, race, seat) - 0.6)


@compiled
def _fill_members(race: int, seat: int, relays: Relays, out: np.ndarray) -> None:
    """From the racer on, in the order of skating. Their bodies are set against the team's mean."""
    first, power, reserve = TEAM_SIZE * seat, 0.0, 0.0
    for body in relays.bodies[race, first : first + TEAM_SIZE]:
        power += body.peak_power / body.mass / TEAM_SIZE
        reserve += body.reserve / body.mass / TEAM_SIZE
    for turn in range(TEAM_SIZE):
        member = first + (relays.teams[race, seat].racer + turn) % TEAM_SIZE
        body, own = relays.bodies[race, member], out[OF_A_MEMBER * turn :]
        own[0] = 5 * (relays.members[race, member].fitness - 0.6)
        own[1] = math.tanh(6 * (body.peak_power / body.mass / power - 1))
        own[2] = math.tanh(6 * (body.reserve / body.mass / reserve - 1))
        own[3] = math.tanh(40 * (body.top_speed / relays.bodies[race, first].top_speed - 1))


@compiled
def _fill(rows: Rows, relays: Relays, features: np.ndarray) -> None:
    for row in range(len(features)):
        race, seat = rows.race[row], rows.seat[row]
        field, racer = rows.skaters[race], rows.skaters[race, seat]
        _fill_own(rows, race, seat, relays, features[row])
        _fill_members(race, seat, relays, features[row, OWN:])
        for other in range(len(field)):
            rival, team, place = field[other], relays.teams[race, other], 0
            if other == seat:
                continue
            for third in range(len(field)):  # The rivals are listed from the front.
                in_front = (field[third].progress, other) > (rival.progress, third)
                place += third != seat and in_front
            out = features[row, OWN + TEAM_SIZE * OF_A_MEMBER + OF_A_RIVAL * place :]
            gap, to_exchange = (
                rival.progress - racer.progress,
                team.mark - 2 * rival.progress / lap_length(rows.track),
            )
            out[0] = not rival.foul and rival.phase != Phase.STOPPED
            out[1], out[2], out[3] = math.tanh(gap / 3), math.tanh(gap / 15), math.tanh(gap / 80)
            out[4], out[5] = (
                math.tanh(rival.speed - racer.speed),
                math.tanh(rival.offset - racer.offset),
            )
            out[6] = 8 * (rival.fitness - racer.fitness)
            out[7] = 12 * (_team_fitness(relays, race, other) - _team_fitness(relays, race, seat))
            out[8], out[9] = to_exchange / 3, to_exchange < 1
            out[10], out[11] = rival.down > 0, rival.phase == Phase.FINISHED
