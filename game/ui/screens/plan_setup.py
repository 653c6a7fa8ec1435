"""The setup screen for comparing race plans: the athlete, the lane and the rivals."""

from typing import Any

import pygame

from game.coaching.next_race import NextRace, invented_entrant, skaters_of
from game.racing.lineup import Entrant, labels_of
from game.recordings.library import recordings
from game.recordings.replay import Header
from game.rink.goal import Goal
from game.rink.model import MAX_LANES, MAX_SKATERS
from game.season.squad import current_squad
from game.support import paths
from game.support.parallel import Progress
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.labels import distance_labels, fitted_athletes, seating_words, squad_first
from game.ui.parts.options import Option, OptionsScreen
from game.ui.parts.plans import show_plans

ADVICE = "Each plan is skated in the same simulated races, against rivals who react."
GOAL = "For a round's own rule, scout the heat in Season."


class PlanSetupScreen(OptionsScreen):
    start_caption, remembers_choices = "Compare the plans", True

    def __init__(self, app: App) -> None:
        race = app.config.race
        about_athlete = "An invented body, a profile, or a race's skater."
        goals = {goal.value: f"to {goal}" for goal in Goal}
        options = {
            "athlete": Option("Athlete", about_athlete, {}, None),
            "rivals": Option("Rivals", "A typical field, or an imported race's skaters.", {}, None),
            "lane": Option("Lane", "", {n: str(n) for n in range(1, MAX_LANES + 1)}, 3),
            "distance": Option("Distance", "", distance_labels(app.config), race.distance),
            "goal": Option("Goal", GOAL, goals, Goal.WIN.value),
        }
        super().__init__(app, "Race plan", ADVICE, options)
        self.seated: dict[int, Entrant] = {}

    def lay_out(self) -> None:
        """Read the library again, since it may have grown since the screen was last shown."""
        headers = [found.header for found in recordings(paths.REPLAYS)]
        real = [header for header in headers if isinstance(header, Header) and skaters_of(header)]
        self.fields = {header.id: skaters_of(header) for header in real}
        titles = {h.id: h.name or h.origin.title for h in real if h.origin}
        self.options["rivals"].set_labels({None: "a typical field"} | titles)
        self.profiles = fitted_athletes()
        self.options["lane"].about = seating_words(self.seated)
        self._update_athletes()
        super().lay_out()

    def cycle(self, row: int, step: int) -> None:
        super().cycle(row, step)
        self._update_athletes()

    def _update_athletes(self) -> None:
        config, chosen = self.app.config, self.options["rivals"].value
        self.athletes: dict[Any, Entrant] = {n: invented_entrant(n, config) for n in config.bodies}
        self.athletes |= {skater: skater for skater in self.profiles}
        for race, skaters in self.fields.items():
            if chosen in (None, race):
                self.athletes |= {(race, n): skater for n, skater in enumerate(skaters)}
        labels = squad_first(labels_of(list(self.athletes.values())))
        ranks = {athlete: n for n, athlete in enumerate(labels)}
        keys = sorted(self.athletes, key=lambda key: ranks[self.athletes[key]])
        option = self.options["athlete"]
        if option.value is None and not current_squad().has(self.athletes[keys[0]].who):
            option.value = config.race.body
        option.set_labels({key: labels[self.athletes[key]] for key in keys})

    def hotkeys(self) -> list[Hotkey]:
        seat = Hotkey(pygame.K_l, "Athletes in other lanes", self.seat_athletes)
        return [seat, *super().hotkeys()]

    def seat_athletes(self) -> None:
        self.app.push(routes.lanes(self.app, self.seated, self.app.config.race.skaters))

    def start(self, choices: dict[str, Any]) -> None:
        app, athlete = self.app, self.athletes[choices["athlete"]]
        rivals = self.fields.get(choices["rivals"], [])
        seats = min(len(rivals) + 1, MAX_SKATERS) if rivals else app.config.race.skaters
        seated = dict(self.seated)

        def make_race(_: Progress) -> NextRace:
            distance, lane = choices["distance"], choices["lane"]
            return NextRace.among(distance, lane, athlete, seats, rivals, seated, app.config)

        show_plans(app, make_race, Goal(choices["goal"]))
