"""Race plans, compared."""

import pygame

from game.coaching.next_race import NextRace
from game.coaching.plan_words import STANDING_WORDS, beside_winning, conclusion
from game.coaching.plans import PlannedRace, Verdict
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.listing import ListScreen


class PlansScreen(ListScreen):
    verb, foot = "Watch a race by this plan", 124

    def __init__(self, app: App, heat: NextRace, verdicts: list[Verdict]) -> None:
        super().__init__(app, "Plans")
        self.heat, self.verdicts = heat, verdicts
        self.columns = (
            ("PLAN", 0.0),
            ("WINS (95% INTERVAL)", 0.42),
            (f"{beside_winning(heat, verdicts[0])[0].upper()} (95% INTERVAL)", 0.62),
            ("BESIDE THE BEST", 0.86),
        )
        self.subtitle = f"{heat.description} · {verdicts[0].races} simulated races for each plan"

    @property
    def count(self) -> int:
        return len(self.verdicts)

    def cells(self, index: int) -> list[str]:
        verdict = self.verdicts[index]
        shares = str(verdict.wins), str(beside_winning(self.heat, verdict)[1])
        return [verdict.plan.name.capitalize(), *shares, STANDING_WORDS[verdict.standing]]

    def details(self, index: int) -> str:
        orders, rule = " ".join(self.verdicts[index].plan.orders), self.heat.rule
        return "\n".join(
            filter(None, (orders, conclusion(self.verdicts), rule.words if rule else ""))
        )

    def actions(self) -> list[Action]:
        return [Action(pygame.K_r, "Race it yourself", lambda: self._race(self.chosen, True))]

    def pick(self, index: int) -> None:
        self._race(index, False)

    def _race(self, index: int, played: bool) -> None:
        self.push(routes.race(self.app, PlannedRace.of(self.heat, self.verdicts[index], played)))
