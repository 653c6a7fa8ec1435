"""The facts of one skater's race, in a coach's words. Nothing is simulated."""

import bisect
from dataclasses import dataclass

from game.coaching.telling import Seen, Telling, listed, named, the_first
from game.coaching.why import to_beat, went_by, why
from game.recordings.replay import Header
from game.sport.exits import Cutoffs
from game.sport.laps import full_splits, laps_of, places_by_crossing, swaps
from game.sport.qualifying import BY_PLACE
from game.sport.race import Race
from game.sport.remarks import Kind
from game.sport.result import CARDS, MARK_WORDS, STATUS_WORDS, Result
from game.sport.words import clock_text, counted, ordinal, possessive, winners

TOLD_LAPS = 5  # at the end of a race, whose passes are each told; earlier ones are summed up
LEVEL = 0.005  # s


@dataclass(frozen=True)
class Debrief:
    told: Telling
    why: str  # one sentence on what decided the race
    beyond_tactics: bool  # whether that was a fall or another's foul
    facts: list[str]

    @property
    def race(self) -> Race:
        return self.told.race

    @property
    def own(self) -> Result:
        return self.told.own

    @property
    def falls(self) -> list[int]:
        """The laps, from 1, in which the skater fell, or in which the splits suggest it."""
        return [own.lap + 1 for own in self.told.mishaps_of(self.own) if own.is_a_fall]

    @property
    def places(self) -> dict[int, list[int]]:
        """By lane, at each crossing of the line."""
        return places_by_crossing(self.race)


def debrief(
    race: Race, lane: int, seen: Seen | None = None, cutoffs: Cutoffs | None = None
) -> Debrief:
    own = next(result for result in race.results if result.lane == lane)
    told = Telling(race, own, seen, cutoffs or {})
    rulings = (
        seen.rulings if seen else [_capital(told.slow_lap(m)) + "." for m in told.mishaps_of(own)]
    )
    facts = ["" if told.has_no_result else _outcome(race, own), _margin(told)]
    if own.splits:
        facts += [_opener(race, own), *_passes(told), _closing(told), *rulings]
        facts += _what_is_missing(told)
    elif own.status != "DNS":
        facts += [*rulings, "There are no splits, so nothing is known of the laps."]
    return Debrief(told, *why(told), list(filter(None, facts)))


def debrief_of(header: Header, lane: int) -> Debrief:
    return debrief(header.race, lane, None if header.is_imported else _seen(header, lane))


def _seen(header: Header, lane: int) -> Seen:
    """A real rival who keeps to their path has the falls that their splits suggest."""
    downs = [(i.lanes[0], i.time) for i in header.incidents if i.kind == "fall"]
    downs += [(fall.lane, fall.down) for fall in header.origin.falls] if header.origin else []
    falls = {
        result.lane: sorted(
            {bisect.bisect(result.splits, t) for own, t in downs if own == result.lane}
        )
        for result in header.results
    }
    own = [i for i in header.incidents if lane in i.lanes and i.kind != "contact"]
    fouls = (i.lanes[0] for i in own if i.kind == "penalty" and i.lanes[0] != lane)
    places = header.places_raced_for
    return Seen(
        falls, [f"{i.words}." for i in own], next(fouls, None), places if places > 1 else None
    )


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]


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
    level, gap = [r for r in placed if r.place == own.place], ""
    if level:
        gap = f", in a dead heat with {listed(level)}"
    elif (
        placed
        and (rival := placed[0]).time
        and own.time
        and (own.place == 1) == (own.time < rival.time)
    ):
        side = "ahead of" if own.place == 1 else "behind"
        gap = f", {abs(own.time - rival.time):.3f} s {side} {named(rival)}"
    return f"{'Won' if own.place == 1 else ordinal(own.place)}{time}{gap}{mark}."


