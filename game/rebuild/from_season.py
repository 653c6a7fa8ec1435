"""The replays of the season's races. Each is rebuilt when it is wanted, as the season has it."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from game.readers.skipped import Skipped
from game.rebuild.filing import Filing, Imported, write_replays
from game.rebuild.importing import Found, rebuildable
from game.rebuild.matching import imported_account, matches
from game.recordings.library import Recording, recordings
from game.season.database import reading
from game.season.entries import load_accounts
from game.season.learned import keeping, revision_of
from game.season.races import SeasonRace, accounts_of_race, load_races, outdated_races, races_like
from game.season.tables import Database
from game.settings.config import Config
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
            found_ones = [imported_account(each, -1) for each in earlier.values()]
            if rivals := races_like(database, [*filter(None, found_ones)]) - season.keys():
                everyone = [*season.values(), *load_races(database, rivals)]
                earlier = _replays_for(database, everyone, list(earlier.values()))
        filings = []
        for own in filter(earlier.__contains__, ids) if only_existing else ids:
            race = season[own].race
            found = (measured or {}).get(own) or rebuildable(race, config)
            found = replace(found, race=race)
            filings.append(Filing(found, season[own].sheet, earlier.get(own)))
        yield from write_replays(filings, paths.REPLAYS, config)


def _replays_for(
    database: Database, races: Sequence[SeasonRace], library: Sequence[Recording]
) -> dict[int, Recording]:
    """By the id of each race that has one."""
    told = [load_accounts(database, accounts_of_race(database, each.id)) for each in races]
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
    return {races[own[0]].id: replay for own, replay in matches(known, library, apart) if replay}


def replay_of(race: int, config: Config) -> Imported | Skipped:
    return list(replays_of([race], config)).pop()


def update_replays(config: Config, progress: Progress) -> None:
    """Those of the library whose races have changed in the season. They keep their notes."""
    with reading(progress) as database:
        outdated, revision = outdated_races(database), revision_of(database)
        if not outdated:
            return
        library = (imported_account(found, -1) for found in recordings(paths.REPLAYS))
        ids = sorted(outdated & races_like(database, [*filter(None, library)]))
    if ids:
        with closing(replays_of(ids, config, only_existing=True)) as writing:
            for n, _ in enumerate(writing, 1):
                progress(n / len(ids))
    with suppress(UserError), keeping(revision) as database:
        database.execute("DELETE FROM outdated")
