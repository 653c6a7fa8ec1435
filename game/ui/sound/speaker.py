"""Plays the window's sound. Without a sound device, every method does nothing."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import TYPE_CHECKING

import pygame

from game.recordings.replay import Replay
from game.rink.state import TICK
from game.ui.playback import Playback
from game.ui.sound.cues import MAX_STEP, crowd_level, cues_of
from game.ui.sound.effects import RATE, as_bytes, effect

if TYPE_CHECKING:
    from game.video.player import Footage
    from game.video.sound import Sound

CHUNK = 0.25  # s of a video's sound that are queued at once
MAX_DRIFT = 0.2  # s that a video's sound may drift from its picture
CHANNELS = 24
CROWD_FADE = 0.25  # s over which the crowd fades in and out


class Speaker:
    def __init__(self, volume: float, muted: bool) -> None:
        self.volume, self.muted = volume, muted
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._crowd: pygame.mixer.Channel | None = None
        self._level = self._target_level = 0.0  # the crowd's level, from 0 to 1
        # `_queued_to` is a time in the video, in s.
        self._queued_to = -1.0
        self._video_plays = False
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
            pygame.mixer.set_num_channels(CHANNELS)
            pygame.mixer.set_reserved(2)
            self._crowd, self._video = pygame.mixer.Channel(0), pygame.mixer.Channel(1)

    @property
    def has_device(self) -> bool:
        return self._crowd is not None

    @property
    def loudness(self) -> float:
        """The gain. It is the volume squared, so that equal steps of volume sound about equal."""
        return 0.0 if self.muted else self.volume**2

    def _sound(self, name: str) -> pygame.mixer.Sound:
        if name not in self._sounds:
            self._sounds[name] = pygame.mixer.Sound(buffer=as_bytes(effect(name)))
        return self._sounds[name]

    def play(self, name: str, gain: float = 1.0) -> None:
        if self.has_device and self.loudness and (channel := self._sound(name).play()):
            channel.set_volume(gain * self.loudness)

    def play_race(self, replay: Replay, before: float, now: float) -> None:
        """Play what happened in a race from `before` until `now` [s]."""
        if not (self.has_device and self.loudness and 0 < now - before < MAX_STEP):
            return
        self._target_level = crowd_level(replay, replay.tick_at(now)[0])
        first, last = math.ceil(before / TICK), math.ceil(now / TICK) - 1
        if first <= last and 0 <= last < len(replay.states):
            for cue in cues_of(replay, first, last):
                self.play(cue.effect, cue.gain)

    def play_video(self, sound: Sound, playback: Playback, gun: float = 0.0) -> None:
        """Call this on each frame to keep a video's sound playing. It plays only at 1× speed."""
        if not (self.has_device and self.loudness) or playback.paused or playback.speed != 1:
            return
        self._video_plays, time = True, gun + playback.time
        if not -MAX_DRIFT < self._queued_to - time < 2 * CHUNK + MAX_DRIFT:
            self._video.stop()
        if not self._video.get_busy():
            self._queued_to = time
        if not self._video.get_queue():
            samples = sound.samples(self._queued_to, round(CHUNK * RATE))
            self._video.queue(pygame.mixer.Sound(buffer=samples.tobytes()))
            self._video.set_volume(self.loudness)
            self._queued_to += len(samples) / RATE

    def play_along(
        self, replay: Replay, footage: Footage | None, before: float, playback: Playback
    ) -> None:
        """Play the video's sound if a video is shown, and otherwise the race's sound effects."""
        if footage:
            self.play_video(footage.player.sound, playback, footage.gun)
        else:
            self.play_race(replay, before, playback.time)

    def update(self, seconds: float) -> None:
        """Call this after each frame. The crowd fades out unless `play_race` was called in it."""
        self._level += (self._target_level - self._level) * min(seconds / CROWD_FADE, 1)
        self._target_level = 0.0
        if self._crowd is None:
            return
        if not self._video_plays:
            self._video.stop()
        self._video_plays = False
        if self._level > 0.01 and not self._crowd.get_busy():
            self._crowd.play(self._sound("crowd"), loops=-1)
        self._crowd.set_volume(self._level * self.loudness)

    def set(self, volume: float, muted: bool) -> None:
        self.volume, self.muted = volume, muted
        if self.has_device and not self.loudness:
            pygame.mixer.stop()
