"""Advice from splits alone: when a skater who missed the qualifying places could have passed, and
how real skaters finish from there. `within` is always the number of places that qualify."""

import json
from functools import cache

from game.coaching.skater_view import SkaterView, named, number_word
from game.season.words import percent
from game.sport.laps import laps_of
from game.sport.words import counted, ordinal
from game.support import paths

PASSING_GAP = 0.35  # s behind the skater ahead within which a pass can be set up
REACHABLE_GAP = 1.2  # s behind the last qualifying place within which it can still be taken
SPARE_PACE = 0.2  # s by which the leader's laps must later speed up, for there to be room to pass
MIN_ADVANTAGE = 0.1  # by which the better place must raise real skaters' rate of qualifying
MIN_SAMPLE = 30  # real starts that are needed before a percentage is quoted
LAST_CHANCE = 2  # the fewest laps to go with which there is still time to set up a pass


@cache
def _real_finishes() -> dict[str, list[list[list[int]]]]:
    """By distance, counts of real skaters [crossing][place there][1st to 4th, or worse]."""
    text = (paths.ASSETS / "real_places.json").read_text(encoding="utf-8")
    tables: dict[str, list[list[list[int]]]] = json.loads(text)["distances"]
    return tables


def share_finishing(distance: int | None, crossing: int, place: int, within: int) -> float | None:
    """Return the share of real skaters who qualified from there, or None if too few lay there."""
    table = _real_finishes().get(str(distance), [])
    if crossing >= len(table) or place > len(table[crossing]):
        return None
    counts = table[crossing][place - 1]
    return sum(counts[:-1][:within]) / sum(counts) if sum(counts) >= MIN_SAMPLE else None


def passing_advice(view: SkaterView, within: int) -> str:
    """Say when a move was open to the skater. It is empty if the splits suggest no advice."""
    places, final_place = view.places, view.own.place
    if len(places) < max(view.laps, LAST_CHANCE + 1) or not final_place or final_place <= within:
        return ""
    if view.missing_places or any(rival.place for rival in view.untimed_at(view.laps - 1)):
        return ""  # the places on the ice are not known
    # The crossings from which the skater stayed outside the qualifying places, with time to move.
    outside = [n for n in range(view.laps - LAST_CHANCE) if min(places[n:]) > within]
    if not outside or (len(outside) == 1 and min(places) <= within):
        return _to_defend(view, within)
    close = [n for n in outside if _is_close(view, n, within) and _is_worth_it(view, n, within)]
    untaken = [n for n in close if not view.passes_in(n + 1)[0]]
    if not close:
        return _out_of_reach(view, outside[-1], within)
    if not untaken:
        return ""  # each move that was open was made
    with_room = [n for n in untaken if _pace_rose_later(view, n)]
    crossing = with_room[-1] if with_room else min(untaken, key=lambda n: _ahead(view, n)[-1][0])
    gap, name = _ahead(view, crossing)[-1]
    room = ", before the pace was at its highest" if with_room else ""
    return (
        f"A move looks to have been open with {_to_go(view, crossing)}: "
        f"{ordinal(places[crossing])}, and {gap:.2f} s behind {name}{room}."
        + _real_record(view, crossing, places[crossing], within)
    )


def _to_go(view: SkaterView, crossing: int) -> str:
    return f"{counted(view.laps - 1 - crossing, 'lap')} to go"


def _ahead(view: SkaterView, crossing: int) -> list[tuple[float, str]]:
    """Return the gap [s] to each skater ahead with their name, the leader first."""
    return sorted(((gap, named(r)) for gap, r in view.gaps_at(crossing) if gap > 0), reverse=True)


def _is_close(view: SkaterView, crossing: int, within: int) -> bool:
    gaps = [gap for gap, _ in _ahead(view, crossing)]
    return len(gaps) >= within and gaps[-1] <= PASSING_GAP and gaps[within - 1] <= REACHABLE_GAP


def _is_worth_it(view: SkaterView, crossing: int, within: int) -> bool:
    """Whether moving up there pays off for real skaters. Early in a long race it does not."""
    own = share_finishing(view.race.distance, crossing, view.places[crossing], within)
    theirs = share_finishing(view.race.distance, crossing, within, within)
    return own is None or theirs is None or theirs - own >= MIN_ADVANTAGE


def _pace_rose_later(view: SkaterView, crossing: int) -> bool:
    """Whether the leader's next lap was clearly slower than one of their later laps."""
    whole = (rival for rival in view.rivals if len(rival.splits) == view.laps)
    leader = min(whole, key=lambda rival: rival.splits[crossing], default=None)
    laps = laps_of(leader)[crossing + 1 :] if leader else [0.0]
    return laps[0] - min(laps) >= SPARE_PACE


def _to_defend(view: SkaterView, within: int) -> str:
    """Name the qualifying place that the skater held and then lost late in the race."""
    held = [n for n, place in enumerate(view.places[:-1]) if place <= within]
    if not held or any(own.lap <= held[-1] for r in view.rivals for own in view.mishaps_of(r)):
        return ""
    crossing, place = held[-1], view.places[held[-1]]
    words = f"The place to defend was {ordinal(place)}, with {_to_go(view, crossing)}."
    return words + _real_record(view, crossing, place, within)


def _out_of_reach(view: SkaterView, crossing: int, within: int) -> str:
    ahead = _ahead(view, crossing)
    if len(ahead) < within:
        return ""
    gap, name = ahead[within - 1]
    return (
        f"No move looks to have been open: with {_to_go(view, crossing)}, "
        f"{ordinal(view.places[crossing])} and {gap:.2f} s behind {name}."
        + _real_record(view, crossing, view.places[crossing], within)
    )


def _real_record(view: SkaterView, crossing: int, place: int, within: int) -> str:
    """Compare how real skaters finish from this place and from the one to gain or lose."""
    distance, other = view.race.distance, within if place > within else place + 1
    own, theirs = (share_finishing(distance, crossing, n, within) for n in (place, other))
    if own is None or theirs is None or len(_real_finishes()[str(distance)]) != view.laps - 1:
        return ""
    goal = "win" if within == 1 else f"finish in the first {number_word(within)}"
    return (
        f" In real {distance} m races, {percent(own)} of those who lie {ordinal(place)} then "
        f"{goal}, against {percent(theirs)} from {ordinal(other)}."
    )
