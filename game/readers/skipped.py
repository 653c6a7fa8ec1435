"""A race of a sheet that gets no replay, and the reason why."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from game.sport.race import Race

Other = TypeVar("Other")


@dataclass(frozen=True)
class Skipped:
    id: str
    reason: str
    race: Race | None = None  # its official result, if that could be read

    @property
    def figures(self) -> dict[str, Any]:
        return {"id": self.id, "reason": self.reason}


def split_skipped(outcomes: Iterable[Other | Skipped]) -> tuple[list[Other], list[Skipped]]:
    """Separates the races that were read from those that were skipped."""
    outcomes = list(outcomes)
    others = [each for each in outcomes if not isinstance(each, Skipped)]
    return others, [each for each in outcomes if isinstance(each, Skipped)]
