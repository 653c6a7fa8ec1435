"""Gymnasium's single and vector environments, around any scene's batch of races."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Protocol

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from game.recordings.replay_file import AnyReplay
from game.settings.config import Display

if TYPE_CHECKING:
    from game.ui.film.camera import Camera

Info = dict[str, Any]
RENDER_MODES = ["rgb_array"]


class Actions(Discrete):
    """Its `sample` also takes a mask of booleans, as `info["action_mask"]` is."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)


class ManyActions(MultiDiscrete):
    """The same, with a mask [race, action]."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        masks = None if mask is None else tuple(np.asarray(mask, np.int8))
        return super().sample(masks, probability)


class Heats(Protocol):
    observation_space: Box[np.float32]  # of one race
    action_space: Actions
    display: Display
    steps_a_second: float

    @property
    def options(self) -> Collection[str]:
        """Those that `choose` knows."""

    def choose(self, options: Info) -> None:
        """For the races from now on. An option that is left out has its default."""

    def start(self, which: np.ndarray, random: np.random.Generator) -> None: ...

    def step(self, actions: np.ndarray) -> np.ndarray:
        """Each race's reward."""

    def observe(self) -> tuple[np.ndarray, np.ndarray, Info]:
        """The observations, which races have ended, and the info of each."""

    def so_far(self, race: int) -> AnyReplay:
        """Its header keeps its id until the race is started afresh."""


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode is None or 'rgb_array', not {mode!r}")


def _choose(heats: Heats, options: Info | None) -> None:
    if unknown := sorted(set(options or ()) - set(heats.options)):
        raise ValueError(f"unknown option {unknown[0]!r}; there are: {', '.join(heats.options)}")
    heats.choose(options or {})


class Pictures:
    """Of one race after another, as the window draws them."""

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

    def __init__(self, heats: Heats, render_mode: str | None) -> None:
        check_render_mode(render_mode)
        self.heats, self.render_mode, self._pictures = heats, render_mode, Pictures(heats.display)
        self.metadata = self.metadata | {"render_fps": heats.steps_a_second}
        self.observation_space, self.action_space = heats.observation_space, heats.action_space

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[np.ndarray, Info]:
        _choose(self.heats, options)
        super().reset(seed=seed)
        self.heats.start(np.array([0]), self.np_random)
        features, _, info = self._observe()
        return features, info

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, Info]:
        reward = float(self.heats.step(np.array([int(action)]))[0])
        features, ended, info = self._observe()
        return features, reward, ended, False, info

    def render(self) -> Any:
        return self._pictures.of(self.heats.so_far(0)) if self.render_mode else None

    def _observe(self) -> tuple[np.ndarray, bool, Info]:
        features, ended, info = self.heats.observe()
        return features[0], bool(ended[0]), {name: rows[0] for name, rows in info.items()}


class SceneVectorEnv(VectorEnv):
    """All the races step in one call of the engine."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(self, heats: Heats, num_envs: int, render_mode: str | None) -> None:
        check_render_mode(render_mode)
        self.num_envs, self.heats, self.render_mode = num_envs, heats, render_mode
        self.metadata = self.metadata | {"render_fps": heats.steps_a_second}
        self._pictures = [Pictures(heats.display) for _ in range(num_envs)]
        self.single_observation_space = heats.observation_space
        self.single_action_space = heats.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = ManyActions(np.full(num_envs, heats.action_space.n))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[np.ndarray, Info]:
        _choose(self.heats, options)
        super().reset(seed=seed)
        self.heats.start(np.arange(self.num_envs), self.np_random)
        features, self._ended, info = self.heats.observe()
        return features, self._for_all(info)

    def step(
        self, actions: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, Info]:
        rewards = np.where(self._ended, 0.0, self.heats.step(np.asarray(actions)))
        if self._ended.any():
            self.heats.start(np.flatnonzero(self._ended), self.np_random)
        features, self._ended, info = self.heats.observe()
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
        return tuple(own.of(self.heats.so_far(race)) for race, own in enumerate(self._pictures))

    def _for_all(self, info: Info) -> Info:
        return info | {f"_{name}": np.ones(self.num_envs, bool) for name in info}
