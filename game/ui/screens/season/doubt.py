"""Two races side by side, which may be one."""

from functools import partial

import pygame

from game.season import deciding
from game.season.database import reading
from game.season.races import explained
from game.sport.provenance import source_text
from game.sport.words import race_label
from game.ui.app import App
from game.ui.parts.listing import ROW_PITCH, SIDE, LinesScreen
from game.ui.parts.season import change
from game.ui.views.race_panel import draw_race_panel


class DoubtScreen(LinesScreen):
    verb, top = "Choose", 90

    def __init__(self, app: App, race: int, other: int) -> None:
        super().__init__(app, "One race, or two?")
        with reading() as database:
            self.races = [explained(database, own) for own in (race, other)]

        apart = partial(change, app, partial(deciding.keep_apart, race=race, other=other), app.back)
        together = partial(change, app, partial(deciding.join, race=race, other=other), app.back)
        self.items = [
            ("Two races", "Both stay, and you are not asked again.", apart),
            ("One race", "Each fact then comes from the best source that has it.", together),
        ]

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        unit, stage = self.app.unit, self.app.stage

        top = (self.top + 2 * ROW_PITCH + 8) * unit
        width = (stage.width - (2 * SIDE + 16) * unit) / 2
        for n, whole in enumerate(self.races):
            left = SIDE * unit + n * (width + 16 * unit)
            area = pygame.Rect(left, top, width, stage.bottom - top - 8 * unit)
            source = source_text(whole.claims.accounts[0])
            draw_race_panel(surface, area, unit, source, whole.race, race_label(whole.race))
