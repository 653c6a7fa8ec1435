"""Drills: situations that a player skates again and again, and their scores."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from game.coaching.drill_list import SAVED_DRILL_TEXT, BuiltInDrill
from game.racing.branch import Branch
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import HUMAN, RIVAL
from game.recordings.replay import Replay
from game.recordings.replay_file import SUFFIX, load_rink_replay, save_replay
from game.rink.results import passing_times, running_places
from game.rink.state import Foul, Phase
from game.settings.config import Config
from game.sport.words import clock_text
from game.support.errors import UserError
from game.support.files import free_name

DISTANCE = 500  # m
SKATERS = 5
MAX_TRIES = 200  # races skated in search of a situation
CLEAR_LEAD = 0.15  # s ahead of a rival that score 88 points of 100


@dataclass(frozen=True)
class Score:
    points: int  # of 100
    words: str


@dataclass(frozen=True)
class Drill:
    name: str
    about: str
    branch: Branch
    line: float  # m of progress at which it ends
    rival: int | None = None  # the seat of the one rival to beat; None if all of them count
    side: int = 0  # on which that rival is to be passed

    def is_over(self, skater: np.void) -> bool:
        return bool(
            skater["progress"] >= self.line or skater["foul"] or skater["phase"] != Phase.RACING
        )

    def score(self, states: np.ndarray) -> Score:
        """Score an attempt from its SKATER [tick, seat]. Ending level with a rival scores 50."""
        seat, last = self.branch.seat, states[-1]
        if last["foul"][seat] or last["progress"][seat] < self.line:
            return Score(0, "A penalty" if last["foul"][seat] else "You did not get there")
        leads = (last["progress"][seat] - last["progress"]) / max(last["speed"][seat], 1.0)
        counted = np.arange(len(last)) != seat if self.rival is None else [self.rival]
        points = 50 + 50 * np.tanh(leads[counted] / CLEAR_LEAD).mean() if len(last) > 1 else 100
        if self.rival is None:
            time = passing_times(states["progress"][:, seat], np.array([self.line]))[0]
            places = running_places(last)
            place = 1 + np.count_nonzero((places < places[seat]) & (last["foul"] == Foul.NONE))
            return Score(round(points), f"Place {place}, at {clock_text(time, 2)}")
        lead = leads[self.rival]
        words = f"{abs(lead):.2f} s {'ahead' if lead > 0 else 'behind'}"
        since = states[self.branch.tick :]
        passing = since[np.argmax(since["progress"][:, seat] > since["progress"][:, self.rival])]
        outside_by = passing["offset"][seat] - passing["offset"][self.rival]
        if lead > 0 and self.side * outside_by < 0:
            return Score(round(points / 2), f"{words}, but by the other side")
        return Score(round(points), words)


def set_up(kind: BuiltInDrill, config: Config, seed: int) -> Drill:
    """Simulate races until one comes to the drill's situation, and start the drill there."""
    strength = 1.0 if kind.equal_rivals else config.play.levels[config.play.difficulty]
    length = config.track.laps(DISTANCE) * config.track.lap
    seat = kind.lane - 1
    for attempt in range(seed, seed + MAX_TRIES):
        lineup = Lineup(DISTANCE, attempt, kind.lane, RIVAL, skaters=SKATERS, strength=strength)
        race = LiveRace(lineup, config).run()
        states, tick, rival = race.states, 0, None
        if kind.situation:
            found = kind.situation(states, seat, length - states["progress"][:, seat])
            if not found.any():
                continue
            tick = int(found.argmax())
            rival = next(int(n) for n in np.argsort(-states["progress"][tick]) if n != seat)
        line = states["progress"][tick, seat] + kind.laps * config.track.lap
        branch = Branch.at(race.until(tick), tick, kind.lane, HUMAN, config.play.assist)
        line = length if line > length - 2 else line
        return Drill(kind.name, kind.about, branch, line, rival, kind.side)
    raise UserError(f"With these settings no race came to the drill '{kind.name}'.")


def save_drill(
    replay: Replay, tick: int, lane: int, name: str, config: Config, folder: Path
) -> Path:
    """Save a moment of a race as a drill, which is a branch that has not been skated yet. It keeps
    the race's results, because their penalties and places stand in every attempt."""
    branch = Branch.at(replay, tick, lane, HUMAN)
    header, races = branch.line_up(config)
    header = header.model_copy(update={"name": name, "results": replay.header.results})
    path = free_name(folder, f"drill_{header.id[:8]}", SUFFIX)
    save_replay(replace(branch.past(), header=header, paths=races.paths), path)
    return path


def saved_drill(path: Path, config: Config) -> Drill:
    """Load a drill. It lasts a lap, or to the finish if that is less than half a lap further."""
    replay = load_rink_replay(path)
    header, tick, seat = replay.header, len(replay.states) - 1, replay.header.featured_seat
    lap = header.conditions.track.lap
    line = replay.states["progress"][tick, seat] + lap
    line = header.length if line > header.length - lap / 2 else line
    branch = Branch.at(replay, tick, header.entries[seat].lane, HUMAN, config.play.assist)
    return Drill(header.name, SAVED_DRILL_TEXT, branch, line)
