"""Writes a sheet's races to a folder as replays, updating those that were imported before."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from game.readers.skipped import Skipped
from game.rebuild.importing import RebuildableRace, rebuildable
from game.rebuild.matching import matches
from game.recordings.facts import stored_results
from game.recordings.header import timestamp
from game.recordings.library import Recording, recordings
from game.recordings.markings import Note, Spotlight
from game.recordings.replay import Header, Replay
from game.recordings.replay_file import (
    SUFFIX,
    change_header,
    load_header,
    load_rink_replay,
    save_replay,
)
from game.settings.config import Config
from game.sport.entries import Account
from game.sport.merged_race import merge_accounts
from game.sport.race import Race
from game.sport.result import Result
from game.sport.skater_pairs import pair_rows, rows_of
from game.support.files import free_name, locked, slug
from game.support.parallel import in_parallel

MAX_STEM_LENGTH = 55  # characters, of up to four bytes each
MAX_SHEET_LENGTH = 24  # characters of the stem that the sheet's name may take
KEPT_FIELDS = "id", "name", "created", "arrows", "lines", "video"  # when a race is corrected


@dataclass(frozen=True)
class ImportedReplay:
    id: str
    path: Path
    header: Header
    change: Literal["new", "unchanged", "corrected"]


class ReplayJob(NamedTuple):
    """A race whose replay is to be written or updated."""

    race: RebuildableRace | Skipped
    sheet: str  # the stem of its file's name
    earlier: Recording | None = None  # the replay that it has already
    accounts: tuple[Race, ...] = ()  # the sheets' versions of it, if it combines several
    season_keys: tuple[int, ...] = ()


def write_races(
    races: Sequence[RebuildableRace | Skipped],
    sheet: str,
    folder: Path,
    config: Config,
    force: bool = False,
) -> Generator[ImportedReplay | Skipped, None, None]:
    """Write a replay of each race. A race that the folder has already is combined with what earlier
    sheets said of it, by the season's rule. `sheet` is the stem of the file's name."""
    sheet, jobs = sheet[:200], [ReplayJob(race, sheet[:200]) for race in races]
    read = [(n, each.race) for n, each in enumerate(races) if each.race]
    accounts = [[Account(n + 1, 1, sheet, race)] for n, race in read]
    with locked(folder):  # or two imports at once would both add the same races
        for indices, earlier in matches(accounts, recordings(folder)):
            numbers = [read[index][0] for index in indices]
            first = max(numbers, key=lambda n: isinstance(races[n], RebuildableRace))
            versions = _with_earlier([read[index][1] for index in indices], earlier, force)
            if len(versions) == 1:
                jobs[first] = ReplayJob(races[first], sheet, earlier)
                continue
            race = merge_accounts([Account(n, n, "", each) for n, each in enumerate(versions)]).race
            source = races[first]
            if not (isinstance(source, RebuildableRace) and source.measured):
                source = rebuildable(race, config)
            jobs[first] = ReplayJob(replace(source, race=race), sheet, earlier, versions)
        yield from write_replays(jobs, folder, config, force)


def _with_earlier(races: list[Race], earlier: Recording | None, force: bool) -> tuple[Race, ...]:
    """Return the distinct versions of a race, the oldest first. Importing an old sheet again does
    not undo a later correction, unless it is forced."""
    if not (earlier and isinstance(header := earlier.header, Header) and header.origin):
        return tuple(races)
    old = header.origin.accounts or (_as_reported(header.race),)
    new = list(map(_as_reported, races))
    if len(old) > 1 and not force and all(race in old for race in new):
        return old
    return (*(race for race in old if race not in new), *races)


def _as_reported(race: Race) -> Race:
    """Return the race as a replay stores it, without what rebuilding has added."""
    results = tuple(
        Result(**{n: getattr(r, n) for n in Result.model_fields}) for r in stored_results(race)
    )
    remarks = tuple(remark for remark in race.remarks if remark.kind.topic != "replay")
    return replace(race, results=results, remarks=remarks)


def write_replays(
    jobs: Sequence[ReplayJob], folder: Path, config: Config, force: bool = False
) -> Generator[ImportedReplay | Skipped, None, None]:
    """Run the jobs. An existing replay is rebuilt only if its race has changed, or with `force`. It
    keeps its file, its name and its notes."""
    created = timestamp()

    def write(number: int, job: ReplayJob) -> ImportedReplay | Skipped:
        race, sheet, earlier, *_ = job
        if isinstance(race, Skipped):
            return race
        old = earlier.header if earlier and isinstance(earlier.header, Header) else None
        unchanged = old is not None and _is_unchanged(race.race, old, config)
        if earlier and old and unchanged and not force:
            if _source_rank(race.race) > _source_rank(old.race):  # store the better source
                old = change_header(earlier.path, partial(_with_facts, job=job)).header
            return ImportedReplay(race.id, earlier.path, old, "unchanged")
        keeps_paths = earlier and old and not race.measured and _has_measured_paths(old, race.race)
        replay = load_rink_replay(earlier.path) if earlier and keeps_paths else race.replay()
        if isinstance(replay, Skipped):
            return replay
        if race.measured and not _has_measured_paths(replay.header, race.race):
            # Another sheet gives other lanes, which do not fit the measured paths.
            job = job._replace(race=replace(race, race=replay.header.race))
        replay = replace(replay, header=_with_facts(replay.header, job, created))
        if earlier:
            header = _replace_replay(earlier.path, replay)
            return ImportedReplay(
                race.id, earlier.path, header, "unchanged" if unchanged else "corrected"
            )
        path = free_name(folder, _stem(sheet, number, len(jobs), race.id), SUFFIX)
        save_replay(replay, path)
        return ImportedReplay(race.id, path, replay.header, "new")

    yield from in_parallel(partial(write, n, job) for n, job in enumerate(jobs, 1))


def _stem(sheet: str, number: int, count: int, title: str) -> str:
    name, half = slug(sheet), MAX_SHEET_LENGTH // 2
    if len(name) > MAX_SHEET_LENGTH:  # keep its end, which often has the date
        name = f"{name[:half].rstrip('-')}-{name[-half:].lstrip('-')}"
    return f"{name}_{number:0{len(str(count))}}_{slug(title)}"[:MAX_STEM_LENGTH]


def _with_facts(header: Header, job: ReplayJob, created: datetime | None = None) -> Header:
    """Copy the race into the header. An import has one `created`, to keep the sheet's order."""
    race, origin = job.race.race, header.origin
    assert race and origin
    rebuild_remarks = (remark for remark in origin.remark_data if remark.kind.topic == "replay")
    origin = origin.with_changes(
        sheet=job.sheet,
        title=race.title,
        facts=race.facts,
        remark_data=tuple(dict.fromkeys((*race.remarks, *rebuild_remarks))),
        basis=race.basis,
        season_keys=job.season_keys,
        accounts=tuple(map(_as_reported, job.accounts)),
    )
    names = {result.lane: result.name for result in race.results}
    entries = tuple(entry.with_changes(name=names[entry.lane]) for entry in header.entries)
    facts = {"origin": origin, "results": stored_results(race), "entries": entries}
    return header.model_copy(update=facts | {"created": created or header.created})


