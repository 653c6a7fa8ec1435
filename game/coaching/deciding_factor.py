"""One sentence on what decided a skater's race: what happened, and then the result."""

from game.coaching.skater_view import SkaterView, listed, named, names_with_was, the_first
from game.sport.mishaps import Mishap
from game.sport.qualifying import BY_PLACE
from game.sport.result import ADVANCED, CARDS, MARK_WORDS, STATUS_WORDS, Result
from game.sport.words import ordinal

BREAKAWAY_LEAD = 1.5  # s ahead of everyone that counts as a breakaway
DROPPED_GAP = 1.0  # s behind the skater ahead at which a skater has lost contact

_QUALIFIED_WORDS = {
    "Q": "went through",
    "q": "went through on time",
    "QA": "made the A final",
    "qA": "made the A final on time",
    "QB": "made the B final",
    "qB": "made the B final on time",
}


def deciding_factor(view: SkaterView) -> tuple[str, bool]:
    """Return the sentence, and whether a fall or a rival's foul decided the race."""
    own = view.own
    fouled = own.mark in ADVANCED or bool(view.referee and view.referee.fouled_by)
    if own.status == "DNS":
        blank = "The sheet has no result and no splits."
        return (blank if view.has_no_result else "Did not start."), False
    if own.status == "PEN":
        return _penalty(view), False
    ending = _ending(view)
    if mishap := _decisive_mishap(view):
        before = f"{_position(view, mishap.lap - 1)}, then " if mishap.lap else ""
        return _sentence(before + view.mishap_words(mishap), ending), mishap.is_a_fall or fouled
    if not own.splits:
        return _sentence(ending, "without splits, the sheet does not show how"), fouled
    if not (view.rivals or view.missing_places):
        return _sentence("has no rival in the sheet", ending), False
    if len(own.splits) < view.laps:
        last = len(own.splits) - 1
        return _sentence(f"{_position(view, last)}, where the splits stop", ending), fouled
    if len(view.untimed_at(view.laps - 1)) == len(view.rivals):
        return _sentence(ending, "no rival's splits reach the finish, to show how"), fouled
    return _sentence(_turning_point(view), ending), fouled


def _sentence(first: str, second: str) -> str:
    return f"{first[0].upper()}{first[1:]}; {second}."


def _penalty(view: SkaterView) -> str:
    own = view.own
    words = f"Was given a {MARK_WORDS[own.mark]}" if own.mark in CARDS else "Was penalised"
    if own.reason not in (None, STATUS_WORDS["PEN"]):
        return f"{words}: {own.reason}."
    if advanced := [rival for rival in view.rivals if rival.mark in ADVANCED]:
        words += f", and {names_with_was(advanced)} advanced"
    words += ", but the sheet does not say when or for what"
    if not own.splits or not view.rivals:
        return f"{words}."
    stop = ", where the splits stop" if len(own.splits) < view.laps else ""
    return _sentence(_position(view, len(own.splits) - 1) + stop, words[0].lower() + words[1:])


def _ending(view: SkaterView) -> str:
    """Describe the skater's result. The sheet's mark says who qualified, whatever the place."""
    own = view.own
    if own.status == "DNF":
        words = "the sheet has no result" if view.has_no_result else "did not finish"
    elif own.place is None:
        words = "finished without a place"
    else:
        words = "won" if own.place == 1 else f"finished {ordinal(own.place)}"
        words += "" if own.time else " with no time"
    penalised = [rival for rival in view.rivals if rival.status == "PEN"]
    if own.mark in ADVANCED:
        words += f" and was {MARK_WORDS[own.mark]}"
        if penalised:
            words += f", in a race in which {names_with_was(penalised)} penalised"
        return words
    if own.mark in _QUALIFIED_WORDS:
        words += f" and {_QUALIFIED_WORDS[own.mark]}"
    elif view.has_marks:
        words += " and went out"
    rival = last_qualifier(view, (view.cut or 1) if own.mark else view.last_qualifying)
    if short := view.time_missed_by:
        words += f", {short:.3f} s short of going through on time"
    elif rival and own.time and rival.time and own.time >= rival.time:
        words += f", {own.time - rival.time:.3f} s behind {named(rival)}"
        words += f" in {ordinal(rival.place or 0)}"
    if ahead := _penalised_ahead(view):
        words += f", once {names_with_was(ahead)} penalised"
    return words


def last_qualifier(view: SkaterView, cut: int) -> Result | None:
    """Return the last rival within the first `cut` places, if the skater missed those places."""
    own = view.own
    if not own.place or own.place <= cut or own.mark in BY_PLACE or cut in view.missing_places:
        return None
    inside = [rival for rival in view.rivals if rival.place and rival.place <= cut]
    return max(inside, key=lambda rival: rival.place or 0, default=None)


def _penalised_ahead(view: SkaterView) -> list[Result]:
    """Return the penalised rivals who were ahead at their last split, at the bell or the finish."""
    splits = view.own.splits
    if len(splits) < view.laps or not view.own.place:
        return []
    late = (r for r in view.rivals if r.status == "PEN" and len(r.splits) >= max(view.laps - 1, 1))
    return [rival for rival in late if rival.splits[-1] < splits[len(rival.splits) - 1]]


def _decisive_mishap(view: SkaterView) -> Mishap | None:
    """Return a fall that decided the race, or else a slow lap that cost a place."""
    found = [each for each in view.mishaps_of(view.own) if each.lap <= len(view.own.splits)]
    if fall := next((each for each in found if each.is_a_fall), None):
        return fall if view.own.place != 1 or fall.lap == view.laps - 1 else None
    costly = (each for each in found if not each.lap or view.passes_in(each.lap)[1])
    return next(costly, None) if view.own.place != 1 else None