def _margin(told: Telling) -> str:
    """Nobody whom the sheet marks as through has missed the next round."""
    own, cut = told.own, told.cut
    if not (cut and own.place and own.time):
        return ""
    goal = the_first(cut)
    if not (told.is_marked or told.seen):
        goal += ", who usually qualify,"
    elif any(result.mark == "QA" for result in told.race.results):
        goal += ", and so the A final," if own.mark not in ("qA", "ADA") else ""
    if own.place == cut == 1:
        return ""  # the winning margin says it
    if own.place <= cut and (own.mark in BY_PLACE or not told.is_marked):
        behind = (r for r in told.rivals if r.place and r.time and r.place > cut)
        if (
            (rival := next(behind, None))
            and cut + 1 not in told.absent
            and rival.time
            and rival.time >= own.time
        ):
            return f"Was inside {goal} by {rival.time - own.time:.3f} s, from {named(rival)}."
    elif (rival := to_beat(told, cut)) and rival.time and own.time >= rival.time and not own.mark:
        return f"Missed {goal} by {own.time - rival.time:.3f} s, to {named(rival)}."
    elif rival and rival.time and own.time >= rival.time:
        gap = f"{own.time - rival.time:.3f} s behind {named(rival)}"
        return f"Was {gap}, the last of those in {the_first(cut)}." if cut > 1 else ""
    return ""


def _what_is_missing(told: Telling) -> list[str]:
    sentences = []
    if len(told.own.splits) < told.count:
        sentences.append(f"The splits stop after lap {len(told.own.splits)} of {told.count}.")
    if untimed := [rival for rival in told.rivals if not rival.splits]:
        sentences.append(f"Places during the race leave out {listed(untimed)}, without splits.")
    for rival in told.rivals:
        if 0 < len(rival.splits) < len(told.own.splits):
            sentences.append(
                f"Places after lap {len(rival.splits)} leave out {named(rival)}, whose splits stop."
            )
    if told.absent:
        sentences.append("The sheet lacks a rival's row, so places during the race leave them out.")
    return sentences


def _opener(race: Race, own: Result) -> str:
    lane = f" from lane {own.lane}" if race.has_lanes else ""
    untimed = any(
        kind.of(1, skater=own.name) in race.remarks for kind in (Kind.WORKED_OUT, Kind.SLIP_MENDED)
    )
    words = (
        f"Opened in {own.splits[0]:.2f} s{' (worked out from the result)' if untimed else ''}{lane}"
    )
    rivals = [result for result in race.results if result.splits and result is not own]
    if not rivals:
        return f"{words}."
    rival = min(rivals, key=lambda result: result.splits[0])
    gap, place = own.splits[0] - rival.splits[0], places_by_crossing(race)[own.lane][0]
    if abs(gap) < LEVEL:
        return f"{words}, level in front with {named(rival)}."
    if place == 1:
        return f"{words}, and led {named(rival)} by {-gap:.2f} s."
    return f"{words}: {ordinal(place)}, {gap:.2f} s behind {named(rival)}."


def _passes(told: Telling) -> list[str]:
    own, places, count = told.own, told.places, told.count
    rivals = [(r, swaps(own, r)) for r in told.rivals if r.splits]
    sentences, told_from = [], max(count - TOLD_LAPS, 1)
    early = [change for _, changes in rivals for change in changes[: told_from - 1]]
    if any(early) and len(places) >= told_from:
        sentences.append(
            f"Up to {count - told_from} laps to go: from {ordinal(places[0])} to "
            f"{ordinal(places[told_from - 1])}, with {counted(early.count(1), 'pass')} made and "
            f"{early.count(-1) or 'none'} lost."
        )
    for lap in range(told_from, len(places)):
        behind, passers = told.swapped_in(lap)
        down = [rival for rival in behind if told.fell_in(rival, lap)]
        passed = [rival for rival in behind if rival not in down]
        parts = [f"passed {listed(passed)}"] if passed else []
        parts += [went_by(told, down)] if down else []
        parts += [f"passed by {listed(passers)}"] if passers else []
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


def _closing(told: Telling) -> str:
    race, own = told.race, told.own
    if len(own.splits) < 3 or not full_splits(race, own):
        return ""
    seconds = sum(laps_of(own)[-2:])
    words = f"The last two laps took {seconds:.2f} s"
    rivals = [r for r in race.results if r.place and r is not own and full_splits(race, r)]
    if (
        not rivals
        or told.mishaps_of(rivals[0])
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
