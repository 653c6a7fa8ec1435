"""The agent with its search: it tries its best few orders in the engine before it chooses."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from agents.lookahead.candidates import Candidates, Given, candidates_of
from agents.lookahead.imagining import Imagined, imagine
from agents.tactics.guessing import KINDS
from agents.tactics.ordered import OrderedPilot, enter_stretches, give_orders
from agents.tactics.pilot import TacticalPilot
from agents.tactics.trials import Scores, Trials, Worth, is_worth_trying, try_out
from game.racing.agent import Options, OrderBias
from game.racing.pilots import LOOKAHEAD, load_pilot
from game.racing.skills import skill_of
from game.rink.observation import Observations, RinkPilot
from game.rink.piloted import PilotedRaces
from game.rink.race import Races, Snapshot
from game.rink.sight import as_seen
from game.rink.skill import Skill
from game.support.parallel import in_parallel, one_blas_thread

# Every candidate is tried in the first few imagined races, and the best of them in all the rest.
FIRST_GUESSES, FINALISTS, GUESSES = 3, 5, 15
TRUST = 0.8  # share of the network's own advantage that is added to what the trials show
CAUTION = 0.7  # standard errors that are taken off a finalist's gain
WORTH = Worth(goal=0.75, beaten=0.25, penalty=0.3, fall=0.2)  # as the shipped agent was paid
ROWS_AT_ONCE = 16  # which keeps their trials within the processor's cache
SKILL_OF_KIND = np.array([skill_of(kind) for kind in KINDS])


@dataclass(frozen=True)
class LookaheadPilot(OrderedPilot):
    """It is the `Searcher` that the game asks for. Its choices depend only on what `as_seen` shows
    of a race, and its work is a fixed count of trials, so a seed gives the same race every time."""

    agent: TacticalPilot
    name: str = LOOKAHEAD

    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        """Early in a long race, or with nobody to race, the network chooses alone."""
        orders, cornering = np.empty((2, len(observations.race)), int)
        tried = is_worth_trying(observations)
        if not tried.all():
            alone = _views(observations.subset(~tried))[1]
            orders[~tried], cornering[~tried] = self.agent.choose(alone)
        if tried.any():
            options = self.weigh(observations.subset(tried))
            orders[tried], cornering[tried] = options.orders[:, 0], options.cornering[:, 0]
        return orders, cornering

    def searches_due(self, observations: Observations) -> np.ndarray:
        due = enter_stretches(replace(observations, pilot_states=observations.pilot_states.copy()))
        return due & is_worth_trying(observations) if due.any() else due

    def search(self, observations: Observations) -> Options:
        options = self.weigh(observations)
        enter_stretches(observations)
        give_orders(observations, options.orders[:, 0], options.cornering[:, 0])
        return options

    def weigh(
        self, observations: Observations, given: Given | None = None, skill: Skill = Skill.SEARCHER
    ) -> Options:
        def weighed(rows: np.ndarray) -> Options:
            own = given and (given[0][rows], given[1][rows])
            return self._weigh(observations.subset(rows), own, skill)

        every = np.arange(len(observations.race))
        batches = np.array_split(every, -(-len(every) // ROWS_AT_ONCE))
        with one_blas_thread():
            parts = list(in_parallel(partial(weighed, rows) for rows in batches))
        return Options(*map(np.concatenate, zip(*parts, strict=True)))

    def _weigh(self, observations: Observations, given: Given | None, skill: Skill) -> Options:
        seen, view = _views(observations)
        candidates = candidates_of(self.agent, view, given)
        imagined = imagine(seen, view.seat, self.agent.kind_layers, GUESSES)
        races = np.arange(len(imagined.seats)).reshape(-1, 1, GUESSES)
        first = self._scores(imagined, races[..., :FIRST_GUESSES], candidates, skill)
        merits = first.values.mean(2) + TRUST * candidates.advantages
        merits[repeats(first.values, candidates.advantages)] = -np.inf
        merits[:, 0] = np.inf  # the network's own choice is the one to beat
        best = np.argsort(-merits, kind="stable")[:, :FINALISTS]
        finalists, rows = candidates.pick(best), np.arange(len(best))[:, None]
        rest = self._scores(imagined, races[..., FIRST_GUESSES:], finalists, skill)
        scores = Scores(
            *(np.concatenate([a[rows, best], b], 2) for a, b in zip(first, rest, strict=True))
        )

        gains = scores.values - scores.values[:, :1]
        doubts = CAUTION * gains.std(2) / GUESSES**0.5
        merits = gains.mean(2) + TRUST * finalists.advantages - doubts
        merits[~is_worth_trying(view) | (given is not None), 0] = np.inf
        ranking = np.argsort(-merits, kind="stable")
        paths = np.median(scores.paths.real, 2) + 1j * np.median(scores.paths.imag, 2)
        columns = finalists.orders, finalists.cornering, scores.chances.mean(2), paths
        return Options(*(column[rows, ranking] for column in columns))

    def _scores(
        self, imagined: Imagined, races: np.ndarray, candidates: Candidates, skill: Skill
    ) -> Scores:
        """[row, candidate, guess]: each candidate is tried in its row's `races` [row, 1, guess]."""
        which = races.repeat(candidates.orders.shape[1], 1)
        kinds, seats = imagined.kinds[which.ravel()], imagined.seats[which.ravel()]
        guessed, seating = np.unique(kinds, return_inverse=True)
        pilots, own = [self._kinds[kind] for kind in guessed], (np.arange(len(seats)), seats)
        if self.agent.order_bias:  # which is its own, and not that of the agents among its rivals
            seating[own] = len(pilots)
            pilots.append(self.agent)
        piloted = PilotedRaces.from_snapshot(imagined.races.pick(which.ravel()), pilots, seating)
        places, skills = np.full(len(seats), self.agent.places), SKILL_OF_KIND[kinds]
        skills[own] = skill
        orders, cornering = (column.repeat(which.shape[2]) for column in candidates[:2])
        trials = Trials(piloted, skills, seats, places, orders, cornering)
        scores = try_out(trials, self.agent.chance_layers, WORTH)
        return Scores(*(each.reshape(*which.shape, *each.shape[1:]) for each in scores))

    @cached_property
    def _kinds(self) -> list[RinkPilot]:
        return [replace(self.agent, order_bias=None), *map(load_pilot, KINDS[1:])]

    def racing_for(self, places: float, temperature: float = 0.0) -> Self:
        """It always takes its best choice, whatever the temperature."""
        return replace(self, agent=self.agent.racing_for(places))

    def with_order_bias(self, order_bias: OrderBias) -> Self:
        return replace(self, agent=self.agent.with_order_bias(order_bias))

    def chances(self, races: Races, skills: np.ndarray) -> np.ndarray:
        return self.agent.chances(races, skills)


def repeats(values: np.ndarray, advantages: np.ndarray) -> np.ndarray:
    """[row, candidate]: which scored just as one that the network likes better, in every guess.
    Many orders come to the same skating, such as any two ways to pass with nobody near."""
    same = (values[:, :, None] == values[:, None]).all(-1)
    return np.asarray((same & (advantages[:, :, None] < advantages[:, None])).any(-1))


def _views(observations: Observations) -> tuple[Snapshot, Observations]:
    """A race for each row, as that row's skater knows it."""
    seen = as_seen(observations.races, observations.race, observations.seat)
    return seen, Observations(
        Races.from_snapshot(seen), np.arange(len(seen.heats)), observations.seat
    )