def _timed_only(view: SkaterView, crossing: int) -> str:
    return "" if view.all_timed_at(crossing) else " of those with splits"


def _position(view: SkaterView, crossing: int) -> str:
    """Return words such as "led at the bell", or "lay 3rd of those with splits after lap 4"."""
    place, timed = view.places[crossing], _timed_only(view, crossing)
    verb = "was" if crossing == view.laps - 1 else "lay"
    if place == 1 and verb == "lay" and not _is_level(view, crossing):
        return f"led{timed.removeprefix(' of')} {view.crossing_name(crossing)}"
    level = " equal" if verb == "lay" and _is_level(view, crossing) else ""
    return f"{verb}{level} {ordinal(place)}{timed} {view.crossing_name(crossing)}"


def _turning_point(view: SkaterView) -> str:
    """Describe the last lap in which the skater moved into or out of the qualifying places."""
    if breakaway := _breakaway(view):
        return breakaway
    places, timed = view.places, _timed_only(view, view.laps - 1)
    everyone_qualifies = view.last_qualifying > len(view.rivals) + len(view.missing_places)
    cut = 1 if everyone_qualifies else view.last_qualifying
    goal = "in the lead" if cut == 1 else f"in {the_first(cut)}"
    changes = [lap for lap in range(1, view.laps) if places[lap] != places[lap - 1]]
    if not changes and not (places[0] == 1 and any(_is_level(view, n) for n in range(view.laps))):
        if places[0] == 1:
            return f"led{timed.removeprefix(' of')} at every crossing{_lead_words(view)}"
        return f"lay {ordinal(places[0])}{timed} at every crossing{_gap_words(view)}"
    if not changes:
        return _position(view, view.laps - 2)
    if min(places) > cut:
        return f"was never {goal} at the line{_gap_words(view)}"
    if view.missing_places:  # the lap in which the places that count changed hands is not known
        return _place_change(view, view.laps - 1) or _position(view, view.laps - 2)
    turns = [lap for lap in changes if (places[lap] <= cut) != (places[lap - 1] <= cut)]
    lap = (turns or changes)[-1]
    if not (words := _place_change(view, lap)):  # it was level, or a rival's splits stop
        others = filter(None, (_place_change(view, other) for other in reversed(changes)))
        led_at_the_bell = places[-2] == 1 and not _is_level(view, view.laps - 2)
        closing = _lead_words(view) if led_at_the_bell else ""
        return next(others, _position(view, min(lap, view.laps - 2)) + closing)
    if not turns or lap >= view.laps - 2 or timed:
        return words
    after = f"stayed {goal}" if places[lap] <= cut else f"was never {goal} again"
    return f"{words.replace(', and ', ', ', 1)}, and {after}"


def _place_change(view: SkaterView, lap: int) -> str:
    """Describe the passes in a lap. It is empty if places changed only because splits stop."""
    passed, passers = view.passes_in(lap)
    before, after = view.places[lap - 1 : lap + 1]
    if after > before and passers:
        change = f"was passed by {listed(passers)}"
    elif after < before and passed:
        comma = "," if any(view.fell_in(rival, lap) for rival in passed) else ""
        change = " and ".join(view.gains_in(lap)) + comma
    else:
        return ""
    return f"{_position(view, lap - 1)}, and {change} in {view.lap_name(lap)}"


def _is_level(view: SkaterView, crossing: int) -> bool:
    return crossing < view.laps - 1 and any(not gap for gap, _ in view.gaps_at(crossing))


def _breakaway(view: SkaterView) -> str:
    """Describe the skater's breakaway, unless the lead came from a rival's fall or slow lap."""
    leads = [-max((gap for gap, _ in view.gaps_at(n)), default=0) for n in range(view.laps - 1)]
    if max(leads, default=0) < BREAKAWAY_LEAD:
        return ""
    widest = leads.index(max(leads))
    first = next(n for n, lead in enumerate(leads) if lead >= BREAKAWAY_LEAD)
    timed = [rival for rival in view.rivals if rival.splits]
    troubled = [r for r in timed if any(own.lap <= widest for own in view.mishaps_of(r))]
    if troubled or not view.all_timed_at(widest) or first >= view.laps - 3:
        return ""
    words = f"broke away, was {leads[widest]:.1f} s clear {view.crossing_name(widest)}"
    caught = next((n for n in range(widest + 1, view.laps) if view.places[n] > 1), None)
    if caught is None:
        return f"{words}, and was never passed"
    if not (passers := view.passes_in(caught)[1]):
        return ""
    return f"{words}, and was passed by {listed(passers)} in {view.lap_name(caught)}"


def _lead_words(view: SkaterView) -> str:
    gaps = view.gaps_at(view.laps - 2) if view.laps > 1 else []
    if not gaps:
        return ""
    gap, rival = max(gaps, key=lambda pair: pair[0])
    return f", and was {-gap:.2f} s ahead of {named(rival)} at the bell"


def _gap_words(view: SkaterView) -> str:
    """Give the gap to the skater ahead where contact was lost for good, or else at the bell."""
    by_crossing = ([pair for pair in view.gaps_at(n) if pair[0] > 0] for n in range(view.laps - 1))
    ahead = [min(pairs, key=lambda pair: pair[0], default=None) for pairs in by_crossing]
    crossing = view.laps - 2
    while crossing > 0 and all(pair and pair[0] >= DROPPED_GAP for pair in ahead[crossing - 1 :]):
        crossing -= 1
    if crossing < 0 or not (pair := ahead[crossing]):
        return ""
    gap = f"{pair[0]:.2f} s behind {named(pair[1])}"
    if len(set(view.places)) == 1:
        return f", and was {gap} {view.crossing_name(crossing)}"
    return f", and {_position(view, crossing)}, {gap}"
