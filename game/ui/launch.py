"""Opens the window on the menu, a race or a replay. Esc always leads back to the menu."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.config import Config
from game.records.lineup import Lineup
from game.records.replay_file import load_replay
from game.ui.app import App
from game.ui.background import in_background
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.race import RaceScene, prepare_race
from game.ui.scenes.theatre import TheatreScene

if TYPE_CHECKING:
    from game.records.live import PilotLoader


def open_window(config: Config, load_pilot: PilotLoader, on: Lineup | Path | None = None) -> None:
    if isinstance(on, Lineup):  # bad input is refused before a window appears
        on.check(config)
        load_pilot(on.pilot)
    theatre = (
        partial(TheatreScene, replay=load_replay(on), path=on) if isinstance(on, Path) else None
    )

    app = App(config, load_pilot)
    app.push(MenuScene(app))
    if isinstance(on, Lineup):
        app.push(RaceScene(app, on))
    elif theatre:
        app.push(theatre(app))
    else:  # compile while the user reads the menu
        in_background(partial(prepare_race, app, Lineup(config.race.distance, 0)))
    app.run()
