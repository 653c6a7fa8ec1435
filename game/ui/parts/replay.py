"""The base class of the rink's and the road's replay screens, with looping, results and export."""

from abc import abstractmethod
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.recordings.library import usual_stem
from game.recordings.replay_file import AnyReplay
from game.support import paths
from game.support.files import free_name
from game.ui import draw, style
from game.ui.app import App
from game.ui.film.export import KINDS, export
from game.ui.parts.export import ExportScreen
from game.ui.parts.player import SKIPS, PlayerScreen
from game.ui.screen import RaceAgain
from game.ui.views.look import Look
from game.ui.views.view import make_view
from game.ui.widgets import Shortcut

MENUS = "Coach", "Export"  # groups of keys that have a button on the bar
HOLD_AFTER, HELD_SEEK_SPEED = 0.3, 8.0  # s until a held key starts winding, and the speed
KEY_GUARD = 1.0  # s after a race in which its keys are ignored, as they may still be pressed


PAD = {"a": "play", "left": "rewind", "right": "skip", "x": "results", "start": "restart"}


class ReplayScreen(PlayerScreen):
    pad = PAD
    notices_over_title = True
    timeline_height = 34  # px at 1280×720

    def __init__(
        self,
        app: App,
        replay: AnyReplay,
        path: Path | None = None,
        race_again: RaceAgain | None = None,
        in_meet: bool = False,
    ) -> None:
        """`race_again` or `in_meet` means that the race has just ended, so it opens on its result.
        A race of a meet cannot be raced again."""
        super().__init__(app)
        self.replay, self.path, self.race_again = replay, path, race_again
        self.stem = path.stem if path else usual_stem(replay.header)
        self.folder = path.parent if path else paths.REPLAYS
        self.shown_for = 0.0  # s
        self.in_meet, self.just_ended = in_meet, in_meet or race_again is not None
        self.duration = replay.duration
        self.playback.time = replay.duration if self.just_ended else 0.0
        self.showing_results = self.just_ended
        self.seek_held, self.held_for = 0.0, 0.0
        self.look = Look(for_coach=True)
        self.loop: tuple[float, float] | None = None  # s
        self.commands |= {
            "restart": self.restart,
            "loop_from": partial(self.set_loop, 0),
            "loop_to": partial(self.set_loop, 1),
            "results": self.toggle_results,
        }
        self.commands |= {kind: partial(self.export, kind) for kind in KINDS}
        if race_again:
            self.commands["restart"] = partial(race_again, False)
            self.commands["new_race"] = partial(race_again, True)

    def lay_out(self) -> None:
        app, unit = self.app, self.app.unit
        self.picture = app.stage.move_to(height=app.stage.height - self.timeline_height * unit)
        self.timeline_top = self.picture.bottom
        corner = 20 * unit, self.timeline_top + 14 * unit
        self.timeline = pygame.Rect(corner, (app.stage.width - 40 * unit, 10 * unit))
        self.view = make_view(self.replay, self.picture.size, unit, app.config.display, self.look)
        self.marks = pygame.Surface(app.stage.size, pygame.SRCALPHA)
        self.draw_marks(self.marks)

    def show(self, **changes: Any) -> None:
        self.look = replace(self.look, **changes)
        self.showing_results = False
        self.app.lay_out()

    def pause(self) -> None:
        self.playback.paused = True
        self.seek_held = 0.0

    @property
    @abstractmethod
    def step_time(self) -> float:
        """The time from one recorded state to the next, in s."""

    def keys(self) -> dict[int, str]:
        return self.app.keys.in_replay

    def shortcuts(self) -> list[Shortcut]:
        groups = self.captions()
        all_captions = {name: text for group in groups.values() for name, text in group.items()}
        main = {name: all_captions[name] for name in self.main_actions() if name in all_captions}
        menus = [
            (f"{name}…", partial(self.show_key_help, name)) for name in MENUS if name in groups
        ]
        return [*self.bound_shortcuts(main, self.perform), *menus, *self.help_and_back()]

    def main_actions(self) -> list[str]:
        return ["play", *(["restart", "new_race"] if self.race_again else ["results"]), "view"]

    def key_groups(self) -> dict[str, list[Shortcut]]:
        return {
            name: self.bound_shortcuts(group, self.perform)
            for name, group in self.captions().items()
        }

    @abstractmethod
    def race_keys(self) -> dict[int, str]:
        """Return the racing keys, which a player may still be pressing as the race ends."""

    def draw_marks(self, surface: pygame.Surface) -> None:
        """Draw the markers along the timeline. By default there are none."""

    def captions(self) -> dict[str, dict[str, str]]:
        """Return the caption of each action, under the heading of its group."""
        again = {"restart": "Retry", "new_race": "New race"}
        playback = {"play": "Play, pause"} | (again if self.race_again else {"restart": "Rewind"})
        playback |= {"rewind": "A second back", "skip": "A second on"}
        playback |= {"step_back": "A step back", "step_on": "A step on"}
        playback |= {"slower": "Slower", "faster": "Faster"}
        files = {"gif": "GIF", "mp4": "MP4", "png": "This moment as PNG", "csv": "CSV"}
        return {
            "Playback": playback,
            "View": {"results": "Result"},
            "Export": files | {"loop_from": "A range from here", "loop_to": "A range to here"},
        }

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYUP and self.app.keys.in_replay.get(event.key) in SKIPS:
            self.seek_held = 0.0
        super().handle(event)

    def is_late_race_key(self, key: int) -> bool:
        """Return whether a player is still pressing a racing key. If so, restart KEY_GUARD."""
        if self.just_ended and self.shown_for < KEY_GUARD and key in self.race_keys():
            self.shown_for = 0.0
            return True
        return False

    def press(self, key: int) -> None:
        if self.is_late_race_key(key):
            return
        if action := self.keys().get(key):
            self.seek_held = SKIPS.get(action, 0.0)
            self.held_for = 0.0
            self.perform(action)

    def restart(self) -> None:
        self.seek(self.loop[0] if self.loop else 0.0)
        self.playback.paused = False

    def play_or_pause(self) -> None:
        if self.at_end:
            self.restart()
        else:
            self.playback.paused = not (self.playback.paused or self.showing_results)
            self.showing_results = False

    def step(self, steps: int) -> None:
        self.playback.paused = True
        self.seek((round(self.playback.time / self.step_time) + steps) * self.step_time)

    def toggle_results(self) -> None:
        self.showing_results = not self.showing_results

    def set_loop(self, end: int) -> None:
        """Set the loop's start (`end` is 0) or end (1) to now. If it is there, clear the loop."""
        now, (first, last) = self.playback.time, self.loop or (0.0, self.duration)
        if self.loop and self.loop[end] == now:
            self.loop = None
            return
        if end:
            loop = first if first < now else 0.0, now
        else:
            loop = now, last if last > now else self.duration
        self.loop = loop if loop[0] < loop[1] else None
        if end:
            self.playback.paused = True

    def export(self, kind: str) -> None:
        out = free_name(paths.EXPORTS, self.stem, f".{kind}")
        start, end = (self.playback.time, None) if kind == "png" else self.loop or (None, None)
        speed = self.playback.speed if self.loop else 1.0
        display = self.app.config.display
        steps = export(self.replay, out, display, start, end, look=self.look, speed=speed)
        self.app.push(ExportScreen(self.app, out, steps, self.export_remark(out)))

    @property
    def at_end(self) -> bool:
        return self.playback.time >= self.duration

    def seek(self, time: float) -> None:
        super().seek(time)
        self.showing_results = False

    def update(self, seconds: float) -> None:
        self.held_for += seconds
        self.shown_for += seconds
        if self.seek_held and self.held_for > HOLD_AFTER:
            self.seek(self.playback.time + self.seek_held * HELD_SEEK_SPEED * seconds)
        elif not (self.dragging or self.showing_results or self.at_end):
            before = self.playback.time
            self.playback.advance(seconds)
            self.after_advance(before)
            looping = self.loop and not self.playback.paused and self.playback.time >= self.loop[1]
            self.seek(self.loop[0] if self.loop and looping else self.playback.time)
            self.showing_results = self.at_end

    def after_advance(self, before: float) -> None:
        """Called after playback has advanced from the time `before`, in s."""

    def export_remark(self, out: Path) -> str:
        """Return a remark for the user if the export leaves out something that is on screen."""
        return ""

    def draw(self, surface: pygame.Surface) -> None:
        self.view.draw(surface, self.replay, self.playback.time)
        self._draw_timeline(surface)
        if self.showing_results:
            self.draw_result(surface)
        else:
            self.view.announce(surface, "", self.playback.status)

    @abstractmethod
    def draw_result(self, surface: pygame.Surface) -> None:
        """Draw the result board over the picture."""

    def _draw_timeline(self, surface: pygame.Surface) -> None:
        line, duration, unit = self.timeline, max(self.duration, 0.1), self.app.unit
        surface.fill(style.BACKGROUND, (0, self.picture.bottom, *self.app.stage.size))
        done = self.playback.time / duration
        draw.bar(surface, line, done, style.PADDING, style.RAISED)
        if self.loop:
            first, last = (line.left + line.width * time / duration for time in self.loop)
            span = pygame.Rect(first, line.top, last - first, line.height)
            span = span.inflate(4 * unit, 6 * unit)
            pygame.draw.rect(surface, style.ACCENT, span, max(round(2 * unit), 1))
        strip = pygame.Rect(0, self.picture.bottom - 4 * unit, *self.app.stage.size)
        surface.blit(self.marks, strip, strip)
        knob = line.left + done * line.width, line.centery
        pygame.draw.aacircle(surface, style.ACCENT, knob, 9 * unit)
