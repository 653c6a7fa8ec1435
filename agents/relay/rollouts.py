"""Skates a batch of training relays to the end, and keeps what there is to learn from them."""

from dataclasses import dataclass, field

import numpy as np

from agents.ddqn.replay_buffer import Batch
from agents.ddqn.training import Rollout
from agents.relay.agent import RelayAgent
from agents.relay.choices import allowed_choices
from agents.relay.features import chance_inputs, features_of
from agents.relay.ordinary import OrdinaryTeams
from game.rink.observation import Observations
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.relay.state import MAX_TEAMS
from game.rink.results import clean_finish, final_places
from game.rink.skill import Skill
from game.settings.relay import RelayReward

MARGIN = 4.0  # s ahead or behind at which three quarters of the reward for the margin are reached
MOMENT_EVERY = 73  # ticks between the moments that the chances are learned from
LAST_MOMENT_EVERY = 7  # the same in the last lap, where chances change quickly


@dataclass(frozen=True)
class _Exploring(RelayAgent):
    """It keeps every choice: who made it, the features, the mask, and the choice itself."""

    made: list[tuple[np.ndarray, ...]] = field(default_factory=list)

    def choose(self, observations: Observations) -> np.ndarray:
        features, allowed = features_of(observations), allowed_choices(observations)
        chosen = self.drawn(observations, features, allowed)
        teams = observations.race * MAX_TEAMS + observations.seat
        self.made.append((teams, features, allowed, chosen.astype(np.int16)))
        return chosen

    def transitions(self, rewards: np.ndarray) -> Batch:
        """One team's through the race, and then the next's. `rewards` is [race, seat]."""
        columns = [np.concatenate(column) for column in zip(*self.made, strict=True)]
        by_team = columns[0].argsort(kind="stable")
        teams, features, allowed, actions = (column[by_team] for column in columns)
        ended = np.diff(teams, append=-1) != 0
        earned = (rewards[*np.divmod(teams, MAX_TEAMS)] * ended).astype(np.float32)
        chosen = {"features": features, "allowed": allowed, "actions": actions}
        return chosen | {"rewards": earned, "ended": ended}


def rewards_of(racers: np.ndarray, weights: RelayReward) -> np.ndarray:
    """[race, seat], for relays that are over."""
    clean = clean_finish(racers)
    times = np.where(clean, racers["end_time"], np.inf)
    rivals = np.where(np.eye(times.shape[1], dtype=bool), np.inf, times[:, None]).min(2)
    margins = np.where(clean, rivals - racers["end_time"], -np.inf)
    rewards = weights.win * (final_places(racers) == 1) + weights.margin * np.tanh(margins / MARGIN)
    return np.asarray(rewards - weights.penalty * ~clean)


def collect_rollout(
    races: Races, own: np.ndarray, agent: RelayAgent, weights: RelayReward
) -> Rollout:
    """The agent skates the seats that are `own` [race, seat], and ordinary teams the others."""
    exploring = _Exploring(agent.layers, agent.chance_layers, temperature=agent.temperature)
    piloted, skills = (
        PilotedRaces(races, [OrdinaryTeams(), exploring], own),
        np.where(own, Skill.AGENT, Skill.ORDINARY),
    )
    last_lap = races.heats["length"][0] - races.conditions.track.lap
    moments = []
    for tick, racers in enumerate(piloted.ticks(), int(races.heats["seed"][0])):
        if tick % MOMENT_EVERY == 0 or tick % LAST_MOMENT_EVERY == 0:
            due = (racers["progress"].max(1) > last_lap) | (tick % MOMENT_EVERY == 0)
            race, seat = np.nonzero(races.racing & (due & races.racing.all(1))[:, None])
            if len(race):
                inputs = chance_inputs(Observations(races, race.copy(), seat.copy()), skills)
                moments.append((race, seat, inputs.astype(np.float16)))
    race, seat, inputs = map(np.concatenate, zip(*moments, strict=True))
    won = (final_places(races.skaters) == 1)[race, seat]
    transitions = exploring.transitions(rewards_of(races.skaters, weights))
    batches = {"agent": transitions, "chances": {"features": inputs, "won": won}}
    return Rollout(batches, len(transitions["ended"]), len(own))
