"""Decides whether two accounts (what one sheet said of one race) are of the same race.

That takes evidence: the same date, event, round and heat with a skater in common, or two skaters
with the same times. A file's name is no evidence, and nor is a blank that both have. In doubt both
races are kept and the user is asked. The season, replays and video all use this rule.
"""

import re
from enum import IntEnum
from typing import NamedTuple

from game.sport import skater_pairs
from game.sport.entries import Account
from game.sport.labels import event_key, label_key, round_key
from game.sport.race import Source
from game.sport.skater_pairs import HUNDREDTH, LEAST_LAPS, NEAR, Row, has_same_times, is_in_tenths
from game.sport.stages import stage_order

# By how much a source may be off the official time [s]. In a video the gun is hard to place.
CLOCK_ERROR: dict[Source, float] = {
    "stopwatch": 0.3,
    "video": 0.15,
    "timing system": 0.05,
    "official result": 0.0,
}
LEAST_BEYOND_CHANCE = 3  # it takes this many skaters with near times to rule out chance
LEAST_IN_TENTHS = 8  # with times in tenths of a second, it takes this many laps that agree
TWO_FRAMES = 0.08  # s; a video's times may be late together, but differ by no more than this
_COPY = re.compile(r"\(\d+\)|(?<![a-z])(?:v|version|rev|copy) ?\d+", re.IGNORECASE)


class Verdict(IntEnum):
    """A greater verdict means more certainty that the accounts are of one race."""

    TWO_RACES = 0
    NOTHING_SHOWS = 1
    IN_DOUBT = 2
    NEAR_TIMES = 3
    SAME_HEAT = 4
    SAME_TIMES = 5
    MARKED_AGAIN = 6  # the same race of the same video, timed a second time


class Evidence(NamedTuple):
    """It is compared as a tuple, so the later fields break ties between equal verdicts."""

    verdict: Verdict
    facts_agree: bool = False
    share: float = 0.0  # of the skaters in common with the same times, near ones counting half
    same_title: bool = False

    @property
    def is_enough(self) -> bool:
        return self.verdict > Verdict.IN_DOUBT


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)


def _contradict(one: Account, other: Account) -> bool:
    """Whether their facts differ. The competition is ignored, since a meet has many names."""
    a, b = one.race.facts, other.race.facts
    # Without a round, races may be numbered through the day.
    heats_compare = bool(a.round) == bool(b.round)
    return (
        _differ(a.date, b.date)
        or _differ(a.sex, b.sex)
        or _differ(round_key(a.round), round_key(b.round))
        or _differ(one.distance, other.distance)
        or _differ(event_key(a.event), event_key(b.event))
        or _differ(label_key(a.category), label_key(b.category))
        or (heats_compare and _differ(label_key(a.heat), label_key(b.heat)))
    )


def heat_key(account: Account) -> tuple[object, ...] | None:
    facts = account.race.facts
    event = account.distance or event_key(facts.event)
    heat = facts.date, event, round_key(facts.round), label_key(facts.heat)
    return heat if all(heat) else None


def _share_lane_or_place(row: Row, other: Row) -> bool:
    """Whether they are two different skaters who have the same lane or the same place."""
    same_spot = (row.lane and row.lane == other.lane) or (row.place and row.place == other.place)
    return bool(same_spot) and not has_same_times(row, other)


