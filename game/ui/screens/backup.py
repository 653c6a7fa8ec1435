"""Backs up all of the user's work into one file, and restores it from one."""

import datetime
from functools import partial
from pathlib import Path

from game.backup.contents import SUFFIX, Contents
from game.backup.making import make_backup, summary_of, videos_of
from game.backup.restoring import FilesDiffer, OnConflict, RestoreResult, restore
from game.sport.words import counted
from game.support import paths
from game.support.files import free_name
from game.ui.app import App
from game.ui.parts.dialogs import ask_file, ask_question, catching, run_with_progress
from game.ui.parts.lists import CommandListScreen

ABOUT = (
    "A backup holds the season, profiles, replays with their notes, playlists, video marks, meets, "
    "careers, trained agents and settings. Videos are only listed. It has the athletes' private "
    "data, so keep it safe."
)


BACK_UP = "Write all your work to one file, for a stick or another computer."
RESTORE = "Take in a backup. Nothing of yours is replaced unasked."


class BackupScreen(CommandListScreen):
    enter_caption, footer_height = "Choose", 330

    def __init__(self, app: App, dropped: Path | None = None) -> None:
        super().__init__(app, "Backup")
        self.about, self.dropped = ABOUT, dropped
        self.items = [("Back up", BACK_UP, self.back_up), ("Restore", RESTORE, self.choose_file)]

    def update(self, seconds: float) -> None:
        if file := self.dropped:
            self.dropped = None
            answer = {f"Restore {file.name}": partial(self.restore, file)}
            ask_question(self.app, "Restore this backup?", answer)

    def back_up(self) -> None:
        out = free_name(paths.BACKUPS, f"inside-line-{datetime.date.today()}", SUFFIX)

        def done(contents: Contents) -> None:
            words = f"Backed up {summary_of(contents)} in\n{out}\nCopy that file to a safe place."
            self._show_outcome(words, contents, "not in it, so copy them too")

        work = partial(make_backup, out, False, self.app.settings_file)
        run_with_progress(self.app, "Backing up", work, done)

    def choose_file(self) -> None:
        ask_file(self.app, "Open a backup", {SUFFIX}, self.restore, paths.BACKUPS)

    def restore(self, file: Path, differing: OnConflict = "ask") -> None:
        work = catching(FilesDiffer, partial(restore, file, differing))

        def done(outcome: RestoreResult | FilesDiffer) -> None:
            if isinstance(outcome, RestoreResult):
                self.app.reload_preferences()
                about_videos = "not in a backup; open each one once"
                self._show_outcome(outcome.words, outcome.contents, about_videos)
                return

            keep = partial(self.restore, file, "keep")
            replace = partial(self.restore, file, "replace")
            answers = {
                "Keep mine, and restore the rest": keep,
                "Take the backup's. Mine go into a backup of their own": replace,
            }
            made, holds = outcome.contents.made, summary_of(outcome.contents)
            about = f"The backup was made on {made}, and holds {holds}.\n"
            about += f"This computer has its own {outcome.which}."
            ask_question(self.app, "Restore, though some files differ?", answers, about)

        self.about = ABOUT
        run_with_progress(self.app, "Restoring", work, done)

    def _show_outcome(self, words: str, contents: Contents, about_videos: str) -> None:
        videos = videos_of(contents)
        self.about = words
        if videos:
            self.about += f"\n\nThe marks are of {counted(len(videos), 'video')}. "
            self.about += f"Videos are {about_videos}:\n{', '.join(videos)}"
