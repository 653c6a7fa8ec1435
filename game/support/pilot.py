"""What decides for a seat: a keyboard, a script or a network."""

from typing import Protocol, TypeVar, runtime_checkable

import numpy as np
from numpy.typing import NDArray

Observations = TypeVar("Observations", contravariant=True)


@runtime_checkable
class Acting(Protocol[Observations]):
    """All that a user's own class must have."""

    def act(self, observations: Observations) -> NDArray[np.int64]:
        """One action for each seat observed."""


class Pilot(Acting[Observations], Protocol):
    @property
    def name(self) -> str: ...
