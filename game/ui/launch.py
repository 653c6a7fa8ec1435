"""Opens the window on the menu, a race or a replay. Esc always leads back to the menu."""

from functools import partial
from pathlib import Path

from game.config import Config
from game.records.lineup import Lineup, PilotLoader, Start
from game.records.replay_file import load_replay
from game.records.road.lineup import RiderLoader, RoadLineup
from game.road.solver import best_play
from game.ui.app import App
from game.ui.background import abandon_work, in_background
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.opening import theatre_for
from game.ui.scenes.race import RaceScene, prepare_race
from game.ui.scenes.road import RoadScene


def open_window(
    config: Config,
    load_pilot: PilotLoader,
    load_rider: RiderLoader,
    on: Start | RoadLineup | Path | None = None,
) -> None:
    # Bad input is refused before a window appears.
    if isinstance(on, Start):
        on.check(config)
        load_pilot(on.pilot)
    elif isinstance(on, RoadLineup):
        rules = on.line_up(config, load_rider)[0]
        if on.hint:
            best_play(rules)
    replay = load_replay(on) if isinstance(on, Path) else None

    app = App(config, load_pilot, load_rider)
    app.push(MenuScene(app))
    if isinstance(on, Start):
        app.push(RaceScene(app, on))
    elif isinstance(on, RoadLineup):
        app.push(RoadScene(app, on))
    elif replay and on:
        app.push(theatre_for(app, replay, on))
    else:  # compile while the user reads the menu
        app.frame(0)
        in_background(partial(prepare_race, app, Lineup(config.race.distance, 0)))
    app.run()
    abandon_work()
