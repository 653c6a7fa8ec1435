"""One sentence on what decided a skater's race: what happened, and what came of it."""

from typing import NamedTuple

from game.coaching.telling import Telling, listed, named, the_first, was
from game.sport.mishaps import Mishap
from game.sport.qualifying import BY_PLACE
from game.sport.result import ADVANCED, CARDS, MARK_WORDS, STATUS_WORDS, Result
from game.sport.words import ordinal

CLEAR = 1.5  # s ahead of everyone, which is a breakaway
ADRIFT = 1.0  # s behind the skater ahead, from which one has lost the wheel

_THROUGH = {
    "Q": "went through",
    "q": "went through on time",
    "QA": "made the A final",
    "qA": "made the A final on time",
    "QB": "made the B final",
    "qB": "made the B final on time",
}


class Why(NamedTuple):
    sentence: str
    beyond_tactics: bool = False  # whether a fall or another's foul decided it


def why(told: Telling) -> Why:
    own = told.own
    fouled = own.mark in ADVANCED or bool(told.seen and told.seen.fouled_by)
    if own.status == "DNS":
        return Why(
            "The sheet has no result and no splits." if told.has_no_result else "Did not start."
        )
    if own.status == "PEN":
        return Why(_penalty(told))
    ending = _ending(told)
    if mishap := _decisive_mishap(told):
        before = f"{_position(told, mishap.lap - 1)}, then " if mishap.lap else ""
        return Why(_sentence(before + told.slow_lap(mishap), ending), mishap.is_a_fall or fouled)
    if not own.splits:
        return Why(_sentence(ending, "without splits, the sheet does not show how"), fouled)
    if not (told.rivals or told.absent):
        return Why(_sentence("has no rival in the sheet", ending))
    if len(own.splits) < told.count:
        last = len(own.splits) - 1
        return Why(_sentence(f"{_position(told, last)}, where the splits stop", ending), fouled)
    if len(told.untimed_at(told.count - 1)) == len(told.rivals):
        return Why(_sentence(ending, "no rival's splits reach the finish, to show how"), fouled)
    return Why(_sentence(_course(told), ending), fouled)


def _sentence(first: str, second: str) -> str:
    return f"{first[0].upper()}{first[1:]}; {second}."


def _penalty(told: Telling) -> str:
    own = told.own
    words = f"Was given a {MARK_WORDS[own.mark]}" if own.mark in CARDS else "Was penalised"
    if own.reason not in (None, STATUS_WORDS["PEN"]):
        return f"{words}: {own.reason}."
    if advanced := [rival for rival in told.rivals if rival.mark in ADVANCED]:
        words += f", and {was(advanced)} advanced"
    words += ", but the sheet does not say when or for what"
    if not own.splits or not told.rivals:
        return f"{words}."
    stop = ", where the splits stop" if len(own.splits) < told.count else ""
    return _sentence(_position(told, len(own.splits) - 1) + stop, words[0].lower() + words[1:])


def _ending(told: Telling) -> str:
    """The mark says who went through, whatever the place."""
    own = told.own
    if own.status == "DNF":
        words = "the sheet has no result" if told.has_no_result else "did not finish"
    elif own.place is None:
        words = "finished without a place"
    else:
        words = "won" if own.place == 1 else f"finished {ordinal(own.place)}"
        words += "" if own.time else " with no time"
    penalised = [rival for rival in told.rivals if rival.status == "PEN"]
    if own.mark in ADVANCED:
        words += f" and was {MARK_WORDS[own.mark]}"
        return f"{words}, in a race in which {was(penalised)} penalised" if penalised else words
    if own.mark in _THROUGH:
        words += f" and {_THROUGH[own.mark]}"
    elif told.is_marked:
        words += " and went out"
    if short := told.short_of_the_time:
        words += f", {short:.3f} s short of going through on time"
    elif (
        (rival := to_beat(told, (told.cut or 1) if own.mark else told.line))
        and own.time
        and rival.time
        and own.time >= rival.time
    ):
        words += f", {own.time - rival.time:.3f} s behind {named(rival)}"
        words += f" in {ordinal(rival.place or 0)}"
    if ahead := _penalised_ahead(told):
        words += f", once {was(ahead)} penalised"
    return words


