"""A replay, with pause, seek, its result board and exports."""

import time
from abc import abstractmethod
from collections.abc import Callable, Generator
from pathlib import Path

import pygame

from game import paths
from game.files import free_name
from game.records.library import usual_stem
from game.records.replay_file import AnyReplay
from game.ui import style
from game.ui.app import App
from game.ui.export import KINDS, export
from game.ui.playback import Playback
from game.ui.scenes.scene import Scene
from game.ui.views.view import view_of
from game.ui.widgets import Shortcut

TIMELINE = 26  # at the layout's scale
SEEKS = {"rewind": -1.0, "skip": 1.0}  # s for a press
HOLD_AFTER, HELD_SEEK_SPEED = 0.3, 8.0  # s before a held key winds on, and how many times as fast
LAST_STRIDES = 1.0  # s after a race in which the seat's keys are not taken for a replay's
EXPORT_SLICE = 0.04  # s of each frame that go to an export


class TheatreScene(Scene):
    def __init__(
        self,
        app: App,
        replay: AnyReplay,
        path: Path | None = None,
        race_again: Callable[[bool], None] | None = None,
    ) -> None:
        """With `race_again`, the race has just ended and the scene opens on its result board."""
        super().__init__(app)
        self.replay, self.race_again = replay, race_again
        self.stem = path.stem if path else usual_stem(replay.header)
        self.folder = path.parent if path else app.replays
        self.shown_for = 0.0  # s
        self.playback = Playback(replay.duration if race_again else 0.0)
        self.showing_results = race_again is not None
        self.dragging = False
        self.seek_held, self.held_for = 0.0, 0.0
        self.exporting: tuple[Path, Generator[float, None, None]] | None = None
        self.exported = 0.0  # share

    def lay_out(self) -> None:
        app, unit = self.app, self.app.unit
        self.picture = pygame.Rect(0, 0, app.stage.width, app.stage.height - TIMELINE * unit)
        self.timeline = pygame.Rect(
            20 * unit, self.picture.bottom, app.stage.width - 40 * unit, 12 * unit
        )
        self.view = view_of(self.replay.header, self.picture.size, unit, app.config.display)

    def shortcuts(self) -> list[Shortcut]:
        return self.intentions(self.captions(), self.intend)

    @abstractmethod
    def seat_keys(self) -> dict[int, str]:
        """Those that a human may still be pressing as the race ends."""

    def marks(self) -> tuple[float, ...]:
        """Times [s] to show on the timeline."""
        return ()

    def captions(self) -> dict[str, str]:
        captions = {"play": "Play, pause", "rewind": "−1 s", "skip": "+1 s", "slower": "Slower"}
        captions |= {"faster": "Faster", "results": "Result"}
        captions |= {kind: kind.upper() for kind in KINDS}
        captions |= (
            {"restart": "Race again", "new_race": "New race"}
            if self.race_again
            else {"restart": "Rewind"}
        )
        return captions

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            reach = 16 * self.app.unit
            self.dragging = self.timeline.inflate(reach, reach).collidepoint(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self.dragging = False
        elif event.type == pygame.KEYUP and self.app.keys.in_replay.get(event.key) in SEEKS:
            self.seek_held = 0.0
        if self.dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self.seek(
                (event.pos[0] - self.timeline.left) / self.timeline.width * self.replay.duration
            )
        super().handle(event)

    def press(self, key: int) -> None:
        if self.race_again and self.shown_for < LAST_STRIDES and key in self.seat_keys():
            self.shown_for = 0.0  # still hammering
            return
        if intention := self.app.keys.in_replay.get(key):
            self.seek_held, self.held_for = SEEKS.get(intention, 0.0), 0.0
            self.intend(intention)

    def intend(self, intention: str) -> None:
        playback = self.playback
        if self.exporting:
            return
        if intention in ("restart", "new_race") and self.race_again:
            self.race_again(intention == "new_race")
        elif intention == "restart" or (intention in ("play", "pause") and self.at_end):
            self.seek(0.0)
            playback.paused = False
        elif intention in ("play", "pause"):
            playback.paused = not (playback.paused or self.showing_results)
            self.showing_results = False
        elif intention in ("slower", "faster"):
            playback.change_speed(1 if intention == "faster" else -1)
        elif intention in SEEKS:
            self.seek(playback.time + SEEKS[intention])
        elif intention == "results":
            self.showing_results = not self.showing_results
        elif intention in KINDS:
            out = free_name(paths.EXPORTS, self.stem, f".{intention}")
            start = playback.time if intention == "png" else None
            self.exporting, self.exported = (
                (out, export(self.replay, out, self.app.config.display, start)),
                0.0,
            )

    @property
    def at_end(self) -> bool:
        return self.playback.time >= self.replay.duration

    def seek(self, to: float) -> None:
        self.playback.time = min(max(to, 0.0), self.replay.duration)
        self.showing_results = False

    def escape(self) -> None:
        if self.exporting:
            self.leave()
            self.app.tell("Export cancelled")
        else:
            super().escape()

    def leave(self) -> None:
        if self.exporting:
            self.exporting[1].close()
            self.exporting = None

    def update(self, seconds: float) -> None:
        self.held_for += seconds
        self.shown_for += seconds
        if self.exporting:
            self._export_a_slice(*self.exporting)
        elif self.seek_held and self.held_for > HOLD_AFTER:
            self.seek(self.playback.time + self.seek_held * HELD_SEEK_SPEED * seconds)
        elif not (self.dragging or self.showing_results or self.at_end):
            self.playback.advance(seconds)
            self.seek(self.playback.time)
            self.showing_results = self.at_end

    def _export_a_slice(self, out: Path, steps: Generator[float, None, None]) -> None:
        deadline, self.exporting = time.monotonic() + EXPORT_SLICE, None  # an error ends it
        for self.exported in steps:
            if time.monotonic() > deadline:
                self.exporting = out, steps
                return
        self.app.tell(f"Saved {out}")

    def draw(self, screen: pygame.Surface) -> None:
        unit = self.app.unit
        self.view.draw(screen, self.replay, self.playback.time)
        self._draw_timeline(screen)
        if self.showing_results:
            self.view.draw_result(screen, self.replay)
        else:
            self.view.announce(screen, "", self.playback.status)
        if self.exporting:
            box = pygame.Rect(0, 0, 460 * unit, 110 * unit).move_to(center=self.picture.center)
            style.draw_box(screen, style.PADDING, box, 12 * unit)
            kind = self.exporting[0].suffix[1:].upper()
            text = f"Writing the {kind}: {self.exported:.0%}. Esc cancels."
            style.write(
                screen, text, 20 * unit, bold=True, center=(box.centerx, box.top + 36 * unit)
            )
            bar = pygame.Rect(box.left + 30 * unit, box.top + 68 * unit, 400 * unit, 12 * unit)
            style.draw_bar(screen, bar, self.exported, style.ACCENT)

    def _draw_timeline(self, screen: pygame.Surface) -> None:
        line, duration, unit = self.timeline, max(self.replay.duration, 0.1), self.app.unit
        screen.fill(style.BACKGROUND, (0, self.picture.bottom, *self.app.stage.size))
        done = self.playback.time / duration
        style.draw_bar(screen, line, done, style.PADDING, style.RAISED)
        for split in self.marks():
            x = line.left + line.width * min(max(split / duration, 0), 1)
            pygame.draw.line(
                screen, style.MUTED, (x, line.top), (x, line.bottom - 1), max(round(2 * unit), 1)
            )
        pygame.draw.aacircle(
            screen, style.ACCENT, (line.left + done * line.width, line.centery), 9 * unit
        )
