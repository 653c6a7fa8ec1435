"""What a debrief's sentences claim, and whether a sheet's rows bear it out.

This shares no code with the wording. Each sentence is taken apart into claims, and one with a
figure or a name that no claim accounts for fails too.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
TERMS = {
    "WHO": r"(<\d+>(?:(?:, | and )<\d+>)*)",
    "NTH": r"(\d+)(?:st|nd|rd|th)",
    "SECONDS": r"([\d.]+) s",
    "LAP": r"(the opening lap|the last lap|lap \d+)",
    "LINE": r"(at the bell|at the finish|after the opening lap|after lap \d+)",
    "GOAL": r"(first place|the lead|the first \w+)",
    "WHICH": r"(?:, and so the A final,|(, who usually qualify,))?",
    "TIMED": r"((?: of)? those with splits)?",
}


def seconds(cell: str) -> float | None:
    found = re.fullmatch(r"(?:(\d+):)?(\d+\.\d+)[A-Z]*", cell.strip())  # such as WR
    return (60 * int(found[1] or 0) + float(found[2])) or None if found else None


@dataclass
class Start:
    name: str
    place: int | None
    time: float | None
    status: str  # the sheet's word, for one without a place
    mark: str
    splits: list[float]

    def lap(self, n: int) -> float:
        return self.splits[n] - (self.splits[n - 1] if n else 0)


class Check:
    """The claims that can be made of one start. Each is a pattern, and a test of what it found."""

    def __init__(
        self, field: list[Start], own: Start, count: int, cutoffs: dict[int, float]
    ) -> None:
        """`cutoffs` are by place: the slowest time that went through from it in the round."""
        self.cutoffs = cutoffs
        self.field, self.own, self.count = field, own, count
        self.rivals = [start for start in field if start is not own]
        self.by_place = [s.place for s in field if s.place and s.mark in ("Q", "QA")]

    def who(self, words: str) -> list[Start]:
        return [self.field[int(n)] for n in re.findall(r"\d+", words)]

    def lap(self, words: str) -> int:
        named = {"the opening lap": 1, "the last lap": self.count, "at the finish": self.count}
        named |= {"at the bell": self.count - 1, "after the opening lap": 1}
        return (named.get(words) or int(words.split()[-1])) - 1

    def goal(self, words: str) -> int:
        return COUNTS.get(words.split()[-1], 1)

    def lead_over(self, rival: Start, n: int) -> float:
        """At the finish the official order counts, however close the times."""
        lead = rival.splits[n] - self.own.splits[n]
        if n == self.count - 1 and rival.place and self.own.place and rival.place != self.own.place:
            return max(abs(lead), 1e-4) * (1 if rival.place > self.own.place else -1)
        return round(lead, 4)

    def place_at(self, n: int) -> int:
        return 1 + sum(self.lead_over(r, n) < 0 for r in self.rivals if len(r.splits) > n)

    def all_known(self, n: int, hedged: str | None) -> bool:
        racing = (r for r in self.rivals if r.status not in ("DNS", "WDR", "DNF"))
        places = [start.place for start in self.field if start.place]
        whole = max(places, default=0) <= len(places)
        return bool(hedged) or (whole and all(len(rival.splits) > n for rival in racing))

    def swapped(self, words: str, lap: int, way: int) -> bool:
        def did(rival: Start) -> bool:
            before = next(
                filter(None, (self.lead_over(rival, n) for n in range(lap - 1, -1, -1))), 0
            )
            return before * way < 0 < self.lead_over(rival, lap) * way

        return all(map(did, self.who(words)))

    def fell(self, start: Start, lap: int) -> bool:
        """The lap is 4 s slower than a rival's, or else far slower than any pack skates."""
        others = [s.lap(lap) for s in self.field if s is not start and len(s.splits) > lap]
        alone = not others or start.lap(lap) - min(others) >= 3.9
        return alone or (lap > 1 and start.lap(lap) > 2 * start.lap(lap - 1)) or start.lap(lap) > 18

    def near(self, said: str, value: float) -> bool:
        return abs(float(said) - value) <= 0.51 * 10.0 ** -len(said.partition(".")[2])

    def behind(self, said: str, words: str, n: int | None = None, way: int = 1) -> bool:
        (rival,) = self.who(words)
        if n is None:
            return self.near(said, way * ((self.own.time or 0) - (rival.time or 0)))
        return self.near(said, way * (self.own.splits[n] - rival.splits[n]))

    def spells(self, words: str, told: str) -> bool:
        """Each of a relay team's gains is right, and no three laps that are compared had more."""
        (rival,) = self.who(words)
        leads = [
            0.0,
            *(theirs - own for theirs, own in zip(rival.splits, self.own.splits, strict=True)),
        ]
        gains = [leads[: n + 4][-1] - leads[n] for n in range(0, len(leads) - 1, 3)]
        pattern = r"the team (gained|lost) ([\d.]+) s from (?:the start|lap (\d+)) to lap (\d+)"
        for part in told.rstrip(".").split("; "):
            if not (found := re.fullmatch(pattern, part)):
                return False
            way, gain = (
                (1 if found[1] == "gained" else -1),
                leads[int(found[4])] - leads[int(found[3] or 0)],
            )
            if (
                not self.near(found[2], way * gain)
                or max(way * each for each in gains) > way * gain + 1e-6
            ):
                return False
        return True

    def claims(self) -> Iterator[tuple[str, Callable[..., object]]]:
        own, last = self.own, self.count - 1
        yield r"SECONDS short of going through on time", self.short
        marks = {
            "went through on time|qualified by time": "q",
            "made the A final on time|qualified for the A final by time": "qA",
            "made the B final on time|qualified for the B final by time": "qB",
            "made the A final|qualified for the A final": "QA",
            "made the B final|qualified for the B final": "QB",
            "went through|and qualified": "Q",
            "advanced by the referee": "ADV",
            "advanced to the A final": "ADA",
            "advanced to the B final": "ADB",
        }
        for words, mark in marks.items():
            yield words, lambda mark=mark: own.mark == mark
        yield "went out", lambda: not own.mark and any(s.mark for s in self.field)
        yield r"WHO (?:was|were) advanced", lambda w: all(s.mark[:2] == "AD" for s in self.who(w))
        yield (
            r"WHO (?:was|were) penalised",
            lambda w: all(s.status in ("PEN", "YC") for s in self.who(w)),
        )
        yield r"yellow card", lambda: own.status == "YC"
        yield r"[Pp]enalised", lambda: own.status in ("PEN", "YC")
        yield r"[Dd]id not start", lambda: own.status in ("DNS", "WDR")
        yield r"[Dd]id not finish", lambda: own.status == "DNF"
        yield r"in a dead heat with WHO", lambda w: all(s.place == own.place for s in self.who(w))

        yield (
            r"Missed GOALWHICH by SECONDS, to WHO",
            self.missed,
        )
        yield (
            r"Was inside GOALWHICH by SECONDS, from WHO",
            self.inside,
        )
        yield (
            r"Was SECONDS behind WHO, the last of those in GOAL",
            lambda s, w, g: self.behind(s, w) and (self.who(w)[0].place or 9) <= self.goal(g),
        )
        yield (
            r"SECONDS behind WHO in NTH",
            lambda s, w, p: self.behind(s, w) and self.who(w)[0].place == int(p),
        )

        yield (
            r"A move looks to have been open with (\d+) laps to go: NTH, and SECONDS behind WHO",
            self.lying,
        )
        yield (
            r"No move looks to have been open: with (\d+) laps to go, NTH and SECONDS behind WHO",
            self.lying,
        )
        yield (
            r"The place to defend was NTH, with (\d+) laps? to go",
            lambda p, n: self.place_at(last - int(n)) == int(p),
        )

        yield (
            r"Opened in SECONDS(?: \(worked out from the result\))?(?: from lane \d+)?",
            lambda s: self.near(s, own.splits[0]),
        )
        yield (
            r"^, and led WHO by SECONDS",
            lambda w, s: self.place_at(0) == 1 and self.behind(s, w, 0, -1),
        )
        yield (
            r"^, level in front with WHO",
            lambda w: abs(self.lead_over(self.who(w)[0], 0)) < 0.005,
        )
        yield (
            r"^: NTH, SECONDS behind WHO",
            lambda p, s, w: self.place_at(0) == int(p) and self.behind(s, w, 0),
        )
        yield (
            r"Up to (\d+) laps to go: from NTH to NTH, with (\d+) pass(?:es)? made and (\w+) lost",
            self.early,
        )
        yield (
            r"(?:Lap (\d+), with (\d+) to go|Last lap): (.*) \((?:still NTH|NTH to NTH)\)",
            self.lap_told,
        )
        yield (
            r"The last two laps took SECONDS(?:, SECONDS (slower|faster) than|, the same as)?"
            r"(?: (the winner)'s| WHO's)?",
            self.closing,
        )
        yield (
            r"The splits stop after lap (\d+) of (\d+)",
            lambda n, of: (int(n), int(of)) == (len(own.splits), self.count),
        )
        yield (
            r"Places after lap (\d+) leave out WHO",
            lambda n, w: len(self.who(w)[0].splits) == int(n),
        )
        yield r"The most against WHO: (.*)", self.spells
        yield r"with no time", lambda: own.time is None
        yield r"leave out WHO, without splits", lambda w: not any(s.splits for s in self.who(w))

        yield r"[Tt]ook SECONDS for LAP(, which suggests a fall)?", self.slow
        yield (
            r"(?:and )?was SECONDS (behind|ahead of) WHO LINE",
            lambda s, way, w, n: self.behind(s, w, self.lap(n), 1 if way == "behind" else -1),
        )
        yield (
            r"[Bb]roke away, was SECONDS clear LINE",
            lambda s, n: self.near(
                s,
                min(
                    self.lead_over(r, self.lap(n))
                    for r in self.rivals
                    if len(r.splits) > self.lap(n)
                ),
            ),
        )
        yield r"was never passed", lambda: self.place_at(last) == 1
        yield (
            r"[Ww]as never in GOAL at the line",
            lambda g: all(self.place_at(n) > self.goal(g) for n in range(self.count)),
        )
        yield (
            r"(?:[Ll]ed|[Ll]ay NTH)TIMED at every crossing",
            lambda p, hedged: all(self.place_at(n) == int(p or 1) for n in range(self.count)),
        )
        yield (
            r"was passed by WHO in LAP(?:, and was never in GOAL again)?",
            lambda w, n, g: (
                self.swapped(w, self.lap(n), -1)
                and (
                    not g
                    or all(self.place_at(k) > self.goal(g) for k in range(self.lap(n), self.count))
                )
            ),
        )
        yield (
            r"(?:passed WHO)?(?:(?: and )?went by WHO, whose laps? suggests? a fall,)?"
            r" in LAP(?:, and stayed in GOAL)?",
            self.moved_up,
        )
        yield (
            r"(?:[Ll]ed|(?:[Ll]ay(?: equal)?|[Ww]as) NTH)TIMED LINE(?:, SECONDS behind WHO)?",
            self.position,
        )
        yield (
            r"SECONDS (behind|ahead of) WHO",
            lambda s, way, w: self.behind(s, w, None, 1 if way == "behind" else -1),
        )
        yield r"(?:\b[Ww]on\b|(?:^|[Ff]inished )NTH)(?: in ([\d:.]*\d))?", self.result

    def result(self, place: str | None, time: str | None) -> bool:
        return self.own.place == int(place or 1) and (
            not time or abs((seconds(time) or 0) - (self.own.time or self.own.splits[-1])) < 6e-4
        )

    def short(self, gap: str) -> bool:
        cutoff = self.cutoffs[self.own.place or 0]
        return not self.own.mark and self.near(gap, (self.own.time or 0) - cutoff)

    def cut_is(self, goal: str, usual: str | None) -> bool:
        return not self.by_place if usual else self.goal(goal) == max(self.by_place)

    def missed(self, goal: str, usual: str | None, gap: str, who: str) -> bool:
        outside = (self.own.place or 0) > self.goal(goal) >= (self.who(who)[0].place or 9)
        return outside and not self.own.mark and self.cut_is(goal, usual) and self.behind(gap, who)

    def inside(self, goal: str, usual: str | None, gap: str, who: str) -> bool:
        inside = (self.own.place or 9) <= self.goal(goal) < (self.who(who)[0].place or 0)
        return inside and self.cut_is(goal, usual) and self.behind(gap, who, None, -1)

    def lying(self, to_go: str, place: str, gap: str, who: str) -> bool:
        n = self.count - 1 - int(to_go)
        return self.place_at(n) == int(place) and self.behind(gap, who, n)

    def position(
        self, place: str | None, hedged: str | None, line: str, gap: str | None, who: str | None
    ) -> bool:
        n = self.lap(line)
        close = not (gap and who) or self.behind(gap, who, n)
        return self.place_at(n) == int(place or 1) and self.all_known(n, hedged) and close

    def early(self, to_go: str, first: str, then: str, made: str, lost: str) -> bool:
        end = self.count - 1 - int(to_go)
        timed = [
            (f"{n}", lap)
            for n, s in enumerate(self.field)
            for lap in range(1, end + 1)
            if s is not self.own and len(s.splits) > lap
        ]
        counts = [sum(self.swapped(who, lap, way) for who, lap in timed) for way in (1, -1)]
        places = self.place_at(0), self.place_at(end)
        return places == (int(first), int(then)) and counts == [
            int(made),
            int(lost.replace("none", "0")),
        ]

    def lap_told(
        self, number: str | None, to_go: str | None, moves: str, *places: str | None
    ) -> bool:
        lap = int(number or self.count) - 1
        said = [int(places[0])] * 2 if places[0] else [int(place or 0) for place in places[1:]]
        for move in moves.split("; "):
            who = " ".join(re.findall(r"<\d+>", move))
            if not self.swapped(who, lap, -1 if move.startswith("passed by") else 1):
                return False
            if "fall" in move and not all(self.fell(start, lap) for start in self.who(who)):
                return False
        return (
            said == [self.place_at(lap - 1), self.place_at(lap)]
            and int(to_go or 1) == self.count - lap
        )

    def moved_up(
        self, passed: str | None, fallen: str | None, words: str, goal: str | None
    ) -> bool:
        lap, who = self.lap(words), f"{passed or ''} {fallen or ''}"
        stayed = not goal or all(
            self.place_at(n) <= self.goal(goal) for n in range(lap, self.count)
        )
        down = all(self.fell(start, lap) for start in self.who(fallen or ""))
        return bool(who.strip()) and self.swapped(who, lap, 1) and stayed and down

    def slow(self, time: str, words: str, fall: str | None) -> bool:
        lap = self.lap(words)
        return self.near(time, self.own.lap(lap)) and (not fall or self.fell(self.own, lap))

    def closing(
        self, time: str, gap: str | None, way: str | None, winner: str | None, who: str | None
    ) -> bool:
        def closing_of(start: Start) -> float:
            return start.splits[-1] - start.splits[-3]

        others = (
            self.who(who or "")
            + [r for r in self.rivals if winner and r.place == 1 and r.splits][:1]
        )
        by = [
            (closing_of(self.own) - closing_of(r)) * (-1 if way == "faster" else 1) for r in others
        ]
        return self.near(time, closing_of(self.own)) and all(
            self.near(gap or "0.00", own) for own in by
        )

    def faults_in(self, sentence: str) -> Iterator[str]:
        for n, start in sorted(enumerate(self.field), key=lambda pair: -len(pair[1].name)):
            sentence = sentence.replace(start.name, f"<{n}>")
        rest = sentence.partition(" In real ")[0]  # those shares are counted by benchmarks.places
        for pattern, holds in self.claims():
            while found := re.search(expanded(pattern), rest):
                try:
                    if not holds(*found.groups()):
                        yield pattern
                except (LookupError, ValueError):
                    yield pattern
                rest = rest[: found.start()] + rest[found.end() :]
        if re.search(r"\d", rest):
            yield "a figure or a name that no claim accounts for"


@cache
def expanded(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub("|".join(TERMS), lambda term: TERMS[term[0]], pattern))
