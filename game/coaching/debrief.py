"""The facts of one skater's race, in a coach's words. Nothing is simulated."""

import bisect
from dataclasses import dataclass

from game.coaching.deciding_factor import deciding_factor, last_qualifier
from game.coaching.leg_facts import leg_facts
from game.coaching.skater_view import RefereeLog, SkaterView, listed, named, the_first
from game.recordings.replay import Header
from game.sport.exits import Cutoffs
from game.sport.laps import has_all_splits, laps_of, passes_between, places_by_crossing
from game.sport.qualifying import BY_PLACE
from game.sport.race import Race
from game.sport.remarks import Kind
from game.sport.result import CARDS, MARK_WORDS, STATUS_WORDS, Result
from game.sport.words import clock_text, counted, ordinal, possessive, winners

DETAILED_LAPS = 5  # the passes in this many last laps are listed, and earlier ones are summed up
SAME_TIME = 0.005  # s within which two times count as equal


@dataclass(frozen=True)
class Debrief:
    view: SkaterView
    race: Race
    own: Result  # the chosen skater's
    why: str  # one sentence on what decided the race
    beyond_tactics: bool  # whether that was a fall or a rival's foul
    facts: list[str]
    falls: list[int]  # the laps, from 1, in which the skater fell or the splits suggest a fall

    @property
    def places(self) -> dict[int, list[int]]:
        """By lane, the place at each crossing of the line."""
        return places_by_crossing(self.race)


def debrief(
    race: Race, lane: int, referee: RefereeLog | None = None, cutoffs: Cutoffs | None = None
) -> Debrief:
    own = next(result for result in race.results if result.lane == lane)
    view = SkaterView(race, own, referee, cutoffs or {})
    mishaps = view.mishaps_of(own)
    guesses = [f"{view.mishap_words(mishap)}.".capitalize() for mishap in mishaps]
    rulings = referee.rulings if referee else guesses
    facts = ["" if view.has_no_result else _outcome(race, own), _margin(view)]
    if own.splits:
        facts += [_opener(race, own), *_passes(view), _last_two_laps(view)]
        facts += [*leg_facts(view), *rulings]
        facts += _what_is_missing(view)
    elif own.status != "DNS":
        facts += [*rulings, "There are no splits, so nothing is known of the laps."]
    falls = [mishap.lap + 1 for mishap in mishaps if mishap.is_a_fall]
    return Debrief(view, race, own, *deciding_factor(view), list(filter(None, facts)), falls)


def debrief_of(header: Header, lane: int) -> Debrief:
    return debrief(header.race, lane, None if header.is_imported else _referee_log(header, lane))


def _referee_log(header: Header, lane: int) -> RefereeLog:
    """Gather the incidents. A replayed real rival has the falls that their splits suggest."""
    downs = [(i.lanes[0], i.time) for i in header.incidents if i.kind == "fall"]
    downs += [(fall.lane, fall.down) for fall in header.origin.falls] if header.origin else []
    falls = {
        r.lane: sorted({bisect.bisect(r.splits, time) for fell, time in downs if fell == r.lane})
        for r in header.results
    }
    own = [i for i in header.incidents if lane in i.lanes and i.kind != "contact"]
    suffered = (i for i in own if i.kind == "penalty" and i.lanes[0] != lane)
    fouls = (i.lanes[0] for i in suffered if _was_costly(header, lane, i.time, falls[lane]))
    places = header.places_raced_for if header.places_raced_for > 1 else None
    return RefereeLog(falls, [f"{i.words}." for i in own], next(fouls, None), places)


def _was_costly(header: Header, lane: int, time: float, falls: list[int]) -> bool:
    """Whether a foul at `time` [s] brought the skater down, or cost a place late in the race."""
    splits = next(result.splits for result in header.results if result.lane == lane)
    lap, places = bisect.bisect(splits, time), places_by_crossing(header.race).get(lane, [])
    if lap in falls or lap + 1 in falls or lap >= len(places):
        return True
    late = len(header.crossings) - lap <= DETAILED_LAPS
    return late and places[lap] > (places[lap - 1] if lap else 1)


def _outcome(race: Race, own: Result) -> str:
    mark = f", and {MARK_WORDS[own.mark]}" if own.mark else ""
    if own.status != "finished":
        why = f": {own.reason}" if own.reason not in (None, STATUS_WORDS[own.status]) else ""
        mark = f", with a {MARK_WORDS[own.mark]}" if own.mark in CARDS else mark
        return f"{STATUS_WORDS[own.status].capitalize()}{why}{mark}."
    time = f" in {clock_text(own.time, 3)}" if own.time else ", with no time"
    if own.place is None:
        return f"Finished{time}, without a place."
    placed = [r for r in race.results if r is not own and r.place]
    rival = placed[0] if placed else None
    gap = ""
    if level := [r for r in placed if r.place == own.place]:
        gap = f", in a dead heat with {listed(level)}"
    elif rival and rival.time and own.time and (own.place == 1) == (own.time < rival.time):
        side = "ahead of" if own.place == 1 else "behind"
        gap = f", {abs(own.time - rival.time):.3f} s {side} {named(rival)}"
    return f"{'Won' if own.place == 1 else ordinal(own.place)}{time}{gap}{mark}."