def to_beat(told: Telling, cut: int) -> Result | None:
    """The last of those within so many places, if the skater was not."""
    own = told.own
    if not own.place or own.place <= cut or own.mark in BY_PLACE:
        return None
    inside = [rival for rival in told.rivals if rival.place and rival.place <= cut]
    return (
        None
        if cut in told.absent
        else max(inside, key=lambda rival: rival.place or 0, default=None)
    )


def _penalised_ahead(told: Telling) -> list[Result]:
    """At their last split, if that was at the finish or at the bell."""
    splits = told.own.splits
    if len(splits) < told.count or not told.own.place:
        return []
    late = (r for r in told.rivals if r.status == "PEN" and len(r.splits) >= max(told.count - 1, 1))
    return [rival for rival in late if rival.splits[-1] < splits[len(rival.splits) - 1]]


def _decisive_mishap(told: Telling) -> Mishap | None:
    """A fall, unless the race was won all the same. A lesser loss only if it cost a place."""
    found = [own for own in told.mishaps_of(told.own) if own.lap <= len(told.own.splits)]
    if fall := next((own for own in found if own.is_a_fall), None):
        return fall if told.own.place != 1 or fall.lap == told.count - 1 else None
    costly = (own for own in found if not own.lap or told.swapped_in(own.lap)[1])
    return next(costly, None) if told.own.place != 1 else None


def _of_the_timed(told: Telling, crossing: int) -> str:
    return "" if told.knows_all_at(crossing) else " of those with splits"


def _position(told: Telling, crossing: int) -> str:
    """Such as "led at the bell", or "lay 3rd of those with splits after lap 4"."""
    place, of = told.places[crossing], _of_the_timed(told, crossing)
    verb = "was" if crossing == told.count - 1 else "lay"
    if place == 1 and verb == "lay" and not _is_level(told, crossing):
        return f"led{of.removeprefix(' of')} {told.crossing(crossing)}"
    level = " equal" if verb == "lay" and _is_level(told, crossing) else ""
    return f"{verb}{level} {ordinal(place)}{of} {told.crossing(crossing)}"


def _course(told: Telling) -> str:
    """The last lap in which the skater came into the places that count, or dropped out of them."""
    if breakaway := _breakaway(told):
        return breakaway
    places, of = told.places, _of_the_timed(told, told.count - 1)
    cut = told.line if told.line <= len(told.rivals) + len(told.absent) else 1
    goal = "in the lead" if cut == 1 else f"in {the_first(cut)}"
    changes = [lap for lap in range(1, told.count) if places[lap] != places[lap - 1]]
    if not changes and not (places[0] == 1 and any(_is_level(told, n) for n in range(told.count))):
        every = (
            f"led{of.removeprefix(' of')}" if places[0] == 1 else f"lay {ordinal(places[0])}{of}"
        )
        return f"{every} at every crossing{_lead(told) if places[0] == 1 else _adrift(told)}"
    if not changes:
        return _position(told, told.count - 2)
    if min(places) > cut:
        return f"was never {goal} at the line{_adrift(told)}"
    if told.absent:  # the lap in which the places that count changed hands is not known
        return _change(told, told.count - 1) or _position(told, told.count - 2)
    turns = [lap for lap in changes if (places[lap] <= cut) != (places[lap - 1] <= cut)]
    lap = (turns or changes)[-1]
    if not (words := _change(told, lap)):  # it was level, or a rival's splits stop
        others = filter(None, (_change(told, other) for other in reversed(changes)))
        closing = _lead(told) if places[-2] == 1 and not _is_level(told, told.count - 2) else ""
        return next(others, _position(told, min(lap, told.count - 2)) + closing)
    if not turns or lap >= told.count - 2 or of:
        return words
    after = f"stayed {goal}" if places[lap] <= cut else f"was never {goal} again"
    return f"{words.replace(', and ', ', ', 1)}, and {after}"


