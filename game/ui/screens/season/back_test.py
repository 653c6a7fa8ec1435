"""Shows how good the forecast has been: a summary, and predicted chances beside real outcomes."""

import pygame

from game.season.back_test import BackTest
from game.season.words import back_test_sentences
from game.ui import draw, style
from game.ui.app import App
from game.ui.parts.base import BaseScreen

SIDE, TOP, ROW, VERDICT = 40, 100, 41, 104  # px at 1280×720


BINS_HEADING = "THE STATED CHANCE OF WINNING, AND UNDER IT THE SHARE WHO WON"


class BackTestScreen(BaseScreen):
    def __init__(self, app: App, tests: dict[int, BackTest], invented: bool) -> None:
        super().__init__(app)
        self.sentences, self.bins = back_test_sentences(tests, invented), tests[0].win_bins

    def draw(self, surface: pygame.Surface) -> None:
        stage, unit = self.app.stage, self.app.unit
        surface.fill(style.BACKGROUND)
        position = SIDE * unit, 46 * unit
        draw.text(surface, "The forecast, tested", 40 * unit, bold=True, midleft=position)
        area = stage.inflate(-2 * SIDE * unit, -(TOP + 10) * unit).move_to(top=TOP * unit)
        *figures, verdict = self.sentences
        beside = area.move_to(width=0.48 * area.width, height=area.height - VERDICT * unit)
        draw.paragraphs(surface, figures, 18 * unit, beside)
        box = area.move_to(top=beside.bottom + 10 * unit, height=(VERDICT - 20) * unit)
        draw.box(surface, style.PANEL, box, 10 * unit)
        draw.paragraph(surface, verdict, 22 * unit, box.inflate(-36 * unit, -20 * unit))
        left, width = area.centerx + 10 * unit, 0.26 * area.width
        heading = BINS_HEADING if self.bins else ""
        draw.heading(surface, heading, 12 * unit, topleft=(left, area.top))
        for n, (starts, stated, happened) in enumerate(self.bins):
            bar = pygame.Rect(left, area.top + (36 + n * ROW) * unit, width, 12 * unit)
            draw.bar(surface, bar, stated, style.MUTED, style.PANEL)
            draw.bar(surface, bar.move(0, 15 * unit), happened, style.ACCENT, style.PANEL)
            words = f"said {stated:.0%}, won {happened:.0%} of {starts}"
            draw.text(surface, words, 16 * unit, midleft=(bar.right + 14 * unit, bar.bottom))
