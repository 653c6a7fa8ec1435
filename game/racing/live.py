"""One race, recorded as it is skated."""

from collections.abc import Callable
from functools import partial

import numpy as np

from game.racing.agent import Searcher
from game.racing.incidents import incident_at
from game.racing.keyboard import KeyboardPilot
from game.racing.lineup import Start
from game.racing.pilots import HUMAN, load_seating, racing_for
from game.racing.relay_legs import with_legs
from game.racing.rerun import with_path_remark
from game.racing.verdict import with_results
from game.recordings.replay import RUN_OUT, Header, Replay
from game.recordings.teams import TeamStates
from game.recordings.thoughts import Thought
from game.rink.observation import Observations, RinkPilot
from game.rink.orders import PILOT_STATE
from game.rink.piloted import PilotedRaces
from game.rink.race import Snapshot
from game.rink.relay.state import TEAM
from game.rink.replayed import paths_of
from game.rink.state import NOBODY, SKATER, TICK, Foul
from game.rink.tactics import StageLabels, label_race
from game.settings.config import Config

AGENT, KEYBOARD, SECOND_KEYBOARD, FIRST_RIVAL = range(4)  # indices in a live race's pilots
AUTO_START_DELAY = 1.0  # s after the gun at which the assist sets off, if no key has been pressed


def skated_on(
    header: Header, parent: Replay, lead_in: Snapshot, pilots: list[RinkPilot], seating: np.ndarray
) -> Replay:
    """Record a branch of `parent`. It begins with `lead_in`, whose rows are one race at successive
    ticks, and `pilots` then skate it to its end."""
    assert header.parent
    tick = header.parent.tick
    start = lead_in.pick([-1])
    start.heats["seed"] = header.seed
    start.skaters["path"] = NOBODY  # replayed skaters now skate for themselves
    piloted = PilotedRaces.from_snapshot(start, pilots, seating)
    rows = [*parent.states[:tick], *lead_in.skaters]
    pilot_rows = [*parent.pilot_states[:tick], *lead_in.pilot_states]
    run_out = RUN_OUT
    while run_out:
        if not piloted.races.racing.any():
            run_out -= 1
        piloted.step()
        rows.append(piloted.races.skaters[0].copy())
        pilot_rows.append(piloted.pilot_states[0].copy())
    states, by_hand = np.array(rows), np.zeros((len(rows), len(seating)), bool)
    by_hand[: tick + 1] = parent.by_hand[: tick + 1]
    header = with_results(header, states, parent.header.results).model_copy(
        update={"complete": True}
    )
    paths = paths_of(parent.states)
    return Replay(header, states, label_race(states), by_hand, np.array(pilot_rows), paths)


