"""Shows the result of a race that has no replay."""

import pygame

from game.season.squad import own_lanes
from game.sport.race import Race
from game.ui import style
from game.ui.app import App
from game.ui.parts.base import BaseScreen
from game.ui.views.result_board import draw_results


class ResultScreen(BaseScreen):
    def __init__(self, app: App, race: Race) -> None:
        super().__init__(app)
        self.race, self.squad_lanes = race, own_lanes(race)

    def draw(self, surface: pygame.Surface) -> None:
        surface.fill(style.BACKGROUND)
        draw_results(surface, self.app.stage, self.app.unit, self.race, self.squad_lanes)
