"""`python -m benchmarks.commentary COUNT`: whether each line of commentary agrees with its race.

This shares no code with the wording, and reads nothing but the skaters' states. A line that no
pattern accounts for fails too.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

from agents.pilots import register_pilots
from game.coaching.commentary import commentary_at
from game.coaching.highlights import deciding_moment
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.news import news_at
from game.recordings.replay import Replay
from game.rink.state import TICK, Phase
from game.settings.config import Config
from game.settings.config_file import load_config

FIRST_SEED = 710_000
FIELDS = "rival", "rival", "ddqn", "shover", "weaver"  # The last two are there for their penalties.
PLACES = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8}
RECENT, LATEST_CALL = 35, 45  # ticks within which a pass, and an incident, must have happened
WHO, SIDE = r"<(\d)>", r"(?: on the (inside|outside))?"


class Moment:
    """The race as far as a tick. Each test takes what its pattern found, with seats as numbers."""

    def __init__(self, replay: Replay, tick: int) -> None:
        self.header, self.past, self.now = (
            replay.header,
            replay.states[: tick + 1],
            replay.states[tick],
        )
        self.lately = self.past[-LATEST_CALL:]
        self.order = self._order(self.now)

    def _order(self, skaters: np.ndarray) -> list[int]:
        """Whoever has been penalised by now is left out."""
        home = np.where(skaters["phase"] == Phase.FINISHED, skaters["end_time"], np.inf)
        clean = np.flatnonzero(self.now["foul"] == 0).tolist()
        return sorted(clean, key=lambda seat: (home[seat], -skaters["progress"][seat]))

    def _time_at(self, seat: int, metres: float) -> float:
        progress = np.maximum.accumulate(self.past["progress"][:, seat])
        return float(np.interp(metres, progress, np.arange(len(progress))) * TICK)

    def _lead_at(self, tick: int) -> float:
        leader, chaser = self._order(self.past[tick])[0], self.order[1]
        return tick * TICK - self._time_at(leader, self.past["progress"][tick, chaser])

    def lined_up(self, count: int) -> bool:
        return count == len(self.now) and not self.now["speed"].any()

    def away(self) -> bool:
        return 0 < len(self.past) * TICK < 4

    def leads(self, seat: int, gap: float | None, closing: str | None) -> bool:
        tick = len(self.past) - 1
        if self.order[0] != seat or (gap and abs(self._lead_at(tick) - gap) > 0.06):
            return False
        return not closing or self._lead_at(tick) < self._lead_at(max(tick - 40, 0))

    def crossed(self, laps: float | None, seat: int, second: int | None, gap: float | None) -> bool:
        lap = self.header.conditions.track.lap
        line = self.header.length - (laps or 1) * lap
        if self.order[0] != seat or not 0 <= self.now["progress"][seat] - line < lap:
            return False
        times = {n: self._time_at(n, line) for n in self.order if self.now["progress"][n] >= line}
        first = sorted(times, key=times.__getitem__)
        if second is None or gap is None:
            return first == [seat]
        return first[:2] == [seat, second] and abs(times[second] - times[seat] - gap) < 0.007

    def side_by_side(self, one: int, other: int) -> bool:
        front = self.now["progress"][[one, other]]
        near = np.ptp(front) < 1 and self.header.length - front.max() < 30
        return bool({one, other} == set(self.order[:2]) and near)

    def passed(self, seat: int, other: int, side: str | None, place: str | None = None) -> bool:
        if seat not in self.order or other not in self.order[self.order.index(seat) :]:
            return False
        leads = self.past["progress"][:, seat] - self.past["progress"][:, other]
        behind, unclear = np.flatnonzero(leads < 0), np.flatnonzero(leads < 0.5)
        if not len(behind) or len(leads) - unclear[-1] > RECENT:
            return False
        if not place and seat != self._order(self.past[-1])[0]:
            return False
        beside = self.past["offset"][behind[-1] :, seat] - self.past["offset"][behind[-1] :, other]
        on_that_side = not side or (beside > 0.3 if side == "outside" else beside < -0.3).any()
        return bool(on_that_side and self.order.index(seat) + 1 == PLACES.get(place or "", 1))

    def won(self, first: int, second: int | None, minutes: int | None, seconds: float) -> bool:
        seats = {first, first if second is None else second}
        times = self.now["end_time"][list(seats)]
        right = abs(times - 60 * (minutes or 0) - seconds).max() < 0.00051
        return bool(right and seats == set(self.order[: len(seats)]))

    def won_narrowly(self, seat: int, how: str, margin: float) -> bool:
        times = self.now["end_time"][self.order[:2]]
        last = int(times[0] / TICK)
        led = all(self._order(skaters)[0] == seat for skaters in self.past[last - 40 : last])
        right = self.order[0] == seat and abs(times[1] - times[0] - margin) < 0.0011
        return bool(right and led == how.startswith("hold"))

    def penalised(self, seat: int, victim: int | None) -> bool:
        own = self.lately[:, seat]
        return bool(((own["called"] > 0) & (victim is None or own["offended"] == victim)).any())

    def fell(self, seat: int, other: int | None = None) -> bool:
        own = self.lately[:, seat]
        return bool(((own["down"] > 0) & (other is None or own["met"] == other)).any())

    def felled(self, other: int, seat: int) -> bool:
        return self.fell(seat, other)

    def touched(self, seat: int, other: int) -> bool:
        own = self.lately[:, seat]
        return bool(((own["impact"] > 0) & (own["met"] == other)).any())

    def stopped(self, seat: int) -> bool:
        return bool(self.now["phase"][seat] == Phase.STOPPED)


CLAIMS: dict[str, Callable[..., bool]] = {
    r"\d+ m: (\d) on the line": Moment.lined_up,
    r"They are away": Moment.away,
    rf"{WHO} leads?(?: by ([\d.]+) s)?(, and the gap is closing)?": Moment.leads,
    rf"(?:The bell|([\d.]+) laps to go): {WHO} leads?(?: {WHO} by ([\d.]+) s)?": Moment.crossed,
    rf"{WHO} and {WHO} are side by side, with the line ahead": Moment.side_by_side,
    rf"{WHO} takes? the lead from {WHO}{SIDE}": Moment.passed,
    rf"{WHO} pass(?:es)? {WHO}{SIDE} for (\w+)": Moment.passed,
    rf"(?:Winner|Dead heat): {WHO}(?: and {WHO})?, (?:(\d):)?([\d.]+)": Moment.won,
    rf"{WHO} (holds? on|snatch(?:es)? it) by ([\d.]+) s": Moment.won_narrowly,
    rf"Penalty: {WHO} [a-z ]+(?:{WHO}[a-z ]*)?": Moment.penalised,
    rf"{WHO} (?:lost an edge and |ran into the pads and )?fell": Moment.fell,
    rf"{WHO} fell after a touch with {WHO}. No penalty": Moment.fell,
    rf"{WHO} fell over {WHO}, whose race was over": Moment.fell,
    rf"{WHO} (?:brought|fell and took) {WHO} down(?:. No penalty)?": Moment.felled,
    rf"{WHO} and {WHO} came together. No penalty": Moment.touched,
    rf"{WHO} (?:fell and did not get up|stopped short of the finish)(?:, .*)?": Moment.stopped,
}


def is_true(line: str, replay: Replay, tick: int) -> bool:
    for seat, entry in enumerate(replay.header.entries):
        line = re.sub(rf"\b{re.escape(entry.name)}\b", f"<{seat}>", line, flags=re.IGNORECASE)
    for pattern, test in CLAIMS.items():
        if found := re.fullmatch(pattern, line):
            return test(Moment(replay, tick), *map(_value, found.groups()))
    return False


def _value(found: str | None) -> float | str | None:
    if found and found[0].isdigit():
        return int(found) if found.isdigit() else float(found)
    return found


def lines_of(replay: Replay, every: int = 1) -> Iterator[tuple[str, int]]:
    """Yield each line with a tick at which it is shown. The slow replay's line comes last."""
    for tick in range(0, len(replay.states), every):
        for line in filter(None, news_at(replay, tick) or [commentary_at(replay, tick)]):
            yield line, tick
    if moment := deciding_moment(replay):
        narrow = moment.time in (result.time for result in replay.header.results)
        yield moment.words, len(replay.states) - 1 if narrow else round(moment.time / TICK)


def race_of(config: Config, seed: int) -> Replay:
    lineup = Lineup((500, 1000, 1500)[seed % 3], seed, rivals=FIELDS[seed % len(FIELDS)])
    return LiveRace(lineup, config).run()


def main(count: int) -> None:
    register_pilots()
    config, verdicts = load_config(), Counter[bool]()
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        replay = race_of(config, seed)
        for line, tick in lines_of(replay, every=3):
            verdicts[true := is_true(line, replay, tick)] += 1
            if not true:
                print(f"seed {seed}, tick {tick}: {line}", flush=True)
    print(f"{verdicts[False]} of {verdicts.total()} lines disagree with their race")


if __name__ == "__main__":
    main(int(sys.argv[1]))
