"""The setup screen of an ordinary race on the rink."""

from typing import Any

import pygame

from game.racing.lineup import Entrant, Lineup, Start, fresh_seed, usual_agent
from game.racing.pilots import RIVAL
from game.racing.relay_lineup import RelayLineup
from game.support.errors import UserError
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.labels import (
    FIELD_SIZES,
    RelayEvent,
    distance_labels,
    fitted_athletes,
    level_words,
    relay_labels,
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
        distances = dict[Any, str](distance_labels(config)) | dict[Any, str](relay_labels(config))
        options = {
            "difficulty": Option("Difficulty", "", levels, config.play.difficulty),
            "lane": Option("Lane", "Lane 1 is on the inside.", {}, None),
            "distance": Option("Distance", "Or a relay.", distances, race.distance),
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
        body, skaters = (
            self._other_options[n] if self.is_relay else self.options[n]
            for n in ("body", "skaters")
        )
        body.set_labels(self._bodies | dict[Any, str](fitted_athletes()))
        skaters.about = seating_words(self.seated)
        super().lay_out()
        self.cycle(self.row, 0)

    @property
    def _bodies(self) -> dict[Any, str]:
        return {name: name.replace("_", " ") for name in self.app.config.bodies}

    def relay_options(self) -> dict[str, Option]:
        about = "To race your own athletes, make a relay plan."
        body = Option("Body", about, {None: "international"} | self._bodies, None)
        return super().relay_options() | {"body": body}

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey(pygame.K_l, "Athletes in lanes", self.seat_athletes), *super().hotkeys()]

    def seat_athletes(self) -> None:
        if self.is_relay:
            raise UserError("To race your own athletes in a relay, choose Prepare, Relay plan.")
        self.app.push(routes.lanes(self.app, self.seated, self.options["skaters"].value))

    def cycle(self, row: int, step: int) -> None:
        super().cycle(row, step)
        self.switch_options(isinstance(self.options["distance"].value, RelayEvent))
        self._update_lanes()
        for_two = self.options["players"].value > 1
        self.options["rivals"].set_labels({"agents": RIVALS["agents"]} if for_two else RIVALS)
        level = self.options["difficulty"]
        level.about = level_words(self.app.config, level.value, self.is_relay)

    def _update_lanes(self) -> None:
        lane, seats = self.options["lane"], self.options["skaters"].value
        lane.set_labels({None: "drawn by lot"} | {n: str(n) for n in range(1, seats + 1)})

    def lineup(self, choices: dict[str, Any]) -> Start:
        if isinstance(event := choices["distance"], RelayEvent):
            choices |= event._asdict() | {"teams": choices.pop("skaters")}
            choices["rivals"] = choices["pilot"] if choices["rivals"] == "agents" else RIVAL
            return RelayLineup(seed=fresh_seed(), **choices)
        if not isinstance(choices["body"], str):
            choices["athlete"] = choices.pop("body")
        choices["pilot"] = choices["pilot"] or usual_agent(self.app.config, choices["difficulty"])
        choices["rivals"] = choices["pilot"] if choices["rivals"] == "agents" else RIVAL
        seated = {lane: who for lane, who in self.seated.items() if lane <= choices["skaters"]}
        return Lineup(seed=fresh_seed(), seated=seated, **choices)