class _Comparison:
    """Pairs the skaters of two accounts, and counts in how much they agree."""

    def __init__(self, one: Account, other: Account) -> None:
        self.one, self.other = one, other
        self.rows, self.others = skater_pairs.rows_of(one), skater_pairs.rows_of(other)
        pairs = skater_pairs.pair_rows(self.rows, self.others)
        self.pairs = [(self.rows[a], self.others[b]) for a, b in pairs.items()]
        self.named = sum(bool(row.key and theirs.key) for row, theirs in self.pairs)
        # Whether one account's skaters are all among the other's.
        self.same_field = len(pairs) == min(len(self.rows), len(self.others))
        strangers = [row for n, row in enumerate(self.rows) if n not in pairs]
        theirs = [row for n, row in enumerate(self.others) if n not in pairs.values()]
        self.clashes = any(_share_lane_or_place(a, b) for a in strangers for b in theirs)
        self.timed = [(a, b) for a, b in self.pairs if a.time and b.time]
        self.agreeing = sum(has_same_times(*pair) for pair in self.pairs)
        times = [sorted(round(r.time or 0, 3) for r in rows) for rows in (self.rows, self.others)]
        # Whether the same people have the same times among them, even if the names are mixed up.
        all_named = self.named == len(self.rows) > 1
        self.all_repeated = all_named and times[0] == times[1] and len(self.timed) > 1
        self.differing = max(len(self.timed) - self.agreeing, 0)
        self.contradicted = _contradict(one, other)
        self.in_tenths = is_in_tenths(self.rows) or is_in_tenths(self.others)
        a, b = one.race.facts, other.race.facts
        self.same_day = a.date is not None and a.date == b.date
        self.same_heat = heat_key(one) is not None and heat_key(one) == heat_key(other)
        self.other_meet = _differ(label_key(a.competition), label_key(b.competition))
        self.same_rank = one.rank == other.rank
        self.widest_gap = max((skater_pairs.time_gap(*pair) for pair in self.timed), default=0.0)

    def has_same_times(self) -> bool:
        laps = [skater_pairs.count_same_laps(*pair) for pair in self.pairs]
        if self.in_tenths:
            whole = sum(n == len(a.splits) > 0 for n, (a, _) in zip(laps, self.pairs, strict=True))
            enough = sum(laps) >= LEAST_IN_TENTHS and 2 * whole >= len(laps)
            return enough and not (self.differing or self.contradicted or self.on_other_days())
        if self.contradicted:  # among thousands of races, two skaters do repeat their times
            repeated = self.repeated_times()
            return self.same_field and repeated > max(len(self.timed) - repeated, 1)
        if self.all_repeated:
            return True
        lengths = (max(len(a.splits), len(b.splits), LEAST_LAPS) for a, b in self.pairs)
        whole_race = any(n >= length for n, length in zip(laps, lengths, strict=True))
        if whole_race:
            return self.agreeing >= self.differing
        # Two times may well agree to the hundredth by chance, so nothing may speak against it.
        if self.clashes and self.agreeing < LEAST_BEYOND_CHANCE:
            return False
        with_same_laps = sum(skater_pairs.has_same_laps(*pair) for pair in self.pairs)
        if max(self.repeated_times(), with_same_laps) >= max(self.differing, 2):
            return self.agreeing > 1
        least = LEAST_BEYOND_CHANCE if self.same_rank else 2
        return self.agreeing >= least and self.same_field and not self.differing

    def repeated_times(self) -> int:
        """Counts the times that agree to the last digit which both sheets give."""
        sides = zip(*((a.time or 0, b.time or 0) for a, b in self.timed), strict=True)
        in_thousandths = all(any(round(t, 2) != round(t, 3) for t in side) for side in sides)
        step = HUNDREDTH / 10 if in_thousandths else HUNDREDTH
        return sum(skater_pairs.time_gap(*pair) < step for pair in self.timed)

    def on_other_days(self) -> bool:
        """Whether the files' names differ like day 1 and day 2, but not results and results (2)."""
        names = self.one.sheet_name, self.other.sheet_name
        numbers = [re.findall(r"\d+", _COPY.sub("", name)) for name in names]
        return not self.same_day and all(numbers) and numbers[0] != numbers[1]

    def says_the_same(self) -> bool:
        """Whether all results are equal, as when a sheet is added again."""
        same_rows = len(self.rows) == len(self.others) == len(self.pairs) and all(
            (a.result.time, a.result.status, a.result.place)
            == (b.result.time, b.result.status, b.result.place)
            for a, b in self.pairs
        )
        unsure = self.in_tenths and self.on_other_days()
        return same_rows and not (self.contradicted or unsure or self.other_meet)

    def is_same_heat(self) -> bool:
        far_apart = self.other_meet and self.widest_gap > NEAR
        other_field = self.clashes and bool(self.timed)
        unlike = (far_apart or other_field) and not self.agreeing
        return self.same_heat and self.named > 0 and not unlike

    def has_near_times(self) -> bool:
        """Whether the times are as near as when a video or a stopwatch times an official race."""
        error = sum(CLOCK_ERROR[each.basis.source] for each in (self.one, self.other))
        if self.same_rank:
            error = HUNDREDTH if self.same_day else 0.0
        undated_will_do = not self.same_rank and self.named >= LEAST_BEYOND_CHANCE
        least = 2 if self.same_day and self.named > 1 else LEAST_BEYOND_CHANCE
        enough = len(self.timed) >= least and (self.same_day or undated_will_do)
        if self.named < 2:  # lanes and times alone might fit any of the day's heats
            gaps = [(a.time or 0) - (b.time or 0) for a, b in self.timed]
            even = bool(gaps) and max(gaps) - min(gaps) <= TWO_FRAMES
            enough = enough and even and len(self.rows) == len(self.others)
        return enough and self.same_field and self.widest_gap <= error

    def is_in_doubt(self) -> bool:
        a, b = self.one.race, self.other.race
        near = self.same_field and self.widest_gap < (NEAR if self.named else NEAR / 2)
        if self.contradicted:
            if _differ(self.one.distance, self.other.distance):
                return False
            # A video may have the day on which it was copied, and a round may go by two names.
            by_hand = "video" in (self.one.basis.source, self.other.basis.source)
            renamed = self.same_day and stage_order(a.facts.round) == stage_order(b.facts.round)
            if renamed and self.same_field and self.agreeing and self.named > 1:
                return True
            return near and len(self.timed) > 1 and not self.same_rank and (by_hand or renamed)
        if not self.same_day:
            enough = len(self.timed) > 1 or (self.agreeing > 0 and self.named > 1)
            return near and enough and not (self.same_rank and self.differing)
        if self.same_heat:
            placed = all(row.place for row in (*self.rows, *self.others) if row.result.time)
            if self.named or (placed and not self.clashes):  # such as the two halves of a result
                return True
        same_round = bool(a.facts.round and b.facts.round and self.named) and self.same_field
        return same_round or (near and (len(self.pairs) > 1 or self.agreeing > 0))

    def verdict(self) -> Verdict:
        if self.one.sheet == self.other.sheet:
            sure = self.has_same_times() and not (self.contradicted or self.differing)
            return Verdict.SAME_TIMES if sure else Verdict.TWO_RACES
        if self.has_same_times() or self.says_the_same():
            return Verdict.SAME_TIMES
        if not self.contradicted and self.is_same_heat():
            return Verdict.SAME_HEAT
        if not self.contradicted and self.has_near_times():
            return Verdict.NEAR_TIMES
        if self.is_in_doubt():
            return Verdict.IN_DOUBT
        if self.contradicted and (self.repeated_times() < len(self.timed) or not self.same_field):
            return Verdict.TWO_RACES
        return Verdict.NOTHING_SHOWS


