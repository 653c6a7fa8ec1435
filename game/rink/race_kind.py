"""What differs between a sprint and a long race."""

from typing import NamedTuple

LONGEST_SPRINT = 600.0  # m, and not included


class RaceKind(NamedTuple):
    # Everyone fights for the first corner, so the first split shows a skater's burst, and there is
    # no other way to skate the first lap.
    flat_out_start: bool
    # Nobody wants the lead early, so the pace is slow, a leader can be spent before the finish,
    # and resting for a lap may pay.
    pack_waits: bool
    # The splits are the best that the skater could do, so a body can be fitted to them alone.
    shows_the_body: bool
    # Being faster is the way to win. Otherwise only the time against the rivals counts.
    against_the_clock: bool


SPRINT = RaceKind(
    flat_out_start=True, pack_waits=False, shows_the_body=True, against_the_clock=True
)
LONG_RACE = RaceKind(
    flat_out_start=False, pack_waits=True, shows_the_body=False, against_the_clock=False
)


def kind_of(distance: float) -> RaceKind:
    """Compiled code calls it as `pacing.race_kind`."""
    return SPRINT if distance < LONGEST_SPRINT else LONG_RACE
