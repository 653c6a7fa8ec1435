"""One race, recorded as it is skated."""

import numpy as np

from game.racing.branch import set_free, snapshot_at
from game.racing.incidents import incident_at
from game.racing.keyboard import KeyboardPilot
from game.racing.lineup import Start
from game.racing.pilots import HUMAN, adjusted, seated
from game.racing.rerun import with_rivals_set_loose
from game.racing.verdict import judged
from game.recordings.replay import RUN_OUT, Header, Replay
from game.rink.observation import RinkPilot, choose_actions
from game.rink.race import Races
from game.rink.replayed import paths_of
from game.rink.state import NOBODY, SKATER, TICK, Foul
from game.rink.tactics import StageLabels, label_race
from game.settings.config import Config

AGENT, KEYBOARD, SECOND_KEYBOARD, FIRST_RIVAL = range(4)  # in the seating
UNPROMPTED = 1.0  # s after the gun at which the assist sets off, if no key has been pressed


def skated_on(
    header: Header,
    parent: Replay,
    stretch: np.ndarray,
    pilots: list[RinkPilot],
    seating: np.ndarray,
) -> Replay:
    """The branch of `parent` that begins with `stretch`, SKATER [step, seat], and is then skated
    to its end by `pilots`."""
    assert header.parent
    tick = header.parent.tick
    races = Races.from_snapshot(header.conditions, snapshot_at(parent, [tick]))
    races.skaters[0], races.heats["seed"] = stretch[-1], header.seed
    races.heats["tick"] += len(stretch) - 1
    set_free(races.skaters)
    rows, run_out = [*parent.states[:tick], *stretch], RUN_OUT
    while run_out:
        run_out -= not races.racing.any()
        races.step(choose_actions(races, pilots, seating[None]))
        rows.append(races.skaters[0].copy())
    states, by_hand = np.array(rows), np.zeros((len(rows), len(seating)), bool)
    by_hand[: tick + 1] = parent.by_hand[: tick + 1]
    header = judged(header, states, parent.header.results).model_copy(update={"complete": True})
    return Replay(header, states, label_race(states), by_hand, paths_of(parent.states))