def _change(told: Telling, lap: int) -> str:
    """Empty where the place changed only because somebody's splits stop."""
    behind, ahead = told.swapped_in(lap)
    before, after = told.places[lap - 1 : lap + 1]
    if after > before and ahead:
        return f"{_position(told, lap - 1)}, and was passed by {listed(ahead)} in {told.lap(lap)}"
    if after >= before or not behind:
        return ""
    fallen = [rival for rival in behind if told.fell_in(rival, lap)]
    passed = [rival for rival in behind if rival not in fallen]
    parts = [f"passed {listed(passed)}"] if passed else []
    parts += [went_by(told, fallen)] if fallen else []
    comma = "," if fallen else ""
    return f"{_position(told, lap - 1)}, and {' and '.join(parts)}{comma} in {told.lap(lap)}"


def went_by(told: Telling, fallen: list[Result]) -> str:
    if told.seen:
        return f"went by {listed(fallen)}, who fell"
    whose = "lap suggests" if len(fallen) == 1 else "laps suggest"
    return f"went by {listed(fallen)}, whose {whose} a fall"


def _gaps_to_rivals(told: Telling, crossing: int) -> list[tuple[float, Result]]:
    """Seconds behind each, which are below 0 for those whom the skater leads."""
    timed = (rival for rival in told.rivals if len(rival.splits) > crossing)
    return [(told.own.splits[crossing] - rival.splits[crossing], rival) for rival in timed]


def _is_level(told: Telling, crossing: int) -> bool:
    return crossing < told.count - 1 and any(not gap for gap, _ in _gaps_to_rivals(told, crossing))


def _breakaway(told: Telling) -> str:
    """Not where the others had fallen."""
    leads = [
        -max((gap for gap, _ in _gaps_to_rivals(told, n)), default=0) for n in range(told.count - 1)
    ]
    if max(leads, default=0) < CLEAR:
        return ""
    widest, first = leads.index(max(leads)), next(n for n, s in enumerate(leads) if s >= CLEAR)
    timed = [rival for rival in told.rivals if rival.splits]
    troubled = [r for r in timed if any(own.lap <= widest for own in told.mishaps_of(r))]
    if troubled or not told.knows_all_at(widest) or first >= told.count - 3:
        return ""
    words = f"broke away, was {leads[widest]:.1f} s clear {told.crossing(widest)}"
    caught = next((n for n in range(widest + 1, told.count) if told.places[n] > 1), None)
    if caught is None:
        return f"{words}, and was never passed"
    passers = told.swapped_in(caught)[1]
    return f"{words}, and was passed by {listed(passers)} in {told.lap(caught)}" if passers else ""


def _lead(told: Telling) -> str:
    gaps = _gaps_to_rivals(told, told.count - 2) if told.count > 1 else []
    if not gaps:
        return ""
    gap, rival = max(gaps, key=lambda pair: pair[0])
    return f", and was {-gap:.2f} s ahead of {named(rival)} at the bell"


def _adrift(told: Telling) -> str:
    """Where the wheel was lost for good, or else how close the skater ahead was at the bell."""
    ahead = [
        min(
            (pair for pair in _gaps_to_rivals(told, n) if pair[0] > 0),
            key=lambda p: p[0],
            default=None,
        )
        for n in range(told.count - 1)
    ]
    crossing = told.count - 2
    while crossing > 0 and all(pair and pair[0] >= ADRIFT for pair in ahead[crossing - 1 :]):
        crossing -= 1
    if crossing < 0 or not (pair := ahead[crossing]):
        return ""
    gap = f"{pair[0]:.2f} s behind {named(pair[1])}"
    if len(set(told.places)) == 1:
        return f", and was {gap} {told.crossing(crossing)}"
    return f", and {_position(told, crossing)}, {gap}"
