"""The stopwatch's setup: who skates, the kind of repetition, and its target."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from game.season.schedule import target_time
from game.season.squad import Member
from game.season.timed_set import TimedSet
from game.sport.splits import SHORTEST_LAP
from game.sport.stopwatch import MOST_SKATERS
from game.sport.words import clock_text
from game.support.errors import UserError
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_text
from game.ui.parts.members import everybody, member_picker
from game.ui.parts.options import Option, OptionsScreen
from game.ui.parts.picker import ChecklistScreen

STARTS = {True: "flying", False: "from a start"}
LENGTHS = (*range(1, 16), 18, 20, 27, 1.5, 2.5, 3.5, 4.5, 13.5)  # laps
RACES = {4.5: "500 m", 9: "1000 m", 13.5: "1500 m", 27: "3000 m"}
NOBODY_YET = "L chooses the skaters from a list, and N adds one by name."


class StopwatchSetupScreen(OptionsScreen):
    start_caption = "Start timing"

    def __init__(self, app: App) -> None:
        options = {
            "flying": Option("Start", "", STARTS, True),
            "laps": Option("Laps", "After these, a repetition ends by itself.", {}, None),
            "target": Option("Target", "P types a lap's time, and T the whole time.", {}, None),
        }
        super().__init__(app, "Stopwatch", "", options)
        squad, _ = everybody()
        self.skaters = list(squad.members) if len(squad.members) <= MOST_SKATERS else []
        self.name = ""
        options["target"].set_labels({None: "none"})

    def lay_out(self) -> None:
        keyed = ", ".join(f"{n} {member.name}" for n, member in enumerate(self.skaters, 1))
        self.advice = f"Keys: {keyed}" if keyed else NOBODY_YET
        self.title = f"Stopwatch · {self.name}" if self.name else "Stopwatch"
        super().lay_out()
        self.cycle(self.row, 0)

    def cycle(self, row: int, step: int) -> None:
        super().cycle(row, step)
        flying = self.options["flying"].value
        lengths = sorted(laps for laps in LENGTHS if not (flying and laps % 1))
        labels = {
            n: ", ".join(filter(None, (f"{n:g}", "" if flying else RACES.get(n)))) for n in lengths
        }
        self.options["laps"].set_labels({None: "until I end it"} | dict[Any, str](labels))
        about = "A skater's first key starts their clock." if flying else "Space is the gun."
        self.options["flying"].about = about

    def hotkeys(self) -> list[Hotkey]:
        naming = "The set's name, or nothing to name it by its length"
        return [
            Hotkey(pygame.K_l, "Skaters", self.choose_skaters),
            Hotkey(pygame.K_n, "Add one", self.add_skater),
            Hotkey(pygame.K_p, "Target lap", lambda: self.ask_target("a lap")),
            Hotkey(pygame.K_t, "Target time", lambda: self.ask_target("in all")),
            Hotkey(
                pygame.K_m,
                "Name the set",
                lambda: ask_text(self.app, naming, self._name, self.name),
            ),
        ]

    def _name(self, name: str) -> None:
        self.name = name
        self.app.lay_out()

    def choose_skaters(self) -> None:
        labels = everybody()[1]
        new = [own for own in self.skaters if not any(map(own.is_same, labels))]
        labels = {member: member.label for member in new} | labels
        if not labels:
            self.add_skater()
            return
        ticked = [member for member in labels if any(map(member.is_same, self.skaters))]
        chosen: Callable[[list[Member]], None] = partial(setattr, self, "skaters")
        self.push(ChecklistScreen(self.app, "Who skates?", labels, ticked, chosen))

    def add_skater(self) -> None:
        def add(member: Member) -> None:
            if not any(map(member.is_same, self.skaters)):
                self.skaters.append(member)
            self.app.lay_out()

        self.push(member_picker(self.app, "Who skates?", add))

    def ask_target(self, kind: str) -> None:
        def typed(text: str) -> None:
            time, option = target_time(text, "The target"), self.options["target"]
            option.value = kind, time
            option.set_labels({None: "none", option.value: f"{clock_text(time, 2)} {kind}"})

        example = "9.4" if kind == "a lap" else "45.5 or 1:32.4"
        ask_text(self.app, f"The target time, {kind}, such as {example}", typed)

    def start(self, choices: dict[str, Any]) -> None:
        if not self.skaters:
            self.choose_skaters()
            return
        if len(self.skaters) > MOST_SKATERS:
            raise UserError(f"It times up to {MOST_SKATERS} skaters. L takes some out.")
        timed = TimedSet(tuple(self.skaters), choices["flying"], choices["laps"], self.name)
        kind, time = choices["target"] or ("", 0.0)
        if kind == "in all" and not timed.laps:
            raise UserError("A target for the whole time needs a number of laps.")
        if kind == "in all":
            timed = timed.with_target_time(time, self.app.config.conditions)
        else:
            timed = replace(timed, target_lap=time or None)
        if timed.target_lap and timed.target_lap < SHORTEST_LAP:
            raise UserError(f"That makes laps of {timed.target_lap:.2f} s. P sets a lap's target.")
        self.push(routes.stopwatch(self.app, timed))
