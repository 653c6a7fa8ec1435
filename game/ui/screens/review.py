"""A review: everyone's chance of winning, and one skater's key moments."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.recordings.legible import NO_FONT, Legible
from game.recordings.replay import Replay
from game.rink.state import TICK
from game.ui import lettering, style, widgets
from game.ui.app import App
from game.ui.keys import BETTER_LINES
from game.ui.parts.base import ENTER, UP_DOWN, BaseScreen
from game.ui.views.charts import chance_chart

if TYPE_CHECKING:
    from game.coaching.review import Review

SIDE, CHART_TOP, CARD, FOOT = 40, 140, 66, 240  # at the layout's scale


class ReviewScreen(BaseScreen):
    """`intend` is the replay screen's, which plays the better lines and writes the report."""

    def __init__(
        self, app: App, replay: Replay, review: Review, intend: Callable[[str], None]
    ) -> None:
        super().__init__(app)
        self.replay, self.review, self.intend, self.chosen = replay, review, intend, 0

    def lay_out(self) -> None:
        stage, unit = self.app.stage, self.app.unit
        width, top = stage.width - 2 * SIDE * unit, stage.height - FOOT * unit
        self.backdrop = pygame.Surface(stage.size)
        self.backdrop.fill(style.BACKGROUND)
        self.chart = chance_chart(self.replay, self.review, self.review.seat)
        area = pygame.Rect(SIDE * unit, CHART_TOP * unit, width, top - (CHART_TOP + 34) * unit)
        self.chart.draw_lines(self.backdrop, area, unit)
        self._draw_words(self.backdrop, area)
        self.cards = [
            widgets.button(
                self.app.widgets,
                pygame.Rect(SIDE * unit, top + n * (CARD + 8) * unit, width, CARD * unit),
                "",
                "#row",
                partial(self.act, BETTER_LINES[n]),
            )
            for n in range(len(self.review.moments))
        ]
        widgets.highlight(self.cards, self.chosen)

    def shortcuts(self) -> list[widgets.Shortcut]:
        captions = dict.fromkeys(BETTER_LINES[: len(self.review.moments)], "Play the better line")
        return self.intentions(captions | {"report": "PDF for the athlete"}, self.act)

    def press(self, key: int) -> None:
        if key in UP_DOWN and self.cards:
            self.chosen = (self.chosen + UP_DOWN[key]) % len(self.cards)
            widgets.highlight(self.cards, self.chosen)
        elif key in ENTER:
            self.act(BETTER_LINES[self.chosen])
        elif key in self.app.keys.in_study:
            self.act(self.app.keys.in_study[key])

    def act(self, intention: str) -> None:
        if intention in BETTER_LINES[: len(self.review.moments)]:
            self.app.back()
            self.intend(intention)
        elif intention == "report":
            self.intend(intention)

    def _draw_words(self, surface: pygame.Surface, chart: pygame.Rect) -> None:
        unit, header, review = self.app.unit, self.replay.header, self.review
        legible = Legible.of(header, lettering.can_show)
        title = f"Review: {legible.name(header.entries[review.seat])}, {header.title}"
        style.write(
            surface, title, 34 * unit, bold=True, room=chart.width, midleft=(chart.left, 32 * unit)
        )
        lines = [f"Result: {review.outcome}", *review.remarks, *([NO_FONT] if legible else [])]
        below = pygame.Rect(chart.left, 56 * unit, chart.width, 44 * unit)
        style.write_paragraph(surface, legible.text(". ".join(lines)) + ".", 17 * unit, below)
        below = below.move_to(top=below.bottom, height=chart.top - below.bottom - 4 * unit)
        style.write_paragraph(surface, review.method, 13 * unit, below)
        pitch = min((chart.width - 150 * unit) / len(header.entries), 300 * unit)
        for n, entry in enumerate(header.entries):
            x, y = chart.left + 160 * unit + n * pitch, chart.top + 17 * unit
            style.draw_helmet(surface, entry.lane, (x, y), 9 * unit)
            style.write(
                surface,
                legible.name(entry),
                14 * unit,
                room=pitch - 34 * unit,
                midleft=(x + 14 * unit, y),
            )
        for seconds in range(0, int(self.replay.duration), 5 if self.replay.duration < 70 else 20):
            place = self.chart.point(seconds / TICK, 0)[0], chart.bottom + 12 * unit
            style.write(surface, f"{seconds} s", 12 * unit, style.MUTED, center=place)
        for n, moment in enumerate(review.moments, 1):
            tick = round(moment.time / TICK)
            self._draw_number(surface, n, self.chart.point(tick, self.chart.lines[-1][0][tick]))
        if not review.moments:
            place = chart.centerx, chart.bottom + 110 * unit
            style.write(surface, review.summary, 24 * unit, center=place)

    def _draw_number(
        self, surface: pygame.Surface, number: int, centre: tuple[float, float]
    ) -> None:
        unit = self.app.unit
        style.draw_box(
            surface,
            style.ACCENT,
            pygame.Rect(0, 0, 26 * unit, 26 * unit).move_to(center=centre),
            5 * unit,
        )
        style.write(surface, str(number), 17 * unit, style.INK, True, center=centre)

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(self.backdrop, (0, 0))

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        unit = self.app.unit
        for n, (card, moment) in enumerate(zip(self.cards, self.review.moments, strict=True), 1):
            (x, y), room = card.rect.midleft, card.rect.width - 80 * unit
            self._draw_number(surface, n, (x + 30 * unit, y))
            style.write(
                surface,
                moment.advice,
                19 * unit,
                bold=True,
                room=room,
                midleft=(x + 60 * unit, y - 11 * unit),
            )
            style.write(
                surface,
                moment.evidence,
                14 * unit,
                room=room,
                midleft=(x + 60 * unit, y + 15 * unit),
            )
