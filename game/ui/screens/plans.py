"""Race plans, compared."""

import pygame

from game.coaching.next_race import NextRace
from game.coaching.plans import PlannedRace, Verdict, conclusion, level_word
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.listing import ListScreen


class PlansScreen(ListScreen):
    columns = (
        ("PLAN", 0.0),
        ("WINS (95% INTERVAL)", 0.42),
        ("TOP TWO (95% INTERVAL)", 0.64),
        ("WITH THE BEST", 0.87),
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
        level = level_word(verdict, self.verdicts)
        return [verdict.plan.name.capitalize(), str(verdict.wins), str(verdict.top_two), level]

    def details(self, index: int) -> str:
        return f"{' '.join(self.verdicts[index].plan.orders)}\n{conclusion(self.verdicts)}"

    def actions(self) -> list[Action]:
        return [Action(pygame.K_r, "Race it yourself", lambda: self._race(self.chosen, True))]

    def pick(self, index: int) -> None:
        self._race(index, False)

    def _race(self, index: int, played: bool) -> None:
        self.push(routes.race(self.app, PlannedRace.of(self.heat, self.verdicts[index], played)))
