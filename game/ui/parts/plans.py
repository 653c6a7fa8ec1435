"""Compares race plans in the background, and shows the outcome."""

from collections.abc import Callable

from game.coaching.next_race import NextRace
from game.coaching.plans import PlanResult, compare_plans
from game.rink.goal import Goal
from game.support.parallel import Progress
from game.ui import routes
from game.ui.app import App
from game.ui.parts.dialogs import run_with_progress


def show_plans(app: App, make_race: Callable[[Progress], NextRace], goal: Goal | None) -> None:
    def work(progress: Progress) -> tuple[NextRace, list[PlanResult]]:
        race = make_race(progress)
        aim = goal or race.usual_goal
        return race, compare_plans(race, app.config, progress=progress, goal=aim)

    headline = "Skating the plans"
    run_with_progress(app, headline, work, lambda found: app.push(routes.plans(app, *found)))
