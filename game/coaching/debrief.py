"""The facts of one skater's race, in a coach's words. Nothing is simulated."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.recordings.replay import Header
from game.sport.laps import fell, full_splits, laps_of, lost_laps, places_by_crossing, swaps
from game.sport.race import Race
from game.sport.remarks import Kind
from game.sport.result import CARDS, MARK_WORDS, STATUS_WORDS, Result
from game.sport.stages import qualifying_places
from game.sport.words import clock_text, counted, ordinal, possessive, winners

TOLD_LAPS = 5  # at the end of a race, whose passes are each told; earlier ones are summed up
LEVEL = 0.005  # s


@dataclass(frozen=True)
class Debrief:
    race: Race
    own: Result
    facts: list[str]

    @property
    def places(self) -> dict[int, list[int]]:
        """By lane, at each crossing of the line."""
        return places_by_crossing(self.race)


def debrief(
    race: Race, lane: int, rulings: Sequence[str] = (), places: int | None = None
) -> Debrief:
    """`rulings` are the known incidents of that skater, and `places` those that qualified, if the
    race's marks and round do not say."""
    own = next(result for result in race.results if result.lane == lane)
    facts = [_outcome(race, own), _margin(race, own, qualifying_places(race) or places)]
    if own.splits:
        facts += [_opener(race, own), *_passes(race, own), _closing(race, own)]
        facts += rulings or [
            f"Lost {loss:.1f} s in lap {lap + 1}, which suggests a fall."
            for lap, loss in lost_laps(race)[lane]
        ]
        facts += _what_is_missing(race, own)
    elif own.status != "DNS":
        facts += [*rulings, "There are no splits, so nothing is known of the laps."]
    return Debrief(race, own, list(filter(None, facts)))


def debrief_of(header: Header, lane: int) -> Debrief:
    rulings = [f"{i.words}." for i in header.incidents if lane in i.lanes and i.kind != "contact"]
    if header.origin and not lost_laps(header.race).get(lane):  # with no rival's lap to go by
        falls = (fall for fall in header.origin.falls if fall.lane == lane)
        rulings += [f"The splits suggest a fall at about {fall.down:.0f} s." for fall in falls]
    places = header.places_raced_for
    return debrief(header.race, lane, rulings, places if places > 1 else None)


def _named(result: Result) -> str:
    return "you" if result.name == "You" else result.name


def _listed(results: Sequence[Result]) -> str:
    *others, last = map(_named, results)
    return f"{', '.join(others)} and {last}" if others else last


def _outcome(race: Race, own: Result) -> str:
    mark = f", and {MARK_WORDS[own.mark]}" if own.mark else ""
    if own.status != "finished":
        why = f": {own.reason}" if own.reason not in (None, STATUS_WORDS[own.status]) else ""
        mark = f", with a {MARK_WORDS[own.mark]}" if own.mark in CARDS else mark
        return f"{STATUS_WORDS[own.status].capitalize()}{why}{mark}."
    time = f" in {clock_text(own.time, 3)}" if own.time else ", with no time"
    if own.place is None:
        return f"Finished{time}, without a place."
    rival = next((r for r in race.results if r is not own and r.place), None)
    gap = ""
    if rival and rival.place == own.place:
        gap = f", in a dead heat with {_named(rival)}"
    elif rival and rival.time and own.time and (own.place == 1) == (own.time < rival.time):
        side = "ahead of" if own.place == 1 else "behind"
        gap = f", {abs(own.time - rival.time):.3f} s {side} {_named(rival)}"
    return f"{'Won' if own.place == 1 else ordinal(own.place)}{time}{gap}{mark}."


def _margin(race: Race, own: Result, places: int | None) -> str:
    if not (places and own.place and own.time):
        return ""
    inside = own.place <= places
    rivals = [r for r in race.results if r.place and r.time and (r.place <= places) != inside]
    if not rivals:
        return ""
    rival = rivals[0 if inside else -1]
    gap, marked = abs(own.time - (rival.time or 0)), any(result.mark for result in race.results)
    goal = "the qualifying places" if marked else f"the first {places}, who usually qualify,"
    if any(result.mark == "QA" for result in race.results):
        goal = f"the first {places}, who go to the A final,"
    if inside:
        return f"Was inside {goal} by {gap:.3f} s, from {_named(rival)}."
    return f"Missed {goal} by {gap:.3f} s, to {_named(rival)}."


