"""Writes a sheet's races to a folder, among those of other sheets and of earlier imports."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from game.readers.skipped import Skipped
from game.rebuild.importing import Found, rebuildable
from game.rebuild.matching import matches
from game.recordings.header import timestamp
from game.recordings.library import Recording, recordings
from game.recordings.markings import Note, Spotlight
from game.recordings.replay import Header, Replay, stored_results
from game.recordings.replay_file import (
    SUFFIX,
    change_header,
    load_header,
    load_rink_replay,
    save_replay,
)
from game.settings.config import Config
from game.sport.combining import combined
from game.sport.entries import Account
from game.sport.pairing import paired, rows_of
from game.sport.race import Race
from game.sport.result import Result
from game.support.files import editing, free_name, slug
from game.support.parallel import in_parallel

LONGEST_STEM = 55  # characters, of up to four bytes each
LONGEST_SHEET = 24  # characters of them
KEPT = "id", "name", "created", "arrows", "lines", "video"  # by a race that is corrected


@dataclass(frozen=True)
class Imported:
    id: str
    path: Path
    header: Header
    change: Literal["new", "unchanged", "corrected"]


class Filing(NamedTuple):
    """A race that is to have a replay."""

    race: Found | Skipped
    sheet: str  # the stem of its file's name
    earlier: Recording | None = None  # the replay that it has already
    accounts: tuple[Race, ...] = ()  # from which it was combined, if there are several
    season_keys: tuple[int, ...] = ()


def write_races(
    races: Sequence[Found | Skipped], sheet: str, folder: Path, config: Config, afresh: bool = False
) -> Generator[Imported | Skipped, None, None]:
    """What the sheet says of a race that the folder has is combined with what earlier sheets said,
    as in the season. `sheet` is the file's stem."""
    sheet, filings = sheet[:200], [Filing(race, sheet[:200]) for race in races]
    read = [(n, each.race) for n, each in enumerate(races) if each.race]
    accounts = [[Account(n + 1, 1, sheet, race)] for n, race in read]
    with editing(folder):  # or two imports of one sheet would both find its races new
        for indices, earlier in matches(accounts, recordings(folder)):
            numbers = [read[index][0] for index in indices]
            first = max(numbers, key=lambda n: isinstance(races[n], Found))
            told = _with_earlier([read[index][1] for index in indices], earlier, afresh)
            if len(told) == 1:
                filings[first] = Filing(races[first], sheet, earlier)
                continue
            race = combined([Account(n, n, "", each) for n, each in enumerate(told)]).race
            own = races[first]
            own = own if isinstance(own, Found) and own.measured else rebuildable(race, config)
            filings[first] = Filing(replace(own, race=race), sheet, earlier, told)
        yield from write_replays(filings, folder, config, afresh)


def _with_earlier(races: list[Race], earlier: Recording | None, afresh: bool) -> tuple[Race, ...]:
    """The earliest first, and each once. A sheet that another has corrected does not bring its
    mistake back, unless it is imported `afresh`."""
    if not (earlier and isinstance(header := earlier.header, Header) and header.origin):
        return tuple(races)
    old = header.origin.accounts or (_as_told(header.race),)
    new = list(map(_as_told, races))
    if len(old) > 1 and not afresh and all(race in old for race in new):
        return old
    return (*(race for race in old if race not in new), *races)


def _as_told(race: Race) -> Race:
    """With the figures of a replay's header, and without what rebuilding has added."""
    results = tuple(
        Result(**{n: getattr(r, n) for n in Result.model_fields}) for r in stored_results(race)
    )
    remarks = tuple(remark for remark in race.remarks if remark.kind.topic != "replay")
    return replace(race, results=results, remarks=remarks)


