"""A playlist of the times that an athlete did one thing."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.meeting.playlist import MOST_CLIPS, Clip, Playlist, free_file
from game.readers.skipped import Skipped
from game.recordings.replay_file import load_rink_replay
from game.season.page import Page
from game.season.races import SeasonRace
from game.settings.config import Config
from game.settings.shot import Shot
from game.sport.laps import fell, lost_laps, passes_by_lap
from game.sport.race import Race
from game.sport.result import Result
from game.sport.words import facts_text
from game.support.checked import LONGEST_LABEL
from game.support.documents import save_document
from game.support.errors import UserError
from game.support.parallel import Progress

Laps = Callable[[Race, Result], tuple[int, int]]  # the first and the last to show, from 0

LEAD_IN, LEAD_OUT = 1.0, 1.5  # s


class Theme(NamedTuple):
    words: str
    races: list[SeasonRace]
    laps: Laps


def _last(count: int) -> Laps:
    return lambda _, own: (len(own.splits) - count, len(own.splits) - 1)


def _lost_lap(race: Race, own: Result) -> tuple[int, int]:
    lap = next((lap for lap, _ in lost_laps(race)[own.lane]), 0)
    return lap, lap


def _halfway(_: Race, own: Result) -> tuple[int, int]:
    return len(own.splits) // 2 - 1, len(own.splits) // 2


def _whole(_: Race, own: Result) -> tuple[int, int]:
    return 0, len(own.splits) - 1


LAPS_OF_HABIT: dict[str, Laps] = {
    "slow opener": lambda *_: (0, 0),
    "quick opener": lambda *_: (0, 0),
    "forward early": _last(4),
    "sits back": _last(4),
    "front-runner": _halfway,
    "follower": _halfway,
    "fades": _last(2),
    "keeps the pace": _last(2),
}


def themes_of(page: Page) -> list[Theme]:
    """The athlete's patterns, and then what any coach may want to see, pattern or not."""
    person = page.person.id
    timed = [race for race in page.races if race.result_of(person).splits]

    def in_last_lap(lost: bool) -> list[SeasonRace]:
        passes = [passes_by_lap(race.race).get(race.result_of(person).lane) for race in timed]
        return [race for race, own in zip(timed, passes, strict=True) if own and own[-1][lost]]

    themes = [
        Theme(
            f"{each.event} {each.where}",
            [race for race in timed if race.id in each.races],
            LAPS_OF_HABIT[each.name],
        )
        for each in page.habits
    ]
    themes.append(Theme("was passed in the last lap", in_last_lap(True), _last(1)))
    themes.append(Theme("passed someone in the last lap", in_last_lap(False), _last(1)))
    falls = [race for race in timed if fell(race.race, race.result_of(person))]
    themes.append(Theme("probably fell", falls, _lost_lap))
    penalties = [race for race in timed if race.result_of(person).status == "PEN"]
    themes.append(Theme("was penalised", penalties, _whole))  # a sheet does not say when
    return [theme for theme in themes if theme.races]


def playlist_of(page: Page, theme: Theme, config: Config, progress: Progress) -> Path:
    """Races that have no replay yet are rebuilt."""
    from game.rebuild.from_season import replay_of

    name = f"{page.person.name}: {theme.words}"[:LONGEST_LABEL]
    file, clips = free_file(name), []
    if len(theme.races) > MOST_CLIPS:
        raise UserError(f"That is more than the {MOST_CLIPS} clips that a playlist holds.")
    for n, entered in enumerate(theme.races):
        progress(n / len(theme.races))
        race, own = entered.race, entered.result_of(page.person.id)
        rebuilt = replay_of(entered.id, config)
        if isinstance(rebuilt, Skipped):
            continue
        replay, (first, last) = load_rink_replay(rebuilt.path), theme.laps(race, own)
        start = max(own.splits[first - 1] - LEAD_IN, 0) if first > 0 else 0
        end = min(own.splits[last] + LEAD_OUT, replay.duration)
        clip = Clip.of(replay, rebuilt.path, file, start, end, replay.header.seat_of(own.lane))
        title = (facts_text(race.facts) or race.title)[:LONGEST_LABEL]
        clips.append(clip.but(title=title, note=name, camera=Shot.FOLLOW))
    if not clips:
        raise UserError("None of these races can be rebuilt.")
    save_document(Playlist(name=name, clips=tuple(clips)), file)
    return file
