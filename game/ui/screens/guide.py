"""The guided first race. It waits at each lesson until a key is pressed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pygame

from game.racing.lineup import Lineup
from game.rink.state import TICK
from game.ui import routes
from game.ui.app import App
from game.ui.parts.live_race import LiveRaceScreen
from game.ui.preference_keys import GUIDED

DISTANCE, SEED, LANE, SKATERS = 500, 3, 4, 4
LONGEST_LESSON = 8.0  # s of racing after which the next lesson starts anyway
READING_TIME = 0.7  # s for which a new lesson stays up even if keys are pressed
DRAFTING = 0.1  # the fraction of drag saved that counts as drafting


AFTERWARDS = "That was the last lesson. Press N for a race of your own, or Esc for the menu."


class Lesson(NamedTuple):
    headline: str  # Braces stand for the key of an action.
    detail: str
    is_met: Callable[[np.void, list[str]], bool]  # given the skater and the held keys
    seconds: float  # how long the player must do it


LESSONS = (
    Lesson(
        "Hold {flat_out} to start flat out",
        "You are number 4. Corners are taken for you.",
        lambda _, held: "flat_out" in held,
        4.0,
    ),
    Lesson(
        "Flat out drains FITNESS. Hold {push}",
        "A steady push spends less. The emptier the bar, the less power you have.",
        lambda _, held: "push" in held,
        2.5,
    ),
    Lesson(
        "{move_out} moves you out, {move_in} moves you in",
        "Let go, and you drift back to the racing line.",
        lambda _, held: "move_in" in held or "move_out" in held,
        1.0,
    ),
    Lesson(
        "Hold {lean} to lean into the corners",
        "The line is shorter, but watch GRIP: on the edge, and tired, you may fall.",
        lambda _, held: "lean" in held,
        2.0,
    ),
    Lesson(
        "Get right behind a skater",
        "Catch up with {flat_out}, or glide with {glide}. In the DRAFT there is less drag.",
        lambda skater, _: skater["shelter"] > DRAFTING,
        3.0,
    ),
    Lesson(
        "Spend what is left, and pass",
        "Out of a corner, step out with {move_out} and hold {flat_out} down the straight.",
        lambda *_: False,
        np.inf,
    ),
)


class GuideScreen(LiveRaceScreen):
    def __init__(self, app: App) -> None:
        levels = app.config.play.levels
        distance = DISTANCE if app.config.track.fits(DISTANCE) else app.config.race.distance
        easiest = min(levels, key=levels.__getitem__)
        super().__init__(app, Lineup(distance, SEED, LANE, difficulty=easiest, skaters=SKATERS))
        self.counts_as_best, self.playback.time = False, 0.0
        self._start_lesson(0)

    def _start_lesson(self, number: int) -> None:
        self.number = number
        self.began = self.playback.time
        self.practised = 0.0
        self.waiting: float | None = 0.0  # s spent waiting for a key, or None while racing

    def race_again(self, new_seed: bool) -> None:
        if new_seed:
            self.app.replace(routes.race(self.app, self.lineup.with_new_seed()))
        else:
            self.app.replace(GuideScreen(self.app))

    def perform(self, action: str) -> None:
        skating = action in self.app.keys.skating.values()
        if (
            skating
            and self.waiting is not None
            and (self.waiting > READING_TIME or not self.number)
        ):
            self.waiting = None
        super().perform(action)

    def update(self, seconds: float) -> None:
        race, lesson, before = self.race, LESSONS[self.number], self.playback.time
        if race and self.waiting is not None:
            self.waiting += seconds
            skater = race.races.skaters[0, race.header.featured_seat]
            held = race.keyboard.held
            holds_its_key = lesson.is_met(skater, held) and not lesson.is_met(skater, [])
            if holds_its_key and self.waiting > READING_TIME:
                self.waiting = None
            return
        super().update(seconds)
        if race and self.race and self.number + 1 < len(LESSONS):
            skater = race.races.skaters[0, race.header.featured_seat]
            if lesson.is_met(skater, race.keyboard.held):
                self.practised += self.playback.time - before
            if self.practised >= lesson.seconds or race.tick * TICK > self.began + LONGEST_LESSON:
                self._start_lesson(self.number + 1)

    def end(self) -> None:
        self.app.remember({GUIDED: ("", "yes")})
        super().end()
        if not self.app.notice_is_error:
            self.app.notify(AFTERWARDS)

    def announce(self, surface: pygame.Surface) -> None:
        keys, lesson = self.app.keys, LESSONS[self.number]
        names = {action: keys.label(action) for action in keys.skating.values()}
        if self.playback.paused:
            super().announce(surface)
        elif self.race and self.race.races.racing[0].all():
            step = f"Step {self.number + 1} of {len(LESSONS)}"
            if self.waiting is not None:
                step += ": the race waits for your key"
            headline, detail = lesson.headline.format(**names), lesson.detail.format(**names)
            self.view.announce(surface, headline, detail, 25, step)