class LiveRace:
    def __init__(self, lineup: Start, config: Config) -> None:
        self.header, self.races = lineup.line_up(config)
        past = lineup.past()
        original = lineup.original()
        self._original = original.header.results if original else ()
        self.keyboards = [KeyboardPilot(lineup.assist, config.play.steady_pace) for _ in range(2)]
        entries = self.header.entries
        agent = next((entry for entry in entries if entry.role == "agent"), entries[0])
        rivals, seats = load_seating(
            ((lineup.stand_in(e), e.races_for, e.temperature) for e in entries), lineup.load
        )
        own = racing_for(lineup.agent(), agent.races_for, agent.temperature)
        self.seating = np.where([[e.role == "agent" for e in entries]], AGENT, FIRST_RIVAL + seats)
        for pilot, seat in enumerate(self.header.human_seats[:2], KEYBOARD):
            self.seating[0, seat] = pilot
        self.piloted = PilotedRaces(self.races, [own, *self.keyboards, *rivals], self.seating)
        # Checking a protocol is too slow to repeat on every tick.
        self._searchers = {id(p): p for p in self.piloted.pilots if isinstance(p, Searcher)}

        self.tick = self.first_tick = int(self.races.heats["tick"][0])
        longest = int(self.header.length / self.header.conditions.rules.slowest_pace / TICK)
        shape = max(longest, self.tick) + RUN_OUT + 3, len(entries)
        self._states = np.zeros(shape, SKATER)
        self._by_hand = np.zeros(shape, bool)
        self._pilot_states = np.zeros(shape, PILOT_STATE)
        self._thoughts = past.thoughts if past else ()
        self._run_out = RUN_OUT
        self._labels = StageLabels(shape, past.tactics if past else None)
        self._relay = None
        if relays := self.races.relays:
            members = np.zeros((shape[0], relays.members.shape[1]), SKATER)
            self._relay = TeamStates(members, np.zeros(shape, TEAM))
        if past:
            rows = slice(self.tick + 1)
            for whole, so_far in zip(self._relay or (), past.relay or (), strict=True):
                whole[rows] = so_far
            self._states[rows], self._by_hand[rows] = past.states, past.by_hand
            self._pilot_states[rows] = past.pilot_states
            self.piloted.pilot_states[0] = past.pilot_states[-1]
        for seat in np.flatnonzero(self.played).tolist() if self.tick == 0 else ():
            self.races.change_racer(0, seat, reaction=AUTO_START_DELAY)
        self._record()
        self._by_hand[self.tick] = self.played
        self._post_results()

    @property
    def over(self) -> bool:
        return self._run_out == 0

    @property
    def most_ticks(self) -> int:
        return len(self._states)

    @property
    def is_played(self) -> bool:
        """Whether the keyboard is skating any seat."""
        return bool(self.played.any())

    @property
    def played(self) -> np.ndarray:
        """Whether the keyboard is skating each seat."""
        return np.asarray((self.seating[0] == KEYBOARD) | (self.seating[0] == SECOND_KEYBOARD))

    @property
    def keyboard(self) -> KeyboardPilot:
        """The first player's keyboard."""
        return self.keyboards[0]

    def pushing_seats(self) -> list[int]:
        """Return the seats of the players who are holding a key to push."""
        seats = np.flatnonzero(self.played).tolist()
        return [s for s in seats if self.keyboards[self.seating[0, s] - KEYBOARD].is_pushing]

    def toggle_keyboard(self) -> None:
        """Give the agent's seat to the keyboard, or back."""
        self.seating[0, self.header.featured_seat] = AGENT if self.is_played else KEYBOARD
        self.keyboard.start_afresh()

    def false_start(self, seat: int) -> None:
        """The first false start is recalled. The second is a penalty, whoever made the first."""
        header = self.header
        if header.incidents:
            foul = Foul.FALSE_START
            self.races.change_racer(0, seat, foul=foul, called=foul, fouled=NOBODY, offended=NOBODY)
            self._record()
        else:
            words = "{skater} moved before the gun, and the start was recalled"
            recall = incident_at(header, self._states, 0, "recall", words, seat)
            self.header = header.model_copy(update={"incidents": (recall,)})
        self._post_results()

    def searches_due(self) -> list[Callable[[], None]]:
        """Return the searches that the next step would make. Another thread may make them first,
        which changes nothing about the race."""
        searches: list[Callable[[], None]] = []
        for pilot, seen in self.piloted.views() if self._searchers else ():
            if (searcher := self._searchers.get(id(pilot))) is None:
                continue
            if (due := searcher.searches_due(seen)).any():
                searches.append(partial(self._search, searcher, seen.subset(due)))
        return searches

    def _search(self, searcher: Searcher, seen: Observations) -> None:
        rows = zip(seen.seat.tolist(), *searcher.search(seen), strict=True)
        self._thoughts += tuple(Thought(self.tick, *row) for row in rows)

    def step(self) -> None:
        for search in self.searches_due():
            search()
        racing, now = self.races.racing[0], self.tick * TICK
        for seat in self.pushing_seats():
            if now < self.races.skaters["reaction"][0, seat]:
                self.races.change_racer(0, seat, reaction=now)
        self.piloted.step()
        self.tick += 1
        self._record()
        self._pilot_states[self.tick] = self.piloted.pilot_states[0]
        self._by_hand[self.tick] = racing & self.played
        self._labels.follow(self._states[: self.tick + 1])
        if not racing.any():
            self._run_out -= 1
        skaters, before = self._states[self.tick], self._states[self.tick - 1]
        hit = skaters["impact"].max() > self.races.rules["brush_speed"]
        fell = (skaters["down"] > before["down"]).any()
        if skaters["called"].any() or hit or fell or (racing != self.races.racing[0]).any():
            self._post_results()

    def _record(self) -> None:
        self._states[self.tick] = self.races.skaters[0]
        if self._relay and (relays := self.races.relays):
            self._relay.members[self.tick] = relays.members[0]
            self._relay.teams[self.tick] = relays.teams[0]

    def _with_results(self, header: Header) -> Header:
        states = self._states[: self.tick + 1]
        header = with_results(header, states, self._original)
        return with_legs(header, states, self._relay.until(self.tick)) if self._relay else header

    def _post_results(self) -> None:
        """Update the header with the incidents, and with the results of those who have ended."""
        header = self.header
        racing = {lane for lane, on in zip(header.lanes, self.races.racing[0], strict=True) if on}
        header = self._with_results(header)
        over = tuple(result for result in header.results if result.lane not in racing)
        self.header = header.model_copy(update={"results": over})

    def run(self) -> Replay:
        while not self.over:
            self.step()
        return self.finished_replay()

    def replay(self, header: Header | None = None) -> Replay:
        """Return the race so far. Its arrays are not copied."""
        rows = slice(self.tick + 1)
        columns = self._states[rows], self._labels.tactics[rows], self._by_hand[rows]
        return Replay(
            header or self.header,
            *columns,
            self._pilot_states[rows],
            self.races.paths,
            self._thoughts,
            self._relay and self._relay.until(self.tick),
        )

    def finished_replay(self) -> Replay:
        """Return the race so far with its results. A seat that the user took over is renamed."""
        entries = list(self.header.entries)
        for seat, entry in enumerate(entries):
            if entry.role != "human" and self._by_hand[self.first_tick :, seat].any():
                shared = {"name": f"{entry.name} + you", "pilot": f"{entry.pilot}+{HUMAN}"}
                entries[seat] = entry.model_copy(update=shared)
        header = self.header.model_copy(update={"entries": tuple(entries)})
        header = self._with_results(with_path_remark(header, self._states[: self.tick + 1]))
        return self.replay(header.model_copy(update={"complete": not self.races.racing.any()}))
