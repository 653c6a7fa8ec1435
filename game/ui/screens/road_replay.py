"""The replay screen of a road race."""

import pygame

from game.recordings.road_replay import RoadReplay
from game.ui.app import App
from game.ui.parts.replay import ReplayScreen
from game.ui.screen import RaceAgain
from game.ui.views.look import Look
from game.ui.views.road import RoadView
from game.ui.views.road_panels import IMAGES_CAPTION


class RoadReplayScreen(ReplayScreen):
    replay: RoadReplay
    view: RoadView

    @property
    def step_time(self) -> float:
        return self.replay.header.turn_time

    def captions(self) -> dict[str, dict[str, str]]:
        groups = super().captions()
        groups["View"] = {"view": IMAGES_CAPTION} | groups["View"]
        return groups

    def draw_result(self, surface: pygame.Surface) -> None:
        self.view.draw_result(surface, self.replay)

    def race_keys(self) -> dict[int, str]:
        return self.app.keys.riding

    def perform(self, action: str) -> None:
        if action == "view":
            self.show(images=not self.look.images)
        super().perform(action)


def after_race(app: App, replay: RoadReplay, again: RaceAgain, images: bool) -> RoadReplayScreen:
    screen = RoadReplayScreen(app, replay, race_again=again)
    screen.look = Look(images=images)
    return screen
