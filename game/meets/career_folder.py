"""Stores a career as a folder, which holds the career's file and a subfolder for each meet."""

import datetime
from collections.abc import Callable
from pathlib import Path
from typing import Self

from game.meets.career import Career
from game.meets.folder import MEET_FILE, MeetFolder
from game.meets.training import Focus
from game.settings.config import Config
from game.support.documents import load_document, save_document
from game.support.files import locked

CAREER_FILE = "career.json"


def read_career(path: Path) -> Career:
    return load_document(path, Career, "a career")


class CareerFolder:
    """Each step writes a single file, so the program can be killed between steps without loss."""

    def __init__(self, path: Path) -> None:
        self.path, self.career = path, read_career(path / CAREER_FILE)

    @classmethod
    def begin(cls, career: Career, path: Path) -> Self:
        save_document(career, path / CAREER_FILE)
        return cls(path)

    def meet_path(self, index: int) -> Path:
        return self.path / f"meet-{index + 1:02}"

    def train(self, focus: Focus) -> None:
        self._change(lambda career: career if career.trained else career.with_training(focus))

    def open_meet(self, config: Config) -> MeetFolder:
        """Open the current meet, and make its draw if that has not been done."""
        path = self.meet_path(len(self.career.past))
        if (path / MEET_FILE).exists():
            return MeetFolder(path)
        return MeetFolder.begin(self.career.next_meet(datetime.date.today(), config), path)

    def count_finished_meet(self) -> None:
        """Add the current meet to the career, if it is over."""

        def with_finished_meet(career: Career) -> Career:
            path = self.meet_path(len(career.past))
            if career.trained and (path / MEET_FILE).exists():
                meet = MeetFolder(path).meet
                return career.after(meet) if meet.is_over else career
            return career

        self._change(with_finished_meet)

    def _change(self, change: Callable[[Career], Career]) -> None:
        file = self.path / CAREER_FILE
        with locked(file):
            before = read_career(file)
            if (after := change(before)) != before:
                save_document(after, file, overwrite=True)
            self.career = after