def _source_rank(race: Race) -> int:
    return Account(0, 0, "", race).rank


def _has_measured_paths(header: Header, race: Race) -> bool:
    """Whether the replay has measured paths for these lanes, which splits must not replace."""
    if not (header.origin and header.origin.kind == "trajectories"):
        return False
    lanes = _lane_mapping(header.race, race)
    return race.distance == header.distance and all(lanes.get(n) == n for n in header.lanes)


def _is_unchanged(race: Race, header: Header, config: Config) -> bool:
    old = header.race
    if (race.distance, race.facts, race.has_lanes) != (old.distance, old.facts, old.has_lanes):
        return False
    by_lane = partial(sorted, key=lambda result: result.lane)
    same_results = by_lane(stored_results(race)) == by_lane(header.results)
    return same_results and config.track == header.conditions.track


def _lane_mapping(old: Race, new: Race) -> dict[int, int]:
    """Map each skater's lane in the old version of a race to their lane in the new."""
    rows, others = (rows_of(Account(0, 0, "", race)) for race in (old, new))
    return {rows[a].result.lane: others[b].result.lane for a, b in pair_rows(rows, others).items()}


def _replace_replay(path: Path, replay: Replay) -> Header:
    with locked(path):
        old = load_header(path)  # read again, as a note may have just been added
        assert isinstance(old, Header)
        kept = {name: getattr(old, name) for name in KEPT_FIELDS}
        for name in ("notes", "spotlights"):
            kept[name] = tuple(_in_new_lane(n, old, replay.header) for n in getattr(old, name))
        header = replay.header.model_copy(update=kept)
        save_replay(replace(replay, header=header), path, overwrite=True)
    return header


def _in_new_lane(note: Note | Spotlight, old: Header, new: Header) -> Note | Spotlight:
    """Move a note to its skater's corrected lane. If they have left the race, the note becomes the
    coach's own, so that it never reaches the wrong athlete."""
    return note.model_copy(update={"lane": _lane_mapping(old.race, new.race).get(note.lane or 0)})
