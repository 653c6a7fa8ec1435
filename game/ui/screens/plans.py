"""Lists the compared race plans with their chances, and lets the user watch or race one."""

from functools import partial

import pygame

from game.coaching.next_race import NextRace
from game.coaching.plan_words import STANDING_WORDS, conclusion, second_rate
from game.coaching.plans import PlannedRace, PlanResult
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.lists import ListScreen


class PlansScreen(ListScreen[PlanResult]):
    enter_caption, footer_height = "Watch a race by this plan", 124

    def __init__(self, app: App, heat: NextRace, verdicts: list[PlanResult]) -> None:
        super().__init__(app, "Plans")
        self.heat, self.verdicts = heat, verdicts
        self.items = verdicts
        self.columns = (
            ("PLAN", 0.0),
            ("WINS (95% INTERVAL)", 0.42),
            (f"{second_rate(heat, verdicts[0])[0].upper()} (95% INTERVAL)", 0.62),
            ("BESIDE THE BEST", 0.86),
        )
        self.subtitle = f"{heat.description} · {verdicts[0].races} simulated races for each plan"

    def cells(self, verdict: PlanResult) -> list[str]:
        shares = str(verdict.wins), str(second_rate(self.heat, verdict)[1])
        return [verdict.plan.name.capitalize(), *shares, STANDING_WORDS[verdict.standing]]

    def details(self, verdict: PlanResult) -> str:
        orders, rule = " ".join(verdict.plan.orders), self.heat.rule
        lines = orders, conclusion(self.verdicts), rule.words if rule else ""
        return "\n".join(filter(None, lines))

    def hotkeys(self) -> list[Hotkey]:
        race_it = partial(self._race, self.chosen_item, played=True)
        return [Hotkey(pygame.K_r, "Race it yourself", race_it)]

    def pick(self, verdict: PlanResult) -> None:
        self._race(verdict, played=False)

    def _race(self, verdict: PlanResult, played: bool) -> None:
        self.push(routes.race(self.app, PlannedRace.of(self.heat, verdict, played)))