def _margin(view: SkaterView) -> str:
    """Say by how much the skater made or missed the cut. A qualifier never "missed" it."""
    own, cut = view.own, view.cut
    if not (cut and own.place and own.time):
        return ""
    goal = the_first(cut)
    if not (view.has_marks or view.referee):
        goal += ", who usually qualify,"
    elif any(result.mark == "QA" for result in view.race.results):
        goal += ", and so the A final," if own.mark not in ("qA", "ADA") else ""
    if own.place == cut == 1:
        return ""  # the winning margin says it
    if own.place <= cut and (own.mark in BY_PLACE or not view.has_marks):
        rival = next((r for r in view.rivals if r.place and r.time and r.place > cut), None)
        if rival and rival.time and rival.time >= own.time and cut + 1 not in view.missing_places:
            return f"Was inside {goal} by {rival.time - own.time:.3f} s, from {named(rival)}."
    elif (rival := last_qualifier(view, cut)) and rival.time and own.time >= rival.time:
        gap = f"{own.time - rival.time:.3f} s"
        if not own.mark:
            return f"Missed {goal} by {gap}, to {named(rival)}."
        if cut > 1:
            return f"Was {gap} behind {named(rival)}, the last of those in {the_first(cut)}."
    return ""


def _what_is_missing(view: SkaterView) -> list[str]:
    sentences = []
    if len(view.own.splits) < view.laps:
        sentences.append(f"The splits stop after lap {len(view.own.splits)} of {view.laps}.")
    if untimed := [rival for rival in view.rivals if not rival.splits]:
        sentences.append(f"Places during the race leave out {listed(untimed)}, without splits.")
    for rival in view.rivals:
        if 0 < len(rival.splits) < len(view.own.splits):
            sentences.append(
                f"Places after lap {len(rival.splits)} leave out {named(rival)}, whose splits stop."
            )
    if view.missing_places:
        sentences.append("The sheet lacks a rival's row, so places during the race leave them out.")
    return sentences


def _opener(race: Race, own: Result) -> str:
    lane = f" from lane {own.lane}" if race.has_lanes else ""
    guesses = (kind.of(1, skater=own.name) for kind in (Kind.WORKED_OUT, Kind.SLIP_MENDED))
    note = " (worked out from the result)" if any(g in race.remarks for g in guesses) else ""
    words = f"Opened in {own.splits[0]:.2f} s{note}{lane}"
    rivals = [result for result in race.results if result.splits and result is not own]
    if not rivals:
        return f"{words}."
    rival = min(rivals, key=lambda result: result.splits[0])
    gap, place = own.splits[0] - rival.splits[0], places_by_crossing(race)[own.lane][0]
    if abs(gap) < SAME_TIME:
        return f"{words}, level in front with {named(rival)}."
    if place == 1:
        return f"{words}, and led {named(rival)} by {-gap:.2f} s."
    return f"{words}: {ordinal(place)}, {gap:.2f} s behind {named(rival)}."


def _passes(view: SkaterView) -> list[str]:
    places, count = view.places, view.laps
    swaps_by_rival = [passes_between(view.own, rival) for rival in view.rivals if rival.splits]
    first_listed = max(count - DETAILED_LAPS, 1)
    sentences = []
    early = [change for changes in swaps_by_rival for change in changes[: first_listed - 1]]
    if any(early) and len(places) >= first_listed:
        sentences.append(
            f"Up to {count - first_listed} laps to go: from {ordinal(places[0])} to "
            f"{ordinal(places[first_listed - 1])}, with {counted(early.count(1), 'pass')} made and "
            f"{early.count(-1) or 'none'} lost."
        )
    for lap in range(first_listed, len(places)):
        parts = view.gains_in(lap)
        if passers := view.passes_in(lap)[1]:
            parts.append(f"passed by {listed(passers)}")
        if parts:
            when = "Last lap" if lap == count - 1 else f"Lap {lap + 1}, with {count - lap} to go"
            before, after = ordinal(places[lap - 1]), ordinal(places[lap])
            move = f"still {after}" if before == after else f"{before} to {after}"
            sentences.append(f"{when}: {'; '.join(parts)} ({move}).")
    if swaps_by_rival and len(places) == count > 1 and not sentences and len(set(places)) == 1:
        position = "Led" if places[0] == 1 else f"Lay {ordinal(places[0])}"
        return [f"{position} at every crossing."]
    return sentences


def _last_two_laps(view: SkaterView) -> str:
    race, own = view.race, view.own
    if len(own.splits) < 3 or not has_all_splits(race, own):
        return ""
    seconds = sum(laps_of(own)[-2:])
    words = f"The last two laps took {seconds:.2f} s"
    rivals = [r for r in race.results if r.place and r is not own and has_all_splits(race, r)]
    if not rivals or view.mishaps_of(best := rivals[0]):
        return f"{words}."
    if own.place != 1 and best not in winners(race.results):
        return f"{words}."
    gap = seconds - sum(laps_of(best)[-2:])
    whose = possessive(best.name).replace("your", "yours") if own.place == 1 else "the winner's"
    if abs(gap) < SAME_TIME:
        return f"{words}, the same as {whose}."
    return f"{words}, {abs(gap):.2f} s {'slower' if gap > 0 else 'faster'} than {whose}."
