"""Exports an upright film for each athlete of a meet's report."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from game.readers.skipped import Skipped
from game.rebuild.from_season import replay_of
from game.recordings.replay_file import load_rink_replay
from game.reports.meet_files import athletes_files
from game.season.squad_meet import AthletesMeet, MeetSummary
from game.settings.config import Config
from game.support.files import check_free
from game.support.parallel import Progress
from game.ui.film.export import export
from game.ui.views.look import Look


class Film(NamedTuple):
    replay: Path
    lane: int
    out: Path


def _replay_for(athlete: AthletesMeet, config: Config) -> tuple[Path, int] | None:
    """Rebuild the race in which they got furthest, or else the next that has their splits."""
    events = sorted(athlete.events, key=lambda event: len(event.stages) - event.rounds_skated)
    races = [(e, e.furthest) for e in events] + [(e, r) for e in events for r in e.races[::-1]]
    for event, race in races:
        own = event.own(race)
        if own.splits and not isinstance(found := replay_of(race.id, config), Skipped):
            return found.path, own.lane
    return None


def films_of(
    summary: MeetSummary, folder: Path, config: Config, overwrite: bool, progress: Progress
) -> list[Film]:
    """Rebuild the races to film. An athlete without lap times gets none."""
    films, files = [], athletes_files(summary, folder, ".mp4")
    for n, (athlete, out) in enumerate(zip(summary.athletes, files, strict=True)):
        progress(n / len(files))
        check_free(out, overwrite)
        if found := _replay_for(athlete, config):
            films.append(Film(*found, out))
    return films


def export_films(
    films: list[Film], config: Config, overwrite: bool = False
) -> Generator[float, None, None]:
    for n, film in enumerate(films):
        replay = load_rink_replay(film.replay)
        look = Look(replay.header.seat_of(film.lane), upright=True)
        steps = export(replay, film.out, config.display, overwrite=overwrite, look=look)
        with closing(steps):
            yield from ((n + share) / len(films) for share in steps)
