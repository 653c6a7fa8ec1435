"""What a sheet says of one repetition, before its date and its opening are worked out."""

from dataclasses import dataclass, field

from game.sport.training import Laps

REST = 30.0  # s; where laps are timed without a break, a longer one is the rest between repetitions


@dataclass
class Effort:
    row: int
    name: str
    laps: Laps = ()
    about: dict[str, str] = field(default_factory=dict)  # cells by meaning, such as set and club
    title: str = ""  # the text above its table
    fault: str = ""  # why it cannot be used


def between_rests(laps: Laps) -> list[Laps]:
    stretches: list[list[float | None]] = [[]]
    for lap in laps:
        if lap and lap > REST:
            stretches.append([])
        elif lap or stretches[-1]:
            stretches[-1].append(lap)
    return [tuple(stretch) for stretch in stretches if any(stretch)]
