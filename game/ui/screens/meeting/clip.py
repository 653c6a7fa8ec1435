"""Edits one clip of a playlist: its title, notes, time range and how it is shown."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.coaching.review import Review, review
from game.meeting.playlist import (
    CHANGED_ELSEWHERE,
    Playlist,
    change_playlist,
    file_of,
    load_playlist,
)
from game.readers.times import timing_of
from game.recordings.replay_file import load_rink_replay
from game.settings.camera_view import CameraView
from game.sport.words import clock_text
from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.dialogs import Commands, ask_action, ask_choice, ask_text, run_with_progress
from game.ui.parts.labels import skaters_by_lane
from game.ui.parts.lists import CommandListScreen, Line
from game.ui.playback import SPEEDS

CAMERAS = {
    CameraView.RINK: "the whole rink",
    CameraView.PACK: "the pack",
    CameraView.FOLLOW: "follows the skater",
}
NOTES = {True: "shown to the team", False: "left out"}


class ClipScreen(CommandListScreen):
    enter_caption, escape_caption = "Change", "Done"

    def __init__(self, app: App, file: Path, index: int) -> None:
        super().__init__(app, f"Clip {index + 1}")
        self.file, self.index, clips = file, index, load_playlist(file).clips
        if index >= len(clips):
            raise UserError(CHANGED_ELSEWHERE)
        self.clip = clips[index]
        path = file_of(self.clip.race, file)
        self.replay, self.subtitle = load_rink_replay(path), path.name

    def lay_out(self) -> None:
        clip, header = self.clip, self.replay.header
        skaters: dict[int | None, str] = {None: "nobody"}
        skaters.update(skaters_by_lane(header).items())
        asks = "never" if clip.ask_at is None else f"at {clock_text(clip.ask_at, 1)}"
        lines: list[Line] = [
            self._text_row("Title", "title"),
            self._text_row("Note for the team", "note"),
            self._text_row("Note for the coach alone", "own_note"),
            ("From", clock_text(clip.start, 1), lambda: self.ask_time("From", "start")),
            ("To", clock_text(clip.end, 1), lambda: self.ask_time("To", "end")),
            self._choice_row("About", "lane", skaters),
            self._choice_row("The replay's notes for them", "with_notes", NOTES),
            self._choice_row("Camera", "camera", CAMERAS),
            self._choice_row("Speed", "speed", {speed: f"{speed:g}×" for speed in SPEEDS}),
            ("What would you do?", asks, self.ask_when),
        ]
        if clip.second:
            steps = {
                clip.second.with_changes(by_place=False): "a second race, in step by the clock"
            }
            steps[clip.second.with_changes(by_place=True)] = "a second race, in step by the place"
            lines.append(self._choice_row("Beside it", "second", {**steps, None: "nothing"}))
        elif header.video:
            videos = {True: "its video", False: "nothing"}
            lines.append(self._choice_row("Beside it", "with_video", videos))

        self.items = lines
        super().lay_out()

    def change(self, **fields: Any) -> None:
        clip = self.clip.with_changes(**fields)

        def change(playlist: Playlist) -> Playlist:
            clips = list(playlist.clips)
            if clips[self.index : self.index + 1] != [self.clip]:
                raise UserError(CHANGED_ELSEWHERE)
            clips[self.index] = clip
            return playlist.with_changes(clips=clips)

        change_playlist(self.file, change)
        self.clip = clip
        self.app.lay_out()

    def _setter(self, field: str) -> Callable[[Any], None]:
        return lambda value: self.change(**{field: value})

    def _text_row(self, title: str, field: str) -> Line:
        app, text = self.app, getattr(self.clip, field)
        return title, text, lambda: ask_text(app, title, self._setter(field), text)

    def _choice_row(self, title: str, field: str, labels: dict[Any, str]) -> Line:
        app, label = self.app, labels.get(getattr(self.clip, field), "")
        return title, label, partial(ask_choice, app, title, labels, self._setter(field))

    def ask_time(self, title: str, field: str) -> None:
        clip = self.clip
        first, last = (clip.start, clip.end) if field == "ask_at" else (0, self.replay.duration)
        span = f"from {clock_text(first, 1)} to {clock_text(last, 1)}"

        def done(text: str) -> None:
            time = 0.0 if text and not text.strip("0.,:") else timing_of(text).time
            if time is None or not first <= time <= last + 0.05:
                raise UserError(f"Type a time {span}.")
            self.change(**{field: time})

        text = "" if (now := getattr(clip, field)) is None else clock_text(now, 1)
        ask_text(self.app, f"{title}: the race's time, {span}", done, text)

    def ask_when(self) -> None:
        choices: Commands = {
            self.ask_review: "Before the decision at which the review finds a better choice",
            lambda: self.ask_time("Stop to ask", "ask_at"): "At a time that I type",
            lambda: self.change(ask_at=None): "Never",
        }
        ask_action(self.app, "Stop to ask", choices)

    def ask_review(self) -> None:
        clip, header = self.clip, self.replay.header
        seat = header.featured_seat if clip.lane is None else header.seat_of(clip.lane)

        def done(found: Review) -> None:
            times = [moment.time for moment in found.moments]
            if within := [time for time in times if clip.start <= time < clip.end]:
                self.change(ask_at=within[0], lane=header.lanes[seat])
                return
            others = ", ".join(clock_text(time, 1) for time in times)
            elsewhere = f" It finds one at {others}." if times else ""
            self.ask_time("Stop to ask anyway", "ask_at")
            self.app.notify(f"The review finds no better choice within this clip.{elsewhere}")

        work = partial(review, self.replay, seat, 0)
        run_with_progress(self.app, "Reviewing the race", work, done)
