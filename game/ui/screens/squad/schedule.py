"""Shows the laps for a target time, to time with the stopwatch or to race as a ghost."""

from contextlib import suppress

import pygame

from game.athletes.entrants import entrants
from game.racing.lineup import Entrant, Lineup, fresh_seed
from game.rebuild.schedule_ghost import body_for_schedule, ghost_of_schedule
from game.recordings.ghost import Ghost
from game.season.database import reading
from game.season.schedule import HEADINGS, Schedule, own_laps, schedule_for, target_time
from game.season.squad import Member, current_squad
from game.season.squad_table import best_of
from game.season.timed_set import TimedSet
from game.season.training import Training, training_of
from game.sport.athlete import Athlete
from game.support.errors import UserError
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_text, run_with_progress
from game.ui.parts.labels import distance_labels
from game.ui.parts.lists import ListScreen
from game.ui.parts.members import member_picker

USUAL_SPEED = 10.5  # m/s of the first target, for an athlete who has no best time


class ScheduleScreen(ListScreen[list[str]]):
    columns = tuple(zip(map(str.upper, HEADINGS), (0.0, 0.25, 0.55), strict=True))
    enter_caption, footer_height, width_share = "Target time", 44, 0.5

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.training: Training | None = None
        self.distance = app.config.race.distance
        self.choose(next(iter(current_squad().members), None))

    def choose(self, member: Member | None) -> None:
        """The target begins as their best time, if they have one that a schedule can take."""
        with reading() as database:
            self.training = training_of(database, member) if member else None
        self.schedule = self._for(round(self.distance / USUAL_SPEED))
        if self.training and member and member.person:
            races = [race for race in self.training.races if race.race.distance == self.distance]
            if best := best_of(races, member.person.id):
                with suppress(UserError):
                    self.schedule = self._for(round(best.time, 2))

    def _for(self, time: float) -> Schedule:
        config, distance = self.app.config, self.distance
        history = own_laps(self.training, distance, config.track) if self.training else []
        return schedule_for(distance, time, config.conditions, history)

    def lay_out(self) -> None:
        self.title, self.items, self.about = (
            self.schedule.title,
            self.schedule.rows,
            self.schedule.basis,
        )
        self.subtitle = f"For {self.training.member.label}" if self.training else "For anybody"
        super().lay_out()

    def cells(self, row: list[str]) -> list[str]:
        return row

    def pick(self, row: list[str]) -> None:
        def typed(text: str) -> None:
            self.schedule = self._for(target_time(text, "The target"))
            self.app.lay_out()

        ask_text(self.app, f"The target for {self.distance} m, such as 45.5 or 1:32.4", typed)

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_TAB, "Distance", self.next_distance),
            Hotkey(pygame.K_l, "Athlete", self.ask_athlete),
            Hotkey(pygame.K_t, "Time it", self.time_it),
            Hotkey(pygame.K_r, "Race it as a ghost", self.race),
        ]

    def _show(self, member: Member | None) -> None:
        self.choose(member)
        self.app.lay_out()

    def ask_athlete(self) -> None:
        self.push(member_picker(self.app, "Whose schedule?", self._show))

    def next_distance(self) -> None:
        distances = list(distance_labels(self.app.config))
        self.distance = distances[(distances.index(self.distance) + 1) % len(distances)]
        self._show(self.training.member if self.training else None)

    def time_it(self) -> None:
        def start(member: Member) -> None:
            laps = self.app.config.track.laps(self.distance)
            timed = TimedSet((member,), False, laps, schedules=(self.schedule.laps,))
            self.push(routes.stopwatch(self.app, timed))

        if self.training:
            start(self.training.member)
        else:
            self.push(member_picker(self.app, "Who skates it?", start))

    def race(self) -> None:
        app, schedule, training = self.app, self.schedule, self.training

        def prepare(_: object) -> tuple[Lineup, Ghost]:
            """The player has the athlete's own body, or else one that can just make the time."""
            own = [each for each in entrants() if training and training.member.may_be(each.who)]
            athlete = (
                own[0]
                if own
                else Entrant(Athlete(name="You"), body_for_schedule(schedule, app.config))
            )
            play = app.config.play
            lineup = Lineup(
                schedule.distance,
                fresh_seed(),
                1,
                difficulty=play.difficulty,
                skaters=1,
                athlete=athlete,
                assist=play.assist,
            )
            return lineup, ghost_of_schedule(schedule, app.config)

        run_with_progress(
            app, "Drawing the ghost", prepare, lambda race: app.push(routes.ghost_race(app, *race))
        )
