"""The replay screen of a rink race, with the coach's tools for studying it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pygame

from game.coaching.drills import save_drill
from game.coaching.live_chances import chances_by_tick, has_learned_chances
from game.coaching.thinking import Thinker, choice_ticks
from game.meeting.playlist import Clip, SecondRace, add_clip, reference_to
from game.readers.formats import VIDEO_SUFFIXES
from game.recordings.replay import Replay
from game.recordings.replay_file import load_rink_replay
from game.rink.state import TICK
from game.settings.camera_view import CameraView
from game.sport.words import clock_text, moment_text
from game.support import paths
from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import UserError
from game.support.files import free_name, slug
from game.ui import routes
from game.ui.app import App
from game.ui.film.export import export, export_highlights
from game.ui.job import in_background
from game.ui.keys import MOMENT_ACTIONS
from game.ui.parts.base import is_left_click
from game.ui.parts.dialogs import ask_text
from game.ui.parts.export import ExportScreen
from game.ui.parts.finish_sequence import FinishSequence
from game.ui.parts.playlists import current_playlist
from game.ui.parts.study.annotation import AnnotationTools
from game.ui.parts.study.comparison import ComparisonTools
from game.ui.parts.study.result import ResultTools
from game.ui.parts.study.review import ReviewTools
from game.ui.parts.study.screen import StudyScreen
from game.ui.parts.videos import video_loader
from game.ui.screen import RaceAgain
from game.ui.views.timeline import draw_marks

CLIP_MARGIN = 4.0  # s before and after now that a clip covers if no loop is set


class RinkReplayScreen(StudyScreen):
    timeline_height = 52

    def __init__(
        self,
        app: App,
        replay: Replay,
        path: Path | None = None,
        race_again: RaceAgain | None = None,
        in_meet: bool = False,
    ) -> None:
        super().__init__(app, replay, path, race_again, in_meet)
        self.look = replace(self.look, shot=app.shot)
        if self.seat != replay.header.featured_seat:  # One of the squad is in it.
            self.look = replace(self.look, seat=self.seat)
        self.ending = FinishSequence(replay) if self.just_ended and replay.header.complete else None
        self._chances, self._just_opened = None, True
        # Chances need the engine, so they are computed in the background.
        if has_learned_chances(replay.header):
            self.look = replace(self.look, chances=np.full(replay.states.shape, np.nan))
            self._chances = in_background(partial(chances_by_tick, replay))
        self.annotation, self.review_tools = AnnotationTools(self), ReviewTools(self)
        self.comparison = ComparisonTools(self)
        self.result = ResultTools(self, self.review_tools.reviews)
        self._thinker = Thinker(in_background)
        self.look = replace(self.look, thinker=self._thinker if app.shows_thinking else None)
        self.commands |= {
            "view": self.next_camera,
            "thinking": self.toggle_thinking,
            "mute": app.toggle_mute,
            "highlights": self.write_highlights,
            "phone": self.write_for_a_phone,
            "next_skater": partial(self.choose_next, 1),
            "previous_skater": partial(self.choose_next, -1),
            "follow": self.toggle_following,
            "branch": lambda: self.push(routes.branch(app, self.replay, self.tick, self.seat)),
            "drill": self.name_drill,
            "add_clip": self.add_to_playlist,
        }
        if in_meet:
            self.commands["race_this"] = app.back
        elif replay.header.is_imported and not replay.relay:
            self.commands["race_this"] = self.race_this

    def race_this(self) -> None:
        self.push(routes.rerun(self.app, self.replay, self.folder))

    def keys(self) -> dict[int, str]:
        return self.app.keys.in_study

    def race_keys(self) -> dict[int, str]:
        keys = self.app.keys
        return keys.two_players if len(self.replay.header.human_seats) > 1 else keys.skating

    def captions(self) -> dict[str, dict[str, str]]:
        groups = super().captions()
        groups["View"] |= {"view": "Camera", "thinking": "Thinking", "follow": "Follow the skater"}
        groups["View"] |= {"next_skater": "Next skater", "previous_skater": "Skater before"}
        groups["View"] |= {"ghost": "A ghost", "video": "A video", "beside": "A race beside it"}
        groups["View"] |= {"in_step": "By clock, by place", "mute": "Sound off, on"}
        groups["Export"] = {
            "highlights": "Highlights",
            **groups["Export"],
            "phone": "Film for a phone",
            "report": "Review as PDF",
        }
        coach = {"review": "Debrief" if self.replay.relay else "Review"}
        if self.replay.header.is_imported and not self.replay.relay:
            coach["race_this"] = "Race this race"
        coach |= {"note": "Note", "arrow": "Draw, or drag", "pen": "Arrow, line, spotlight"}
        coach |= {"erase": "Erase", "undo": "Undo", "add_clip": "Add to the playlist"}
        coach |= {"branch": "Try again from here", "drill": "Save as a drill"}
        if self.look.review:
            lines = MOMENT_ACTIONS[: len(self.look.review.moments)]
            coach |= {name: f"Better line {n}" for n, name in enumerate(lines, 1)}
        if self.in_meet:
            groups["Playback"] |= {"race_this": "On with the meet"}
        return groups | {"Coach": coach}

    def main_actions(self) -> list[str]:
        if self.race_again:
            return ["results", "review", "restart", "new_race"]
        if self.look.beside:
            return ["in_step", *super().main_actions()]
        first = "race_this" if "race_this" in self.commands else "results"
        return [first, "play", "review" if self.just_ended else "view", "thinking"]

    def lay_out(self) -> None:
        super().lay_out()
        if self.ending:
            self.ending.lay_out(self.app, self.app.stage.size, self.look)

    def next_camera(self) -> None:
        self.app.set_camera(self.view.look.shot.next)
        self.show(shot=self.app.shot)

    def toggle_thinking(self) -> None:
        if self.look.beside or self.look.footage:
            raise UserError("The thinking is shown only with nothing beside the race.")
        self.app.shows_thinking = not self.look.thinker
        self.show(thinker=self._thinker if self.app.shows_thinking else None)

    def toggle_following(self) -> None:
        default = CameraView.PACK if self.app.shot == CameraView.FOLLOW else self.app.shot
        self.show(
            seat=self.seat,
            shot=default if self.look.shot == CameraView.FOLLOW else CameraView.FOLLOW,
        )

    def write_highlights(self) -> None:
        out = free_name(paths.EXPORTS, f"{self.stem}_highlights", ".mp4")
        steps = export_highlights(self.replay, out, self.app.config.display, self.look)
        self.app.push(ExportScreen(self.app, out, steps, self.export_remark(out)))

    def write_for_a_phone(self) -> None:
        name = slug(self.replay.header.entries[self.seat].name)[:40]
        out = free_name(paths.EXPORTS, f"{self.stem}_{name}", ".mp4")
        look = replace(self.look, seat=self.seat, upright=True)
        start, end = self.loop or (None, None)
        steps = export(self.replay, out, self.app.config.display, start, end, look=look)
        self.app.push(ExportScreen(self.app, out, steps))

    def perform(self, action: str) -> None:
        self.ending = None
        if action in MOMENT_ACTIONS and self.showing_results and self.result.buttons:
            self.result.retry(MOMENT_ACTIONS.index(action))
        else:
            super().perform(action)

    def on_covered(self) -> None:
        self.result.stop()  # Jobs take turns, and the next screen's should not wait.

    def press(self, key: int) -> None:
        """During the finish sequence a key only skips it, unless it starts another race."""
        if not self.ending or self.keys().get(key) in ("restart", "new_race"):
            super().press(key)
        elif not self.is_late_race_key(key):
            self.ending = None

    def escape(self) -> None:
        if self.ending:
            self.ending = None
        else:
            super().escape()

    def open(self, path: Path) -> None:
        if path.suffix.lower() in VIDEO_SUFFIXES:
            self.push(video_loader(self.app, path, self.comparison.accept_video))
        else:
            super().open(path)

    def step(self, steps: int) -> None:
        """Step by the video's frames or the agent's choices if they are shown, or else by ticks."""
        if (footage := self.look.shown_footage) and footage.covers(self.playback.time):
            self.playback.paused, video = True, footage.player.video
            self.seek(video.stepped(footage.gun + self.playback.time, steps) - footage.gun)
        elif self.look.thinker:
            ticks = choice_ticks(self.replay, self.seat, len(self.replay.states))
            further = [tick for tick in ticks[::steps] if (tick - self.tick) * steps > 0]
            super().step(further[0] - self.tick if further else steps)
        else:
            super().step(steps)

    def update(self, seconds: float) -> None:
        if self._just_opened:
            self._just_opened = False
            self.comparison.show_tied_video()
        if self._chances and self._chances.done():
            chances, self._chances = self._chances.result(), None
            self.look = replace(self.look, chances=chances)
            self.lay_out()
        if self.ending:
            before = self.ending.time
            self.ending.elapsed += seconds
            self.app.speaker.play_race(self.replay, before, self.ending.time)
            self.ending = None if self.ending.over else self.ending
        elif self.showing_results:
            self.result.update()
        self.delays_notices = self.ending is not None
        footage = self.look.shown_footage
        super().update(0 if footage and footage.player.is_lagging else seconds)

    def after_advance(self, before: float) -> None:
        self.app.speaker.play_along(self.replay, self.look.shown_footage, before, self.playback)
        alone = not (self.just_ended or self.loop or self.look.footage or self.look.beside)
        if self.playback.time >= self.replay.duration and alone:
            self.ending = FinishSequence(self.replay, slow_replay=False)
            self.lay_out()

    def leave(self) -> None:
        self.comparison.stop_video()
        self.result.stop()
        if self._chances:
            self._chances.cancel()

    def draw_marks(self, surface: pygame.Surface) -> None:
        draw_marks(surface, self.timeline, self.app.unit, self.replay, self.look)

    def handle(self, event: pygame.Event) -> None:
        pen = self.annotation.pen
        time = self.playback.time
        if event.type == pygame.MOUSEBUTTONDOWN and self.ending:
            self.ending = None
        elif is_left_click(event) and (retry := self._retry_under(event.pos)) >= 0:
            self.result.retry(retry)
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
                self.annotation.change_markings([drawing], [])
            elif (seat := self.view.seat_at(event.pos, self.replay, time)) is not None:
                self.choose(None if seat == self.look.seat else seat)
        super().handle(event)

    def _retry_under(self, point: tuple[int, int]) -> int:
        buttons = self.result.buttons if self.showing_results else []
        return pygame.Rect(point, (1, 1)).collidelist(buttons)

    def draw_result(self, surface: pygame.Surface) -> None:
        self.result.draw(surface)

    def draw(self, surface: pygame.Surface) -> None:
        if self.ending and not self.ending.over:
            self.ending.draw(surface)
        else:
            super().draw(surface)
            self.annotation.pen.draw(surface, self.playback.time)

    def choose(self, seat: int | None) -> None:
        review = self.look.review
        review = review if seat is None else self.review_tools.reviews.get(seat, review)
        self.show(seat=seat, shot=self.app.shot if seat is None else self.look.shot, review=review)

    def choose_next(self, step: int) -> None:
        seats = [None, *range(len(self.replay.header.entries))]
        self.choose(seats[(seats.index(self.look.seat) + step) % len(seats)])

    def export_remark(self, out: Path) -> str:
        if self.look.seat is not None or not self.replay.header.notes or out.suffix == ".csv":
            return ""
        return ", without notes. Choose a skater first to have the notes about them in it."

    def name_drill(self) -> None:
        entry = self.replay.header.entries[self.seat]
        default = f"{entry.name}, {self.replay.header.title}, from {moment_text(self.tick * TICK)}"

        def save(name: str) -> None:
            name = name or default
            save_drill(self.replay, self.tick, entry.lane, name, self.app.config, paths.DRILLS)
            self.app.notify("Saved. It is under More racing, Drills.")

        ask_text(self.app, "Save this moment as a drill", save, default[:MAX_LABEL_LENGTH])

    def add_to_playlist(self) -> None:
        """Add the loop, or else the seconds around now, as a clip with the current view."""
        replay, look, now = self.replay, self.look, self.playback.time
        around_now = max(now - CLIP_MARGIN, 0), min(now + CLIP_MARGIN, replay.duration)
        start, end = self.loop or around_now
        decision = self.review_tools.moment_shown
        file, second = current_playlist(self.app), None
        if look.beside and self.comparison.beside_file:
            other_header = look.beside.replay.header
            race = reference_to(self.comparison.beside_file, other_header, file)
            lane = other_header.lanes[look.beside.seat]
            second = SecondRace(race=race, lane=lane, by_place=look.beside.by_place)
        clip = Clip.of(replay, self.file, file, start, end, look.seat).with_changes(
            camera=look.shot,
            speed=self.playback.speed,
            with_video=look.shown_footage is not None,
            second=second,
            ask_at=decision if decision is not None and start <= decision < end else None,
        )
        playlist = add_clip(file, clip)
        span = f"{clock_text(clip.start, 1)} to {clock_text(clip.end, 1)}"
        number = len(playlist.clips)
        self.app.notify(f"{span} is clip {number} of '{playlist.name}', under Prepare, Playlists.")


def with_lane_selected(app: App, path: Path, lane: int) -> RinkReplayScreen:
    screen = RinkReplayScreen(app, load_rink_replay(path), path)
    header = screen.replay.header
    if lane in header.lanes:
        screen.show(seat=header.seat_of(lane))
    elif result := header.result_in(lane):
        app.notify(f"{result.name} has no splits, and so is not on the ice.")
    return screen
