"""Shows two of the season's races side by side, and asks whether they are the same race."""

from collections.abc import Callable
from functools import partial

import pygame

from game.season import user_decisions
from game.season.database import reading
from game.season.races import merged_race_of
from game.sport.provenance import source_text
from game.sport.words import race_label
from game.ui.app import App
from game.ui.parts.lists import ROW_PITCH, SIDE, CommandListScreen
from game.ui.parts.season import change_season
from game.ui.views.race_panel import draw_race_panel
from game.ui.widgets import Command


class SameRaceScreen(CommandListScreen):
    enter_caption, top = "Choose", 90

    def __init__(self, app: App, race: int, other: int) -> None:
        super().__init__(app, "One race, or two?")
        with reading() as database:
            self.races = [merged_race_of(database, race_id) for race_id in (race, other)]

        def decide(decision: Callable[..., str]) -> Command:
            return partial(change_season, app, partial(decision, race=race, other=other), app.back)

        apart, together = decide(user_decisions.keep_apart), decide(user_decisions.join)
        self.items = [
            ("Two races", "Both stay, and you are not asked again.", apart),
            ("One race", "Each fact then comes from the best source that has it.", together),
        ]

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        unit, stage = self.app.unit, self.app.stage

        top = (self.top + 2 * ROW_PITCH + 8) * unit
        width = (stage.width - (2 * SIDE + 16) * unit) / 2
        for n, merged in enumerate(self.races):
            left = SIDE * unit + n * (width + 16 * unit)
            area = pygame.Rect(left, top, width, stage.bottom - top - 8 * unit)
            source = source_text(merged.claims.accounts[0])
            draw_race_panel(surface, area, unit, source, merged.race, race_label(merged.race))
