"""Race plans, compared."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pygame

from game.coaching.next_race import NextRace
from game.ui import routes, style
from game.ui.app import App
from game.ui.parts.listing import ListScreen

if TYPE_CHECKING:
    from game.coaching.plans import Verdict

ABOUT = (
    "The agent decides afresh at every moment and skates a finer line than the fixed plans do, "
    "so its lead is not all tactics. Watch it to see what it does."
)


class PlansScreen(ListScreen):
    columns = (
        ("PLAN", 0.0),
        ("WINS (95% INTERVAL)", 0.25),
        ("", 0.42),
        ("TOP TWO (95% INTERVAL)", 0.8),
    )
    verb, foot = "Watch a race by this plan", 84

    def __init__(self, app: App, heat: NextRace, verdicts: list[Verdict]) -> None:
        super().__init__(app, "Plans")
        self.heat, self.verdicts = heat, verdicts
        self.subtitle = f"{heat.description} · {verdicts[0].races} simulated races for each plan"

    @property
    def count(self) -> int:
        return len(self.verdicts)

    def cells(self, index: int) -> list[str]:
        verdict = self.verdicts[index]
        return [verdict.plan.name, verdict.share(verdict.wins), "", verdict.share(verdict.top_two)]

    def details(self, index: int) -> str:
        return ABOUT

    def pick(self, index: int) -> None:
        from game.coaching.plans import PlannedRace

        self.app.push(routes.race(self.app, PlannedRace.of(self.heat, self.verdicts[index].plan)))

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        super().draw_over_widgets(surface)
        unit = self.app.unit
        for row, verdict in zip(self.rows, self.verdicts[self.first :], strict=False):
            area = row.rect
            bar = pygame.Rect(
                area.left + 0.43 * area.width, area.centery - 6 * unit, 0.35 * area.width, 12 * unit
            )
            style.draw_bar(surface, bar, verdict.top_two / verdict.races, style.MUTED)
            won = bar.move_to(width=bar.width * verdict.wins / verdict.races)
            style.draw_box(surface, style.ACCENT, won, bar.height)
