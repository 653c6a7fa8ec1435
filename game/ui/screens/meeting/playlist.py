"""Lists a playlist's clips, to reorder them, present them or export them as a film."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import ClassVar

import pygame

from game.meeting.playlist import (
    CHANGED_ELSEWHERE,
    Clip,
    MissingFile,
    change_playlist,
    load_playlist,
    skaters_notes,
)
from game.meeting.segments import Segment, segments_of
from game.sport.words import clock_text
from game.support import paths
from game.support.errors import UserError
from game.support.files import free_name
from game.ui import routes
from game.ui.app import App
from game.ui.film.meeting import export_meeting
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import Commands, ask_action, ask_text, catching, run_with_progress
from game.ui.parts.export import ExportScreen
from game.ui.parts.lists import ListScreen
from game.ui.parts.playlists import make_current
from game.ui.parts.videos import find_video
from game.ui.widgets import Shortcut
from game.video.video import Video


def _shows(clip: Clip) -> str:
    beside = "two races" if clip.second else "video" if clip.with_video else ""
    parts = [f"{clip.camera}", f"{clip.speed:g}×" if clip.speed != 1 else "", beside]
    return " · ".join(filter(None, [*parts, "" if clip.ask_at is None else "asks"]))


class PlaylistScreen(ListScreen[tuple[int, Clip]]):
    columns = (("", 0.0), ("CLIP", 0.05), ("FROM, TO", 0.56), ("SHOWS", 0.73))
    enter_caption, footer_height = "Edit", 84
    key_aliases: ClassVar = {pygame.K_BACKSPACE: pygame.K_DELETE, pygame.K_F5: pygame.K_p}

    def __init__(self, app: App, file: Path) -> None:
        self.file, self.playlist = file, load_playlist(file)
        super().__init__(app, self.playlist.name)
        make_current(app, file)
        key = app.keys.label("add_clip")
        self.empty = f"No clips yet. A opens a replay; there, {key} adds what you see."
        self.removed: list[tuple[int, Clip]] = []

    def lay_out(self) -> None:
        """Read the playlist again, since a replay's screen may have added to it."""
        with self.app.showing_errors():
            self.playlist = load_playlist(self.file)
        self.title = self.playlist.name
        self.items = list(enumerate(self.playlist.clips))
        # Each call reads a replay.
        self.notes_of = cache(partial(skaters_notes, playlist=self.file))
        super().lay_out()

    def cells(self, row: tuple[int, Clip]) -> list[str]:
        index, clip = row
        span = f"{clock_text(clip.start, 1)} to {clock_text(clip.end, 1)}"
        return [f"{index + 1}", clip.title, span, _shows(clip)]

    def details(self, row: tuple[int, Clip]) -> str:
        """Leave out the coach's private note, since this screen may be on the projector."""
        _, clip = row
        private = "It has a note for the coach alone. Enter shows it." if clip.own_note else ""
        notes = self.notes_of(clip)
        about = f"The team also sees: {' · '.join(notes)}" if notes else ""
        return "\n".join(filter(None, (clip.note, about, private)))

    def pick(self, row: tuple[int, Clip]) -> None:
        self.push(routes.clip(self.app, self.file, row[0]))

    def hotkeys(self) -> list[Hotkey]:
        app = self.app
        return [
            Hotkey(pygame.K_p, "Present", partial(self.present, from_chosen=False)),
            Hotkey(pygame.K_m, "MP4", partial(self.with_segments, self.export)),
            Hotkey(pygame.K_a, "Add from a replay", lambda: self.push(routes.library(app))),
            Hotkey(pygame.K_LEFT, "Earlier", partial(self.reorder, -1)),
            Hotkey(pygame.K_RIGHT, "Later", partial(self.reorder, 1)),
            Hotkey(
                pygame.K_SPACE, "Present from this clip", lambda: self.present(from_chosen=True)
            ),
            Hotkey(pygame.K_DELETE, "Take out", self.remove_clip),
            Hotkey(pygame.K_z, "Put back", self.restore_clip),
            Hotkey(pygame.K_r, "Rename the playlist", self.ask_name),
        ]

    def shortcuts(self) -> list[Shortcut]:
        return [*super().shortcuts()[1:7], *self.help_and_back()]

    def key_groups(self) -> dict[str, list[Shortcut]]:
        return {"Keys": super().shortcuts()}

    def _change(self, change: Callable[[list[Clip]], object]) -> None:
        def changed(clips: Sequence[Clip]) -> list[Clip]:
            if clips != self.playlist.clips:
                raise UserError(CHANGED_ELSEWHERE)
            change(edited := list(clips))
            return edited

        change_playlist(
            self.file, lambda playlist: playlist.with_changes(clips=changed(playlist.clips))
        )
        self.app.lay_out()

    def reorder(self, step: int) -> None:
        old, new = self.chosen, self.chosen + step
        if 0 <= new < self.count:
            self._change(lambda clips: clips.insert(new, clips.pop(old)))
            self.move(step)

    def remove_clip(self) -> None:
        if self.count:
            index, clip = self.chosen_item
            self._change(lambda clips: clips.pop(index))
            self.removed.append((index, clip))
            self.app.notify("Taken out. Z puts it back.")

    def restore_clip(self) -> None:
        if not self.removed:
            raise UserError("No clip has been taken out.")
        self._change(lambda clips: clips.insert(*self.removed[-1]))
        self.removed.pop()

    def ask_name(self) -> None:
        def rename(name: str) -> None:
            change_playlist(
                self.file, lambda playlist: playlist.with_changes(name=name or playlist.name)
            )
            self.app.lay_out()

        ask_text(self.app, "The playlist's name", rename, self.playlist.name)

    def with_segments(
        self, then: Callable[[list[Segment]], None], without: tuple[str, ...] = ()
    ) -> None:
        app = self.app

        work = catching(
            MissingFile, partial(segments_of, self.playlist, self.file, without=without)
        )

        def found(wanted: str, video: Video) -> None:
            if video.fingerprint != wanted:
                raise UserError(f"{video.path.name} is not the video that the race is tied to.")
            self.with_segments(then, without)

        def done(outcome: list[Segment] | MissingFile) -> None:
            if not isinstance(outcome, MissingFile):
                then(outcome)
                return
            choices: Commands = {}
            if outcome.is_video:
                choices[partial(find_video, app, outcome.key, partial(found, outcome.key))] = (
                    "Find it"
                )
            choices[partial(self.with_segments, then, (*without, outcome.key))] = "Go on without it"
            ask_action(app, str(outcome), choices)

        run_with_progress(app, "Getting the clips ready", work, done)

    def present(self, from_chosen: bool) -> None:
        number = self.chosen + 1 if from_chosen else 1
        self.with_segments(lambda ready: self.push(routes.presentation(self.app, ready, number)))

    def export(self, segments: list[Segment]) -> None:
        out = free_name(paths.EXPORTS, self.file.stem, ".mp4")
        steps = export_meeting(segments, out, self.app.config.display)
        self.push(ExportScreen(self.app, out, steps))