def _what_is_missing(race: Race, own: Result) -> list[str]:
    sentences, count = [], max(len(result.splits) for result in race.results)
    if len(own.splits) < count:
        sentences.append(f"The splits stop after lap {len(own.splits)} of {count}.")
    shown = [result.place for result in race.results if result.place and result.splits]
    if max((result.place or 0 for result in race.results), default=0) > len(shown):
        sentences.append("Some finishers have no splits, so places during the race leave them out.")
    return sentences


def _opener(race: Race, own: Result) -> str:
    lane = f" from lane {own.lane}" if race.has_lanes else ""
    untimed = Kind.WORKED_OUT.of(1, skater=own.name) in race.remarks
    words = (
        f"Opened in {own.splits[0]:.2f} s{' (worked out from the result)' if untimed else ''}{lane}"
    )
    rivals = [result for result in race.results if result.splits and result is not own]
    if not rivals:
        return f"{words}."
    rival = min(rivals, key=lambda result: result.splits[0])
    gap, place = own.splits[0] - rival.splits[0], places_by_crossing(race)[own.lane][0]
    if abs(gap) < LEVEL:
        return f"{words}, level in front with {_named(rival)}."
    if place == 1:
        return f"{words}, and led {_named(rival)} by {-gap:.2f} s."
    return f"{words}: {ordinal(place)}, {gap:.2f} s behind {_named(rival)}."


def _passes(race: Race, own: Result) -> list[str]:
    places = places_by_crossing(race)[own.lane]
    count = max(len(result.splits) for result in race.results)
    rivals = [(r, swaps(own, r)) for r in race.results if r is not own and r.splits]
    sentences, told_from = [], max(count - TOLD_LAPS, 1)
    early = [change for _, changes in rivals for change in changes[: told_from - 1]]
    if any(early) and len(places) >= told_from:
        sentences.append(
            f"Up to {count - told_from} laps to go: from {ordinal(places[0])} to "
            f"{ordinal(places[told_from - 1])}, with {counted(early.count(1), 'pass')} made and "
            f"{early.count(-1) or 'none'} lost."
        )
    for lap in range(told_from, len(places)):
        changed = [(r, changes[lap - 1]) for r, changes in rivals if len(changes) >= lap]
        down = [
            r
            for r, change in changed
            if change > 0 and any(n == lap for n, _ in lost_laps(race)[r.lane])
        ]
        passed = [r for r, change in changed if change > 0 and r not in down]
        passers = [r for r, change in changed if change < 0]
        parts = [f"passed {_listed(passed)}"] if passed else []
        parts += [f"went by {_listed(down)}, who lost over 3 s"] if down else []
        parts += [f"passed by {_listed(passers)}"] if passers else []
        if parts:
            when = "Last lap" if lap == count - 1 else f"Lap {lap + 1}, with {count - lap} to go"
            before, after = ordinal(places[lap - 1]), ordinal(places[lap])
            move = f"still {after}" if before == after else f"{before} to {after}"
            sentences.append(f"{when}: {'; '.join(parts)} ({move}).")
    if rivals and len(places) == count > 1 and not sentences and len(set(places)) == 1:
        return [
            "Led at every crossing."
            if places[0] == 1
            else f"Lay {ordinal(places[0])} at every crossing."
        ]
    return sentences


def _closing(race: Race, own: Result) -> str:
    if len(own.splits) < 3 or not full_splits(race, own):
        return ""
    seconds = sum(laps_of(own)[-2:])
    words = f"The last two laps took {seconds:.2f} s"
    rivals = [r for r in race.results if r.place and r is not own and full_splits(race, r)]
    if (
        not rivals
        or fell(race, rivals[0])
        or not (own.place == 1 or rivals[0] in winners(race.results))
    ):
        return f"{words}."
    gap = seconds - sum(laps_of(rivals[0])[-2:])
    whose = (
        possessive(rivals[0].name).replace("your", "yours") if own.place == 1 else "the winner's"
    )
    if abs(gap) < LEVEL:
        return f"{words}, the same as {whose}."
    return f"{words}, {abs(gap):.2f} s {'slower' if gap > 0 else 'faster'} than {whose}."
