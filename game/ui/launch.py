"""Opens the window on the menu, a race or a replay. Esc always leads back to the menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.meeting.playlist import SUFFIX as PLAYLIST
from game.meeting.playlist import load_playlist
from game.racing.lineup import Lineup, Start
from game.racing.pilots import load_pilot
from game.racing.road_lineup import RoadLineup
from game.readers.formats import VIDEO_SUFFIXES
from game.recordings.replay_file import load_replay
from game.road.solver import best_play
from game.settings.config import Config
from game.ui import routes
from game.ui.app import App
from game.ui.job import exit_if_busy, in_background
from game.ui.parts.live_race import prepare_race
from game.ui.screen import Screen
from game.video.video import open_video


def open_window(
    config: Config,
    start: Start | RoadLineup | Path | None = None,
    settings_file: Path | None = None,
) -> None:
    # Bad input is refused before a window appears.
    if isinstance(start, Start):
        start.check(config)
        load_pilot(start.pilot)
    elif isinstance(start, RoadLineup):
        rules = start.line_up(config)[0]
        if start.hint:
            best_play(rules)
    screen_for = _screen_for(start) if isinstance(start, Path) else None

    app = App(config, settings_file)
    app.push(routes.menu(app))
    if isinstance(start, Start):
        app.push(routes.race(app, start))
    elif isinstance(start, RoadLineup):
        app.push(routes.road(app, start))
    elif screen_for:
        app.push(screen_for(app))
    else:  # Compile the engine while the user reads the menu.
        app.frame(0)
        in_background(partial(prepare_race, app, Lineup(config.race.distance, 0)))
    app.run()
    exit_if_busy()


def _screen_for(path: Path) -> Callable[[App], Screen]:
    """Read the file now, and return a function that makes the screen for it."""
    if path.suffix.lower() in VIDEO_SUFFIXES:
        video = open_video(path)
        return lambda app: routes.video_marking(app, video)
    if path.suffix.lower() == PLAYLIST:
        load_playlist(path)
        return lambda app: routes.playlist(app, path)
    replay = load_replay(path)
    return lambda app: routes.replay(app, replay, path)
