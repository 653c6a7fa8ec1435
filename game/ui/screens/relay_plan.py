"""The screens of a relay plan: who is in the squad, and then how the line-ups compare."""

from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.coaching import relay_plan_words as words
from game.coaching.relay_plans import TIRED, RelayPlanResult, RelayPlans, compare_relay_plans
from game.racing.lineup import Entrant
from game.racing.relay_lineup import TeamPlace
from game.sport.relay import Relay, relay_of
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import run_with_progress
from game.ui.parts.labels import require_fitted_athletes
from game.ui.parts.lists import ListScreen
from game.ui.parts.options import Option, OptionsScreen
from game.ui.parts.picker import ChecklistScreen
from game.ui.parts.season import export

ADVICE = "It compares who skates, in what order, and how long the legs are."
NOBODY_YET = "Press L to choose four or more athletes."


class RelayPlanSetupScreen(OptionsScreen):
    start_caption = "Compare the plans"

    def __init__(self, app: App) -> None:
        relays: dict[Relay | None, str] = {None: "to suit the athletes"}
        relays |= {each: f"{each.adjective}, {each.distance} m" for each in Relay}
        options = {
            "relay": Option("Relay", "An open one is for any four.", relays, None),
            "tired": Option("Tired", f"They start with {TIRED:.0%} of their fitness.", {}, None),
        }
        super().__init__(app, "Relay plan", ADVICE, options)
        self.athletes: list[Entrant] = []

    def lay_out(self) -> None:
        names = {each: each.who.name for each in self.athletes}
        self.options["tired"].set_labels({None: "nobody"} | dict[Any, str](names))
        self.advice = f"{ADVICE} {'From: ' + ', '.join(names.values()) if names else NOBODY_YET}"
        super().lay_out()

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey(pygame.K_l, "Choose the athletes", self.choose_athletes), *super().hotkeys()]

    def choose_athletes(self) -> None:
        labels, chosen = require_fitted_athletes(), partial(setattr, self, "athletes")
        self.push(ChecklistScreen(self.app, "Who could skate?", labels, self.athletes, chosen))

    def start(self, choices: dict[str, Any]) -> None:
        if not self.athletes:
            self.choose_athletes()
            return
        app, relay = self.app, choices["relay"] or relay_of([each.who for each in self.athletes])
        squad = [
            TeamPlace(a, fitness=TIRED if a == choices["tired"] else 1.0) for a in self.athletes
        ]
        work = partial(compare_relay_plans, squad, relay, app.config, None, 0, None)
        run_with_progress(
            app, "Skating the plans", work, lambda found: app.push(RelayPlansScreen(app, found))
        )


class RelayPlansScreen(ListScreen[RelayPlanResult]):
    enter_caption, footer_height, wraps_cells = "Watch a race by this plan", 250, True
    columns = tuple(zip(map(str.upper, words.HEADINGS), (0.0, 0.53, 0.73, 0.85), strict=True))

    def __init__(self, app: App, found: RelayPlans) -> None:
        super().__init__(app, "Relay plans")
        self.found, self.items, self.subtitle = found, found.results, words.description(found)

    def cells(self, result: RelayPlanResult) -> list[str]:
        return words.cells(self.found, result)

    def details(self, result: RelayPlanResult) -> str:
        lines = f"This plan is {result.about}.", *words.orders(self.found, result)
        return "\n".join([*lines, words.conclusion(self.found), words.METHOD])

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_r, "Race it yourself", lambda: self._race(self.chosen_item, True)),
            Hotkey(pygame.K_e, "PDF", lambda: export(self.app, "relay plan", ".pdf", self._write)),
        ]

    def _write(self, out: Path) -> None:
        from game.reports.relay_plan import write_relay_plan  # matplotlib is slow to import

        write_relay_plan(self.found, out)

    def pick(self, result: RelayPlanResult) -> None:
        self._race(result, played=False)

    def _race(self, result: RelayPlanResult, played: bool) -> None:
        self.push(routes.race(self.app, self.found.start(result.plan, self.app.config, played)))
