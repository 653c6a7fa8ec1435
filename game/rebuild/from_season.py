"""The replays of the season's races. Each is rebuilt when it is wanted, as the season has it."""

from collections.abc import Collection, Generator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from game.readers.skipped import Skipped
from game.rebuild.filing import Filing, Imported, write_replays
from game.rebuild.importing import Found, rebuildable
from game.rebuild.matching import imported_account, matches
from game.recordings.library import Recording, recordings
from game.recordings.replay import Header
from game.season.database import reading
from game.season.entries import load_accounts
from game.season.learned import keeping, revision_of
from game.season.races import SeasonRace, accounts_of_race, load_races, outdated_races, races_like
from game.season.tables import Database
from game.settings.config import Config
from game.sport.clues import key_of
from game.sport.entries import Account, KeptApart
from game.support import paths
from game.support.errors import UserError
from game.support.files import editing
from game.support.parallel import Progress


def replays_of(
    ids: Sequence[int],
    config: Config,
    measured: Mapping[int, Found] | None = None,
    only_existing: bool = False,
) -> Generator[Imported | Skipped, None, None]:
    """In the library, for each of those races. Some may have `measured` positions, by their id."""
    with editing(paths.REPLAYS):
        with reading() as database:
            season = {each.id: each for each in load_races(database, ids)}
            if len(season) < len(set(ids)):
                raise UserError("The race is no longer in the season.")
            earlier = _replays_for(database, list(season.values()), recordings(paths.REPLAYS))
            # A replay that fits another race of the season better is that one's, and is left alone.
            if rivals := _races_behind(database, earlier.values()) - season.keys():
                everyone = [*season.values(), *load_races(database, rivals)]
                earlier = _replays_for(database, everyone, list(earlier.values()))
            keys = {own: (*map(key_of, _accounts_of(database, own)),) for own in season}
        filings = []
        for own in filter(earlier.__contains__, ids) if only_existing else ids:
            race = season[own].race
            found = (measured or {}).get(own) or rebuildable(race, config)
            found = replace(found, race=race)
            filings.append(Filing(found, season[own].sheet, earlier.get(own), (), keys[own]))
        yield from write_replays(filings, paths.REPLAYS, config)


def _accounts_of(database: Database, race: int) -> list[Account]:
    return load_accounts(database, accounts_of_race(database, race))


def _keys_of(found: Recording) -> tuple[int, ...]:
    header = found.header
    return (
        header.origin.season_keys
        if isinstance(header, Header) and header.origin and header.is_imported
        else ()
    )


def _races_behind(database: Database, replays: Collection[Recording]) -> set[int]:
    """Those of the season that any of these replays may be of."""
    accounts = [own for found in replays if (own := imported_account(found, -1))]
    return races_like(database, accounts, (key for found in replays for key in _keys_of(found)))


def _replays_for(
    database: Database, races: Sequence[SeasonRace], library: Sequence[Recording]
) -> dict[int, Recording]:
    """By the id of each race that has one: the replay that was made from it, or else one of the
    same race."""
    told, made_from = [_accounts_of(database, each.id) for each in races], dict[int, Recording]()
    by_key = {key: found for found in reversed(library) for key in _keys_of(found)}
    for each, own in sorted(zip(races, told, strict=True), key=lambda pair: pair[0].id):
        linked = (by_key[key] for key in map(key_of, own) if key in by_key)
        if replay := next((found for found in linked if found not in made_from.values()), None):
            made_from[each.id] = replay
    taken = {found.path for found in made_from.values()}
    library = [found for found in library if found.path not in taken]
    last = max(account.id for accounts in told for account in accounts)
    known = [
        # After edits, the race as it stands may be unlike all its sheets.
        [
            Account(last + n, -n, each.sheet, each.race),
            *(replace(a, stood_alone=False) for a in own),
        ]
        for n, (each, own) in enumerate(zip(races, told, strict=True), 1)
    ]
    firsts = [accounts[0].id for accounts in known]
    apart = [KeptApart(accounts=(own,), others=tuple(firsts[:n])) for n, own in enumerate(firsts)]
    alike = {races[own[0]].id: replay for own, replay in matches(known, library, apart) if replay}
    return alike | made_from


def replay_of(race: int, config: Config) -> Imported | Skipped:
    return list(replays_of([race], config)).pop()


def update_replays(config: Config, progress: Progress) -> None:
    """Those of the library whose races have changed in the season. They keep their notes."""
    with reading(progress) as database:
        outdated, revision = outdated_races(database), revision_of(database)
        if not outdated:
            return
        ids = sorted(outdated & _races_behind(database, recordings(paths.REPLAYS)))
    if ids:
        with closing(replays_of(ids, config, only_existing=True)) as writing:
            for n, _ in enumerate(writing, 1):
                progress(n / len(ids))
    with suppress(UserError), keeping(revision) as database:
        database.execute("DELETE FROM outdated")
