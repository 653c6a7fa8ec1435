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
        apart = partial(deciding.keep_apart, race=race, other=other)
        together = partial(deciding.join, race=race, other=other)
        self.lines = [
            (
                "Two races",
                "Both stay, and you are not asked again.",
                partial(change, app, apart, app.back),
            ),
            (
                "One race",
                "Each fact then comes from the best source that has it.",
                partial(change, app, together, app.back),
            ),
        ]

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        unit, stage = self.app.unit, self.app.stage
        top, width = (
            (self.top + 2 * ROW_PITCH + 8) * unit,
            (stage.width - (2 * SIDE + 16) * unit) / 2,
        )
        for n, whole in enumerate(self.races):
            race = whole.race
            area = pygame.Rect(
                SIDE * unit + n * (width + 16 * unit), top, width, stage.bottom - top - 8 * unit
            )
            draw_race_panel(
                surface, area, unit, source_text(whole.claims.accounts[0]), race, race_label(race)
            )
