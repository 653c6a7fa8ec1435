"""Reads a user's file as races, each of which is rebuilt as a replay only when it is needed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.readers.positions import positions_in
from game.readers.questions import Question
from game.readers.sheets.races import why_not_rebuilt
from game.readers.sheets.reader import read_sheet
from game.readers.skipped import Skipped, split_skipped
from game.readers.source import ColumnUse, Source, open_source
from game.rebuild.rebuild import rebuild
from game.rebuild.trajectories import measured_race
from game.recordings.replay import Header, Replay
from game.settings.config import Config
from game.sport.athlete import Athlete
from game.sport.namesakes import sharing_a_name
from game.sport.race import Race
from game.sport.remarks import Remark
from game.support.errors import Unusable, UserError
from game.support.parallel import in_parallel


@dataclass(frozen=True)
class RebuildableRace:
    race: Race
    build: Callable[[], Replay]  # makes its replay, which is slow
    measured: bool = False  # whether it has positions, and not only splits

    @property
    def id(self) -> str:
        return self.race.title

    def replay(self) -> Replay | Skipped:
        try:
            return self.build()
        except Unusable as fault:
            return Skipped(self.id, str(fault), self.race)


@dataclass(frozen=True)
class SheetRaces:
    races: list[RebuildableRace | Skipped]
    columns: list[ColumnUse]
    remarks: Sequence[Remark] = ()  # on the file as a whole
    questions: Sequence[Question] = ()


def races_in(source: Source, config: Config, distance: int | None = None) -> SheetRaces:
    """Read measured positions or else a results sheet. `distance` [m] is for races without one."""
    races: list[RebuildableRace | Skipped] = []
    columns: list[ColumnUse] = []
    for table in source.tables:
        if positions := positions_in(table, source):
            title, columns = table.name or f"Race {len(races) + 1}", positions.columns
            try:
                races.append(
                    RebuildableRace(
                        *measured_race(title, positions.skaters, distance, config), True
                    )
                )
            except Unusable as fault:
                races.append(Skipped(title, str(fault)))
    if races:
        return SheetRaces(races, columns)
    sheet = read_sheet(source, config.conditions, distance)
    races += [
        race
        if isinstance(race, Skipped)
        else RebuildableRace(race, partial(_rebuilt, race, config))
        for race in sheet.races
    ]
    return SheetRaces(races, sheet.columns, sheet.remarks, sheet.questions)


def rebuildable(race: Race, config: Config) -> RebuildableRace | Skipped:
    """Return a stored race as one that can be rebuilt, or with the reason why it cannot."""
    if fault := why_not_rebuilt(race):
        return Skipped(race.title, fault, race)
    if not (race.distance and any(result.splits for result in race.results)):
        return Skipped(race.title, "it has no splits", race)
    if not config.track.fits(race.distance):
        return Skipped(race.title, "it was skated on another track", race)
    return RebuildableRace(race, partial(_rebuilt, race, config))


def _rebuilt(race: Race, config: Config) -> Replay:
    return rebuild(race, config)


def results_of(outcomes: Sequence[RebuildableRace | Skipped]) -> tuple[list[Race], list[Skipped]]:
    """Return the races that have a result, even without splits, and the unreadable ones."""
    races = [each.race for each in outcomes if each.race]
    return races, [each for each in outcomes if isinstance(each, Skipped) and not each.race]


def no_usable_race_error(
    source: str, skipped: Sequence[Skipped], questions: Sequence[Question] = ()
) -> UserError:
    more = f" (and {len(skipped) - 3} more)" if len(skipped) > 3 else ""
    reasons = "; ".join(f"{race.id}: {race.reason}" for race in skipped[:3])
    asked = "".join(f". {question.with_options}" for question in questions[:3])
    return UserError(f"{source}: no race could be used. {reasons}{more}{asked}")


def sheet_races(
    sheet: Path, config: Config, distance: int | None = None, who: Athlete | None = None
) -> list[tuple[Header, Callable[[], Replay]]]:
    """Return each individual race's header, with a function that rebuilds its replay, which is too
    large to keep. With `who`, only races that have a skater of that name are included."""
    found, skipped = split_skipped(races_in(open_source(sheet), config, distance).races)
    wanted = [
        each
        for each in found
        if not each.race.facts.relay
        and (who is None or sharing_a_name(who, (result.who for result in each.race.results)))
    ]
    races = []
    for each, replay in zip(wanted, in_parallel(each.replay for each in wanted), strict=True):
        if isinstance(replay, Skipped):
            skipped.append(replay)
        else:
            races.append((replay.header, each.build))
    if not races and (wanted or not found):
        raise no_usable_race_error(str(sheet), skipped)
    return races