def evidence(one: Account, other: Account) -> Evidence:
    """Weighs whether two accounts are of one race. Their order makes no difference."""
    if one.batch == other.batch or one.race.invented != other.race.invented:
        return Evidence(Verdict.TWO_RACES)
    if (marks := video_race_key(one)) and marks == video_race_key(other):
        return Evidence(Verdict.MARKED_AGAIN)
    if _contradict(one, other) and _have_other_skaters(one, other):  # a short cut for most
        return Evidence(Verdict.TWO_RACES)
    compared = _Comparison(one, other)
    verdict = compared.verdict()
    if one.stood_alone and other.stood_alone:
        verdict = min(verdict, Verdict.IN_DOUBT)
    if verdict == Verdict.NEAR_TIMES:  # which of two races is the nearer may be chance
        return Evidence(verdict)
    share = (compared.agreeing + compared.repeated_times()) / max(2 * len(compared.pairs), 1)
    return Evidence(verdict, not compared.contradicted, share, one.race.title == other.race.title)


def _have_other_skaters(one: Account, other: Account) -> bool:
    """Whether each account has a skater whose name shares no word with any in the other."""

    def has_a_stranger(account: Account, theirs: Account) -> bool:
        words = {word for name in theirs.names for word in name.split()}
        return any(name and words.isdisjoint(name.split()) for name in account.names)

    return has_a_stranger(one, other) and has_a_stranger(other, one)


def video_race_key(account: Account) -> tuple[str, str] | None:
    """For a video's account, returns the video's fingerprint and the race's title."""
    return (account.sheet_name, account.race.title) if account.basis.source == "video" else None
