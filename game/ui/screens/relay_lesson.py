"""A practice relay that teaches the exchange. It waits at the first, and slows the next."""

import math
from dataclasses import replace

import pygame

from game.coaching.exchange_words import exchange_words
from game.racing.live import LiveRace
from game.racing.relay_lineup import RelayLineup
from game.recordings.teams import PUSH_AT
from game.rink.state import NOBODY, TICK, Phase
from game.sport.relay import USUAL_TEAMS
from game.ui import routes
from game.ui.app import App
from game.ui.parts.labels import PRACTICE
from game.ui.parts.live_race import LiveRaceScreen

SEED, TEAMS = 3, 2
SLOW_SPEED = 0.35
READING_TIME = 5.0  # s for which the first words stay
AFTERWARDS = "That was the lesson. Press N for a relay of your own, or Esc for the menu."

# A headline and its detail. Braces stand for the key of an action.
START = (
    "Hold {push} to skate",
    "You steer whoever is racing for team 1. The other three rest inside.",
)
ON_THE_WAY = (
    "Your next skater is building up speed",
    "After a lap and a half they come out ahead of you, and a ring closes on them.",
)
NOW = (
    "The ring has closed. Press {exchange}!",
    "The push gives them your speed, and you skate on as them.",
)
BY_LEG = (
    ON_THE_WAY,
    (
        "Next time, press {exchange} as the ring closes",
        "It will come in slow motion. Too early is a weak push, and too late is a bump.",
    ),
    (
        "Now at full speed",
        "Rest refills the bars only slowly, so do not skate flat out. {hold_wheel} holds a wheel.",
    ),
)
LAST_LEG = "The last leg: hold {flat_out}!", "Nobody may exchange in the last two laps."


class RelayLessonScreen(LiveRaceScreen):
    def __init__(self, app: App) -> None:
        levels = app.config.play.levels
        level = min(levels, key=levels.__getitem__)
        lineup = RelayLineup(
            PRACTICE.distance, SEED, 1, relay=PRACTICE.relay, difficulty=level, teams=TEAMS
        )
        lineup.check(app.config)
        super().__init__(app, lineup)
        self._lineup, self.playback.time, self.starter = lineup, 0.0, None
        self.look = replace(self.look, with_lessons=True)
        self._has_started = self._has_pressed = False

    def race_again(self, new_seed: bool) -> None:
        own = replace(self._lineup, teams=USUAL_TEAMS, lane=None).with_new_seed()
        self.app.replace(routes.race(self.app, own) if new_seed else RelayLessonScreen(self.app))

    def perform(self, action: str) -> None:
        if action == "exchange" and self.race and self._leg(self.race) == 0:
            if not self._is_due(self.race):
                return  # The first push is always a good one.
            self._has_pressed = True
        super().perform(action)

    def _leg(self, race: LiveRace) -> int:
        assert race.races.relays
        return int(race.races.relays.teams["leg"][0, race.header.featured_seat])

    def _gap(self, race: LiveRace) -> float:
        """Metres to the next skater, once they are coming out."""
        relay, seat = race.replay().relay, race.header.featured_seat
        assert relay
        return (
            relay.gap_to_next(race.tick, seat) if relay.is_coming_out(race.tick, seat) else math.inf
        )

    def _is_due(self, race: LiveRace) -> bool:
        return self._leg(race) == 0 and not self._has_pressed and self._gap(race) < PUSH_AT

    def update(self, seconds: float) -> None:
        if not (race := self.race):
            return
        self._has_started |= race.keyboard.is_pushing
        if self._is_due(race):
            self.playback.time = min(self.playback.time + seconds, race.tick * TICK)
        elif self._has_started:
            slow = self._leg(race) < 2 and self._gap(race) < math.inf
            super().update(min(seconds, TICK) * (SLOW_SPEED if slow else 1))

    def end(self) -> None:
        super().end()
        if not self.app.notice_is_error:
            self.app.notify(AFTERWARDS)

    def announce(self, surface: pygame.Surface) -> None:
        assert self.race
        race, keys, seat = self.race, self.app.keys, self.race.header.featured_seat
        if self.playback.paused:
            super().announce(surface)
        if race.races.skaters["phase"][0, seat] != Phase.RACING:
            return
        replay, leg = race.replay(), min(self._leg(race), len(BY_LEG) - 1)
        words = BY_LEG[leg] if self.playback.time > READING_TIME else START
        if self._is_due(race):
            words = NOW
        elif replay.relay and replay.relay.next_at(race.tick, seat) == NOBODY:
            words = LAST_LEG
        step = exchange_words(replay, race.tick, seat) or f"Step {leg + 1} of {len(BY_LEG)}"
        names = {action: keys.label(action) for action in keys.skating.values()}
        self.view.show_lesson(surface, step, *(line.format(**names) for line in words))
