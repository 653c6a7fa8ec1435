"""The moments of a race that are worth seeing again."""

from itertools import pairwise
from typing import NamedTuple

from game.coaching.commentary import pass_words
from game.coaching.story import Pass, passes
from game.recordings.facts import Result
from game.recordings.replay import Header, Replay
from game.recordings.standings import decided_at, racing_order
from game.rink.model import MAX_SKATERS
from game.rink.results import running_places
from game.rink.state import TICK
from game.sport.words import does, winners

PHOTO_MARGIN = 0.05  # s between the first two within which there is a photo finish
TIGHT_MARGIN = 0.2  # s between them within which the finish is a highlight
HELD_FOR = 4.0  # s before the finish for which a winner must have led, to be said to hold on
LATE_PASS = 15.0  # s before the finish within which a pass for the lead counts as late
START_SHOWN = 4.0  # s after the gun
FINISH_SHOWN = 4.0  # s before the finish
BEFORE, AFTER = 2.0, 1.5  # s shown around any other moment
MAX_PASSES = 5


class Highlight(NamedTuple):
    time: float  # s
    seat: int  # on whom the camera should be
    words: str


def _finishes(header: Header) -> list[tuple[Result, Result, float]]:
    """Return each timed finisher on the ice with the next one, and the seconds between them."""
    timed = [(r, r.time) for r in header.results if r.place and r.time and r.lane in header.lanes]
    return [(one, other, later - time) for (one, time), (other, later) in pairwise(timed)]


def photo_finish(replay: Replay) -> tuple[Result, Result] | None:
    """Return two who were close: for the win, or else for a place that matters to the viewer, or
    else for any. A real race has only times, and so has no photo."""
    header = replay.header
    own = header.lanes[header.featured_seat]
    close = [(a, b) for a, b, gap in _finishes(header) if abs(gap) < PHOTO_MARGIN]

    def indifference(pair: tuple[Result, Result]) -> tuple[bool, ...]:
        place = pair[0].place
        return place != 1, own not in (pair[0].lane, pair[1].lane), place != header.places_raced_for

    return None if header.is_imported else min(close, key=indifference, default=None)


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
    """A pass by or of a penalised skater gains no place, and so counts as one for the last."""
    order = racing_order(replay.states[round(made.time / TICK)])
    counts = made.seat in order and made.passed in order
    return order.index(made.seat) + 1 if counts else MAX_SKATERS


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
    return next(iter([*late, *_tight_finish(replay), *leads, *incidents]), None)


def _tight_finish(replay: Replay) -> list[Highlight]:
    header = replay.header
    if not (finishes := _finishes(header)) or not 0 < finishes[0][2] < TIGHT_MARGIN:
        return []
    winner, _, margin = finishes[0]
    seat, time = header.seat_of(winner.lane), winner.time or 0.0
    last_seconds = replay.states[replay.tick_at(time - HELD_FOR)[0] : replay.tick_at(time)[0]]
    led = all(racing_order(skaters)[:1] == [seat] for skaters in last_seconds)
    words = f"{does(winner.name, 'hold')} on" if led else f"{does(winner.name, 'snatch')} it"
    return [Highlight(time, seat, f"{words} by {margin:.3f} s")]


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
