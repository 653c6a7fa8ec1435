"""Makes a playlist of the races in which an athlete showed one pattern, such as a slow opener."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.meeting.playlist import MAX_CLIPS, Clip, Playlist, new_playlist_path
from game.readers.skipped import Skipped
from game.recordings.replay_file import load_rink_replay
from game.season.page import Page
from game.season.races import SeasonRace
from game.settings.camera_view import CameraView
from game.settings.config import Config
from game.sport.laps import fell, lost_laps, passes_by_lap
from game.sport.race import Race
from game.sport.result import Result
from game.sport.words import facts_text
from game.support.checked import MAX_LABEL_LENGTH
from game.support.documents import save_document
from game.support.errors import UserError
from game.support.parallel import Progress

LapRange = Callable[[Race, Result], tuple[int, int]]  # gives the first and last lap to show, from 0

LEAD_IN, LEAD_OUT = 1.0, 1.5  # s shown before and after those laps


class Theme(NamedTuple):
    words: str
    races: list[SeasonRace]
    laps: LapRange


def _last_laps(count: int) -> LapRange:
    return lambda _, result: (len(result.splits) - count, len(result.splits) - 1)


def _lost_lap(race: Race, result: Result) -> tuple[int, int]:
    lap = next((lap for lap, _ in lost_laps(race)[result.lane]), 0)
    return lap, lap


def _middle_laps(_: Race, result: Result) -> tuple[int, int]:
    return len(result.splits) // 2 - 1, len(result.splits) // 2


def _whole_race(_: Race, result: Result) -> tuple[int, int]:
    return 0, len(result.splits) - 1


LAPS_OF_HABIT: dict[str, LapRange] = {
    "slow opener": lambda *_: (0, 0),
    "quick opener": lambda *_: (0, 0),
    "forward early": _last_laps(4),
    "sits back": _last_laps(4),
    "front-runner": _middle_laps,
    "follower": _middle_laps,
    "fades": _last_laps(2),
    "keeps the pace": _last_laps(2),
}


def themes_of(page: Page) -> list[Theme]:
    """Return the athlete's own patterns, and then last-lap passes, falls and penalties."""
    person = page.person.id
    timed = [race for race in page.races if race.result_of(person).splits]

    def in_last_lap(lost: bool) -> list[SeasonRace]:
        passes = [passes_by_lap(race.race).get(race.result_of(person).lane) for race in timed]
        return [race for race, laps in zip(timed, passes, strict=True) if laps and laps[-1][lost]]

    themes = [
        Theme(
            f"{each.event} {each.where}",
            [race for race in timed if race.id in each.races],
            LAPS_OF_HABIT[each.name],
        )
        for each in page.habits
    ]
    themes.append(Theme("was passed in the last lap", in_last_lap(lost=True), _last_laps(1)))
    themes.append(Theme("passed someone in the last lap", in_last_lap(lost=False), _last_laps(1)))
    falls = [race for race in timed if fell(race.race, race.result_of(person))]
    themes.append(Theme("probably fell", falls, _lost_lap))
    penalties = [race for race in timed if race.result_of(person).status == "PEN"]
    themes.append(Theme("was penalised", penalties, _whole_race))  # a sheet does not say when
    return [theme for theme in themes if theme.races]


def playlist_of(page: Page, theme: Theme, config: Config, progress: Progress) -> Path:
    """Save a playlist with a clip of each race, rebuilding any that lack a replay."""
    from game.rebuild.from_season import replay_of

    name = f"{page.person.name}: {theme.words}"[:MAX_LABEL_LENGTH]
    file, clips = new_playlist_path(name), []
    if len(theme.races) > MAX_CLIPS:
        raise UserError(f"That is more than the {MAX_CLIPS} clips that a playlist holds.")
    for n, stored in enumerate(theme.races):
        progress(n / len(theme.races))
        race, result = stored.race, stored.result_of(page.person.id)
        rebuilt = replay_of(stored.id, config)
        if isinstance(rebuilt, Skipped):
            continue
        replay, (first, last) = load_rink_replay(rebuilt.path), theme.laps(race, result)
        start = max(result.splits[first - 1] - LEAD_IN, 0) if first > 0 else 0
        end = min(result.splits[last] + LEAD_OUT, replay.duration)
        clip = Clip.of(replay, rebuilt.path, file, start, end, replay.header.seat_of(result.lane))
        title = (facts_text(race.facts) or race.title)[:MAX_LABEL_LENGTH]
        clips.append(clip.with_changes(title=title, note=name, camera=CameraView.FOLLOW))
    if not clips:
        raise UserError("None of these races can be rebuilt.")
    save_document(Playlist(name=name, clips=tuple(clips)), file)
    return file
