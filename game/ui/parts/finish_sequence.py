"""Shown after a finish: the photo if the race was close, the winner, and a slow-motion replay."""

from dataclasses import replace

import pygame

from game.coaching.highlights import deciding_moment, photo_finish
from game.recordings.replay import Replay
from game.recordings.standings import decided_at
from game.settings.camera_view import CameraView
from game.sport.words import does, time_text, winners
from game.ui import style
from game.ui.app import App
from game.ui.views.look import Look
from game.ui.views.photo import draw_photo
from game.ui.views.race import RaceView

PHOTO_SHOWN, WINNER_SHOWN = 4.0, 2.0  # s
CELEBRATION_START = 0.4  # s after the finish from which the winner is shown
BEFORE, AFTER, SLOW_SPEED = 1.6, 0.9, 0.45  # s replayed around the deciding moment, and the speed


class FinishSequence:
    def __init__(self, replay: Replay, slow_replay: bool = True) -> None:
        self.replay = replay
        self.elapsed = 0.0
        self.pair = photo_finish(replay)
        self.moment = deciding_moment(replay) if slow_replay else None
        self._photo_time = PHOTO_SHOWN if self.pair else 0.0
        self.winners = winners(replay.header.results) if slow_replay else []
        self._replay_time = self._photo_time + (WINNER_SHOWN if self.winners else 0.0)

    @property
    def over(self) -> bool:
        slow_replay = (BEFORE + AFTER) / SLOW_SPEED if self.moment else 0
        return self.elapsed >= self._replay_time + slow_replay

    @property
    def time(self) -> float:
        """The race time that is being shown, in s."""
        if self.moment and self.elapsed >= self._replay_time:
            since = self.elapsed - self._replay_time
            return max(self.moment.time - BEFORE + SLOW_SPEED * since, 0.0)
        if self.winners and self.elapsed >= self._photo_time:  # The winner is celebrating.
            since = self.elapsed - self._photo_time
            start = decided_at(self.replay) + CELEBRATION_START
            return min(start + SLOW_SPEED * since, self.replay.duration)
        return self.replay.duration

    def lay_out(self, app: App, size: tuple[int, int], look: Look) -> None:
        self._area = pygame.Rect((0, 0), size)
        look = replace(look, shot=CameraView.PACK, thinker=None)
        self.view = RaceView(self.replay.header, size, app.unit, app.config.display.trail, look)

    def draw(self, surface: pygame.Surface) -> None:
        view = self.view
        if self.pair and self.elapsed < self._photo_time:
            surface.fill(style.BACKGROUND, self._area)
            photo = self._area.inflate(-20 * view.unit, -20 * view.unit)
            draw_photo(surface, photo, view.unit, view.legible(self.replay), self.pair)
        elif self.elapsed < self._replay_time:
            first, lanes = self.winners[0], self.replay.header.lanes
            seat = lanes.index(first.lane) if first.lane in lanes else None
            view.look = replace(view.look, focus=seat)
            view.draw(surface, self.replay, self.time)
            name = view.legible(self.replay).header.results[0].name
            headline = "A dead heat!" if len(self.winners) > 1 else f"{does(name, 'win')}!"
            view.announce(surface, headline, time_text(first), size=48)
        elif self.moment:
            view.look = replace(view.look, focus=self.moment.seat)
            view.draw(surface, self.replay, self.time)
            view.show_comment(surface, self.moment.words, "SLOW REPLAY · any key skips it")
