"""When a move was open to a skater who stayed outside the places, and how real skaters fare from
there. Splits show only the gaps at the line, so it is an estimate."""

import json
from functools import cache

from game.coaching.telling import Telling, counted_in_words, named
from game.season.words import percent
from game.sport.laps import laps_of
from game.sport.words import counted, ordinal
from game.support import paths

ON_THE_WHEEL = 0.35  # s behind the skater ahead, from which a pass can be set up
IN_REACH = 1.2  # s behind the last place that counts
PACE_IN_HAND = 0.2  # s a lap that the leader still has to gain, which leave room to pass
WORTH_A_MOVE = 0.1  # by which real skaters fare better from the other place
LEAST_STARTS = 30  # behind a share that is quoted
LATEST = 2  # laps to go at which there is still time to set up a pass


@cache
def _real() -> dict[str, list[list[list[int]]]]:
    """By distance: [crossing][place][how many finished 1st, 2nd and so on, and last the others]."""
    text = (paths.ASSETS / "real_places.json").read_text(encoding="utf-8")
    tables: dict[str, list[list[list[int]]]] = json.loads(text)["distances"]
    return tables


def share_finishing(distance: int | None, crossing: int, place: int, within: int) -> float | None:
    """Of real skaters who lay in that place at that crossing. None where too few did."""
    table = _real().get(str(distance), [])
    counts = (
        table[crossing][place - 1]
        if crossing < len(table) and place <= len(table[crossing])
        else []
    )
    return sum(counts[:-1][:within]) / sum(counts) if sum(counts) >= LEAST_STARTS else None


def opening(told: Telling, within: int) -> str:
    """Advice towards finishing `within` so many places. Empty where the splits suggest none."""
    places = told.places
    if len(places) < max(told.count, LATEST + 1) or not told.own.place or told.own.place <= within:
        return ""
    if told.absent or any(rival.place for rival in told.untimed_at(told.count - 1)):
        return ""  # the places on the ice are not known
    outside = [n for n in range(told.count - LATEST) if min(places[n:]) > within]
    if len(outside) <= (min(places) <= within):
        return _to_defend(told, within)
    close = [n for n in outside if _is_close(told, n, within) and _is_worth_it(told, n, within)]
    untaken = [n for n in close if not told.swapped_in(n + 1)[0]]
    if close and not untaken:
        return ""  # each move that was open was made
    close = untaken
    with_room = [n for n in close if _has_pace_in_hand(told, n)]
    if not close:
        return _out_of_reach(told, outside[-1], within)
    crossing = with_room[-1] if with_room else min(close, key=lambda n: _ahead(told, n)[-1][0])
    gap, name = _ahead(told, crossing)[-1]
    room = ", before the pace was at its highest" if with_room else ""
    return (
        f"A move looks to have been open with {_to_go(told, crossing)}: "
        f"{ordinal(places[crossing])}, and {gap:.2f} s behind {name}{room}."
        + _how_they_fare(told, crossing, places[crossing], within)
    )


def _to_go(told: Telling, crossing: int) -> str:
    return f"{counted(told.count - 1 - crossing, 'lap')} to go"


def _ahead(told: Telling, crossing: int) -> list[tuple[float, str]]:
    """The seconds to each skater ahead, the leader first."""
    own = told.own.splits[crossing]
    timed = (rival for rival in told.rivals if len(rival.splits) > crossing)
    return sorted(
        ((own - r.splits[crossing], named(r)) for r in timed if r.splits[crossing] < own),
        reverse=True,
    )


def _is_close(told: Telling, crossing: int, within: int) -> bool:
    ahead = _ahead(told, crossing)
    return (
        len(ahead) >= within and ahead[-1][0] <= ON_THE_WHEEL and ahead[within - 1][0] <= IN_REACH
    )


def _is_worth_it(told: Telling, crossing: int, within: int) -> bool:
    """Early in a long race, one place is as good as another."""
    own, theirs = (
        share_finishing(told.race.distance, crossing, place, within)
        for place in (told.places[crossing], within)
    )
    return own is None or theirs is None or theirs - own >= WORTH_A_MOVE


def _has_pace_in_hand(told: Telling, crossing: int) -> bool:
    """Whether the lap that followed was slower than one after it, for whoever led."""
    whole = (rival for rival in told.rivals if len(rival.splits) == told.count)
    leader = min(whole, key=lambda rival: rival.splits[crossing], default=None)
    laps = laps_of(leader)[crossing + 1 :] if leader else [0.0]
    return laps[0] - min(laps) >= PACE_IN_HAND


def _to_defend(told: Telling, within: int) -> str:
    """Of a place that counted, and was lost late."""
    held = [n for n, place in enumerate(told.places[:-1]) if place <= within]
    if not held or any(own.lap <= held[-1] for r in told.rivals for own in told.mishaps_of(r)):
        return ""
    crossing, place = held[-1], told.places[held[-1]]
    words = f"The place to defend was {ordinal(place)}, with {_to_go(told, crossing)}."
    return words + _how_they_fare(told, crossing, place, within)


def _out_of_reach(told: Telling, crossing: int, within: int) -> str:
    ahead = _ahead(told, crossing)
    if len(ahead) < within:
        return ""
    gap, name = ahead[within - 1]
    return (
        f"No move looks to have been open: with {_to_go(told, crossing)}, "
        f"{ordinal(told.places[crossing])} and {gap:.2f} s behind {name}."
        + _how_they_fare(told, crossing, told.places[crossing], within)
    )


def _how_they_fare(told: Telling, crossing: int, place: int, within: int) -> str:
    distance, other = told.race.distance, within if place > within else place + 1
    own, theirs = (share_finishing(distance, crossing, n, within) for n in (place, other))
    if own is None or theirs is None or len(_real()[str(distance)]) != told.count - 1:
        return ""
    goal = "win" if within == 1 else f"finish in the first {counted_in_words(within)}"
    return (
        f" In real {distance} m races, {percent(own)} of those who lie {ordinal(place)} then "
        f"{goal}, against {percent(theirs)} from {ordinal(other)}."
    )
