"""The moments of a race that are worth seeing again."""

from typing import NamedTuple

from game.coaching.commentary import pass_words
from game.coaching.story import Pass, passes
from game.recordings.facts import Result
from game.recordings.replay import Header, Replay
from game.recordings.standings import decided_at
from game.rink.results import running_places
from game.rink.state import TICK
from game.sport.words import does, winners

PHOTO_MARGIN = 0.05  # s between the first two within which there is a photo finish
TIGHT_MARGIN = 0.2  # s between them within which the finish is a highlight
LATE_PASS = 15.0  # s before the finish within which a pass for the lead counts as late
START_SHOWN = 4.0  # s after the gun
FINISH_SHOWN = 4.0  # s before the finish
BEFORE, AFTER = 2.0, 1.5  # s shown around any other moment
MAX_PASSES = 5


class Highlight(NamedTuple):
    time: float  # s
    seat: int  # on whom the camera should be
    words: str


def _first_two(header: Header) -> tuple[Result, Result, float] | None:
    """Return the first two timed finishers on the ice, and the seconds between them."""
    timed = [(r, r.time) for r in header.results if r.place and r.time and r.lane in header.lanes]
    return (timed[0][0], timed[1][0], timed[1][1] - timed[0][1]) if len(timed) > 1 else None


def photo_finish(replay: Replay) -> tuple[Result, Result] | None:
    """Return the first two if it was close. A real race has only times, and so has no photo."""
    finish = None if replay.header.is_imported else _first_two(replay.header)
    return finish[:2] if finish and abs(finish[2]) < PHOTO_MARGIN else None


def incidents_of(replay: Replay) -> list[Highlight]:
    """Return the penalties, and then the falls."""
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
    """In order of preference: an incident of the featured skater or of the first two, the winner's
    late pass for the lead, a tight finish, an earlier such pass, or any other incident."""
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
    late = [each for each in leads if each.time > replay.finish - LATE_PASS]
    return next(iter([*late, *_tight_finish(header), *leads, *incidents]), None)


def _tight_finish(header: Header) -> list[Highlight]:
    if not (finish := _first_two(header)) or not 0 < finish[2] < TIGHT_MARGIN:
        return []
    winner, _, margin = finish
    words = f"{does(winner.name, 'hold')} on by {margin:.3f} s"
    return [Highlight(winner.time or 0.0, header.seat_of(winner.lane), words)]


def highlight_spans(replay: Replay) -> list[tuple[float, float]]:
    """Return ordered, separate spans [s] for the start, best passes, incidents and finish."""
    best = sorted(passes(replay.states), key=lambda made: (_place_after(replay, made), -made.time))
    times = [made.time for made in best[:MAX_PASSES] if _place_after(replay, made) <= 3]
    times += [each.time for each in incidents_of(replay)]
    times += [fall.down for fall in replay.header.origin.falls] if replay.header.origin else []
    finish = decided_at(replay)
    wanted = [(0.0, START_SHOWN), (finish - FINISH_SHOWN, finish + AFTER)]
    spans: list[tuple[float, float]] = []
    for first, last in sorted(wanted + [(time - BEFORE, time + AFTER) for time in times]):
        if spans and first < spans[-1][1] + 1:  # a cut of under a second would look like a fault
            first, last = spans[-1][0], max(spans.pop()[1], last)
        spans.append((max(first, 0.0), min(last, replay.duration)))
    return spans
