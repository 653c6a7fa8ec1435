"""The setup screen of a new meet."""

import datetime
from typing import Any

import pygame

from game.meets.entering import USUAL_ENTRIES, USUAL_NAME, EntryList, new_meet
from game.meets.folder import MEET_FILE, MeetFolder
from game.racing.lineup import Entrant, fresh_seed
from game.sport.rounds import FEWEST_ENTRIES, MOST_ENTRIES
from game.support import paths
from game.support.files import free_name
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import run_with_progress
from game.ui.parts.labels import DISTANCES, distance_labels, level_words, require_fitted_athletes
from game.ui.parts.options import Option, OptionsScreen, assist_option
from game.ui.parts.picker import ChecklistScreen

ADVICE = "Get through each round. Your time decides your next lane, and tiredness carries over."
PLAYERS = {1: "one", 2: "two", 0: "none: watch"}
LIKE_THE_ATHLETES = "like your athletes"


class MeetSetupScreen(OptionsScreen):
    remembers_choices, start_caption = True, "Draw the heats"

    def __init__(self, app: App) -> None:
        config = app.config
        entries = {n: str(n) for n in range(FEWEST_ENTRIES, MOST_ENTRIES + 1)}
        distances: dict[tuple[int, ...], str] = {
            (metres,): label for metres, label in distance_labels(config).items()
        }
        if all(map(config.track.fits, DISTANCES)):
            distances[DISTANCES] = "all three"
        play = config.play  # A meet has too many races for its agents to look ahead.
        levels = {
            level: level
            for level in play.levels
            if level not in play.looking_ahead or level == play.difficulty
        }
        options = {
            "players": Option("Players", "Two share the keys, or use pads.", PLAYERS, 1),
            "entries": Option("Entries", "", entries, USUAL_ENTRIES),
            "distances": Option("Distance", "", distances, (config.race.distance,)),
            "body": Option("Body", "Yours, and the level of the field.", {}, config.race.body),
            "difficulty": Option("Difficulty", "", levels, config.play.difficulty),
            "assist": assist_option(app),
        }
        super().__init__(app, "A new meet", ADVICE, options)
        self.athletes: list[Entrant] = []

    def lay_out(self) -> None:
        bodies: dict[str | None, str] = {None: LIKE_THE_ATHLETES} if self.athletes else {}
        bodies |= {name: name.replace("_", " ") for name in self.app.config.bodies}
        self.options["body"].set_labels(bodies)
        entered = f"{len(self.athletes)} of your athletes. " if self.athletes else ""
        self.options["entries"].about = f"{entered}Invented skaters fill the field."
        super().lay_out()
        self.cycle(self.row, 0)

    def cycle(self, row: int, step: int) -> None:
        super().cycle(row, step)
        level, played = self.options["difficulty"], self.options["players"].value
        level.about = level_words(self.app.config, level.value) if played else "Only for players."

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey(pygame.K_l, "Enter your athletes", self.enter_athletes), *super().hotkeys()]

    def enter_athletes(self) -> None:
        labels = require_fitted_athletes()

        def chosen(athletes: list[Entrant]) -> None:
            if athletes and not self.athletes:
                self.options["body"].value = None
            self.athletes = athletes

        self.push(ChecklistScreen(self.app, "Who is entered?", labels, self.athletes, chosen))

    def start(self, choices: dict[str, Any]) -> None:
        config, seed = self.app.config, fresh_seed()
        level = choices["difficulty"] if choices["players"] else ""
        strength = config.play.levels.get(level, 1.0)
        temperature = config.play.temperatures.get(level, 0.0)
        distances, assist = choices["distances"], choices["assist"]
        count, body, players = choices["entries"], choices["body"], choices["players"]
        entries = EntryList(count, seed, body, self.athletes, players, strength)

        def draw_heats(_: object) -> MeetFolder:
            name = f"{USUAL_NAME} {1 + len(list(paths.MEETS.glob(f'*/{MEET_FILE}')))}"
            today, skaters = datetime.date.today(), entries.skaters(config)
            meet = new_meet(name, today, skaters, distances, seed, config, temperature, assist)
            return MeetFolder.begin(meet, free_name(paths.MEETS, str(today), ""))

        def show(folder: MeetFolder) -> None:
            self.app.replace(routes.meet(self.app, folder))

        run_with_progress(self.app, "Drawing the heats", draw_heats, show)
