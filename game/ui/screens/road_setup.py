"""The setup screen of a road race."""

from pathlib import Path
from typing import Any

from game.racing.lineup import fresh_seed
from game.racing.pilots import SHIPPED_AGENT
from game.racing.road_lineup import RANDOM, RoadLineup
from game.ui import routes
from game.ui.app import App
from game.ui.parts.options import Option, OptionsScreen, agent_option

ADVICE = "A bike race. A sprint is two rows for one energy. Right behind your rival, you regain it."
WATCH, BY_TURNS, REAL_TIME = "watch the agent", "ride, turn by turn", "ride in real time"
RACES = {False: "against the random rider", True: "duel"}
AGENTS = {SHIPPED_AGENT: "shipped Double DQN", "sprint": "always sprint", RANDOM: "random"}
# These cannot ride a duel.
SOLO_AGENTS = {"optimal": "exact solver", "post": "the source's network"}


class RoadSetupScreen(OptionsScreen):
    remembers_choices = True

    def __init__(self, app: App) -> None:
        modes = {mode: mode for mode in (WATCH, BY_TURNS, REAL_TIME)}
        options = {
            "mode": Option("You", "", modes, WATCH),
            "duel": Option("Race", "In a duel both draft, and energies are secret.", RACES, False),
            "pilot": agent_option({}),
            "hint": Option("Hint", "Each move's true chance of winning. Not in a duel.", {}, False),
        }
        super().__init__(app, "Road", ADVICE, options)
        self._update_choices()

    def cycle(self, row: int, step: int) -> None:
        super().cycle(row, step)
        if row == list(self.options).index("duel"):
            self._update_choices()

    def _update_choices(self) -> None:
        duel = self.options["duel"].value
        agents = AGENTS | ({} if duel else SOLO_AGENTS) | self.trained_agents()
        self.options["pilot"].set_labels(agents)
        self.options["hint"].set_labels({False: "off"} if duel else {False: "off", True: "on"})

    def check_model(self, path: Path) -> None:
        lineup = RoadLineup(0, str(path), duel=self.options["duel"].value)
        lineup.line_up(self.app.config)

    def start(self, choices: dict[str, Any]) -> None:
        mode = choices.pop("mode")
        by_hand, real_time = mode != WATCH, mode == REAL_TIME
        rival = choices["pilot"] if by_hand and choices["duel"] else RANDOM
        lineup = RoadLineup(
            fresh_seed(), rival=rival, by_hand=by_hand, real_time=real_time, **choices
        )
        self.app.push(routes.road(self.app, lineup))
