"""What the agent weighs in a seat at any moment of a race. A replay holds the options of a skater
who looked ahead. For anyone else, the same search is run on the recorded race."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

import numpy as np

from game.racing.branch import snapshot_at
from game.racing.pilots import HUMAN, shipped_searcher, shipped_team
from game.racing.skills import skill_of
from game.rebuild.standard_bodies import prepare_for_simulation
from game.recordings.replay import Replay
from game.recordings.thoughts import Thought
from game.rink.observation import Observations
from game.rink.orders import Order
from game.rink.race import Races
from game.rink.state import Foul, Phase

LONGEST_CHOICE = 50  # ticks, which is as far as the search looks
STILL_SHOWN = 4  # ticks for which the last thought stands in for one that is not ready


def has_choice(replay: Replay, tick: int, seat: int) -> bool:
    """Whether the skater is on their feet and racing somebody for a place."""
    if replay.relay and replay.header.origin:  # A real relay cannot be skated on.
        return False
    field = replay.states[tick]
    racing = (field["phase"] == Phase.RACING) & (field["foul"] == Foul.NONE)
    return bool(racing[seat] and racing.sum() > 1 and not field["down"][seat])


def choice_ticks(replay: Replay, seat: int, until: int) -> list[int]:
    """Return the ticks up to `until` at which a choice falls due: at each new stretch of the lap,
    on getting up, and when the seat changes hands. One who stands still is asked now and then."""
    header, last = replay.header, min(until, len(replay.states) - 2)
    own = replay.states[: last + 1, seat]
    stretches = header.stretches_at(own["progress"])
    situations = np.array([stretches, own["down"] > 0, replay.by_hand[1 : last + 2, seat]])
    changed = np.asarray(np.diff(situations, prepend=-1).any(0))
    if header.parent and header.parent.tick <= last:
        changed[header.parent.tick] = True
    changes = np.flatnonzero(changed).tolist()
    spans = zip(changes, [*changes[1:], last + 1], strict=False)
    return [tick for first, end in spans for tick in range(first, end, 2 * LONGEST_CHOICE)]


def gave_orders(replay: Replay, tick: int, seat: int) -> bool:
    """Whether an agent's order was skated from this tick, and not a human's or a script's moves."""
    header, pilot = replay.header, replay.pilot_states[tick + 1, seat]
    progress = replay.states["progress"][tick, seat]
    current = pilot["stretch"] == header.stretch_at(progress)
    return bool(current and pilot["order"] != Order.NONE and not replay.by_hand[tick + 1, seat])


def recorded_thought(replay: Replay, tick: int, seat: int) -> Thought | None:
    if replay.by_hand[tick + 1, seat]:
        return None
    return next((each for each in replay.thoughts if each[:2] == (tick, seat)), None)


def searched_thought(replay: Replay, tick: int, seat: int) -> Thought:
    """The choice is the order that was skated, or else the one that the agent would take. The
    chances are the skater's own, who goes on with their own skill after the option."""
    replay = prepare_for_simulation(replay.until(tick + 1))
    entry, pilot = replay.header.entries[seat], replay.pilot_states[tick + 1, [seat]]
    searcher = shipped_team() if replay.relay else shipped_searcher().racing_for(entry.races_for)
    seen = Observations(Races.from_snapshot(snapshot_at(replay, [tick])), *np.array([[0], [seat]]))
    given = (pilot["order"], pilot["cornering"]) if gave_orders(replay, tick, seat) else None
    skill = skill_of(HUMAN if replay.by_hand[tick + 1, seat] else entry.pilot, entry.temperature)
    options = searcher.weigh(seen, given, skill)
    return Thought(tick, seat, *(column[0] for column in options))


def _at_once(work: Callable[[], Thought]) -> Future[Thought]:
    future: Future[Thought] = Future()
    future.set_result(work())
    return future


class Thinker:
    """Finds and keeps the thoughts of one race. `start` may run a search on another thread."""

    def __init__(
        self, start: Callable[[Callable[[], Thought]], Future[Thought]] = _at_once
    ) -> None:
        self._start = start
        self._searches: dict[tuple[int, int], Future[Thought]] = {}  # by tick and seat

    def thought_at(self, replay: Replay, tick: int, seat: int) -> Thought | None:
        """Return the thought behind what is skated at `tick`, unless it is still being searched."""
        ticks = choice_ticks(replay, seat, tick + 2 * LONGEST_CHOICE)
        made = [each for each in ticks if each <= tick]
        if not (made and has_choice(replay, tick, seat)):
            return None
        wanted = ticks[max(len(made) - 2, 0) : len(made) + 1]
        for key, search in list(self._searches.items()):
            if (key[1] != seat or key[0] not in wanted) and search.cancel():  # after a seek
                del self._searches[key]
        thought = self._thought(replay, made[-1], seat)
        if thought and len(made) < len(ticks):
            self._thought(replay, ticks[len(made)], seat)  # so that it is ready in time
        elif not thought and len(made) > 1 and tick - made[-1] < STILL_SHOWN:
            thought = self._thought(replay, made[-2], seat)
        return thought

    def _thought(self, replay: Replay, tick: int, seat: int) -> Thought | None:
        if not has_choice(replay, tick, seat):
            return None
        if thought := recorded_thought(replay, tick, seat):
            return thought
        if (tick, seat) not in self._searches:
            self._searches[tick, seat] = self._start(partial(searched_thought, replay, tick, seat))
        search = self._searches[tick, seat]
        return search.result() if search.done() else None

    @property
    def is_searching(self) -> bool:
        return not all(search.done() for search in self._searches.values())
