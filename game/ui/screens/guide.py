"""The guided first race. It waits at each lesson until its key is pressed. The keys are taught from
a start, and the tactics in a second race, from just behind the leader with a few laps to go."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pygame

from game.coaching.result_words import DRAFTING
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.recordings.standings import racing_order
from game.rink.state import TICK, Phase
from game.ui import routes
from game.ui.app import App
from game.ui.parts.live_race import LiveRaceScreen
from game.ui.preference_keys import GUIDED

SEED, LANE = 3, 4
KEYS_RACE, TACTICS_RACE = (500, 4), (1000, 2)  # the distance in m, and the skaters
TACTICS_FROM = 400.0  # m from the finish
READING_TIME = 0.7  # s for which a new lesson stays up even if keys are pressed
AFTERWARDS = "That was the last lesson. Press N for a race of your own, or Esc for the menu."


class Lesson(NamedTuple):
    headline: str  # Braces stand for the key of an action.
    detail: str
    keys: tuple[str, ...]  # any of which the race waits for
    seconds: float  # how long the player must hold it
    longest: float = 8.0  # s of racing after which the next lesson starts anyway
    counts: Callable[[np.void], bool] = lambda _: True  # whether the skater is doing it right


LESSONS = (
    Lesson(
        "Hold {flat_out} to start flat out",
        "You are number 4. Corners are taken for you.",
        ("flat_out",),
        4.0,
    ),
    Lesson(
        "Flat out drains FITNESS. Hold {push}",
        "A steady push spends less. The white mark on the bar is what you will have at the line.",
        ("push",),
        2.5,
    ),
    Lesson(
        "{move_out} moves you out, {move_in} moves you in",
        "Let go, and you drift back to the racing line.",
        ("move_in", "move_out"),
        1.0,
    ),
    Lesson(
        "Hold {lean} to lean into the corners",
        "The line is shorter, but watch GRIP: on the edge, and tired, you may fall.",
        ("lean",),
        2.0,
    ),
    Lesson(
        "A new race. Hold {hold_wheel} to follow the leader closely",
        "This is holding a wheel. In the blue slipstream the leader tires, and you do not.",
        ("hold_wheel",),
        6.0,
        15.0,
        lambda skater: skater["shelter"] > DRAFTING,
    ),
    Lesson(
        "Now pass! Hold {flat_out}, and tap {move_out} twice",
        "The corner is ending. Step out, and spend what you saved down the straight.",
        ("flat_out",),
        np.inf,
        np.inf,
    ),
)
WHEEL, PASS = len(LESSONS) - 2, len(LESSONS) - 1
PASSED = (
    "You lead! Keep holding {flat_out} to the line",
    "You drift back to the inside by yourself.",
)


class GuideScreen(LiveRaceScreen):
    def __init__(self, app: App, lesson: int = 0) -> None:
        levels, (distance, skaters) = app.config.play.levels, TACTICS_RACE if lesson else KEYS_RACE
        distance = distance if app.config.track.fits(distance) else app.config.race.distance
        self.level = min(levels, key=levels.__getitem__)
        self.number, self.records, self._tapped = lesson, bool(lesson), False
        lineup = Lineup(distance, SEED, min(LANE, skaters), difficulty=self.level, skaters=skaters)
        super().__init__(app, lineup)
        self.counts_as_best, self.playback.time, self.starter = False, 0.0, None
        self.look = replace(self.look, with_lessons=True)
        self._start_lesson(lesson)

    def prepare(self) -> LiveRace:
        race = super().prepare()
        if self.number == WHEEL:
            own = race.races.skaters[0, race.header.featured_seat]
            race.keyboard.hold("hold_wheel")
            while own["progress"] < race.header.length - TACTICS_FROM and not race.over:
                race.step()
            race.keyboard.release("hold_wheel")
            race.first_tick = race.tick
        return race

    def _start_lesson(self, number: int) -> None:
        self.number = number
        self.raced = self.practised = 0.0  # s
        self.waiting: float | None = 0.0  # s spent waiting for a key, or None while racing

    def race_again(self, new_seed: bool) -> None:
        if new_seed:
            lineup = Lineup(self.app.config.race.distance, 0, difficulty=self.level)
            self.app.replace(routes.race(self.app, lineup.with_new_seed()))
        else:
            self.app.replace(GuideScreen(self.app, WHEEL if self.number >= WHEEL else 0))

    def update(self, seconds: float) -> None:
        if not (race := self.race):
            return
        lesson, before = LESSONS[self.number], self.playback.time
        doing_it = any(key in lesson.keys for key in race.keyboard.held) or self._tapped
        self._tapped = False
        if self.waiting is not None:
            self.playback.time = max(before, (race.tick - 1) * TICK)
            self.waiting += seconds
            if doing_it and (self.waiting > READING_TIME or not self.number):
                self.waiting = None
            return
        super().update(seconds)
        skater = race.races.skaters[0, race.header.featured_seat]
        self.raced += self.playback.time - before
        self.practised += (self.playback.time - before) * (doing_it and lesson.counts(skater))
        if not self.race or (self.practised < lesson.seconds and self.raced < lesson.longest):
            return
        if self.number + 1 == WHEEL:
            self.app.replace(GuideScreen(self.app, WHEEL))
        elif self.number + 1 != PASS or _is_leaving_a_corner(skater):
            self._start_lesson(self.number + 1)

    def perform(self, action: str) -> None:
        self._tapped |= action in LESSONS[self.number].keys
        super().perform(action)

    def end(self) -> None:
        self.app.remember({GUIDED: ("", "yes")})
        super().end()
        if not self.app.notice_is_error:
            self.app.notify(AFTERWARDS)

    def announce(self, surface: pygame.Surface) -> None:
        assert self.race
        keys, words = self.app.keys, LESSONS[self.number][:2]
        seat, skaters = self.race.header.featured_seat, self.race.races.skaters[0]
        if self.playback.paused:
            super().announce(surface)
        if skaters["phase"][seat] != Phase.RACING:
            return
        if self.number == PASS and racing_order(skaters)[:1] == [seat]:
            words = PASSED
        step = f"Step {self.number + 1} of {len(LESSONS)}"
        if self.waiting is not None:
            step += ": waiting for your key"
        names = {action: keys.label(action) for action in keys.skating.values()}
        self.view.show_lesson(surface, step, *(line.format(**names) for line in words))


def _is_leaving_a_corner(skater: np.void) -> bool:
    return bool(skater["tangent"] % np.pi > 0.75 * np.pi)
