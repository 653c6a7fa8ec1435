"""The moments of a race that are worth seeing again."""

from typing import NamedTuple

from game.coaching.commentary import pass_words
from game.coaching.story import Pass, passes
from game.recordings.replay import Replay, Result
from game.recordings.standings import decided_at
from game.rink.results import running_places
from game.rink.state import TICK
from game.sport.words import does, winners

CLOSE = 0.05  # s between the first two, within which there is a photo
START, BEFORE, AFTER, RUN_IN = 4.0, 2.0, 1.5, 4.0  # s: from the gun, around a moment, to the line
TIGHT, LATE = 0.2, 15.0  # s between the first two; and before the finish, of a deciding pass
MOST_PASSES = 5


class Highlight(NamedTuple):
    time: float  # s
    seat: int  # on whom the camera should be
    words: str


def photo_finish(replay: Replay) -> tuple[Result, Result] | None:
    """The first two, if it was close. Of a real race only the times are known, not the picture."""
    header = replay.header
    if header.is_imported:
        return None
    timed = [r for r in header.results if r.place and r.time and r.lane in header.lanes]
    if len(timed) < 2 or abs((timed[1].time or 0) - (timed[0].time or 0)) >= CLOSE:
        return None
    return timed[0], timed[1]


def incidents_of(replay: Replay) -> list[Highlight]:
    """Penalties first, and then falls."""
    header = replay.header
    called = [i for i in header.incidents if i.kind in ("penalty", "fall") and i.time > 0]
    return [
        Highlight(each.time, header.seat_of(each.lanes[0]), each.ruling)
        for each in sorted(called, key=lambda each: each.kind != "penalty")
        if each.lanes[0] in header.lanes
    ]


def _place_after(replay: Replay, made: Pass) -> int:
    return int(running_places(replay.states[round(made.time / TICK)])[made.seat])


def deciding_moment(replay: Replay) -> Highlight | None:
    """What befell the player, the agent or a leader; or else the winner's late pass for the lead;
    or else a tight finish; or else an earlier such pass, or any other incident."""
    header, incidents = replay.header, incidents_of(replay)
    for each in incidents:
        place = running_places(replay.states[replay.tick_at(each.time - BEFORE)[0]])[each.seat]
        if each.seat == header.featured_seat or place <= 2:
            return each
    lanes = [winner.lane for winner in winners(header.results)]
    leads = [
        Highlight(made.time, made.seat, pass_words(header, replay.states, made, 1))
        for made in reversed(passes(replay.states))
        if header.lanes[made.seat] in lanes and _place_after(replay, made) == 1
    ]
    late = [each for each in leads if each.time > replay.finish - LATE]
    return next(iter([*late, *_tight_finish(replay), *leads, *incidents]), None)


def _tight_finish(replay: Replay) -> list[Highlight]:
    header = replay.header
    timed = [(r, r.time) for r in header.results if r.place and r.time and r.lane in header.lanes]
    if len(timed) < 2 or not 0 < (margin := timed[1][1] - timed[0][1]) < TIGHT:
        return []
    winner, time = timed[0]
    return [
        Highlight(
            time, header.seat_of(winner.lane), f"{does(winner.name, 'hold')} on by {margin:.3f} s"
        )
    ]


def highlight_spans(replay: Replay) -> list[tuple[float, float]]:
    """Seconds, in order and apart: the start, the passes for the best places, incidents and the
    finish."""
    best = sorted(passes(replay.states), key=lambda made: (_place_after(replay, made), -made.time))
    times = [made.time for made in best[:MOST_PASSES] if _place_after(replay, made) <= 3]
    times += [each.time for each in incidents_of(replay)]
    times += [fall.down for fall in replay.header.origin.falls] if replay.header.origin else []
    finish = decided_at(replay)
    wanted = [(0.0, START), (finish - RUN_IN, finish + AFTER)]
    spans: list[tuple[float, float]] = []
    for first, last in sorted(wanted + [(time - BEFORE, time + AFTER) for time in times]):
        if spans and first < spans[-1][1] + 1:  # a cut of under a second would look like a fault
            first, last = spans[-1][0], max(spans.pop()[1], last)
        spans.append((max(first, 0.0), min(last, replay.duration)))
    return spans
