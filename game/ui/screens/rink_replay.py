"""A rink replay in the replay screen: the coaching room."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pygame

from game.coaching.live_chances import chances_through, has_chances
from game.meeting.playlist import Clip, Second, add_clip, reference_to
from game.readers.formats import VIDEO_SUFFIXES
from game.recordings.replay import Replay
from game.recordings.replay_file import load_rink_replay
from game.rink.state import TICK
from game.settings.shot import Shot
from game.sport.words import clock_text
from game.support import paths
from game.support.checked import LONGEST_LABEL
from game.support.files import free_name
from game.ui import routes
from game.ui.app import App
from game.ui.background import in_background
from game.ui.film.export import export_highlights
from game.ui.keys import BETTER_LINES
from game.ui.parts.base import is_left_click
from game.ui.parts.dialogs import ask_text
from game.ui.parts.exporting import ExportScreen
from game.ui.parts.finale import Finale
from game.ui.parts.playlists import current_playlist
from game.ui.parts.study.company import CompanyTools
from game.ui.parts.study.marking import MarkingTools
from game.ui.parts.study.reviewing import ReviewTools
from game.ui.parts.study.room import Room
from game.ui.parts.videos import opening
from game.ui.views.timeline import draw_marks

AROUND = 4.0  # s to either side that a clip takes, where no range is set


class RinkReplayScreen(Room):
    timeline_height = 52

    def __init__(
        self,
        app: App,
        replay: Replay,
        path: Path | None = None,
        race_again: Callable[[bool], None] | None = None,
        goes_on: bool = False,
    ) -> None:
        super().__init__(app, replay, path, race_again, goes_on)
        self.look = replace(self.look, shot=app.shot)
        self.finale = Finale(replay) if self.just_ended and replay.header.complete else None
        self._chances, self._just_opened = None, True
        if has_chances(replay.header):  # they need the engine, for which a replay does not wait
            self.look = replace(self.look, chances=np.full(replay.states.shape, np.nan))
            self._chances = in_background(partial(chances_through, replay))
        self.marking, self.reviewing = MarkingTools(self), ReviewTools(self)
        self.company = CompanyTools(self)
        for tools in (self.marking, self.reviewing, self.company):
            self.commands |= tools.commands()
        self.commands |= {
            "view": self.next_camera,
            "mute": app.toggle_mute,
            "highlights": self.write_highlights,
            "next_skater": partial(self.choose_next, 1),
            "previous_skater": partial(self.choose_next, -1),
            "follow": self.toggle_following,
            "branch": lambda: self.push(routes.branch(app, self.replay, self.tick, self.seat)),
            "drill": self.name_drill,
            "add_clip": self.add_to_playlist,
        }
        if goes_on:
            self.commands["race_this"] = app.back
        elif replay.header.is_imported:
            self.commands["race_this"] = self.race_this

    def race_this(self) -> None:
        self.push(routes.rerun(self.app, self.replay, self.folder))

    def keys(self) -> dict[int, str]:
        return self.app.keys.in_study

    def seat_keys(self) -> dict[int, str]:
        keys = self.app.keys
        return keys.two_players if len(self.replay.header.human_seats) > 1 else keys.skating

    def captions(self) -> dict[str, dict[str, str]]:
        groups = super().captions()
        groups["View"] |= {"view": "Camera", "follow": "Follow the skater"}
        groups["View"] |= {"next_skater": "Next skater", "previous_skater": "Skater before"}
        groups["View"] |= {"ghost": "A ghost", "video": "A video", "beside": "A race beside it"}
        groups["View"] |= {"in_step": "By clock, by place", "mute": "Sound off, on"}
        groups["Export"] = {
            "highlights": "Highlights",
            **groups["Export"],
            "report": "Review as PDF",
        }
        coach = {"review": "Review"}
        if self.replay.header.is_imported:
            coach["race_this"] = "Race this race"
        coach |= {"note": "Note", "arrow": "Draw, or drag", "pen": "Arrow, line, spotlight"}
        coach |= {"erase": "Erase", "undo": "Undo", "add_clip": "Add to the playlist"}
        coach |= {"branch": "Try again from here", "drill": "Save as a drill"}
        if self.look.review:
            lines = BETTER_LINES[: len(self.look.review.moments)]
            coach |= {name: f"Better line {n}" for n, name in enumerate(lines, 1)}
        if self.goes_on:
            groups["Playback"] |= {"race_this": "On with the meet"}
        return groups | {"Coach": coach}

    def main_intentions(self) -> list[str]:
        return ["in_step" if self.look.beside else "race_this", *super().main_intentions()]

    def lay_out(self) -> None:
        super().lay_out()
        if self.finale:
            self.finale.lay_out(self.app, self.app.stage.size, self.look)

    def next_camera(self) -> None:
        self.app.choose_shot(self.look.shot.next)
        self.show(shot=self.app.shot)

    def toggle_following(self) -> None:
        usual = Shot.PACK if self.app.shot == Shot.FOLLOW else self.app.shot
        self.show(seat=self.seat, shot=usual if self.look.shot == Shot.FOLLOW else Shot.FOLLOW)

    def write_highlights(self) -> None:
        out = free_name(paths.EXPORTS, f"{self.stem}_highlights", ".mp4")
        steps = export_highlights(self.replay, out, self.app.config.display, self.look)
        self.app.push(ExportScreen(self.app, out, steps, self.left_out_of(out)))

    def intend(self, intention: str) -> None:
        self.finale = None
        super().intend(intention)

    def press(self, key: int) -> None:
        """In the finale, any key but those for another race only skips it."""
        if not self.finale or self.keys().get(key) in ("restart", "new_race"):
            super().press(key)
        elif not self.is_left_from_the_race(key):
            self.finale = None

    def escape(self) -> None:
        if self.finale:
            self.finale = None
        else:
            super().escape()

    def open(self, path: Path) -> None:
        if path.suffix.lower() in VIDEO_SUFFIXES:
            self.push(opening(self.app, path, self.company.take))
        else:
            super().open(path)

    def step(self, steps: int) -> None:
        """Beside a video, by its frames."""
        if (footage := self.look.shown_footage) and footage.covers(self.playback.time):
            self.playback.paused, video = True, footage.player.video
            self.seek(video.stepped(footage.gun + self.playback.time, steps) - footage.gun)
        else:
            super().step(steps)

    def update(self, seconds: float) -> None:
        if self._just_opened:
            self._just_opened = False
            self.company.show_tied_video()
        if self._chances and self._chances.done():
            chances, self._chances = self._chances.result(), None
            self.look = replace(self.look, chances=chances)
            self.lay_out()
        if self.finale:
            before = self.finale.time
            self.finale.elapsed += seconds
            self.app.speaker.follow(self.replay, before, self.finale.time)
            self.finale = None if self.finale.over else self.finale
        self.holds_notices = self.finale is not None
        footage = self.look.shown_footage
        super().update(0 if footage and footage.player.lags else seconds)

    def played(self, before: float) -> None:
        self.app.speaker.play_along(self.replay, self.look.shown_footage, before, self.playback)
        alone = not (self.just_ended or self.loop or self.look.footage or self.look.beside)
        if self.playback.time >= self.replay.duration and alone:
            self.finale = Finale(self.replay, slow_replay=False)
            self.lay_out()

    def leave(self) -> None:
        self.company.rest()
        if self._chances:
            self._chances.cancel()

    def draw_marks(self, surface: pygame.Surface) -> None:
        draw_marks(surface, self.timeline, self.app.unit, self.replay, self.look)

    def handle(self, event: pygame.Event) -> None:
        pen = self.marking.pen
        time = self.playback.time
        if event.type == pygame.MOUSEBUTTONDOWN and self.finale:
            self.finale = None
        elif is_left_click(event) and self.picture.collidepoint(event.pos):
            if not self.showing_results:
                pen.put_down(event.pos, self.view.canvases, self.app.unit)
            self.showing_results = False
        elif event.type == pygame.MOUSEMOTION and pen.is_down:
            pen.move(event.pos)
            if pen.drawing(time):
                self.playback.paused = True
        elif (
            event.type == pygame.MOUSEBUTTONUP
            and event.button == pygame.BUTTON_LEFT
            and pen.is_down
        ):
            pen.move(event.pos)
            if drawing := pen.lift(time):
                self.marking.mark([drawing], [])
            elif (seat := self.view.seat_at(event.pos, self.replay, time)) is not None:
                self.choose(None if seat == self.look.seat else seat)
        super().handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        if self.finale and not self.finale.over:
            self.finale.draw(surface)
        else:
            super().draw(surface)
            self.marking.pen.draw(surface, self.playback.time)

    def choose(self, seat: int | None) -> None:
        review = self.look.review
        review = review if seat is None else self.reviewing.reviews.get(seat, review)
        self.show(seat=seat, shot=self.app.shot if seat is None else self.look.shot, review=review)

    def choose_next(self, step: int) -> None:
        seats = [None, *range(len(self.replay.header.entries))]
        self.choose(seats[(seats.index(self.look.seat) + step) % len(seats)])

    def left_out_of(self, out: Path) -> str:
        if self.look.seat is not None or not self.replay.header.notes or out.suffix == ".csv":
            return ""
        return ", without notes. Choose a skater first to have the notes about them in it."

    def name_drill(self) -> None:
        entry = self.replay.header.entries[self.seat]
        usual = f"{entry.name}, {self.replay.header.title}, from {self.tick * TICK:.1f} s"

        def save(name: str) -> None:
            from game.coaching.drills import save_drill  # brings in numba

            save_drill(
                self.replay, self.tick, entry.lane, name or usual, self.app.config, paths.DRILLS
            )
            self.app.tell("Saved. It is under Drills in the menu.")

        ask_text(self.app, "Save this moment as a drill", save, usual[:LONGEST_LABEL])

    def add_to_playlist(self) -> None:
        """The range, or else the seconds around this moment, as they are shown now."""
        replay, look, now = self.replay, self.look, self.playback.time
        start, end = self.loop or (max(now - AROUND, 0), min(now + AROUND, replay.duration))
        decision = self.reviewing.moment_shown
        file, second = current_playlist(self.app), None
        if look.beside and self.company.beside_file:
            theirs = look.beside.replay.header
            second = Second(
                race=reference_to(self.company.beside_file, theirs, file),
                lane=theirs.lanes[look.beside.seat],
                by_place=look.beside.by_place,
            )
        clip = Clip.of(replay, self.file, file, start, end, look.seat).but(
            camera=look.shot,
            speed=self.playback.speed,
            with_video=look.shown_footage is not None,
            second=second,
            ask_at=decision if decision is not None and start <= decision < end else None,
        )
        playlist = add_clip(file, clip)
        span = f"{clock_text(clip.start, 1)} to {clock_text(clip.end, 1)}"
        self.app.tell(
            f"{span} is clip {len(playlist.clips)} of '{playlist.name}', under Playlists."
        )


def after_a_race_of_a_meet(app: App, replay: Replay, path: Path) -> RinkReplayScreen:
    return RinkReplayScreen(app, replay, path, goes_on=True)


def with_a_chosen_lane(app: App, path: Path, lane: int) -> RinkReplayScreen:
    screen = RinkReplayScreen(app, load_rink_replay(path), path)
    header = screen.replay.header
    if lane in header.lanes:
        screen.show(seat=header.seat_of(lane))
    elif result := header.result_in(lane):
        app.tell(f"{result.name} has no splits, and so is not on the ice.")
    return screen
