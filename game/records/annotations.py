"""A coach's notes and arrows, which are saved in the replay's file as they are made."""

from dataclasses import replace
from pathlib import Path

from game.files import editing
from game.records.replay import Arrow, Note, Replay
from game.records.replay_file import load_rink_replay, save_replay

Marking = Note | Arrow

SHOWN_FOR = {Note: 4.0, Arrow: 2.0}  # s


def showing(replay: Replay, time: float) -> list[Marking]:
    markings: list[Marking] = [*replay.header.notes, *replay.header.arrows]
    return [mark for mark in markings if -0.06 < time - mark.time < SHOWN_FOR[type(mark)]]


class Annotations:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._done: list[tuple[list[Marking], list[Marking]]] = []  # added, and removed

    def change(self, add: list[Marking], remove: list[Marking]) -> Replay:
        replay = self._write(add, remove)
        self._done.append((add, remove))
        return replay

    def undo(self) -> Replay | None:
        """None if there is nothing left to undo."""
        if not self._done:
            return None
        added, removed = self._done[-1]
        replay = self._write(removed, added)
        self._done.pop()
        return replay

    def _write(self, add: list[Marking], remove: list[Marking]) -> Replay:
        with editing(self.path):
            return self._rewrite(add, remove)

    def _rewrite(self, add: list[Marking], remove: list[Marking]) -> Replay:
        # Read afresh, so that what another copy of the app has added is kept.
        replay = load_rink_replay(self.path)
        markings: list[Marking] = [*replay.header.notes, *replay.header.arrows, *add]
        for mark in remove:
            if mark in markings:
                markings.remove(mark)
        markings.sort(key=lambda mark: mark.time)
        changes = {
            "notes": tuple(mark for mark in markings if isinstance(mark, Note)),
            "arrows": tuple(mark for mark in markings if isinstance(mark, Arrow)),
        }
        replay = replace(replay, header=replay.header.model_copy(update=changes))
        save_replay(replay, self.path, overwrite=True)
        return replay
