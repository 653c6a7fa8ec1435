"""Runs a live road race, which the user either watches or rides."""

from dataclasses import replace
from typing import ClassVar

import pygame

from game.racing.road_keyboard import KeyboardRider
from game.racing.road_lineup import RoadLineup
from game.racing.road_live import LiveRoadRace
from game.recordings.library import record
from game.road.rules import PLAYER, Move
from game.road.solver import Solution, best_play
from game.support import paths
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import BaseScreen
from game.ui.playback import Playback
from game.ui.views.road import RoadView
from game.ui.views.road_panels import IMAGES_CAPTION, draw_hint
from game.ui.widgets import Shortcut

MOVES = {move.label: move for move in Move}
WATCHING_PAUSE = 0.7  # s before a watched race starts
CATCH_UP_SPEED = 3.0  # the playback speed while moves that were typed ahead are waiting
MAX_QUEUED_MOVES = 3


class RoadScreen(BaseScreen):
    pad: ClassVar = {"a": "sprint", "up": "left", "right": "straight", "down": "right"}
    pad |= {"x": "hint", "start": "pause"}

    def __init__(self, app: App, lineup: RoadLineup, images_shown: bool = False) -> None:
        super().__init__(app)
        self.lineup, self.images_shown = lineup, images_shown
        self.race = LiveRoadRace(lineup, app.config)
        player = self.race.riders[PLAYER]
        self.keyboard = player if isinstance(player, KeyboardRider) else None
        self.turn_based = lineup.by_hand and not lineup.real_time
        countdown = app.config.play.countdown if lineup.by_hand else WATCHING_PAUSE
        self.playback = Playback(0.0 if self.turn_based else -countdown)
        self.solution: Solution | None = best_play(self.race.header.rules) if lineup.hint else None

    def lay_out(self) -> None:
        self.view = RoadView(self.race.header, self.app.stage.size, self.app.unit)

    def shortcuts(self) -> list[Shortcut]:
        left_out = "slower", "faster", "restart"
        main = {name: text for name, text in self.captions().items() if name not in left_out}
        return [*self.bound_shortcuts(main, self.perform), *self.help_and_back()]

    def key_groups(self) -> dict[str, list[Shortcut]]:
        return {"On the road": self.bound_shortcuts(self.captions(), self.perform)}

    def captions(self) -> dict[str, str]:
        captions = {name: name.title() for name in MOVES if self.keyboard}
        if not self.lineup.duel:
            captions["hint"] = "Hint"
        captions["view"] = "Agent's view" if self.keyboard else IMAGES_CAPTION
        if not self.turn_based:
            captions |= {"pause": "Pause", "slower": "Slower", "faster": "Faster"}
        return captions | {"restart": "Restart", "new_race": "New race"}

    def handle(self, event: pygame.Event) -> None:
        if self.keyboard and event.type in (pygame.KEYDOWN, pygame.KEYUP):
            move = MOVES.get(self.app.keys.on_road.get(event.key, ""))
            if move is not None and event.type == pygame.KEYDOWN:
                self.keyboard.held = move
            elif move is self.keyboard.held:
                self.keyboard.held = None
        elif event.type == pygame.WINDOWFOCUSLOST and self.keyboard and not self.turn_based:
            self.playback.paused = True
        super().handle(event)

    def press(self, key: int) -> None:
        if key in self.app.keys.on_road:
            self.perform(self.app.keys.on_road[key])

    def perform(self, action: str) -> None:
        playback = self.playback
        if action in MOVES and self.keyboard:
            if not self.turn_based:  # In real time, the last key before a turn decides the move.
                self.keyboard.pressed.clear()
            if len(self.keyboard.pressed) < MAX_QUEUED_MOVES:
                self.keyboard.pressed.append(MOVES[action])
        elif action == "hint" and self.lineup.duel:
            self.app.notify("There are no hints in a duel.")
        elif action == "hint":
            self.solution = None if self.solution else best_play(self.race.header.rules)
        elif action == "view":
            self.images_shown = not self.images_shown
        elif action in ("restart", "new_race"):
            self.race_again(action == "new_race")
        elif action == "pause" and not self.turn_based:
            playback.paused = not playback.paused
        elif action in ("slower", "faster") and not self.turn_based:
            playback.change_speed(1 if action == "faster" else -1)

    def race_again(self, new_seed: bool) -> None:
        lineup = replace(self.lineup, hint=self.solution is not None)
        lineup = lineup.with_new_seed() if new_seed else lineup
        self.app.replace(RoadScreen(self.app, lineup, self.images_shown))

    def update(self, seconds: float) -> None:
        race, playback, turn_time = self.race, self.playback, self.race.header.turn_time
        typed_ahead = self.turn_based and self.keyboard and self.keyboard.pressed
        playback.advance(seconds * (CATCH_UP_SPEED if typed_ahead else 1))
        # The race runs up to a turn ahead, so that the picture can be interpolated.
        while race.turn * turn_time < playback.time and not race.over:
            if self.turn_based and not (self.keyboard and self.keyboard.pressed):
                playback.time = race.turn * turn_time
                break
            if self.lineup.by_hand and self.solution is not None:
                race.hinted = True
            race.step()
        if race.over and playback.time >= (race.turn + 1) * turn_time:
            app = self.app
            app.replace(routes.road_ended(app, race.replay(), self.race_again, self.images_shown))

    def leave(self) -> None:
        if self.race.turn:
            path = record(self.race.replay(), paths.REPLAYS)
            if self.race.over:
                self.app.notify(f"Recorded as {path.name}")

    def draw(self, surface: pygame.Surface) -> None:
        view, time, label = self.view, self.playback.time, self.app.keys.label
        view.images_shown = self.images_shown
        view.draw(surface, self.race.replay(), time)
        if self.solution and not (self.images_shown or self.race.over):
            chances = self.solution.chances(self.race.races.riders)[0].tolist()
            captions = [f"{label(name)} {name}" if self.keyboard else name for name in MOVES]
            draw_hint(surface, view.panel, view.unit, dict(zip(captions, chances, strict=True)))
        if self.playback.paused:
            view.announce(surface, "Paused", f"{label('pause')} carries on")
        elif self.keyboard and not self.race.turn:
            headline = "You are rider 1" if self.turn_based else f"You are rider 1: {int(1 - time)}"
            advice = "End a turn in the blue cells to regain energy for a sprint"
            view.announce(surface, headline, advice)
        else:
            view.announce(surface, "", self.playback.status)
