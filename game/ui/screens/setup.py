"""The setup screen of an ordinary race on the rink."""

from typing import Any

import pygame

from game.racing.lineup import Entrant, Lineup, fresh_seed, usual_agent
from game.racing.pilots import RIVAL
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.labels import (
    FIELD_SIZES,
    distance_labels,
    fitted_athletes,
    level_words,
    seating_words,
)
from game.ui.parts.options import Option
from game.ui.parts.rink_options import RinkOptionsScreen

ADVICE = "Save fitness in a rival's draft, then pass on a straight. Round a corner is the long way."
PLAYERS = {1: "one", 2: "two"}
USUAL_AGENT = ""
RIVALS = {"ordinary": "ordinary skaters", "agents": "agents"}


class SetupScreen(RinkOptionsScreen):
    remembers_choices = True

    def __init__(self, app: App) -> None:
        config, race = app.config, app.config.race
        levels: dict[str | None, str] = {level: level for level in config.play.levels}
        levels[None] = "watch the agent"
        options = {
            "difficulty": Option("Difficulty", "", levels, config.play.difficulty),
            "lane": Option("Lane", "Lane 1 is on the inside.", {}, None),
            "distance": Option("Distance", "", distance_labels(config), race.distance),
            "body": Option("Body", "An invented one, or an athlete's own.", {}, race.body),
            "skaters": Option("Skaters", "", FIELD_SIZES, race.skaters),
            "players": Option("Players", "Two share the keys, or use pads.", PLAYERS, 1),
            "rivals": Option("Rivals", "Who skates the other lanes.", RIVALS, "ordinary"),
        }
        super().__init__(app, "Play", ADVICE, options)
        agent = options["pilot"]
        agent.labels, agent.value = {USUAL_AGENT: "the level's own"} | agent.labels, USUAL_AGENT
        self.seated: dict[int, Entrant] = {}
        self._update_lanes()

    def lay_out(self) -> None:
        bodies: dict[Any, str] = {name: name.replace("_", " ") for name in self.app.config.bodies}
        self.options["body"].set_labels(bodies | dict[Any, str](fitted_athletes()))
        self.options["skaters"].about = seating_words(self.seated)
        super().lay_out()
        self.cycle(self.row, 0)

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey(pygame.K_l, "Athletes in lanes", self.seat_athletes), *super().hotkeys()]

    def seat_athletes(self) -> None:
        self.app.push(routes.lanes(self.app, self.seated, self.options["skaters"].value))

    def cycle(self, row: int, step: int) -> None:
        super().cycle(row, step)
        self._update_lanes()
        for_two = self.options["players"].value > 1
        self.options["rivals"].set_labels({"agents": RIVALS["agents"]} if for_two else RIVALS)
        level = self.options["difficulty"]
        level.about = level_words(self.app.config, level.value)

    def _update_lanes(self) -> None:
        lane, seats = self.options["lane"], self.options["skaters"].value
        lane.set_labels({None: "drawn by lot"} | {n: str(n) for n in range(1, seats + 1)})

    def lineup(self, choices: dict[str, Any]) -> Lineup:
        if not isinstance(choices["body"], str):
            choices["athlete"] = choices.pop("body")
        choices["pilot"] = choices["pilot"] or usual_agent(self.app.config, choices["difficulty"])
        choices["rivals"] = choices["pilot"] if choices["rivals"] == "agents" else RIVAL
        seated = {lane: who for lane, who in self.seated.items() if lane <= choices["skaters"]}
        return Lineup(seed=fresh_seed(), seated=seated, **choices)
