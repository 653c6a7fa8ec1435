"""Finds every mention of an athlete in the season's accounts, and takes it out."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from game.season.entries import (
    accounts_of_import,
    delete_accounts,
    in_chunks,
    link_accounts,
    load_accounts,
    load_decisions,
    race_text,
    removed_accounts,
    unlink_accounts,
)
from game.season.people import People, Person
from game.season.races import explained, races_of
from game.season.refreshing import load_spellings
from game.season.tables import AMONG, Database, column, listed
from game.sport.athlete import name_key
from game.sport.entries import Account, Identified, Spelling, Start
from game.sport.identities import fits_by_id, fits_by_name, spellings_in
from game.sport.namesakes import answers_to
from game.sport.pairing import is_spelt_alike
from game.sport.race import Race
from game.sport.result import Result
from game.support.checked import LONGEST_LABEL
from game.support.parallel import Progress

ERASED = "(erased)"  # in the place of a name within other words


def spellings_of(account: Account) -> list[Spelling]:
    return spellings_in(account.race, [0] * len(account.race.results))


def person_called(database: Database, text: str) -> Person:
    if People(database).any_called(text):
        return People(database).called(text)
    for chunk in in_chunks(column(database, "SELECT id FROM accounts")):
        for account in load_accounts(database, chunk):
            for spelling in spellings_of(account):
                if not spelling.invented and answers_to(spelling.who, text):
                    return Person(0, [spelling])
    return People.of_athlete(database, text).called(text)


def starts_of(
    database: Database, person: Person, progress: Progress
) -> tuple[set[Start], set[Spelling]]:
    """In every account, also those that were removed or overruled. And all their spellings."""
    starts, spellings = set[Start](), set(person.spellings)
    for entered in races_of(database, person.id):
        skater = explained(database, entered.id).claims.skaters[entered.athletes.index(person.id)]
        # A sheet that was overruled may have had someone else in their place.
        first = skater.rows[0]
        as_shown = next(
            (row for row in skater.rows if row.result.name == skater.best("name")), first
        )
        for row in (row for row in skater.rows if not row.key or is_spelt_alike(row, as_shown)):
            starts.add(Start(row.account.id, row.result.lane))
            spellings.add(spellings_of(row.account)[row.account.race.results.index(row.result)])
    for decision in load_decisions(database).values():
        for group in decision.groups if isinstance(decision, Identified) else ():
            spellings.update(group if spellings.intersection(group) else ())
    others = [own for own, athlete in load_spellings(database).items() if athlete != person.id]
    spellings -= set(others) - set(person.spellings)
    keys, ids = {name_key(s.name) for s in spellings}, {s.id for s in spellings} - {""}
    namesakes = [other for other in others if name_key(other.name) in keys]

    def fits(spelling: Spelling, group: Collection[Spelling]) -> bool:
        alike = [s for s in group if (s.team, s.invented) == (spelling.team, spelling.invented)]
        return fits_by_id(spelling, alike) or fits_by_name(spelling, alike)

    def is_theirs(spelling: Spelling, removed: bool) -> bool:
        """Of a row that no race of theirs shows. A namesake's own race is left alone, but a removed
        one may be either's. Nor is there anyone to ask about a removed one under another club."""
        named = name_key(spelling.name) in keys
        if not (named or spelling.id in ids) or spelling in namesakes:
            return False
        if any(fits(spelling, [namesake]) for namesake in namesakes):
            return removed and fits(spelling, spellings)
        return fits(spelling, spellings) or (
            removed and named and spelling.invented == person.invented
        )

    everything, found = column(database, "SELECT id FROM accounts"), set[Spelling]()
    removed, done = removed_accounts(database), 0
    for chunk in in_chunks(everything):
        progress(done / len(everything))
        done += len(chunk)
        for account in load_accounts(database, chunk):
            for result, spelling in zip(account.race.results, spellings_of(account), strict=True):
                start = Start(account.id, result.lane)
                if start in starts or is_theirs(spelling, account.id in removed):
                    starts.add(start)
                    found.add(spelling)
    return starts, spellings | found


