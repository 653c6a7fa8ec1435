"""Gymnasium's single and vector environments, around any scene's batch of races."""

from collections.abc import Callable, Collection, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Protocol

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from game.recordings.replay_file import AnyReplay
from game.settings.config import Display

if TYPE_CHECKING:
    from game.ui.film.camera import Camera

Info = dict[str, Any]
RENDER_MODES = ["rgb_array"]
FEATURE_LIMIT = 20.0  # features are scaled to about ±1, and clipped at this


def feature_space(size: int) -> Box[np.float32]:
    return Box(-FEATURE_LIMIT, FEATURE_LIMIT, (size,), np.float32)


def check_actions(actions: np.ndarray, count: int) -> None:
    if not ((actions >= 0) & (actions < count)).all():
        raise ValueError(f"an action is a number from 0 to {count - 1}")


class Actions(Discrete):
    """Its `sample` also takes a mask of booleans, as `info["action_mask"]` is."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)


class ManyActions(MultiDiscrete):
    """The same, with a mask [race, action]."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        masks = None if mask is None else tuple(np.asarray(mask, np.int8))
        return super().sample(masks, probability)


class RaceBatch(Protocol):
    """What a scene supplies to an environment."""

    observation_space: Box[np.float32]  # of one race
    action_space: Actions
    display: Display
    steps_a_second: float

    @property
    def options(self) -> Collection[str]:
        """Those that `choose` knows."""

    def choose(self, options: Info) -> None:
        """For the races from now on. An option that is left out has its default."""

    def start(self, which: np.ndarray, randoms: list[np.random.Generator]) -> None:
        """Start these races afresh, each with the generator of its own environment."""

    def step(self, actions: np.ndarray) -> np.ndarray:
        """Each race's reward."""

    def observe(self) -> tuple[np.ndarray, np.ndarray, Info]:
        """The observations, which races have ended, and the info of each."""

    def so_far(self, race: int) -> AnyReplay:
        """Its header keeps its id until the race is started afresh."""


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode is None or 'rgb_array', not {mode!r}")


def _choose(batch: RaceBatch, options: Info | None) -> None:
    if unknown := sorted(set(options or ()) - set(batch.options)):
        raise ValueError(f"unknown option {unknown[0]!r}; there are: {', '.join(batch.options)}")
    batch.choose(options or {})


class Pictures:
    """Draws one race after another, as the window would."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self._camera: Camera | None = None

    def of(self, so_far: AnyReplay) -> np.ndarray:
        from game.ui.film.camera import Camera  # brings in pygame

        if self._camera is None or self._camera.replay.header.id != so_far.header.id:
            self._camera = Camera(so_far, self.display.gif_width, self.display)
        return self._camera.pixels(so_far, so_far.duration)


class SceneEnv(gymnasium.Env):
    metadata = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(self, batch: RaceBatch, render_mode: str | None) -> None:
        check_render_mode(render_mode)
        self.batch, self.render_mode, self._pictures = batch, render_mode, Pictures(batch.display)
        self.metadata = self.metadata | {"render_fps": batch.steps_a_second}
        self.observation_space, self.action_space = batch.observation_space, batch.action_space

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[np.ndarray, Info]:
        _choose(self.batch, options)
        super().reset(seed=seed)
        self.batch.start(np.array([0]), [self.np_random])
        features, _, info = self._observe()
        return features, info

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, Info]:
        reward = float(self.batch.step(np.array([int(action)]))[0])
        features, ended, info = self._observe()
        return features, reward, ended, False, info

    def render(self) -> Any:
        return self._pictures.of(self.batch.so_far(0)) if self.render_mode else None

    def _observe(self) -> tuple[np.ndarray, bool, Info]:
        features, ended, info = self.batch.observe()
        return features[0], bool(ended[0]), {name: rows[0] for name, rows in info.items()}


class SceneVectorEnv(VectorEnv):
    """All the races step in one call of the engine."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(self, batch: RaceBatch, num_envs: int, render_mode: str | None) -> None:
        check_render_mode(render_mode)
        self.num_envs, self.batch, self.render_mode = num_envs, batch, render_mode
        self.metadata = self.metadata | {"render_fps": batch.steps_a_second}
        self._pictures = [Pictures(batch.display) for _ in range(num_envs)]
        self.single_observation_space = batch.observation_space
        self.single_action_space = batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = ManyActions(np.full(num_envs, batch.action_space.n))
        self._randoms = [np.random.default_rng() for _ in range(num_envs)]
        self._started = np.zeros(num_envs, bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[np.ndarray, Info]:
        """As Gymnasium's own vector environments do: one seed stands for seed, seed + 1 and so on,
        and with `options["reset_mask"]` only those races start afresh."""
        seeds, options = self._seed_for_each(seed), dict(options or {})
        chosen = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool or not chosen.any():
            raise ValueError(f"reset_mask is {self.num_envs} booleans, at least one of them true")
        if not (chosen | self._started).all():
            raise ResetNeeded("reset every environment once before using reset_mask")
        if options or chosen.all():  # otherwise those that race on would change rivals
            _choose(self.batch, options)
        for race in np.flatnonzero(chosen):
            if seeds[race] is not None:
                self._randoms[race], _ = seeding.np_random(seeds[race])
        self._start(chosen)
        features, self._ended, info = self.batch.observe()
        return features, self._for_all(info)

    def _seed_for_each(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"expected one seed or a list of {self.num_envs}, not {len(seed)}")
        return [None if each is None else int(each) for each in seed]

    def _start(self, chosen: np.ndarray) -> None:
        which = np.flatnonzero(chosen)
        self.batch.start(which, [self._randoms[race] for race in which])
        self._started |= chosen

    def step(
        self, actions: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, Info]:
        rewards = np.where(self._ended, 0.0, self.batch.step(np.asarray(actions)))
        if self._ended.any():
            self._start(self._ended)
        features, self._ended, info = self.batch.observe()
        return (
            features,
            rewards,
            self._ended.copy(),
            np.zeros(self.num_envs, bool),
            self._for_all(info),
        )

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return tuple(own.of(self.batch.so_far(race)) for race, own in enumerate(self._pictures))

    def _for_all(self, info: Info) -> Info:
        return info | {f"_{name}": np.ones(self.num_envs, bool) for name in info}


def single(batch: str, render_mode: str | None = None, **choices: Any) -> SceneEnv:
    return SceneEnv(resolve_name(batch)(1, bool(render_mode), **choices), render_mode)


def vector(
    batch: str, num_envs: int, render_mode: str | None = None, **choices: Any
) -> SceneVectorEnv:
    races = resolve_name(batch)(num_envs, bool(render_mode), **choices)
    return SceneVectorEnv(races, num_envs, render_mode)


# Gymnasium asks an entry point which modes it has before it calls it.
single.metadata = SceneEnv.metadata  # type: ignore[attr-defined]


def register(name: str, batch: Callable[..., RaceBatch]) -> None:
    """The class `batch` takes the number of races, whether to record them, and the user's
    arguments. All is registered by name, so that a spec can be pickled or written as JSON."""
    gymnasium.register(
        name,
        f"{__name__}:single",
        vector_entry_point=f"{__name__}:vector",
        kwargs={"batch": f"{batch.__module__}:{batch.__name__}"},
    )
