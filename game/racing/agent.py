"""What the game needs of a trained agent, beyond what it needs of any pilot."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, Self, runtime_checkable

import numpy as np

from game.rink.observation import Observations
from game.rink.race import Races
from game.rink.skill import Skill

# Returns values [row, Order] that the agent adds to its own value of each order before it chooses.
OrderBias = Callable[["Observations"], np.ndarray]


@runtime_checkable
class Agent(Protocol):
    @property
    def name(self) -> str: ...

    def act(self, observations: Observations) -> np.ndarray: ...

    def racing_for(self, places: float, temperature: float = 0.0) -> Self:
        """Return a copy that races for one of the first `places`. With 2.25, a quarter of the
        round's thirds also go through, by time. Above temperature 0 it draws its orders at random,
        the better ones more often."""

    def with_order_bias(self, order_bias: OrderBias) -> Self: ...

    def chances(self, races: Races, skills: np.ndarray, /) -> np.ndarray:
        """Return the chances [race, seat, n] of the top n + 1, given each seat's Skill."""


class Options(NamedTuple):
    """The best that a search tried for each row, as [row, option]. Its choice comes first."""

    orders: np.ndarray
    cornering: np.ndarray
    chances: np.ndarray  # of the goal, a few seconds after taking the option
    paths: np.ndarray  # m, as x + 1j × y: where the skater typically is, every PATH_STEP ticks


@runtime_checkable
class Searcher(Agent, Protocol):
    """An agent that tries its options in the engine, which takes longer than a frame."""

    def weigh(
        self,
        observations: Observations,
        given: tuple[np.ndarray, np.ndarray] | None = None,
        skill: Skill = Skill.SEARCHER,
    ) -> Options:
        """An Order and a Cornering that are `given` for each row stand first, as the choice. The
        chances are those of a skater with that `skill`."""

    def searches_due(self, observations: Observations) -> np.ndarray:
        """Return the rows for which `act` would search."""

    def search(self, observations: Observations) -> Options:
        """Choose for these rows now, so that `act` need not."""


@runtime_checkable
class TeamAgent(Protocol):
    """The agent of a relay. Its methods mean what those above do, but it races only to win."""

    @property
    def name(self) -> str: ...

    def act(self, observations: Observations) -> np.ndarray: ...

    def racing_for(self, places: float, temperature: float = 0.0) -> Self: ...

    def chances(self, races: Races, skills: np.ndarray, /) -> np.ndarray: ...

    def weigh(
        self,
        observations: Observations,
        given: tuple[np.ndarray, np.ndarray] | None = None,
        skill: Skill = Skill.AGENT,
    ) -> Options: ...


@runtime_checkable
class WithHabits(Protocol):
    """A pilot whose skaters differ from each other by the race's seed."""

    def habit_of(self, seed: int, seat: int) -> str:
        """Name what sets this skater apart, if anything does."""