def _pattern_of(names: Iterable[str]) -> re.Pattern[str]:
    """Any of them, as a sheet or a file's name may write it."""
    ways = set()
    for words in (
        [*map(re.escape, re.findall(r"\w+", own))]
        for name in names
        for own in (name, name_key(name))
    ):
        ways |= {r"[\W_]*".join(words[n:] + words[:n]) for n in range(len(words))}
    either = "|".join(sorted(ways, key=len, reverse=True)) or "(?!)"
    return re.compile(rf"(?<![^\W_])(?:{either})(?![^\W\d_])", re.IGNORECASE)


def _words_of(spellings: Iterable[Spelling]) -> re.Pattern[str]:
    """A file's name or a penalty's reason may have just one of their names."""
    return _pattern_of(w for s in spellings for w in name_key(s.name).split() if len(w) > 2)


def without_names(text: str, spellings: Collection[Spelling]) -> str:
    names = _pattern_of(spelling.name for spelling in spellings)
    return _words_of(spellings).sub(ERASED, names.sub(ERASED, text))


def erase_starts(
    database: Database, starts: Collection[Start], spellings: Collection[Spelling], everywhere: bool
) -> set[int]:
    """Returns the accounts that have changed."""
    own = {start.account for start in starts}
    names = _pattern_of(spelling.name for spelling in spellings)
    query = f"SELECT DISTINCT import FROM accounts WHERE id {AMONG}"
    changed = set[int]()
    for sheet in column(database, query, listed(own)):
        ids = accounts_of_import(database, sheet)
        (name,) = database.execute("SELECT sheet FROM imports WHERE id = ?", (sheet,)).fetchone()
        query = "UPDATE imports SET sheet = ?, digest = NULL WHERE id = ?"
        database.execute(query, (scrubbed := without_names(name, spellings), sheet))
        changed.update(ids if scrubbed != name else ())
        emptied, rewritten = [], []
        for account in (a for chunk in in_chunks(ids) for a in load_accounts(database, chunk)):
            if account.id in own or everywhere:
                lanes = (
                    {start.lane for start in starts if start.account == account.id}
                    if account.id in own
                    else set()
                )
                race = _without(account, lanes, names)
                if lanes:
                    race = replace(race, results=_with_reasons_scrubbed(race, spellings))
                if not race.results:
                    emptied.append(account.id)
                elif race != account.race:
                    rewritten.append(replace(account, race=race))
        delete_accounts(database, emptied)
        unlink_accounts(database, [account.id for account in rewritten])
        rows = [(race_text(account.race), account.id) for account in rewritten]
        database.executemany("UPDATE accounts SET race = ? WHERE id = ?", rows)
        link_accounts(database, rewritten, lambda _: None)
        changed.update(emptied, (account.id for account in rewritten))
    return changed


def _with_reasons_scrubbed(race: Race, spellings: Collection[Spelling]) -> tuple[Result, ...]:
    """A rival's penalty may have been for pushing them."""
    return tuple(
        result.but(reason=without_names(result.penalty_for, spellings)[:LONGEST_LABEL])
        if result.penalty_for
        else result
        for result in race.results
    )


def _without(account: Account, lanes: Collection[int], names: re.Pattern[str]) -> Race:
    race, basis = account.race, account.basis

    def others(by_lane: dict[int, object]) -> dict[int, object]:
        return {lane: value for lane, value in by_lane.items() if lane not in lanes}

    facts = {n: names.sub(ERASED, v) for n, v in race.facts if isinstance(v, str) and n != "sex"}
    remarks = (
        r for r in race.remarks if not any(names.search(str(v)) for v in (r.skater, *r.values))
    )
    return replace(
        race,
        title=names.sub(ERASED, race.title),
        facts=race.facts.but(**facts),
        results=tuple(result for result in race.results if result.lane not in lanes),
        remarks=tuple(remarks),
        # The others' places must not close up.
        basis=basis.but(
            has_places=basis.has_places or bool(lanes),
            spare_splits=others(dict(basis.spare_splits)),
            people=others(dict(basis.people)),
        ),
    )
