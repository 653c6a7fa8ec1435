"""The race plan: the choices of athlete, lane and rivals, and the plans compared."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pygame

from game.coaching.heat import Heat, invented_entrant, skaters_of
from game.racing.lineup import Entrant, labels_of
from game.recordings.library import recordings
from game.recordings.replay import Header
from game.rink.model import MAX_SEATS
from game.support import paths
from game.support.parallel import Progress
from game.ui import style
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.listing import ListScreen
from game.ui.parts.options import Option, OptionsScreen
from game.ui.parts.skating import RaceScreen
from game.ui.parts.working import WorkingScreen
from game.ui.screens.seating import SeatingScreen, fitted_athletes, seating_words
from game.ui.screens.setup import distance_labels

if TYPE_CHECKING:
    from game.coaching.plans import Verdict

ABOUT = (
    "The agent decides afresh at every moment and skates a finer line than the fixed plans do, "
    "so its lead is not all tactics. Watch it to see what it does."
)
ADVICE = "Each plan is skated in a few hundred simulated races, against rivals who react."


class PlanSetupScreen(OptionsScreen):
    start_caption, remembers = "Compare the plans", True

    def __init__(self, app: App) -> None:
        race = app.config.race
        options = {
            "athlete": Option(
                "Athlete", "An invented body, a profile, or a race's skater.", {}, race.body
            ),
            "rivals": Option("Rivals", "A typical field, or an imported race's skaters.", {}, None),
            "lane": Option("Lane", "", {n: str(n) for n in range(1, MAX_SEATS + 1)}, 3),
            "distance": Option("Distance", "", distance_labels(app.config), race.distance),
        }
        super().__init__(app, "Race plan", ADVICE, options)
        self.seated: dict[int, Entrant] = {}

    def lay_out(self) -> None:
        """The library may have grown since the screen was last shown."""
        headers = [found.header for found in recordings(paths.REPLAYS)]
        real = [header for header in headers if isinstance(header, Header) and skaters_of(header)]
        self.fields = {header.id: skaters_of(header) for header in real}
        titles = {h.id: h.name or h.origin.title for h in real if h.origin}
        self.options["rivals"].offer({None: "a typical field"} | titles)
        self.profiles = fitted_athletes()
        self.options["lane"].about = seating_words(self.seated)
        self._offer_athletes()
        super().lay_out()

    def turn(self, row: int, step: int) -> None:
        super().turn(row, step)
        self._offer_athletes()

    def _offer_athletes(self) -> None:
        config, chosen = self.app.config, self.options["rivals"].value
        self.athletes: dict[Any, Entrant] = {n: invented_entrant(n, config) for n in config.bodies}
        self.athletes |= {skater: skater for skater in self.profiles}
        for race, skaters in self.fields.items():
            if chosen in (None, race):
                self.athletes |= {(race, n): skater for n, skater in enumerate(skaters)}
        labels = labels_of(list(self.athletes.values()))
        self.options["athlete"].offer({key: labels[each] for key, each in self.athletes.items()})

    def actions(self) -> list[Action]:
        return [
            Action(pygame.K_l, "Athletes in other lanes", self.seat_athletes),
            *super().actions(),
        ]

    def seat_athletes(self) -> None:
        self.app.push(SeatingScreen(self.app, self.seated, self.app.config.race.skaters))

    def start(self, choices: dict[str, Any]) -> None:
        app, athlete = self.app, self.athletes[choices["athlete"]]
        rivals = self.fields.get(choices["rivals"], [])
        seats = min(len(rivals) + 1, MAX_SEATS) if rivals else app.config.race.skaters
        seated = dict(self.seated)

        def work(progress: Progress) -> tuple[Heat, list[Verdict]]:
            from game.coaching.plans import compare_plans  # brings in numba

            distance, lane = choices["distance"], choices["lane"]
            heat = Heat.among(distance, lane, athlete, seats, rivals, seated, app.config)
            return heat, compare_plans(heat, app.config, progress=progress)

        app.push(
            WorkingScreen(
                app, "Skating the plans", work, lambda found: app.push(PlansScreen(app, *found))
            )
        )


class PlansScreen(ListScreen):
    columns = (
        ("PLAN", 0.0),
        ("WINS (95% INTERVAL)", 0.25),
        ("", 0.42),
        ("TOP TWO (95% INTERVAL)", 0.8),
    )
    verb, foot = "Watch a race by this plan", 84

    def __init__(self, app: App, heat: Heat, verdicts: list[Verdict]) -> None:
        super().__init__(app, "Plans")
        self.heat, self.verdicts = heat, verdicts
        self.subtitle = f"{heat.description} · {verdicts[0].races} simulated races for each plan"

    @property
    def count(self) -> int:
        return len(self.verdicts)

    def cells(self, index: int) -> list[str]:
        verdict = self.verdicts[index]
        return [verdict.plan.name, verdict.share(verdict.wins), "", verdict.share(verdict.top_two)]

    def details(self, index: int) -> str:
        return ABOUT

    def pick(self, index: int) -> None:
        from game.coaching.plans import PlannedRace

        self.app.push(RaceScreen(self.app, PlannedRace.of(self.heat, self.verdicts[index].plan)))

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        super().draw_over_widgets(surface)
        unit = self.app.unit
        for row, verdict in zip(self.rows, self.verdicts[self.first :], strict=False):
            area = row.rect
            bar = pygame.Rect(
                area.left + 0.43 * area.width, area.centery - 6 * unit, 0.35 * area.width, 12 * unit
            )
            style.draw_bar(surface, bar, verdict.top_two / verdict.races, style.MUTED)
            won = bar.move_to(width=bar.width * verdict.wins / verdict.races)
            style.draw_box(surface, style.ACCENT, won, bar.height)
