"""The other things that a skater could have done, each skated for a short stretch of the race."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.coaching.continuations import stand_ins
from game.racing.branch import set_free, snapshot_at
from game.racing.lineup import stand_in
from game.racing.penalties import carry_penalties
from game.racing.pilots import SCRIPTED, SHIPPED_AGENT, load_pilot, pilot_of_tactic
from game.recordings.replay import Replay
from game.rink.actions import ACTION_OF, BRAKE, DIRECTION_OF, DIRECTIONS, EFFORT_OF, FLAT_OUT, HOLD
from game.rink.line import BOLD_SHARE, STEADINESS, line_heading, nearest_action, racing_radius
from game.rink.model import Track
from game.rink.observation import Observations, RinkPilot, choose_actions
from game.rink.race import Races, Snapshot
from game.rink.race_kind import kind_of
from game.rink.results import running_places
from game.rink.skater import track_heading
from game.rink.state import NOBODY, TICK, Phase, Tactic
from game.support.compiler import compiled

SHORT, LONG = 20, 70  # ticks for which a choice is held; the long one spans a corner and a straight
MOMENTS = 80  # tried in a race
WITHIN_REACH = 8.0  # m to the skater ahead, for drafting or attacking to be a choice
RACING_LINE = -1  # in the place of a direction
AS_SKATED, WAIT_AND_PASS = "as skated", "wait and pass"
FOLLOW, ATTACK, FLAT, EASE = (
    pilot_of_tactic(tactic)
    for tactic in (Tactic.FOLLOWING, Tactic.LEADING, Tactic.FULL_SPEED, Tactic.IDLE)
)
# By name: the effort, or None for the recorded one; and whether to take the racing line.
BLENDS = {
    AS_SKATED: (None, False),
    "line": (None, True),
    "push": (FLAT_OUT, False),
    "push on the line": (FLAT_OUT, True),
    "hold": (HOLD, False),
}


class Choice(NamedTuple):
    tick: int
    end: int  # the tick from which the race is skated on as usual
    way: str
    instead_of: str = AS_SKATED

    @property
    def usual(self) -> "Choice":
        return self._replace(way=self.instead_of)

    def overlaps(self, other: "Choice") -> bool:
        return self.tick < other.end and other.tick < self.end


def choices_by_tick(replay: Replay, seat: int) -> Iterator[Choice]:
    states = replay.states
    own = states[:, seat]
    last = int(np.count_nonzero((own["phase"] == Phase.RACING) & (own["foul"] == 0)))
    for tick in range(0, min(last, len(states) - 1) - 2, max(last // MOMENTS, 1)):
        gaps = states["progress"][tick] - own["progress"][tick]
        ways = [*BLENDS.keys() - {AS_SKATED}, SHIPPED_AGENT, SCRIPTED]
        if ((gaps > 0) & (gaps < WITHIN_REACH)).any():
            ways += [FOLLOW, ATTACK]
            if tick + LONG < last and own["tangent"][tick] % np.pi:
                yield Choice(tick, tick + LONG, WAIT_AND_PASS)
        yield from (Choice(tick, min(tick + SHORT, len(states) - 1), way) for way in sorted(ways))


def choices_by_lap(replay: Replay, seat: int) -> Iterator[Choice]:
    """Splits show no more of a lap than its time and places, so one order is set against another:
    against attacking where a place was gained, and otherwise against following."""
    header, places = replay.header, running_places(replay.states)[:, seat]
    lane, result = header.entries[seat].lane, header.result_of(seat)
    splits = result.splits if result else ()
    lines = [0, *(replay.tick_at(split)[0] for split in splits)]
    falls = (
        [fall.down for fall in header.origin.falls if fall.lane == lane] if header.origin else []
    )
    for tick, end in itertools.pairwise(lines):
        if end * TICK > min(falls, default=np.inf):
            return
        usual = ATTACK if places[end] < places[tick] else FOLLOW
        if tick == 0 and kind_of(header.distance).flat_out_start:
            continue  # everyone is flat out, and the start is the least known part
        ways = {FOLLOW, FLAT} | ({ATTACK} if places[tick] > 1 else set())
        ways |= {EASE} if kind_of(header.distance).pack_waits else set()
        yield from (Choice(tick, end, way, usual) for way in sorted(ways - {usual}))


@dataclass
class _Blend:
    """A recorded skater with their effort or their line changed, kept out of trouble."""

    actions: np.ndarray  # [tick, seat]
    effort: int | None = None
    racing_line: bool = False
    name: str = "recorded"

    def act(self, observations: Observations) -> np.ndarray:
        races, race, seat = observations.races, observations.race, observations.seat
        recorded = self.actions[
            np.minimum(races.heats["tick"][race] + 1, len(self.actions) - 1), seat
        ]
        efforts = EFFORT_OF[recorded] if self.effort is None else np.full(len(race), self.effort)
        ways = np.full(len(race), RACING_LINE) if self.racing_line else DIRECTION_OF[recorded]
        own = races.skaters[race, seat], races.bodies[race, seat]
        return _nearest_allowed(*own, efforts, ways, observations.allowed, races.track)


@compiled
def _nearest_allowed(
    skaters: np.ndarray,
    bodies: np.ndarray,
    efforts: np.ndarray,
    ways: np.ndarray,
    allowed: np.ndarray,
    track: Track,
) -> np.ndarray:
    actions = np.empty(len(skaters), np.int64)
    for row in range(len(skaters)):
        skater, body, way = skaters[row], bodies[row], ways[row]
        actions[row] = ACTION_OF[efforts[row] - BRAKE, way]
        if way == RACING_LINE:
            heading = line_heading(
                skater, racing_radius(skater.speed, body, BOLD_SHARE, track), 0.0, track
            )
        elif allowed[row, actions[row]]:
            continue
        else:
            heading = track_heading(skater, track, skater.speed) + DIRECTIONS[way]
        actions[row] = nearest_action(
            skater, body, track, heading, efforts[row], allowed[row], STEADINESS
        )
    return actions


class Trials:
    """Skates choices for one seat. Scripts and the agent among the rivals react, with the luck that
    they had; a human does again what they did, as far as is safe."""

    def __init__(self, replay: Replay, seat: int) -> None:
        self.replay, self.seat = replay, seat
        actions, entries = replay.states["action"], replay.header.entries
        self.pilots, self.seating = stand_ins(replay.header)
        ways: dict[str, RinkPilot] = {way: _Blend(actions, *BLENDS[way]) for way in BLENDS}
        ways |= {
            way: load_pilot(way) for way in (SHIPPED_AGENT, SCRIPTED, FOLLOW, ATTACK, FLAT, EASE)
        }
        ways[WAIT_AND_PASS] = ways[ATTACK]  # which winds up in the draft, and goes on the straight
        self._index = {way: n for n, way in enumerate(ways, len(self.pilots))}
        self.pilots += ways.values()
        self._recorded = np.array([stand_in(entry) != entry.pilot for entry in entries])

    def skate(self, choices: list[Choice]) -> np.ndarray:
        """SKATER [step, choice, seat], from each choice's tick on, and on past its end."""
        replay, ticks = self.replay, np.array([choice.tick for choice in choices])
        races = Races.from_snapshot(replay.header.conditions, snapshot_at(replay, ticks))
        by_lap = choices[0].instead_of != AS_SKATED
        if by_lap:
            set_free(races.skaters)
        seating = np.where(self._recorded & (not by_lap), self._index[AS_SKATED], self.seating)
        seating = np.tile(seating, (len(choices), 1))
        seating[:, self.seat] = [self._index[choice.way] for choice in choices]
        races.skaters["path"][:, self.seat] = NOBODY
        carry_penalties(races.skaters, replay, self.seat, ticks * TICK)
        steps = [races.skaters.copy()]
        for _ in range(max(choice.end - choice.tick for choice in choices)):
            races.step(choose_actions(races, self.pilots, seating))
            steps.append(races.skaters.copy())
        states = np.array(steps)
        for n, choice in enumerate(choices):
            if choice.way == AS_SKATED:  # to the letter, with any foul
                states[: choice.end - choice.tick + 1, n] = replay.states[
                    choice.tick : choice.end + 1
                ]
        carry_penalties(states, replay, self.seat, ticks * TICK)  # the record has them too late
        return states

    def ends(self, choices: list[Choice], states: np.ndarray) -> Snapshot:
        """The races as each choice leaves them."""
        snapshot = snapshot_at(self.replay, [choice.tick for choice in choices])
        snapshot.heats["tick"] = [choice.end for choice in choices]
        snapshot.skaters[:] = states[[c.end - c.tick for c in choices], np.arange(len(choices))]
        return snapshot
