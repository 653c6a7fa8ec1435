"""Rebuilds replays of the season's races on demand, and keeps them up to date."""

from collections.abc import Collection, Generator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from game.readers.skipped import Skipped
from game.rebuild.importing import RebuildableRace, rebuildable
from game.rebuild.matching import imported_account, matches
from game.rebuild.saving import ImportedReplay, ReplayJob, write_replays
from game.recordings.library import Recording, recordings
from game.recordings.replay import Header
from game.season.database import reading
from game.season.entries import load_accounts
from game.season.forecast_cache import cache_transaction, revision_of
from game.season.races import SeasonRace, accounts_of_race, load_races, outdated_races, races_like
from game.season.schema import Database
from game.settings.config import Config
from game.sport.entries import Account, KeptApart
from game.sport.match_keys import account_key
from game.support import paths
from game.support.errors import UserError
from game.support.files import locked
from game.support.parallel import Progress


def replays_of(
    ids: Sequence[int],
    config: Config,
    measured: Mapping[int, RebuildableRace] | None = None,
    only_existing: bool = False,
) -> Generator[ImportedReplay | Skipped, None, None]:
    """Write or update the library's replay of each race. `measured` has positions, by race id."""
    with locked(paths.REPLAYS):
        with reading() as database:
            season = {each.id: each for each in load_races(database, ids)}
            if len(season) < len(set(ids)):
                raise UserError("The race is no longer in the season.")
            earlier = _replays_for(database, list(season.values()), recordings(paths.REPLAYS))
            # A replay that fits another race of the season better is that one's, and is left alone.
            if other_races := _races_matching(database, earlier.values()) - season.keys():
                everyone = [*season.values(), *load_races(database, other_races)]
                earlier = _replays_for(database, everyone, list(earlier.values()))
            keys = {id_: (*map(account_key, _accounts_of(database, id_)),) for id_ in season}
        jobs = []
        for id_ in filter(earlier.__contains__, ids) if only_existing else ids:
            race = season[id_].race
            found = (measured or {}).get(id_) or rebuildable(race, config)
            found = replace(found, race=race)
            jobs.append(ReplayJob(found, season[id_].sheet, earlier.get(id_), (), keys[id_]))
        yield from write_replays(jobs, paths.REPLAYS, config)


def _accounts_of(database: Database, race: int) -> list[Account]:
    return load_accounts(database, accounts_of_race(database, race))


def _keys_of(found: Recording) -> tuple[int, ...]:
    header = found.header
    return (
        header.origin.season_keys
        if isinstance(header, Header) and header.origin and header.is_imported
        else ()
    )


def _races_matching(database: Database, replays: Collection[Recording]) -> set[int]:
    """Return the ids of the season's races that any of these replays may show."""
    accounts = [own for found in replays if (own := imported_account(found, -1))]
    return races_like(database, accounts, (key for found in replays for key in _keys_of(found)))


def _replays_for(
    database: Database, races: Sequence[SeasonRace], library: Sequence[Recording]
) -> dict[int, Recording]:
    """Map race ids to replays: the one made from that race, or else one that matches it."""
    sources, made_from = [_accounts_of(database, each.id) for each in races], dict[int, Recording]()
    by_key = {key: found for found in reversed(library) for key in _keys_of(found)}
    for each, own in sorted(zip(races, sources, strict=True), key=lambda pair: pair[0].id):
        linked = (by_key[key] for key in map(account_key, own) if key in by_key)
        if replay := next((found for found in linked if found not in made_from.values()), None):
            made_from[each.id] = replay
    taken = {found.path for found in made_from.values()}
    library = [found for found in library if found.path not in taken]
    last = max(account.id for accounts in sources for account in accounts)
    known = [
        # The edited race is compared too, since it may differ from all of its sheets.
        [
            Account(last + n, -n, each.sheet, each.race),
            *(replace(a, stood_alone=False) for a in own),
        ]
        for n, (each, own) in enumerate(zip(races, sources, strict=True), 1)
    ]
    firsts = [accounts[0].id for accounts in known]
    apart = [KeptApart(accounts=(own,), others=tuple(firsts[:n])) for n, own in enumerate(firsts)]
    alike = {races[own[0]].id: replay for own, replay in matches(known, library, apart) if replay}
    return alike | made_from


def existing_headers(races: Sequence[SeasonRace]) -> dict[int, Header]:
    """Return the headers of the races that have a replay in the library, which hold the notes."""
    with reading() as database:
        found = _replays_for(database, races, recordings(paths.REPLAYS)) if races else {}
    return {race: each.header for race, each in found.items() if isinstance(each.header, Header)}


def replay_of(race: int, config: Config) -> ImportedReplay | Skipped:
    return list(replays_of([race], config)).pop()


def update_replays(config: Config, progress: Progress) -> None:
    """Rebuild the replays whose races have changed in the season. They keep their notes."""
    with reading(progress) as database:
        outdated, revision = outdated_races(database), revision_of(database)
        if not outdated:
            return
        ids = sorted(outdated & _races_matching(database, recordings(paths.REPLAYS)))
    if ids:
        with closing(replays_of(ids, config, only_existing=True)) as writing:
            for n, _ in enumerate(writing, 1):
                progress(n / len(ids))
    with suppress(UserError), cache_transaction(revision) as database:
        database.execute("DELETE FROM outdated")
