"""A ghost that skates a schedule, and a body in which to race it."""

from game.rebuild.rebuild import rebuild
from game.rebuild.standard_bodies import strength_for
from game.recordings.ghost import Ghost, ghost_of
from game.rink.bodies import relative
from game.rink.model import Body
from game.season.schedule import Schedule
from game.settings.config import Config
from game.sport.race import Race
from game.sport.result import Result
from game.support.errors import Unusable, UserError

SPARE_STRENGTH = 1.07  # A player who only goes flat out then takes about the time.


def ghost_of_schedule(schedule: Schedule, config: Config) -> Ghost:
    result = Result(lane=1, name="Schedule", place=1, time=schedule.time, splits=schedule.splits)
    try:
        replay = rebuild(Race(schedule.title, schedule.distance, (result,)), config)
    except Unusable as fault:
        raise UserError(f"This schedule cannot be drawn: {fault}.") from None
    return ghost_of(replay, 0, f"the schedule for {schedule.title}")


def body_for_schedule(schedule: Schedule, config: Config) -> Body:
    """Return a body in which good but imperfect skating makes the schedule's time."""
    usual = config.body()
    try:
        perfect = strength_for(usual, schedule.distance, schedule.time, config.conditions)
    except UserError:  # No body of the model is that fast or that slow.
        return usual
    return relative(usual, SPARE_STRENGTH * perfect)
