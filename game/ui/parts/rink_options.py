"""The base class of the setup screens of rink races. It adds the agent and assist options."""

from abc import abstractmethod
from pathlib import Path
from typing import Any

from game.racing.lineup import Start
from game.racing.pilots import LOOKAHEAD, SHIPPED_AGENT, load_pilot, load_team
from game.rink.relay.state import MAX_TEAMS
from game.sport.relay import USUAL_TEAMS
from game.ui import routes
from game.ui.app import App
from game.ui.parts.options import Option, OptionsScreen, agent_option, assist_option

SHIPPED_AGENTS = {SHIPPED_AGENT: "Double DQN alone", LOOKAHEAD: "Double DQN, looking ahead"}


class RinkOptionsScreen(OptionsScreen):
    """A subclass turns the choices into the race's `Start` in `lineup`."""

    def __init__(self, app: App, title: str, advice: str, options: dict[str, Option]) -> None:
        super().__init__(app, title, advice, options)
        self.is_relay = False
        options["pilot"] = agent_option(SHIPPED_AGENTS | self.trained_agents())
        options["assist"] = assist_option(app)
        self._other_options: dict[str, Option] = {}  # of the kind of race that is not chosen

    def switch_options(self, is_relay: bool) -> None:
        """A relay has other agents and sizes of field. Each kind of race keeps its own choices."""
        if is_relay == self.is_relay:
            return
        self.is_relay = is_relay
        others = self._other_options or self.relay_options()
        self._other_options = {name: self.options[name] for name in others if name in self.options}
        self.options |= {name: others[name] for name in self._other_options}

    def relay_options(self) -> dict[str, Option]:
        """The options that take the place of others in a relay."""
        teams = {n: str(n) for n in range(2, MAX_TEAMS + 1)}
        return {
            "pilot": agent_option({SHIPPED_AGENT: "Double DQN"} | self.trained_agents()),
            "skaters": Option("Teams", "", teams, USUAL_TEAMS),
        }

    @abstractmethod
    def lineup(self, choices: dict[str, Any]) -> Start: ...

    def check_model(self, path: Path) -> None:
        (load_team if self.is_relay else load_pilot)(str(path))

    def start(self, choices: dict[str, Any]) -> None:
        lineup = self.lineup(choices)
        lineup.check(self.app.config)
        self.app.push(routes.race(self.app, lineup))