class LiveRace:
    def __init__(self, lineup: Start, config: Config) -> None:
        self.header, self.races = lineup.line_up(config)
        past = lineup.past()
        original = lineup.original()
        self._original = original.header.results if original else ()
        self.keyboards = [KeyboardPilot(lineup.assist, config.play.steady_pace) for _ in range(2)]
        entries = self.header.entries
        agent = next((entry for entry in entries if entry.role == "agent"), entries[0])
        rivals, seats = seated((lineup.stand_in(e), e.places, e.temperature) for e in entries)
        self.pilots = [
            adjusted(lineup.agent(), agent.places, agent.temperature),
            *self.keyboards,
            *rivals,
        ]
        self.seating = np.where([[e.role == "agent" for e in entries]], AGENT, FIRST_RIVAL + seats)
        for pilot, seat in enumerate(self.header.human_seats[:2], KEYBOARD):
            self.seating[0, seat] = pilot

        longest = int(
            self.races.heats["length"][0] / self.header.conditions.rules.slowest_pace / TICK
        )
        shape = (
            max(longest, int(self.races.heats["tick"][0])) + RUN_OUT + 3,
            len(self.header.entries),
        )
        self._states = np.zeros(shape, SKATER)
        self._by_hand = np.zeros(shape, bool)
        self._run_out = RUN_OUT
        self.tick = self.first_tick = int(self.races.heats["tick"][0])
        self._labels = StageLabels(shape, past.tactics if past else None)
        if past:
            rows = slice(self.tick + 1)
            self._states[rows], self._by_hand[rows] = past.states, past.by_hand
        if self.tick == 0:
            self.races.skaters["reaction"][0, self.played] = UNPROMPTED
        self._states[self.tick] = self.races.skaters[0]
        self._by_hand[self.tick] = self.played
        self._post_results()

    @property
    def over(self) -> bool:
        return self._run_out == 0

    @property
    def most_ticks(self) -> int:
        return len(self._states)

    @property
    def in_hand(self) -> bool:
        return bool(self.played.any())

    @property
    def played(self) -> np.ndarray:
        """[seat]: whether keys skate it."""
        return np.asarray((self.seating[0] == KEYBOARD) | (self.seating[0] == SECOND_KEYBOARD))

    @property
    def keyboard(self) -> KeyboardPilot:
        """The first player's, or a lone one's."""
        return self.keyboards[0]

    def pushing_seats(self) -> list[int]:
        """Of the players who have a key for it down."""
        seats = np.flatnonzero(self.played).tolist()
        return [s for s in seats if self.keyboards[self.seating[0, s] - KEYBOARD].is_pushing]

    def swap_hands(self) -> None:
        """Give the agent's seat to the keyboard, or back."""
        self.seating[0, self.header.featured_seat] = AGENT if self.in_hand else KEYBOARD
        self.keyboard.start_afresh()

    def false_start(self, seat: int) -> None:
        """The first is recalled. The second is a penalty, whoever made the first."""
        header = self.header
        if header.incidents:
            for skater in (self.races.skaters[0, seat], self._states[0, seat]):
                skater["foul"] = skater["called"] = Foul.FALSE_START
                skater["fouled"] = skater["offended"] = NOBODY
        else:
            words = "{skater} moved before the gun, and the start was recalled"
            recall = incident_at(header, self._states, 0, "recall", words, seat)
            self.header = header.model_copy(update={"incidents": (recall,)})
        self._post_results()

    def step(self) -> None:
        racing, now = self.races.racing[0], self.tick * TICK
        for seat in self.pushing_seats():
            own = self.races.skaters[0, seat]
            own["reaction"] = min(own["reaction"], now)
        self.races.step(choose_actions(self.races, self.pilots, self.seating))
        self.tick += 1
        self._states[self.tick] = self.races.skaters[0]
        self._by_hand[self.tick] = racing & self.played
        self._labels.follow(self._states[: self.tick + 1])
        self._run_out -= not racing.any()
        skaters, before = self._states[self.tick], self._states[self.tick - 1]
        incident = (
            skaters["called"].any() or skaters["impact"].max() > self.races.rules["brush_speed"]
        )
        fell = (skaters["down"] > before["down"]).any()
        if incident or fell or (racing != self.races.racing[0]).any():
            self._post_results()

    def _post_results(self) -> None:
        """The incidents, and the results of those whose race is over, for the screen."""
        header = self.header
        racing = {lane for lane, on in zip(header.lanes, self.races.racing[0], strict=True) if on}
        header = judged(header, self._states[: self.tick + 1], self._original)
        over = tuple(result for result in header.results if result.lane not in racing)
        self.header = header.model_copy(update={"results": over})

    def run(self) -> Replay:
        while not self.over:
            self.step()
        return self.finished_replay()

    def replay(self, header: Header | None = None) -> Replay:
        """The race so far, without a copy."""
        rows = slice(self.tick + 1)
        columns = self._states[rows], self._labels.tactics[rows], self._by_hand[rows]
        return Replay(header or self.header, *columns, self.races.paths)

    def finished_replay(self) -> Replay:
        """The race so far with its results, in which a seat that was taken over says so."""
        entries = tuple(
            entry.model_copy(
                update={"name": f"{entry.name} + you", "pilot": f"{entry.pilot}+{HUMAN}"}
            )
            if entry.role != "human" and self._by_hand[self.first_tick :, seat].any()
            else entry
            for seat, entry in enumerate(self.header.entries)
        )
        header = self.header.model_copy(update={"entries": entries})
        states = self._states[: self.tick + 1]
        header = judged(with_rivals_set_loose(header, states), states, self._original)
        return self.replay(header.model_copy(update={"complete": not self.races.racing.any()}))
