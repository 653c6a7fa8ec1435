"""Stores a meet as a folder, which holds its file, a replay of each race and the results sheet."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from game.meets.meet import Meet, Slot
from game.meets.start import MeetStart
from game.racing.live import LiveRace
from game.recordings.replay import Replay
from game.recordings.replay_file import SUFFIX, load_header, load_rink_replay, save_replay
from game.recordings.results_sheet import write_sheet
from game.rink.state import Phase
from game.settings.config import Config
from game.sport.result import Result
from game.sport.rounds import RoundRace
from game.support.documents import load_document, save_document
from game.support.errors import UserError
from game.support.files import locked, slug
from game.support.parallel import Progress

MEET_FILE, SHEET = "meet.json", "results.csv"


def read_meet(path: Path) -> Meet:
    return load_document(path, Meet, "a meet")


class MeetFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.meet = path, read_meet(path / MEET_FILE)

    @classmethod
    def begin(cls, meet: Meet, path: Path, overwrite: bool = False) -> Self:
        save_document(meet, path / MEET_FILE, overwrite)
        return cls(path)

    def replay_of(self, slot: Slot) -> Path:
        return self.path / replay_name(self.meet, slot)

    def start_of(self, slot: Slot, played: bool) -> MeetStart:
        """A race that was adjourned goes on from where it stood."""
        start, path = MeetStart.of(self.meet, slot, played), self.replay_of(slot)
        with suppress(UserError):  # Usually there is no such file.
            past = load_rink_replay(path)
            header, field = past.header, self.meet.race_at(slot).skaters
            same_race = header.seed == start.seed and len(header.entries) == len(field)
            if same_race and not header.complete:
                return replace(start, adjourned=past)
        return start

    def adjourn(self, slot: Slot, replay: Replay) -> None:
        with locked(self.path / MEET_FILE):
            if slot in read_meet(self.path / MEET_FILE).waiting():
                save_replay(replay, self.replay_of(slot), overwrite=True)

    def record(self, slot: Slot, replay: Replay) -> Replay:
        """Store a finished race, and return its replay with qualifying marks such as Q. The meet's
        file is written last, so that a race counts either fully or not at all."""
        racing = replay.states["phase"] == Phase.RACING
        reserves = [replay.states["fitness"][end, seat] for seat, end in enumerate(racing.sum(0))]
        results = [
            Result(**{name: getattr(result, name) for name in Result.model_fields})
            for result in replay.header.results
        ]
        with locked(self.path / MEET_FILE):
            self.meet = read_meet(self.path / MEET_FILE)
            if slot not in self.meet.waiting():
                raise UserError("That race was skated meanwhile, in another copy of Inside Line.")
            meet = self.meet.after(slot, results, reserves)
            replay = _with_marks(replay, meet.race_at(slot))
            save_replay(replay, self.replay_of(slot), overwrite=True)
            if meet.round_at(slot).is_over:
                self._mark_replays(meet, slot)
                write_sheet(meet.races(), self.path / SHEET, overwrite=True)
            save_document(meet, self.path / MEET_FILE, overwrite=True)
            self.meet = meet
        return replay

    def skate(self, slots: Sequence[Slot], config: Config, progress: Progress) -> None:
        """Simulate these races in turn. The agent skates in the place of any player."""
        for n, slot in enumerate(slots):
            progress(n / len(slots))
            self.record(slot, LiveRace(self.start_of(slot, played=False), config).run())

    def _mark_replays(self, meet: Meet, slot: Slot) -> None:
        """Update a finished round's replays, since only now is it known who qualified by time."""
        for n, race in enumerate(meet.round_at(slot).races):
            path = self.replay_of(slot._replace(race=n))
            try:
                stored = getattr(load_header(path), "results", ())
                if [r.mark for r in stored] != [r.mark for r in race.results]:
                    with locked(path):
                        save_replay(_with_marks(load_rink_replay(path), race), path, overwrite=True)
            except UserError:
                continue  # a replay that was deleted or damaged must not stop the meet


def replay_name(meet: Meet, slot: Slot) -> str:
    """Return a file name that sorts in the order of the rounds."""
    distance, title = meet.events[slot.event].distance, slug(meet.title_of(slot)).lower()
    return f"{distance}m_round-{slot.round + 1}_{title[:60]}{SUFFIX}"


def _with_marks(replay: Replay, race: RoundRace) -> Replay:
    marks = {result.lane: result.mark for result in race.results}
    results = tuple(r.model_copy(update={"mark": marks.get(r.lane)}) for r in replay.header.results)
    return replace(replay, header=replay.header.model_copy(update={"results": results}))
