"""The base class of the setup screens of rink races. It adds the agent and assist options."""

from abc import abstractmethod
from pathlib import Path
from typing import Any

from game.racing.lineup import Start
from game.racing.pilots import LOOKAHEAD, SHIPPED_AGENT, load_pilot
from game.ui import routes
from game.ui.app import App
from game.ui.parts.options import Option, OptionsScreen, agent_option, assist_option

SHIPPED_AGENTS = {SHIPPED_AGENT: "Double DQN alone", LOOKAHEAD: "Double DQN, looking ahead"}


class RinkOptionsScreen(OptionsScreen):
    """A subclass turns the choices into the race's `Start` in `lineup`."""

    def __init__(self, app: App, title: str, advice: str, options: dict[str, Option]) -> None:
        super().__init__(app, title, advice, options)
        agents = SHIPPED_AGENTS | self.trained_agents()
        options["pilot"] = agent_option(agents)
        options["assist"] = assist_option(app)

    @abstractmethod
    def lineup(self, choices: dict[str, Any]) -> Start: ...

    def check_model(self, path: Path) -> None:
        load_pilot(str(path))

    def start(self, choices: dict[str, Any]) -> None:

        lineup = self.lineup(choices)
        lineup.check(self.app.config)
        self.app.push(routes.race(self.app, lineup))
