"""What decides for a seat: a keyboard, a script or a network."""

from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

Observations = TypeVar("Observations", contravariant=True)


class Pilot(Protocol[Observations]):
    @property
    def name(self) -> str: ...

    def act(self, observations: Observations) -> NDArray[np.int64]:
        """One action for each seat observed."""