def write_replays(
    filings: Sequence[Filing], folder: Path, config: Config, afresh: bool = False
) -> Generator[Imported | Skipped, None, None]:
    """A replay that is there is left as it is, unless its race differs or `afresh` is asked for.
    Either way it keeps its file, its name and its notes."""
    created = timestamp()

    def write(number: int, filing: Filing) -> Imported | Skipped:
        race, sheet, earlier, *_ = filing
        if isinstance(race, Skipped):
            return race
        old = earlier.header if earlier and isinstance(earlier.header, Header) else None
        unchanged = old is not None and _is_unchanged(race.race, old, config)
        if earlier and old and unchanged and not afresh:
            if _rank_of(race.race) > _rank_of(old.race):  # a lesser source must not overrule it
                old = change_header(earlier.path, partial(_with_facts, filing=filing)).header
            return Imported(race.id, earlier.path, old, "unchanged")
        keeps_paths = earlier and old and not race.measured and _has_measured_paths(old, race.race)
        replay = load_rink_replay(earlier.path) if earlier and keeps_paths else race.replay()
        if isinstance(replay, Skipped):
            return replay
        if race.measured and not _has_measured_paths(replay.header, race.race):
            # Other sheets put them into other lanes, which the measured paths cannot follow.
            filing = filing._replace(race=replace(race, race=replay.header.race))
        replay = replace(replay, header=_with_facts(replay.header, filing, created))
        if earlier:
            header = _replace(earlier.path, replay)
            return Imported(
                race.id, earlier.path, header, "unchanged" if unchanged else "corrected"
            )
        path = free_name(folder, _stem(sheet, number, len(filings), race.id), SUFFIX)
        save_replay(replay, path)
        return Imported(race.id, path, replay.header, "new")

    yield from in_parallel(partial(write, n, filing) for n, filing in enumerate(filings, 1))


def _stem(sheet: str, number: int, count: int, title: str) -> str:
    name, half = slug(sheet), LONGEST_SHEET // 2
    if len(name) > LONGEST_SHEET:  # its end often tells one day from the next
        name = f"{name[:half].rstrip('-')}-{name[-half:].lstrip('-')}"
    return f"{name}_{number:0{len(str(count))}}_{slug(title)}"[:LONGEST_STEM]


def _with_facts(header: Header, filing: Filing, created: datetime | None = None) -> Header:
    """All of one import are `created` at one time, so that the library has the sheet's order."""
    race, origin = filing.race.race, header.origin
    assert race and origin
    rebuilding = (remark for remark in origin.remark_data if remark.kind.topic == "replay")
    origin = origin.but(
        sheet=filing.sheet,
        title=race.title,
        facts=race.facts,
        remark_data=tuple(dict.fromkeys((*race.remarks, *rebuilding))),
        basis=race.basis,
        season_keys=filing.season_keys,
        accounts=tuple(map(_as_told, filing.accounts)),
    )
    names = {result.lane: result.name for result in race.results}
    entries = tuple(entry.but(name=names[entry.lane]) for entry in header.entries)
    facts = {"origin": origin, "results": stored_results(race), "entries": entries}
    return header.model_copy(update=facts | {"created": created or header.created})


def _rank_of(race: Race) -> int:
    return Account(0, 0, "", race).rank


def _has_measured_paths(header: Header, race: Race) -> bool:
    """For that race's skaters, in their lanes. Splits would only make worse ones."""
    if not (header.origin and header.origin.kind == "trajectories"):
        return False
    lanes = _lanes_now(header.race, race)
    return race.distance == header.distance and all(lanes.get(n) == n for n in header.lanes)


def _is_unchanged(race: Race, header: Header, config: Config) -> bool:
    old = header.race
    if (race.distance, race.facts, race.has_lanes) != (old.distance, old.facts, old.has_lanes):
        return False
    rows = (sorted(own, key=lambda r: r.lane) for own in (stored_results(race), header.results))
    return next(rows) == next(rows) and config.track == header.conditions.track


def _lanes_now(old: Race, new: Race) -> dict[int, int]:
    """By the lane that each skater had."""
    rows, others = (rows_of(Account(0, 0, "", race)) for race in (old, new))
    return {rows[a].result.lane: others[b].result.lane for a, b in paired(rows, others).items()}


def _replace(path: Path, replay: Replay) -> Header:
    with editing(path):
        old = load_header(path)  # afresh, with any note of the last moments
        assert isinstance(old, Header)
        kept = {name: getattr(old, name) for name in KEPT}
        for name in ("notes", "spotlights"):
            kept[name] = tuple(_moved(each, old, replay.header) for each in getattr(old, name))
        header = replay.header.model_copy(update=kept)
        save_replay(replace(replay, header=header), path, overwrite=True)
    return header


def _moved(note: Note | Spotlight, old: Header, new: Header) -> Note | Spotlight:
    """A note goes with its skater to a corrected lane. If someone else has taken their place, it
    becomes the coach's, so that it never reaches the wrong athlete."""
    return note.model_copy(update={"lane": _lanes_now(old.race, new.race).get(note.lane or 0)})
